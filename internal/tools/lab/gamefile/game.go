// Package gamefile stores the engine's games against itself, with the score of
// every move, at about four bytes a position.
package gamefile

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Game is a start and what was played from it.
type Game struct {
	Start Packed
	// Result is Ongoing for a game that was broken off.
	Result xiangqi.Result
	Plies  []Ply
}

// Ply is a move, with the score for Red of the search that chose it.
type Ply struct {
	Move  board.Move
	Score int
}

// Record is a stored game: the start, a byte for the result, and for each ply
// the move's two points and the change in the score as a varint.
type Record []byte

var results = []xiangqi.Result{xiangqi.Ongoing, xiangqi.RedWins, xiangqi.BlackWins, xiangqi.Draw}

// Record returns the stored form of a game.
func (g *Game) Record() Record {
	record := append(slices.Clone(g.Start[:]), byte(slices.Index(results, g.Result)))
	score := 0
	for _, ply := range g.Plies {
		record = append(record, byte(ply.Move.From()), byte(ply.Move.To()))
		record = binary.AppendVarint(record, int64(ply.Score-score))
		score = ply.Score
	}
	return record
}

var errDamaged = errors.New("the game is damaged")

// Decode fills g, reusing its list of plies.
func (r Record) Decode(g *Game) error {
	const resultAt = len(Packed{})
	if len(r) <= resultAt || int(r[resultAt]) >= len(results) {
		return errDamaged
	}
	g.Start, g.Result, g.Plies = Packed(r), results[r[resultAt]], g.Plies[:0]
	score := 0
	for rest := r[resultAt+1:]; len(rest) > 0; {
		if len(rest) < 3 || max(rest[0], rest[1]) >= board.Squares {
			return errDamaged
		}
		change, size := binary.Varint(rest[2:])
		if size <= 0 {
			return errDamaged
		}
		score += int(change)
		g.Plies = append(g.Plies, Ply{board.NewMove(board.Square(rest[0]), board.Square(rest[1])), score})
		rest = rest[2+size:]
	}
	return nil
}

// isPlayable reports whether the start is sound and every move is legal.
func (g *Game) isPlayable() bool {
	if !g.Start.isSound() {
		return false
	}
	p := g.Start.Unpack()
	for _, ply := range g.Plies {
		if !p.IsLegal(ply.Move) || p.Make(ply.Move).Kind() == board.General {
			return false
		}
	}
	return true
}
