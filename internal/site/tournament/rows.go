package tournament

import (
	"context"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const selectEvents = `SELECT id, version, created_at, first_side, name, description, format, venue, rules, rated,
	clock_initial, clock_increment, clock_move_limit, clock_days, holidays, open_entry, check_in,
	win_points, draw_points, loss_points, bye_points, tie_breaks, unplayed, rounds, half_byes,
	two_cycles, all_at_once, arena_length, streaks, rematch_days, starts_at, automatic, round_break, round_interval,
	status, round, draft, hold, started_at, closed_at, wake_at,
	(SELECT count(*) FROM tournament_entrants WHERE tournament_id = tournaments.id)
	FROM tournaments `

func scanEvent(row store.Scanner) (*Event, error) {
	var e Event
	var firstSide, tieBreaks string
	err := row.Scan(&e.ID, &e.Version, store.Time(&e.CreatedAt), &firstSide,
		&e.Name, &e.Description, &e.Format, &e.Venue, &e.Rules, &e.Rated,
		store.Duration(&e.Time.Initial), store.Duration(&e.Time.Increment), store.Duration(&e.Time.MoveLimit), &e.Time.Days,
		&e.Holidays, &e.OpenEntry, &e.CheckIn, &e.Points.Win, &e.Points.Draw, &e.Points.Loss, &e.Points.Bye,
		&tieBreaks, &e.Unplayed, &e.Rounds, &e.HalfByes,
		&e.Double, &e.AllAtOnce, store.Duration(&e.Length), &e.Streaks, &e.RematchDays,
		store.Time(&e.StartsAt), &e.Automatic, store.Duration(&e.Break), store.Duration(&e.Interval),
		&e.Status, &e.Round, &e.Draft, &e.Hold, store.Time(&e.StartedAt), store.Time(&e.ClosedAt), store.Time(&e.WakeAt),
		&e.EntrantCount)
	if firstSide == xiangqi.Black.String() {
		e.FirstSide = xiangqi.Black
	}
	for name := range strings.FieldsSeq(tieBreaks) {
		e.TieBreaks = append(e.TieBreaks, crosstable.TieBreak(name))
	}
	return &e, err
}

func insertEvent(ctx context.Context, tx *store.Tx, e *Event) error {
	_, err := tx.Exec(ctx, `INSERT INTO tournaments (id, version, created_at, first_side, name) VALUES (?, 0, ?, ?, ?)`,
		e.ID, store.Millis(e.CreatedAt), e.FirstSide.String(), e.Name)
	if err != nil {
		return err
	}
	return updateEvent(ctx, tx, e)
}

func updateEvent(ctx context.Context, tx *store.Tx, e *Event) error {
	tieBreaks := make([]string, len(e.TieBreaks))
	for i, tieBreak := range e.TieBreaks {
		tieBreaks[i] = string(tieBreak)
	}
	_, err := tx.Exec(ctx, `UPDATE tournaments SET name = ?, description = ?, format = ?, venue = ?, rules = ?, rated = ?,
		clock_initial = ?, clock_increment = ?, clock_move_limit = ?, clock_days = ?, holidays = ?, open_entry = ?, check_in = ?,
		win_points = ?, draw_points = ?, loss_points = ?, bye_points = ?, tie_breaks = ?, unplayed = ?,
		rounds = ?, half_byes = ?, two_cycles = ?, all_at_once = ?, arena_length = ?, streaks = ?, rematch_days = ?,
		starts_at = ?, automatic = ?, round_break = ?, round_interval = ?,
		status = ?, round = ?, draft = ?, hold = ?, started_at = ?, closed_at = ?, wake_at = ? WHERE id = ?`,
		e.Name, e.Description, string(e.Format), string(e.Venue), string(e.Rules), e.Rated,
		e.Time.Initial.Milliseconds(), e.Time.Increment.Milliseconds(), e.Time.MoveLimit.Milliseconds(), e.Time.Days,
		e.Holidays, e.OpenEntry, e.CheckIn, e.Points.Win, e.Points.Draw, e.Points.Loss, e.Points.Bye,
		strings.Join(tieBreaks, " "), string(e.Unplayed),
		e.Rounds, e.HalfByes, e.Double, e.AllAtOnce, e.Length.Milliseconds(), e.Streaks, e.RematchDays,
		store.Millis(e.StartsAt), e.Automatic, e.Break.Milliseconds(), e.Interval.Milliseconds(),
		string(e.Status), e.Round, e.Draft, string(e.Hold),
		store.Millis(e.StartedAt), store.Millis(e.ClosedAt), store.Millis(e.WakeAt), e.ID)
	return err
}

// lockEvent makes other changes to the event wait, and returns its new version.
func lockEvent(ctx context.Context, tx *store.Tx, id string) (version int64, err error) {
	tx.Announce(Topic(id))
	err = tx.QueryRow(ctx, `UPDATE tournaments SET version = version + 1 WHERE id = ? RETURNING version`, id).Scan(&version)
	return version, err
}

const selectEntrants = `SELECT e.id, e.name, e.rating, e.number, e.checked_in, e.by_phone, e.withdrawal,
	e.user_id, u.name, u.stand_in, u.banned OR u.departed
	FROM tournament_entrants e JOIN users u ON u.id = e.user_id `

func scanEntrant(row store.Scanner) (*Entrant, error) {
	var e Entrant
	err := row.Scan(&e.ID, &e.Name, &e.Rating, &e.storedNumber, &e.CheckedIn, &e.ByPhone, &e.Withdrawal,
		&e.User, &e.Member, &e.StandIn, &e.Gone)
	return &e, err
}

func insertEntrant(ctx context.Context, tx *store.Tx, event string, e *Entrant) error {
	return tx.QueryRow(ctx, `INSERT INTO tournament_entrants
		(tournament_id, user_id, name, rating, number, checked_in, by_phone, withdrawal)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		event, e.User, e.Name, e.Rating, e.storedNumber, e.CheckedIn, e.ByPhone, string(e.Withdrawal)).Scan(&e.ID)
}

func updateEntrant(ctx context.Context, tx *store.Tx, e *Entrant) error {
	_, err := tx.Exec(ctx, `UPDATE tournament_entrants
		SET user_id = ?, name = ?, rating = ?, number = ?, checked_in = ?, by_phone = ?, withdrawal = ? WHERE id = ?`,
		e.User, e.Name, e.Rating, e.storedNumber, e.CheckedIn, e.ByPhone, string(e.Withdrawal), e.ID)
	return err
}

const selectBoards = `SELECT id, round, number, red_id, black_id, challenger_id, online,
	game_id, plies, result, red_report, black_report, ended_at FROM tournament_boards `

func scanBoard(row store.Scanner) (*Board, error) {
	var b Board
	err := row.Scan(&b.ID, &b.Round, &b.Number, &b.Players[xiangqi.Red], &b.Players[xiangqi.Black], &b.Challenger, &b.Online,
		&b.Game, &b.Plies, &b.Result, &b.Reports[xiangqi.Red], &b.Reports[xiangqi.Black], store.Time(&b.EndedAt))
	return &b, err
}

func insertBoard(ctx context.Context, tx *store.Tx, event *Event, b *Board) error {
	return tx.QueryRow(ctx, `INSERT INTO tournament_boards (tournament_id, version, round, number, red_id, black_id,
		challenger_id, online, game_id, plies, result, red_report, black_report, ended_at)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?, '', '', ?) RETURNING id`,
		event.ID, event.Version, b.Round, b.Number, b.Players[xiangqi.Red], b.Players[xiangqi.Black],
		b.Challenger, b.Online, b.Game, string(b.Result), store.Millis(b.EndedAt)).Scan(&b.ID)
}

func updateBoard(ctx context.Context, tx *store.Tx, version int64, b *Board) error {
	_, err := tx.Exec(ctx, `UPDATE tournament_boards SET version = ?, online = ?, game_id = ?, plies = ?, result = ?,
		red_report = ?, black_report = ?, ended_at = ? WHERE id = ?`,
		version, b.Online, b.Game, b.Plies, string(b.Result),
		string(b.Reports[xiangqi.Red]), string(b.Reports[xiangqi.Black]), store.Millis(b.EndedAt), b.ID)
	return err
}
