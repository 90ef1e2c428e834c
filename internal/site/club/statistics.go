package club

import (
	"cmp"
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/rating"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Tally counts games by result, and for a player also by how they did.
type Tally struct {
	store.Totals
	Won  int64 `json:"won,omitempty" doc:"Games that the player won"`
	Lost int64 `json:"lost,omitempty" doc:"Games that the player lost"`
}

// NamedTally is the tally of one speed, ending or side.
type NamedTally struct {
	Name string `json:"name"`
	Tally
}

// Statistics are finished games, counted in several ways. Rows with no games
// are left out.
type Statistics struct {
	Total    Tally        `json:"total"`
	BySpeed  []NamedTally `json:"bySpeed" doc:"Fastest first"`
	ByReason []NamedTally `json:"byReason" doc:"Commonest first"`
	BySide   []NamedTally `json:"bySide" doc:"By the side that the player had"`
}

// StatisticsFilter chooses the games to count.
type StatisticsFilter struct {
	Player   int64 // 0 for the whole site
	Opponent game.Opponent
	Speed    game.Speed // empty for all
	Rated    bool       // only rated games
}

// Statistics counts finished games in one query, whose time does not grow with
// their number.
func (c *Club) Statistics(ctx context.Context, filter StatisticsFilter) (Statistics, error) {
	const conditions = `opponent = ? AND ? IN ('', speed) AND (rated OR NOT ?) AND games <> 0`
	query := `SELECT speed, reason, '', result, games FROM game_totals WHERE ` + conditions
	args := []any{string(filter.Opponent), string(filter.Speed), filter.Rated}
	if filter.Player != 0 {
		query = `SELECT speed, reason, side, result, games FROM player_totals WHERE ` + conditions + ` AND user_id = ?`
		args = append(args, filter.Player)
	}
	counts, err := store.All(ctx, c.db, scanCount, query, args...)
	if err != nil {
		return Statistics{}, err
	}

	stats := Statistics{BySpeed: []NamedTally{}, ByReason: []NamedTally{}, BySide: []NamedTally{}}
	for _, count := range counts {
		stats.Total.add(count)
		stats.BySpeed = addToRow(stats.BySpeed, count.speed, count)
		stats.ByReason = addToRow(stats.ByReason, count.reason, count)
		if count.side != "" {
			stats.BySide = addToRow(stats.BySide, count.side, count)
		}
	}
	stats.sort()
	return stats, nil
}

// count is one row of totals.
type count struct {
	speed, reason, side string
	result              xiangqi.Result
	games               int64
}

func scanCount(row store.Scanner) (c count, err error) {
	err = row.Scan(&c.speed, &c.reason, &c.side, &c.result, &c.games)
	return c, err
}

func addToRow(rows []NamedTally, name string, c count) []NamedTally {
	index := slices.IndexFunc(rows, func(row NamedTally) bool { return row.Name == name })
	if index < 0 {
		index, rows = len(rows), append(rows, NamedTally{Name: name})
	}
	rows[index].add(c)
	return rows
}

func (t *Tally) add(c count) {
	winner, decided := c.result.Winner()
	switch {
	case !decided:
		t.Draw += c.games
	case winner == xiangqi.Red:
		t.Red += c.games
	default:
		t.Black += c.games
	}
	switch {
	case !decided || c.side == "":
	case c.side == winner.String():
		t.Won += c.games
	default:
		t.Lost += c.games
	}
}

func (t *Tally) games() int64 { return t.Red + t.Black + t.Draw }

func (s *Statistics) sort() {
	speeds := append(rating.Speeds(), game.Untimed)
	slices.SortFunc(s.BySpeed, func(a, b NamedTally) int {
		return slices.Index(speeds, game.Speed(a.Name)) - slices.Index(speeds, game.Speed(b.Name))
	})
	slices.SortFunc(s.ByReason, func(a, b NamedTally) int {
		return cmp.Or(cmp.Compare(b.games(), a.games()), cmp.Compare(a.Name, b.Name))
	})
	if len(s.BySide) == 2 && s.BySide[0].Name != xiangqi.Red.String() {
		slices.Reverse(s.BySide)
	}
}
