package xiangqi

import (
	"errors"
	"fmt"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// Setup is any placement of pieces, possible or not.
type Setup struct {
	// Board is indexed by Square.
	Board [Squares]Piece
	Turn  Color
	// QuietPlies counts the plies since the last capture.
	QuietPlies int
	// MoveNumber starts at 1 and grows after each move by Black. Zero means 1.
	MoveNumber int
}

// maxCounter bounds the two counters of a Setup.
const maxCounter = 999_999

// DefectCause says what is impossible about a Setup.
type DefectCause string

// The causes of an impossible position.
const (
	DefectMissingGeneral  DefectCause = "missing-general"
	DefectTooMany         DefectCause = "too-many"         // more of a piece than a side starts with
	DefectUnreachable     DefectCause = "unreachable"      // a piece where it can never go
	DefectStackedSoldiers DefectCause = "stacked-soldiers" // two on one file before the river
	DefectFacingGenerals  DefectCause = "facing-generals"
	DefectOpponentInCheck DefectCause = "opponent-in-check" // the side that has just moved is in check
)

// Defect is one reason why a Setup cannot arise in play.
type Defect struct {
	Cause DefectCause
	// Piece is the piece concerned: for a check, the attacked general.
	Piece Piece
	// Squares are the points concerned: for a check, the attackers.
	Squares []Square
}

// String explains the defect in English.
func (d Defect) String() string {
	points := listed(d.Squares)
	switch d.Cause {
	case DefectMissingGeneral:
		return fmt.Sprintf("the %v is missing", d.Piece)
	case DefectTooMany:
		return fmt.Sprintf("there are too many %vs, on %s", d.Piece, points)
	case DefectUnreachable:
		return fmt.Sprintf("a %v stands on %s, where it can never go", d.Piece, points)
	case DefectStackedSoldiers:
		return fmt.Sprintf("the %vs on %s share a file before the river", d.Piece, points)
	case DefectFacingGenerals:
		return fmt.Sprintf("the generals on %s face each other on an open file", points)
	case DefectOpponentInCheck:
		return fmt.Sprintf("the %v is in check from %s, but %s is to move", d.Piece, points, d.Piece.Color().Other().title())
	default:
		return string(d.Cause)
	}
}

// SetupError lists why a Setup is impossible.
type SetupError struct {
	Defects []Defect
}

func (e *SetupError) Error() string {
	reasons := make([]string, len(e.Defects))
	for i, defect := range e.Defects {
		reasons[i] = defect.String()
	}
	return "impossible position: " + strings.Join(reasons, "; ")
}

// Position checks the setup. The error for an impossible one is a [*SetupError].
func (s Setup) Position() (Position, error) {
	if s.Turn > Black {
		return Position{}, errors.New("the side to move is neither Red nor Black")
	}
	if min(s.QuietPlies, s.MoveNumber) < 0 || max(s.QuietPlies, s.MoveNumber) > maxCounter {
		return Position{}, fmt.Errorf("the move counters must be from 0 to %d", maxCounter)
	}
	p := Position{quietPlies: s.QuietPlies, moveNumber: max(s.MoveNumber, 1)}
	for square, piece := range s.Board {
		if piece != NewPiece(piece.Color(), piece.Kind()) {
			return Position{}, fmt.Errorf("the value %d on %v is not a piece", piece, Square(square))
		}
		if piece != NoPiece {
			p.board.Put(board.Piece(piece), board.Square(square))
		}
	}
	if s.Turn == Black {
		p.board.Pass()
	}
	defects := append(placementDefects(&p.board, Red), placementDefects(&p.board, Black)...)
	if len(defects) == 0 {
		defects = checkDefects(&p.board)
	}
	if len(defects) > 0 {
		return Position{}, &SetupError{Defects: defects}
	}
	return p, nil
}

var fullSet = [...]int{General: 1, Advisor: 2, Elephant: 2, Horse: 2, Chariot: 2, Cannon: 2, Soldier: 5}

func placementDefects(p *board.Position, side Color) (defects []Defect) {
	for kind := General; kind <= Soldier; kind++ {
		piece := NewPiece(side, kind)
		set := p.Pieces(board.Color(side), board.Kind(kind))
		if kind == General && !set.Any() {
			defects = append(defects, Defect{DefectMissingGeneral, piece, nil})
		}
		if set.Count() > fullSet[kind] {
			defects = append(defects, Defect{DefectTooMany, piece, squaresOf(set)})
		}
		for s := range set.Without(board.Territory(board.Piece(piece))).All() {
			defects = append(defects, Defect{DefectUnreachable, piece, []Square{Square(s)}})
		}
	}
	soldier := NewPiece(side, Soldier)
	for file := 0; file < Files; file += 2 {
		home := board.NewSquare(file, 3).Relative(board.Color(side))
		bank := board.NewSquare(file, 4).Relative(board.Color(side))
		if Piece(p.At(home)) == soldier && Piece(p.At(bank)) == soldier {
			defects = append(defects, Defect{DefectStackedSoldiers, soldier, []Square{Square(home), Square(bank)}})
		}
	}
	return defects
}

func checkDefects(p *board.Position) []Defect {
	waiting := p.Turn().Other()
	general, checkers := Piece(board.NewPiece(waiting, board.General)), p.Checkers(waiting)
	switch {
	case checkers.Has(p.General(p.Turn())):
		generals := []Square{Square(p.General(board.Red)), Square(p.General(board.Black))}
		return []Defect{{DefectFacingGenerals, general, generals}}
	case checkers.Any():
		return []Defect{{DefectOpponentInCheck, general, squaresOf(checkers)}}
	default:
		return nil
	}
}
