package tablebase

import (
	"errors"
	"fmt"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/state"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// ErrNoTable says that a table which a position needs is missing or damaged.
var ErrNoTable = errors.New("no endgame table has this position")

// Folder looks games up in the tables that are there. It needs no database, and
// is safe for concurrent use. A nil Folder has no tables.
type Folder struct {
	tables *endgame.Tables

	mu          sync.Mutex
	forSearches *engine.Tables
	listedThen  []endgame.Stored
}

// OpenFolder returns nil if dir is empty. Otherwise the Folder works even after
// an error, as an empty one. It calls onDamage once for each damaged file that is met.
func OpenFolder(dir string, onDamage func(*endgame.DamageError)) (*Folder, error) {
	if dir == "" {
		return nil, nil
	}
	tables, err := endgame.Open(dir, func(err error) {
		if damage, ok := errors.AsType[*endgame.DamageError](err); ok {
			onDamage(damage)
		}
	})
	return &Folder{tables: tables}, err
}

// IsOn reports whether there is a folder at all.
func (f *Folder) IsOn() bool { return f != nil }

// ClassOf returns the class of a position's pieces.
func ClassOf(position xiangqi.Position) material.Class {
	now := state.Of(xiangqi.NewGame(position, xiangqi.Rules{}))
	class, _ := material.Of(&now.Position)
	return class
}

// Has reports whether a class's table is there, with all that its captures lead to.
func (f *Folder) Has(class material.Class) bool {
	if !f.IsOn() || !f.tables.Has(class) {
		return false
	}
	for _, needed := range material.WithSuccessors(class) {
		if !f.tables.Has(needed) {
			return false
		}
	}
	return true
}

// Probe answers for the side to move, under the game's move limit. It does not
// ask whether the game is over. Its error is ErrNoTable.
func (f *Folder) Probe(game *xiangqi.Game) (endgame.Answer, error) {
	if !f.IsOn() {
		return endgame.Answer{}, ErrNoTable
	}
	now := state.Of(game)
	answer, err := f.tables.Probe(&now.Position, endgame.CounterOf(&now))
	if err != nil {
		return answer, fmt.Errorf("%w: %w", ErrNoTable, err)
	}
	return answer, nil
}

// Move is a move with its answer for the side that plays it. Its plies include the move.
type Move struct {
	Move xiangqi.Move
	endgame.Answer
}

// Moves is [endgame.Tables.Moves] for a game. A move that the repetition rules
// refuse is listed as a loss by rule. Its error is ErrNoTable.
func (f *Folder) Moves(game *xiangqi.Game) ([]Move, error) {
	if !f.IsOn() || !f.tables.Has(ClassOf(game.Position())) {
		return nil, ErrNoTable
	}
	found, err := f.tables.Moves(state.Of(game))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoTable, err)
	}
	moves := make([]Move, len(found))
	for i, move := range found {
		moves[i] = Move{state.Unpack(move.Move), move.Answer}
	}
	return moves, nil
}
