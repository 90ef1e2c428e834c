package store

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// In an event's game, a guest is called what the event calls them.
const selectGames = `SELECT g.number, g.id, g.version,
	g.opponent, g.level, g.engine, g.engine_fault, g.engine_remedy, g.engine_replaced,
	g.rules, g.start_fen, g.handicap, g.rated,
	g.origin, g.real_board, g.allows_hints, g.allows_takebacks, g.allows_abort, g.allows_engine_help, g.no_show,
	g.event_id, g.event_round, COALESCE(t.name, ''), g.awaits_members,
	COALESCE((SELECT e.name FROM tournament_entrants e
		WHERE e.tournament_id = t.id AND e.user_id = r.id AND r.name = ''), r.label, ''),
	COALESCE((SELECT e.name FROM tournament_entrants e
		WHERE e.tournament_id = t.id AND e.user_id = b.id AND b.name = ''), b.label, ''),
	g.clock_initial, g.clock_increment, g.clock_move_limit, g.clock_days, g.created_at,
	COALESCE(g.red_id, 0), COALESCE(r.name, ''), COALESCE(r.banned OR r.departed, FALSE), g.red_rating, g.red_rating_change,
	COALESCE(g.black_id, 0), COALESCE(b.name, ''), COALESCE(b.banned OR b.departed, FALSE), g.black_rating, g.black_rating_change,
	g.moves, g.red_left, g.black_left, g.red_lag_quota, g.black_lag_quota, g.turn_started_at, g.wake_at,
	g.allows_holidays, g.red_holiday_until, g.red_holiday_automatic, g.black_holiday_until, g.black_holiday_automatic, g.warned,
	g.draw_offer, g.takeback_offer, g.rematch_offer, g.rematch_id, g.result, g.reason, g.ended_at
	FROM games g LEFT JOIN users r ON r.id = g.red_id LEFT JOIN users b ON b.id = g.black_id
	LEFT JOIN tournaments t ON t.id = g.event_id `

func scanGame(row Scanner) (*game.State, error) {
	var s game.State
	var startFEN, moves string
	red, black := &s.Seats[xiangqi.Red], &s.Seats[xiangqi.Black]
	redClock, blackClock := &s.Clocks[xiangqi.Red], &s.Clocks[xiangqi.Black]
	redHoliday, blackHoliday := &s.Holidays[xiangqi.Red], &s.Holidays[xiangqi.Black]
	allows := &s.Permissions
	err := row.Scan(&s.Number, &s.ID, &s.Version,
		&s.Opponent, &s.Level, &s.Engine, &s.Trouble.Fault, &s.Trouble.Remedy, &s.Trouble.EverReplaced,
		&s.Rules, &startFEN, &s.Handicap, &s.Rated,
		&s.Origin, &s.RealBoard, &allows.Hints, &allows.Takebacks, &allows.Abort, &allows.EngineHelp, &allows.NoShow,
		&s.Event, &s.Round, &s.EventName, &s.AwaitsMembers, &red.Label, &black.Label,
		Duration(&s.Time.Initial), Duration(&s.Time.Increment), Duration(&s.Time.MoveLimit), &s.Time.Days,
		Time(&s.CreatedAt),
		&red.User, &red.Name, &red.Gone, &red.Rating, &red.RatingChange,
		&black.User, &black.Name, &black.Gone, &black.Rating, &black.RatingChange,
		&moves, Duration(&redClock.Left), Duration(&blackClock.Left),
		Duration(&redClock.LagQuota), Duration(&blackClock.LagQuota), Time(&s.TurnStarted), Time(&s.Wake),
		&allows.Holidays, Time(&redHoliday.Until), &redHoliday.Automatic, Time(&blackHoliday.Until), &blackHoliday.Automatic, &s.Warned,
		&s.Offers.Draw, &s.Offers.Takeback, &s.Offers.Rematch, &s.Rematch, &s.Result, &s.Reason, Time(&s.EndedAt))
	if err != nil {
		return nil, err
	}
	red.Computer = s.Opponent == game.Computer && red.User == 0
	black.Computer = s.Opponent == game.Computer && black.User == 0
	if s.Start, err = decodeStart(startFEN); err == nil {
		s.Moves, err = decodeMoves(moves)
	}
	if err != nil {
		return nil, fmt.Errorf("game %s is damaged: %v", s.ID, err)
	}
	return &s, nil
}

// FindGame returns the game with that ID, or ErrNotFound.
func FindGame(ctx context.Context, from Querier, id string) (*game.State, error) {
	return scanGame(from.QueryRow(ctx, selectGames+`WHERE g.id = ?`, id))
}

