package xiangqi

import (
	"fmt"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// Refusal says why a move is illegal.
type Refusal string

// The causes of a refusal. The comments say what [MoveError.Squares] holds.
const (
	RefusedOffBoard        Refusal = "off-board"
	RefusedNoPiece         Refusal = "no-piece"
	RefusedWrongTurn       Refusal = "wrong-turn"
	RefusedOwnPiece        Refusal = "own-piece" // the destination
	RefusedWrongShape      Refusal = "wrong-shape"
	RefusedOutsidePalace   Refusal = "outside-palace"
	RefusedAcrossRiver     Refusal = "across-river"
	RefusedSoldierBackward Refusal = "soldier-backward"
	RefusedSoldierSideways Refusal = "soldier-sideways"
	RefusedHorseLeg        Refusal = "horse-leg"       // the leg
	RefusedElephantEye     Refusal = "elephant-eye"    // the eye
	RefusedBlocked         Refusal = "blocked"         // the pieces in the way
	RefusedNoScreen        Refusal = "no-screen"       // the empty points between
	RefusedManyScreens     Refusal = "many-screens"    // the screens
	RefusedCannonJump      Refusal = "cannon-jump"     // the pieces in the way
	RefusedFacingGenerals  Refusal = "facing-generals" // both generals, after the move
	RefusedExposesGeneral  Refusal = "exposes-general" // the attackers
	RefusedStillInCheck    Refusal = "still-in-check"  // the attackers
	RefusedPerpetualCheck  Refusal = "perpetual-check" // the checked general
	RefusedPerpetualChase  Refusal = "perpetual-chase" // the chased piece
	RefusedGameOver        Refusal = "game-over"
)

var refusalTexts = map[Refusal]string{
	RefusedOffBoard:        "it is off the board",
	RefusedNoPiece:         "there is no piece on {from}",
	RefusedWrongTurn:       "the {piece} on {from} does not belong to the side to move",
	RefusedOwnPiece:        "a piece of the same side stands on {squares}",
	RefusedWrongShape:      "the {piece} does not move that way",
	RefusedOutsidePalace:   "the {piece} may not leave the palace",
	RefusedAcrossRiver:     "the {piece} may not cross the river",
	RefusedSoldierBackward: "a soldier never moves backwards",
	RefusedSoldierSideways: "a soldier moves sideways only after crossing the river",
	RefusedHorseLeg:        "the horse's leg is blocked on {squares}",
	RefusedElephantEye:     "the elephant's eye is blocked on {squares}",
	RefusedBlocked:         "the chariot's way is blocked on {squares}",
	RefusedNoScreen:        "a cannon captures by jumping one screen, and there is none",
	RefusedManyScreens:     "a cannon captures by jumping exactly one screen, but there are screens on {squares}",
	RefusedCannonJump:      "a cannon jumps only to capture, and its way is blocked on {squares}",
	RefusedFacingGenerals:  "it would leave the generals facing each other on an open file",
	RefusedExposesGeneral:  "it would put the general in check from {squares}",
	RefusedStillInCheck:    "it would leave the general in check from {squares}",
	RefusedPerpetualCheck:  "it would continue a perpetual check",
	RefusedPerpetualChase:  "it would continue a perpetual chase of the piece on {squares}",
	RefusedGameOver:        "the game is over",
}

// MoveError describes an illegal move.
type MoveError struct {
	Move Move
	// Piece is the piece that was to move, if there is one.
	Piece Piece
	Cause Refusal
	// Squares are the points that show the cause.
	Squares []Square
}

func (e *MoveError) Error() string {
	details := strings.NewReplacer(
		"{from}", e.Move.From.String(),
		"{piece}", e.Piece.String(),
		"{squares}", listed(e.Squares),
	)
	return fmt.Sprintf("%v is illegal: %s", e.Move, details.Replace(refusalTexts[e.Cause]))
}

// refusal explains a move that is known to be illegal.
func (p Position) refusal(m Move) *MoveError {
	cause, squares := p.refusalCause(m)
	return &MoveError{Move: m, Piece: p.At(m.From), Cause: cause, Squares: squaresOf(squares)}
}

func (p Position) refusalCause(m Move) (cause Refusal, squares board.Bitboard) {
	piece, target := p.At(m.From), p.At(m.To)
	switch {
	case !m.onBoard():
		return RefusedOffBoard, squares
	case piece == NoPiece:
		return RefusedNoPiece, squares
	case piece.Color() != p.Turn():
		return RefusedWrongTurn, squares
	}
	if cause := shapeRefusal(piece, m); cause != "" {
		return cause, squares
	}
	from, to := board.Square(m.From), board.Square(m.To)
	switch {
	case target != NoPiece && target.Color() == piece.Color():
		return RefusedOwnPiece, board.Bit(to)
	case !p.board.Reach(from).Has(to):
		return pathRefusal(&p.board, from, to)
	default:
		return safetyRefusal(p.board, m.packed())
	}
}

// shapeRefusal returns why a piece could not make m even on an empty board.
func shapeRefusal(piece Piece, m Move) Refusal {
	side, to := board.Color(piece.Color()), board.Square(m.To)
	files := max(m.To.File()-m.From.File(), m.From.File()-m.To.File())
	forward := to.Relative(side).Rank() - board.Square(m.From).Relative(side).Rank()
	ranks := max(forward, -forward)

	var fits bool
	switch piece.Kind() {
	case General, Soldier:
		fits = files+ranks == 1
	case Advisor:
		fits = files == 1 && ranks == 1
	case Elephant:
		fits = files == 2 && ranks == 2
	case Horse:
		fits = files*ranks == 2
	case Chariot, Cannon:
		fits = (files == 0) != (ranks == 0)
	}
	switch kind := piece.Kind(); {
	case !fits:
		return RefusedWrongShape
	case (kind == General || kind == Advisor) && !to.InPalaceOf(side):
		return RefusedOutsidePalace
	case kind == Elephant && !to.OnSideOf(side):
		return RefusedAcrossRiver
	case kind == Soldier && forward < 0:
		return RefusedSoldierBackward
	case kind == Soldier && forward == 0 && to.OnSideOf(side):
		return RefusedSoldierSideways
	default:
		return ""
	}
}

// pathRefusal explains a move of the right shape that other pieces prevent.
func pathRefusal(p *board.Position, from, to board.Square) (Refusal, board.Bitboard) {
	path := board.Path(from, to)
	blockers := path.And(p.Occupied())
	switch kind := p.At(from).Kind(); {
	case kind == board.Horse:
		return RefusedHorseLeg, blockers
	case kind == board.Elephant:
		return RefusedElephantEye, blockers
	case kind == board.Chariot:
		return RefusedBlocked, blockers
	case p.At(to) == board.NoPiece:
		return RefusedCannonJump, blockers
	case blockers.Any():
		return RefusedManyScreens, blockers
	default:
		return RefusedNoScreen, path
	}
}

// safetyRefusal explains a move that leaves the mover's general attacked.
func safetyRefusal(p board.Position, m board.Move) (Refusal, board.Bitboard) {
	us, wasInCheck := p.Turn(), p.InCheck()
	p.Make(m)
	attackers := p.Checkers(us)
	switch enemyGeneral := p.General(us.Other()); {
	case attackers.Has(enemyGeneral):
		return RefusedFacingGenerals, board.Bit(enemyGeneral).Or(board.Bit(p.General(us)))
	case wasInCheck:
		return RefusedStillInCheck, attackers
	default:
		return RefusedExposesGeneral, attackers
	}
}
