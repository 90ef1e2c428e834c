package learn

import (
	"fmt"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// The functions here read this package's own tables, so a mistake panics.

// Pieces reads a list of pieces, each a FEN letter and a square: "Ke0 kd9" is the two generals.
func Pieces(list string) (pieces []xiangqi.Placed) {
	for entry := range strings.FieldsSeq(list) {
		pieces = append(pieces, xiangqi.Placed{Piece: must(parsePiece(entry[:1])), Square: must(xiangqi.ParseSquare(entry[1:]))})
	}
	return pieces
}

// Replayed returns an example of the whole board, with some [Pieces] and a line of moves.
func Replayed(turn xiangqi.Color, pieces, line string) Example {
	return Example{Position: place(turn, pieces), Replay: moves(line), HighRank: xiangqi.Ranks - 1}
}

// place returns the position with some [Pieces].
func place(turn xiangqi.Color, pieces string) xiangqi.Position {
	setup := xiangqi.Setup{Turn: turn, MoveNumber: 1}
	for _, placed := range Pieces(pieces) {
		setup.Board[placed.Square] = placed.Piece
	}
	position, err := setup.Position()
	if err != nil {
		panic(fmt.Sprintf("learn: %s: %v", pieces, err))
	}
	return position
}

func parsePiece(letter string) (piece xiangqi.Piece, err error) {
	err = piece.UnmarshalText([]byte(letter))
	return piece, err
}

func squares(list string) []xiangqi.Square { return parseAll(list, xiangqi.ParseSquare) }

func moves(list string) []xiangqi.Move { return parseAll(list, xiangqi.ParseMove) }

func parseAll[T any](list string, parse func(string) (T, error)) []T {
	var values []T
	for field := range strings.FieldsSeq(list) {
		values = append(values, must(parse(field)))
	}
	return values
}

func must[T any](value T, err error) T {
	if err != nil {
		panic("learn: " + err.Error())
	}
	return value
}

// withTurn returns the position with the given side to move. It fails when that
// would leave the other side in check.
func withTurn(position xiangqi.Position, turn xiangqi.Color) (xiangqi.Position, bool) {
	setup := position.Setup()
	setup.Turn = turn
	position, err := setup.Position()
	return position, err == nil
}
