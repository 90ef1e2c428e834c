package review

import (
	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A reportedBoard refers to the page's one sprite, so that a report with a
// hundred diagrams is hardly larger than one with a few.
type reportedBoard struct {
	FEN, Wood, Labels string
	Pieces            []reportedPiece
	Arrows            []reportedArrow
}

type reportedPiece struct {
	ID string
	At artwork.Point
}

type reportedArrow struct {
	Class    string
	From, To artwork.Point
}

// drawBoard shows the position from the mover's side, with both moves on it.
func (r *report) drawBoard(position xiangqi.Position, finding Finding) reportedBoard {
	below := position.Turn()
	board := reportedBoard{
		FEN:    position.FEN(),
		Wood:   artwork.BoardID(r.pieces),
		Labels: artwork.LabelsID(i18n.LabelsFor(r.wording.Notation), below),
	}
	for square := range xiangqi.Square(xiangqi.Squares) {
		if piece := position.At(square); piece != xiangqi.NoPiece {
			board.Pieces = append(board.Pieces, reportedPiece{artwork.PieceID(r.pieces, piece), artwork.Centre(square, below)})
		}
	}
	arrow := func(class string, move xiangqi.Move) reportedArrow {
		return reportedArrow{class, artwork.Centre(move.From, below), artwork.Centre(move.To, below)}
	}
	board.Arrows = []reportedArrow{arrow("played", finding.Played.Moves[0]), arrow("better", finding.Best.Moves[0])}
	return board
}
