package rating

import (
	"context"
	"math"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// maxHistoryPoints is more than a graph has room for.
const maxHistoryPoints = 400

// Rating is a member's rating at one speed, as their last game left it.
type Rating struct {
	Speed       game.Speed `json:"speed"`
	Rating      int        `json:"rating"`
	Deviation   int        `json:"deviation"`
	Provisional bool       `json:"provisional"`
	Games       int        `json:"games"`
	RatedAt     time.Time  `json:"ratedAt"`
}

const ratingColumns = `r.speed, r.rating, r.deviation, r.provisional, r.games, r.rated_at`

func (r *Rating) scan(row store.Scanner, more ...any) error {
	var value, deviation float64
	columns := []any{&r.Speed, &value, &deviation, &r.Provisional, &r.Games, store.Time(&r.RatedAt)}
	err := row.Scan(append(columns, more...)...)
	r.Rating, r.Deviation = int(math.Round(value)), int(math.Round(deviation))
	return err
}

// OfUser lists a member's ratings, the most played speed first.
func OfUser(ctx context.Context, from store.Querier, user int64) ([]Rating, error) {
	scan := func(row store.Scanner) (r Rating, err error) {
		err = r.scan(row)
		return r, err
	}
	return store.All(ctx, from, scan,
		`SELECT `+ratingColumns+` FROM ratings r WHERE r.user_id = ? ORDER BY r.games DESC, r.speed`, user)
}

// Leader is a place on a leaderboard.
type Leader struct {
	Rank int    `json:"rank"`
	Name string `json:"name"`
	Rating
}

// Leaderboard ranks members at one speed, with provisional ratings after the
// others. Banned and deleted accounts are left out.
func Leaderboard(ctx context.Context, from store.Querier, speed game.Speed, offset, limit int) ([]Leader, error) {
	rank := offset
	scan := func(row store.Scanner) (l Leader, err error) {
		rank++
		l.Rank = rank
		err = l.scan(row, &l.Name)
		return l, err
	}
	return store.All(ctx, from, scan, `SELECT `+ratingColumns+`, u.name FROM ratings r JOIN users u ON u.id = r.user_id
		WHERE r.speed = ? AND u.name <> '' AND NOT u.banned
		ORDER BY r.provisional, r.rating DESC, r.user_id LIMIT ? OFFSET ?`, string(speed), limit, offset)
}

// RatingPoint is a rating as one game left it.
type RatingPoint struct {
	Game      string    `json:"game"`
	At        time.Time `json:"at"`
	Rating    int       `json:"rating"`
	Deviation int       `json:"deviation"`
}

// History returns a member's ratings at one speed, oldest first. A long
// history is thinned evenly, and always ends with the present rating.
func History(ctx context.Context, from store.Querier, user int64, speed game.Speed) ([]RatingPoint, error) {
	current, err := findStanding(ctx, from, user, speed)
	if err != nil {
		return nil, err
	}
	scan := func(row store.Scanner) (p RatingPoint, err error) {
		var value, deviation float64
		err = row.Scan(&p.Game, store.Time(&p.At), &value, &deviation)
		p.Rating, p.Deviation = int(math.Round(value)), int(math.Round(deviation))
		return p, err
	}
	stride := max((current.games+maxHistoryPoints-1)/maxHistoryPoints, 1)
	return store.All(ctx, from, scan, `SELECT game_id, rated_at, rating, deviation FROM rating_steps WHERE id IN (
		SELECT id FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY id DESC) - 1 AS age
			FROM rating_steps WHERE user_id = ? AND speed = ?) AS numbered WHERE age % ? = 0)
		ORDER BY id`, user, string(speed), stride)
}
