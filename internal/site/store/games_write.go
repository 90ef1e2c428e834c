package store

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A game's columns change at different rates. Most moves set only the first group,
// because SQLite rewrites every index on a column that an UPDATE names.
const (
	setMove = `UPDATE games SET version = ?, moves = ?, user_to_move = ?,
		red_left = ?, black_left = ?, red_lag_quota = ?, black_lag_quota = ?, turn_started_at = ?`
	setPlay = setMove + `, draw_offer = ?, takeback_offer = ?, rematch_offer = ?, wake_at = ?, warned = ?,
		red_holiday_until = ?, red_holiday_automatic = ?, black_holiday_until = ?, black_holiday_automatic = ?,
		engine_fault = ?, engine_remedy = ?, engine_replaced = ?`
	setAll = setPlay + `, red_id = ?, black_id = ?, red_rating = ?, black_rating = ?,
		red_rating_change = ?, black_rating_change = ?, rematch_id = ?, result = ?, reason = ?, ended_at = ?,
		rated = ?, awaits_members = ?`

	whereVersion = ` WHERE number = ? AND version = ?`
)

func moveValues(s *game.State) []any {
	red, black := s.Clocks[xiangqi.Red], s.Clocks[xiangqi.Black]
	return append(make([]any, 0, 10), s.Version, encodeMoves(s.Moves), s.UserToMove(),
		red.Left.Milliseconds(), black.Left.Milliseconds(),
		red.LagQuota.Milliseconds(), black.LagQuota.Milliseconds(), Millis(s.TurnStarted))
}

func playValues(s *game.State) []any {
	red, black := s.Holidays[xiangqi.Red], s.Holidays[xiangqi.Black]
	return append(moveValues(s), string(s.Offers.Draw), string(s.Offers.Takeback), string(s.Offers.Rematch),
		Millis(s.Wake), s.Warned, Millis(red.Until), red.Automatic, Millis(black.Until), black.Automatic,
		s.Trouble.Fault, string(s.Trouble.Remedy), s.Trouble.EverReplaced)
}

func allValues(s *game.State) []any {
	red, black := s.Seats[xiangqi.Red], s.Seats[xiangqi.Black]
	return append(playValues(s), userOrNull(red.User), userOrNull(black.User),
		red.Rating, black.Rating, red.RatingChange, black.RatingChange,
		s.Rematch, string(s.Result), string(s.Reason), Millis(s.EndedAt), s.Rated, s.AwaitsMembers)
}

func userOrNull(user int64) any {
	if user == 0 {
		return nil
	}
	return user
}

// InsertGame stores a new game and sets its Number.
func (tx *Tx) InsertGame(ctx context.Context, s *game.State) error {
	startFEN := ""
	if !s.FromStandardStart() {
		startFEN = s.Start.FEN()
	}
	allows := s.Permissions
	err := tx.QueryRow(ctx, `INSERT INTO games (id, version, opponent, level, engine, rules, start_fen, handicap, rated,
		origin, real_board, allows_hints, allows_takebacks, allows_abort, allows_engine_help, allows_holidays, no_show,
		speed, clock_initial, clock_increment, clock_move_limit, clock_days, created_at, event_id, event_round)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING number`,
		s.ID, s.Version, string(s.Opponent), s.Level, s.Engine, string(s.Rules), startFEN, string(s.Handicap), s.Rated,
		string(s.Origin), s.RealBoard, allows.Hints, allows.Takebacks, allows.Abort, allows.EngineHelp,
		allows.Holidays, string(allows.NoShow), string(s.Speed()), s.Time.Initial.Milliseconds(), s.Time.Increment.Milliseconds(),
		s.Time.MoveLimit.Milliseconds(), s.Time.Days, Millis(s.CreatedAt), s.Event, s.Round).Scan(&s.Number)
	if err != nil {
		return err
	}
	return tx.UpdateGame(ctx, &game.State{Version: s.Version, Result: xiangqi.Ongoing}, s)
}

// LockGame is FindGame for a game that is to be changed, and keeps its moves waiting
// until the transaction ends.
func (tx *Tx) LockGame(ctx context.Context, id string) (*game.State, error) {
	if _, err := tx.Exec(ctx, `UPDATE games SET version = version WHERE id = ?`, id); err != nil {
		return nil, err
	}
	return FindGame(ctx, tx, id)
}

// UpdateGame replaces one version of a game with the next and keeps the totals
// in step. It returns ErrConflict if before is no longer the stored version.
func (tx *Tx) UpdateGame(ctx context.Context, before, after *game.State) error {
	args := append(allValues(after), after.Number, before.Version)
	if err := requireRow(tx.Exec(ctx, setAll+whereVersion, args...)); err != nil {
		return err
	}
	if before.Result == after.Result && before.Reason == after.Reason && before.Rated == after.Rated {
		return nil
	}
	if err := tx.addToTotals(ctx, before, -1); err != nil {
		return err
	}
	return tx.addToTotals(ctx, after, 1)
}

// UpdatePlay is a quicker UpdateGame for a change to moves, clocks and offers
// alone.
func (db *DB) UpdatePlay(ctx context.Context, before, after *game.State) error {
	query, values := setMove+whereVersion, moveValues
	if after.Offers != before.Offers || !after.Wake.Equal(before.Wake) ||
		after.Warned != before.Warned || after.Holidays != before.Holidays || after.Trouble != before.Trouble {
		query, values = setPlay+whereVersion, playValues
	}
	return requireRow(db.execSmall(ctx, query, append(values(after), after.Number, before.Version)...))
}

func requireRow(changed int64, err error) error {
	if err == nil && changed == 0 {
		return ErrConflict
	}
	return err
}
