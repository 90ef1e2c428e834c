package xiangqi_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const middlegame = "r1ba1a3/4kn3/2n1b4/pNp1p1p1p/4c4/6P2/P1P2R2P/1CcC5/9/2BAKAB2 w - - 0 1"

func readLines[T any](t *testing.T, path string) (values []T) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var value T
		if err := json.Unmarshal(line, &value); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		values = append(values, value)
	}
	if len(values) == 0 {
		t.Fatalf("%s is empty", path)
	}
	return values
}

func readShared[T any](t *testing.T, name string) []T {
	t.Helper()
	path := filepath.Join("..", "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("the reference data is absent: %v", err)
	}
	return readLines[T](t, path)
}

func mustPosition(t testing.TB, fen string) xiangqi.Position {
	t.Helper()
	position, err := xiangqi.ParseFEN(fen)
	if err != nil {
		t.Fatalf("%s: %v", fen, err)
	}
	return position
}

func mustMoves(t testing.TB, text string) (moves []xiangqi.Move) {
	t.Helper()
	for field := range strings.FieldsSeq(text) {
		move, err := xiangqi.ParseMove(field)
		if err != nil {
			t.Fatal(err)
		}
		moves = append(moves, move)
	}
	return moves
}

func mustPlay(t testing.TB, game *xiangqi.Game, moves string) *xiangqi.Game {
	t.Helper()
	for _, move := range mustMoves(t, moves) {
		if err := game.Play(move); err != nil {
			t.Fatalf("ply %d: %v", game.Ply()+1, err)
		}
	}
	return game
}

func playedGame(t testing.TB, set xiangqi.RuleSet, fen, moves string) *xiangqi.Game {
	t.Helper()
	return mustPlay(t, xiangqi.NewGame(mustPosition(t, fen), xiangqi.Rules{Set: set}), moves)
}

// symmetry is a way of seeing a game that must not change its judgement.
type symmetry struct {
	name            string
	mirror, recolor bool
}

var symmetries = []symmetry{
	{"as given", false, false},
	{"mirrored", true, false},
	{"colours swapped", false, true},
	{"mirrored with colours swapped", true, true},
}

func (s symmetry) square(square xiangqi.Square) xiangqi.Square {
	file, rank := square.File(), square.Rank()
	if s.mirror {
		file = xiangqi.Files - 1 - file
	}
	if s.recolor {
		rank = xiangqi.Ranks - 1 - rank
	}
	return xiangqi.NewSquare(file, rank)
}

func (s symmetry) color(c xiangqi.Color) xiangqi.Color {
	if s.recolor {
		return c.Other()
	}
	return c
}

func (s symmetry) fen(t *testing.T, fen string) string {
	given := mustPosition(t, fen).Setup()
	seen := xiangqi.Setup{Turn: s.color(given.Turn), QuietPlies: given.QuietPlies}
	for square, piece := range given.Board {
		seen.Board[s.square(xiangqi.Square(square))] = xiangqi.NewPiece(s.color(piece.Color()), piece.Kind())
	}
	return seen.FEN()
}

func (s symmetry) moves(t *testing.T, text string) string {
	var seen []string
	for _, move := range mustMoves(t, text) {
		seen = append(seen, xiangqi.Move{From: s.square(move.From), To: s.square(move.To)}.String())
	}
	return strings.Join(seen, " ")
}

func (s symmetry) result(r xiangqi.Result) xiangqi.Result {
	if winner, decided := r.Winner(); decided {
		return xiangqi.WinFor(s.color(winner))
	}
	return r
}