// GamesByID returns those of the games that exist, in no order.
func (db *DB) GamesByID(ctx context.Context, ids []string) ([]*game.State, error) {
	condition, list := In(db, "g.id", ids)
	if db.Postgres() {
		// With the list's length hidden, the plan is kept. Planning costs more than the query.
		condition = `g.id = ANY(ARRAY(SELECT unnest(CAST(? AS TEXT[]))))`
	}
	return All(ctx, db, scanGame, selectGames+`WHERE `+condition, list)
}

// GameVersions returns the stored version of each of the games.
func (db *DB) GameVersions(ctx context.Context, ids []string) (map[string]int64, error) {
	versions := make(map[string]int64, len(ids))
	scan := func(row Scanner) (struct{}, error) {
		var id string
		var version int64
		err := row.Scan(&id, &version)
		versions[id] = version
		return struct{}{}, err
	}
	condition, list := In(db, "id", ids)
	_, err := All(ctx, db, scan, `SELECT id, version FROM games WHERE `+condition, list)
	return versions, err
}

// GamesToWake returns the IDs of games whose wake-up is due, oldest first.
func (db *DB) GamesToWake(ctx context.Context, now time.Time, limit int) ([]string, error) {
	return All(ctx, db, Column[string], `SELECT id FROM games WHERE wake_at <= ? ORDER BY wake_at LIMIT ?`,
		Millis(now), limit)
}

// GameFilter chooses among one player's games.
type GameFilter struct {
	Player     int64
	Ongoing    bool  // only games that are waiting or being played
	Finished   bool  // only games with a result
	Over       bool  // only games that are finished or aborted
	Live       bool  // only games on a live clock
	ToMove     bool  // only games that wait for the player's move
	NotWaiting bool  // only games that are not among the WaitingGames
	Rated      bool  // only rated games
	Unaided    bool  // only games that forbid engine help
	Before     int64 // only games with a lower Number; 0 for all
	Limit      int
}

// Games lists a player's games, newest first.
func (db *DB) Games(ctx context.Context, filter GameFilter) ([]*game.State, error) {
	var conditions strings.Builder
	var args []any
	require := func(wanted bool, condition string, values ...any) {
		if wanted {
			conditions.WriteString(" AND " + condition)
			args = append(args, values...)
		}
	}
	require(filter.Ongoing || filter.ToMove, "reason = ''")
	require(filter.Finished, "result <> '*'")
	require(filter.Over, "reason <> ''")
	require(filter.Live, "clock_initial > 0")
	require(filter.ToMove, "user_to_move = ?", filter.Player)
	require(filter.NotWaiting, "NOT "+waitsForUser, filter.Player)
	require(filter.Rated, "rated")
	require(filter.Unaided, "NOT allows_engine_help")
	require(filter.Before > 0, "number < ?", filter.Before)

	// One walk down each seat's index stops at the limit, where an OR would
	// sort all of the player's games.
	seat := func(column string) string {
		return `SELECT number FROM (SELECT number FROM games WHERE ` + column + ` = ?` + conditions.String() +
			` ORDER BY number DESC LIMIT ?) AS seat`
	}
	args = append(append([]any{filter.Player}, args...), filter.Limit)
	args = append(append(args, args...), filter.Limit)
	return All(ctx, db, scanGame, selectGames+`WHERE g.number IN (`+seat("red_id")+` UNION `+seat("black_id")+
		`) ORDER BY g.number DESC LIMIT ?`, args...)
}

func decodeStart(fen string) (xiangqi.Position, error) {
	if fen == "" {
		return xiangqi.Start(), nil
	}
	return xiangqi.ParseFEN(fen)
}

const moveLength = len("h2e2")

func encodeMoves(moves []xiangqi.Move) string {
	text := make([]byte, 0, moveLength*len(moves))
	for _, move := range moves {
		for _, square := range [2]xiangqi.Square{move.From, move.To} {
			text = append(text, 'a'+byte(square.File()), '0'+byte(square.Rank()))
		}
	}
	return string(text)
}

func decodeMoves(text string) ([]xiangqi.Move, error) {
	moves := make([]xiangqi.Move, 0, len(text)/moveLength)
	for start := 0; start < len(text); start += moveLength {
		move, err := xiangqi.ParseMove(text[start:min(start+moveLength, len(text))])
		if err != nil {
			return nil, err
		}
		moves = append(moves, move)
	}
	return moves, nil
}
