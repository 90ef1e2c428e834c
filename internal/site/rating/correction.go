package rating

import (
	"context"
	"errors"
	"maps"
	"math"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/rating/glicko"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// negligibleChange is in rating points. A correction fades below it within some
// hundreds of games, and leaving the rest of a long career unwritten keeps the
// transaction from holding up everyone's moves.
const negligibleChange = 0.01

// rateAgain gives the two players of a corrected game the ratings that they
// would have had: it goes back to before the game, and replays every game of
// theirs since. Their other opponents keep what they gained or lost, so the work
// is bounded by two people's games and nobody else's rating moves.
func rateAgain(ctx context.Context, tx *store.Tx, corrected *game.State) error {
	speed := corrected.Speed()
	steps, err := stepsSince(ctx, tx, corrected)
	if err != nil {
		return err
	}
	standings := map[int64]standing{}
	for _, seat := range corrected.Seats {
		if standings[seat.User], err = standingBefore(ctx, tx, seat.User, speed, steps[0].id); err != nil {
			return err
		}
	}

	affected := map[int64]bool{}   // the player's last step came out differently
	var atStart map[int64]standing // of the game being replayed
	for i, next := range steps {
		if i == 0 || next.game != steps[i-1].game {
			atStart = maps.Clone(standings)
		}
		if opponent, replayed := atStart[next.opponent]; replayed {
			next.outcome.Opponent = opponent.at(next.ratedAt)
		}
		from := atStart[next.user]
		if next.game == corrected.ID {
			standings[next.user], err = replayCorrected(ctx, tx, corrected, from, next)
			affected[next.user] = true
		} else {
			to, startedOff := from.after(next), affected[next.user]
			standings[next.user], affected[next.user] = to, differs(to.Rating, next.stored)
			if startedOff || affected[next.user] {
				err = rewriteLater(ctx, tx, next, from, to)
			}
		}
		if err != nil {
			return err
		}
	}
	for user, final := range standings {
		if err := storeStanding(ctx, tx, user, speed, final); err != nil {
			return err
		}
	}
	return nil
}

// differs also holds when the two are close, but would be shown differently.
func differs(a, b glicko.Rating) bool {
	return math.Round(a.Value) != math.Round(b.Value) ||
		math.Abs(a.Value-b.Value) > negligibleChange || math.Abs(a.Deviation-b.Deviation) > negligibleChange
}

// stepsSince returns both players' steps from the game on, in order. The two
// steps of a game between them are neighbours, since both were locked for it.
func stepsSince(ctx context.Context, tx *store.Tx, state *game.State) ([]step, error) {
	scan := func(row store.Scanner) (s step, err error) {
		err = row.Scan(&s.id, &s.game, &s.user, store.Time(&s.ratedAt), &s.opponent,
			&s.outcome.Score, &s.outcome.Opponent.Value, &s.outcome.Opponent.Deviation,
			&s.stored.Value, &s.stored.Deviation)
		return s, err
	}
	steps, err := store.All(ctx, tx, scan, `SELECT id, game_id, user_id, rated_at, opponent_id,
		score, opponent_rating, opponent_deviation, rating, deviation FROM rating_steps
		WHERE user_id IN (?, ?) AND speed = ? AND id >= (SELECT MIN(id) FROM rating_steps WHERE game_id = ?)
		ORDER BY id`,
		state.Seats[xiangqi.Red].User, state.Seats[xiangqi.Black].User, string(state.Speed()), state.ID)
	if err == nil && len(steps) == 0 {
		err = errors.New("rated game " + state.ID + " has no rating steps")
	}
	return steps, err
}

func standingBefore(ctx context.Context, tx *store.Tx, user int64, speed game.Speed, stepID int64) (s standing, err error) {
	const earlier = ` FROM rating_steps WHERE user_id = ? AND speed = ? AND id < ?`
	if err = tx.QueryRow(ctx, `SELECT COUNT(*)`+earlier, user, string(speed), stepID).Scan(&s.games); err != nil {
		return s, err
	}
	if s.games == 0 {
		return standing{Rating: glicko.Start()}, nil
	}
	err = tx.QueryRow(ctx, `SELECT rating, deviation, volatility, rated_at`+earlier+` ORDER BY id DESC LIMIT 1`,
		user, string(speed), stepID).Scan(&s.Value, &s.Deviation, &s.Volatility, store.Time(&s.ratedAt))
	return s, err
}

func replayCorrected(ctx context.Context, tx *store.Tx, state *game.State, from standing, next step) (standing, error) {
	side, _ := state.SideOf(next.user)
	seat := &state.Seats[side]
	if state.Result == xiangqi.Ongoing {
		seat.RatingChange = 0
		_, err := tx.Exec(ctx, `DELETE FROM rating_steps WHERE id = ?`, next.id)
		return from, err
	}
	next.outcome.Score = score(state.Result, side)
	to := from.after(next)
	seat.Rating, seat.RatingChange = from.shown(), to.shown()-from.shown()
	return to, rewriteStep(ctx, tx, next, to)
}

func rewriteLater(ctx context.Context, tx *store.Tx, next step, from, to standing) error {
	if err := tx.SetSeatRating(ctx, next.game, next.user, from.shown(), to.shown()-from.shown()); err != nil {
		return err
	}
	return rewriteStep(ctx, tx, next, to)
}

func rewriteStep(ctx context.Context, tx *store.Tx, s step, to standing) error {
	_, err := tx.Exec(ctx, `UPDATE rating_steps SET score = ?, opponent_rating = ?, opponent_deviation = ?,
		rating = ?, deviation = ?, volatility = ? WHERE id = ?`,
		s.outcome.Score, s.outcome.Opponent.Value, s.outcome.Opponent.Deviation, to.Value, to.Deviation, to.Volatility, s.id)
	return err
}
