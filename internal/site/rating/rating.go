// Package rating keeps the players' Glicko-2 ratings, one for each speed. They
// change in the transaction that stores or corrects a result.
package rating

import (
	"context"
	"errors"
	"math"
	"strconv"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/rating/glicko"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	// Each game is a rating period of its own, and so is each idlePeriod with none.
	idlePeriod = 7 * 24 * time.Hour

	// A rating is provisional while its deviation is above this.
	provisionalDeviation = 110
)

// Speeds lists the speeds that each have a rating: the fastest first, and real
// boards last.
func Speeds() []game.Speed {
	return []game.Speed{game.Bullet, game.Blitz, game.Rapid, game.Classical, game.Correspondence, game.OnRealBoard}
}

// standing is a player's rating at one speed, as their last game left it.
type standing struct {
	glicko.Rating
	games   int
	ratedAt time.Time
}

func (s standing) shown() int { return int(math.Round(s.Value)) }

// at returns the rating with the doubt that has gathered by then.
func (s standing) at(now time.Time) glicko.Rating {
	if s.games == 0 {
		return s.Rating
	}
	return s.Idle(float64(now.Sub(s.ratedAt)) / float64(idlePeriod))
}

func findStanding(ctx context.Context, from store.Querier, user int64, speed game.Speed) (s standing, err error) {
	err = from.QueryRow(ctx, `SELECT rating, deviation, volatility, games, rated_at
		FROM ratings WHERE user_id = ? AND speed = ?`, user, string(speed)).
		Scan(&s.Value, &s.Deviation, &s.Volatility, &s.games, store.Time(&s.ratedAt))
	if errors.Is(err, store.ErrNotFound) {
		return standing{Rating: glicko.Start()}, nil
	}
	return s, err
}

func storeStanding(ctx context.Context, tx *store.Tx, user int64, speed game.Speed, s standing) error {
	if s.games == 0 {
		_, err := tx.Exec(ctx, `DELETE FROM ratings WHERE user_id = ? AND speed = ?`, user, string(speed))
		return err
	}
	_, err := tx.Exec(ctx, `INSERT INTO ratings (user_id, speed, rating, deviation, volatility, provisional, games, rated_at)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (user_id, speed) DO UPDATE SET rating = excluded.rating,
		deviation = excluded.deviation, volatility = excluded.volatility, provisional = excluded.provisional,
		games = excluded.games, rated_at = excluded.rated_at`,
		user, string(speed), s.Value, s.Deviation, s.Volatility, s.Deviation > provisionalDeviation,
		s.games, store.Millis(s.ratedAt))
	return err
}

// step is one game in one player's rating.
type step struct {
	id       int64
	game     string
	user     int64
	ratedAt  time.Time
	opponent int64
	outcome  glicko.Outcome
	stored   glicko.Rating // after the game, as last worked out
}

// after returns the standing that the step leads to.
func (s standing) after(next step) standing {
	return standing{Rating: s.at(next.ratedAt).Update(next.outcome), games: s.games + 1, ratedAt: next.ratedAt}
}

func score(result xiangqi.Result, side xiangqi.Color) float64 {
	switch winner, decided := result.Winner(); {
	case !decided:
		return 0.5
	case winner == side:
		return 1
	default:
		return 0
	}
}

// Value returns a user's rating at one speed, which is the starting one until
// they have played.
func Value(ctx context.Context, from store.Querier, user int64, speed game.Speed) (float64, error) {
	current, err := findStanding(ctx, from, user, speed)
	return current.Value, err
}

// ShowInSeats is the hook for a game that starts. It puts members' ratings
// beside their names.
func ShowInSeats(ctx context.Context, tx *store.Tx, state *game.State) error {
	if state.Opponent != game.Friend {
		return nil
	}
	for _, side := range game.Sides {
		seat := &state.Seats[side]
		if seat.Name == "" && !state.Rated {
			continue
		}
		current, err := findStanding(ctx, tx, seat.User, state.Speed())
		if err != nil {
			return err
		}
		if state.Rated || current.games > 0 {
			seat.Rating = current.shown()
		}
	}
	return nil
}

// ratedResult returns the result that the ratings follow, or xiangqi.Ongoing if
// the game is no part of them.
func ratedResult(state *game.State) xiangqi.Result {
	if state.Rated {
		return state.Result
	}
	return xiangqi.Ongoing
}

// RateGame is the hook for a result that is stored or corrected.
func RateGame(ctx context.Context, tx *store.Tx, before, after *game.State) error {
	if ratedResult(before) == ratedResult(after) {
		return nil
	}
	red, black := after.Seats[xiangqi.Red].User, after.Seats[xiangqi.Black].User
	for _, user := range []int64{min(red, black), max(red, black)} {
		if err := tx.Lock(ctx, "rating:"+strconv.FormatInt(user, 10)); err != nil {
			return err
		}
	}
	if ratedResult(before) == xiangqi.Ongoing {
		return rateFirstTime(ctx, tx, after)
	}
	return rateAgain(ctx, tx, after)
}

func rateFirstTime(ctx context.Context, tx *store.Tx, state *game.State) (err error) {
	speed, ratedAt := state.Speed(), state.EndedAt
	var standings [2]standing
	for _, side := range game.Sides {
		if standings[side], err = findStanding(ctx, tx, state.Seats[side].User, speed); err != nil {
			return err
		}
		if standings[side].ratedAt.After(ratedAt) {
			ratedAt = standings[side].ratedAt // a game that comes to count later joins the end
		}
	}
	for _, side := range game.Sides {
		seat := &state.Seats[side]
		outcome := glicko.Outcome{Opponent: standings[side.Other()].at(ratedAt), Score: score(state.Result, side)}
		next := standings[side].after(step{ratedAt: ratedAt, outcome: outcome})
		_, err := tx.Exec(ctx, `INSERT INTO rating_steps (game_id, user_id, speed, rated_at, score, opponent_id,
			opponent_rating, opponent_deviation, rating, deviation, volatility) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			state.ID, seat.User, string(speed), store.Millis(ratedAt), outcome.Score, state.Seats[side.Other()].User,
			outcome.Opponent.Value, outcome.Opponent.Deviation, next.Value, next.Deviation, next.Volatility)
		if err != nil {
			return err
		}
		if err := storeStanding(ctx, tx, seat.User, speed, next); err != nil {
			return err
		}
		seat.Rating, seat.RatingChange = standings[side].shown(), next.shown()-standings[side].shown()
	}
	return nil
}
