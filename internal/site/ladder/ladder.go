// Package ladder says which of the computer's opponents a user has beaten. It
// stores nothing: the ladder is read from the games, and so follows them when a
// guest signs in or a result is corrected.
package ladder

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Ladder has every opponent, the weakest first.
type Ladder [game.TopRung]Opponent

// Opponent is one rung, with a user's wins over it.
type Opponent struct{ Rung, Wins int }

// countWins picks the games of which State.CountsOnLadder is true. Whoever gives a
// handicap moves first. The first two conditions of each half are its index's.
const countWins = `SELECT level, COUNT(*) FROM (
		SELECT level FROM games WHERE opponent = 'computer' AND result = '1-0' AND red_id = ?
			AND engine = '' AND (start_fen = '' OR handicap <> '' AND start_fen LIKE '% w %')
		UNION ALL
		SELECT level FROM games WHERE opponent = 'computer' AND result = '0-1' AND black_id = ?
			AND engine = '' AND (start_fen = '' OR handicap <> '' AND start_fen LIKE '% b %')
	) AS wins GROUP BY level`

// Read returns a user's ladder in one query, or in none for a stranger, who is user 0.
func Read(ctx context.Context, from store.Querier, user int64) (Ladder, error) {
	var ladder Ladder
	for i := range ladder {
		ladder[i].Rung = i + 1
	}
	if user == 0 {
		return ladder, nil
	}
	beaten, err := store.All(ctx, from, scanOpponent, countWins, user, user)
	for _, opponent := range beaten {
		ladder[opponent.Rung-1] = opponent
	}
	return ladder, err
}

func scanOpponent(row store.Scanner) (opponent Opponent, err error) {
	terms := game.Terms{Opponent: game.Computer}
	err = row.Scan(&terms.Level, &opponent.Wins)
	opponent.Rung = terms.Rung()
	return opponent, err
}

// Highest returns the highest rung that is beaten, or 0.
func (l Ladder) Highest() (rung int) {
	for _, opponent := range l {
		if opponent.Wins > 0 {
			rung = opponent.Rung
		}
	}
	return rung
}

// Next returns the rung above the highest that is beaten, or 0 if there is none.
// Nobody is sent back to those that they have skipped.
func (l Ladder) Next() int { return game.RungAbove(l.Highest()) }
