package library

import (
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const moveLength = len("h2e2")

// Line is a start and the moves played from it.
type Line struct {
	Start xiangqi.Position
	Moves []xiangqi.Move
}

// PlyOf returns the number of moves after which the position first stands, or -1.
func (l Line) PlyOf(wanted xiangqi.Position) int {
	position := l.Start
	for ply := 0; ; ply++ {
		if position.Hash() == wanted.Hash() {
			return ply
		}
		if ply == len(l.Moves) {
			return -1
		}
		position, _ = position.Play(l.Moves[ply])
	}
}

func encodeMoves(moves []xiangqi.Move) string {
	text := make([]byte, 0, moveLength*len(moves))
	for _, move := range moves {
		for _, square := range [2]xiangqi.Square{move.From, move.To} {
			text = append(text, 'a'+byte(square.File()), '0'+byte(square.Rank()))
		}
	}
	return string(text)
}

func decodeLine(startFEN, moves string) (line Line, err error) {
	line.Start = xiangqi.Start()
	if startFEN != "" {
		if line.Start, err = xiangqi.ParseFEN(startFEN); err != nil {
			return line, fmt.Errorf("a library game is damaged: %v", err)
		}
	}
	square := func(text string) xiangqi.Square {
		return xiangqi.Square(text[1]-'0')*xiangqi.Files + xiangqi.Square(text[0]-'a')
	}
	line.Moves = make([]xiangqi.Move, 0, len(moves)/moveLength)
	for ; len(moves) >= moveLength; moves = moves[moveLength:] {
		line.Moves = append(line.Moves, xiangqi.Move{From: square(moves), To: square(moves[2:])})
	}
	return line, nil
}
