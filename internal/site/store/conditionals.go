package store

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
)

// FindConditionals returns the lines that wait in a game after so many plies, if any.
func FindConditionals(ctx context.Context, from Querier, id string, ply int) (game.Conditionals, error) {
	var stored string
	err := from.QueryRow(ctx, `SELECT lines FROM conditional_moves WHERE game_id = ? AND ply = ?`, id, ply).Scan(&stored)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var lines game.Conditionals
	for text := range strings.FieldsSeq(stored) {
		line, err := decodeMoves(text)
		if err != nil || len(line)%2 == 1 {
			return nil, fmt.Errorf("game %s has the damaged conditional line %q", id, text)
		}
		lines = append(lines, line)
	}
	return lines, nil
}

// SetConditionals replaces a game's lines. The transaction must have locked or
// updated the game. Its version stays as it is, or the opponent could tell.
func (tx *Tx) SetConditionals(ctx context.Context, id string, ply int, lines game.Conditionals) error {
	_, err := tx.Exec(ctx, `DELETE FROM conditional_moves WHERE game_id = ?`, id)
	if err != nil || len(lines) == 0 {
		return err
	}
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = encodeMoves(line)
	}
	_, err = tx.Exec(ctx, `INSERT INTO conditional_moves (game_id, ply, lines) VALUES (?, ?, ?)`,
		id, ply, strings.Join(texts, " "))
	return err
}
