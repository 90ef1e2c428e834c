package club

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/rating"
	"github.com/chuhe-xiangqi/chuhe/internal/site/rating/glicko"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Reasons for refusing a rating range.
var (
	ErrRangeReversed  = errors.New("the lowest rating is above the highest")
	ErrRangeUntimed   = errors.New("a rating range needs a clock")
	ErrRangeChallenge = errors.New("a challenge to one member has no rating range")
)

// RatingRange says who may take an offer, by their rating at its speed, as it is
// shown. Both bounds are included, and 0 is no bound.
type RatingRange struct {
	Min, Max int
}

// Holds reports whether a rating is in the range.
func (r RatingRange) Holds(rating int) bool {
	return (r.Min == 0 || rating >= r.Min) && (r.Max == 0 || rating <= r.Max)
}

// OutOfRangeError refuses somebody an offer.
type OutOfRangeError struct {
	Rating int // theirs
}

func (e *OutOfRangeError) Error() string {
	return fmt.Sprintf("a rating of %d is outside the offer's range", e.Rating)
}

// Ratings are a user's ratings as ranges see them.
type Ratings []rating.Rating

// At returns the rating at a speed. Without one, a user counts as a new player.
func (r Ratings) At(speed game.Speed) int {
	for _, each := range r {
		if each.Speed == speed {
			return each.Rating
		}
	}
	return int(glicko.Start().Value)
}

// RangeAround returns the ratings that are within so many points of the user's own.
func (c *Club) RangeAround(ctx context.Context, user int64, speed game.Speed, points int) (RatingRange, error) {
	own, err := shownRating(ctx, c.db, user, speed)
	return RatingRange{Min: max(own-points, 0), Max: max(own+points, 1)}, err
}

func shownRating(ctx context.Context, from store.Querier, user int64, speed game.Speed) (int, error) {
	value, err := rating.Value(ctx, from, user, speed)
	return int(math.Round(value)), err
}

func requireInRange(ctx context.Context, tx *store.Tx, user int64, offer Proposal) error {
	own, err := shownRating(ctx, tx, user, offer.Time.Speed())
	if err == nil && !offer.Range.Holds(own) {
		return &OutOfRangeError{own}
	}
	return err
}

// unrounded returns the stored values that are shown as within the range, from
// the lowest up to but not including the highest.
func (r RatingRange) unrounded() (lowest, highest float64) {
	lowest, highest = -math.MaxFloat64, math.MaxFloat64
	if r.Min != 0 {
		lowest = float64(r.Min) - 0.5
	}
	if r.Max != 0 {
		highest = float64(r.Max) + 0.5
	}
	return lowest, highest
}
