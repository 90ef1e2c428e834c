package learn

import (
	"fmt"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// The functions here read this package's own tables, so a mistake panics.

// place returns the position with the listed pieces, each a FEN letter and a
// square: "Ke0 kd9" is the two generals.
func place(turn xiangqi.Color, pieces string) xiangqi.Position {
	setup := xiangqi.Setup{Turn: turn, MoveNumber: 1}
	for entry := range strings.FieldsSeq(pieces) {
		setup.Board[must(xiangqi.ParseSquare(entry[1:]))] = must(parsePiece(entry[:1]))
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
