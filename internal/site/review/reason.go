package review

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Cause is a kind of reason. Its text is the message review.reason.CAUSE.
type Cause string

// The causes.
const (
	AllowsMate    Cause = "allows-mate"
	MissesMate    Cause = "misses-mate"
	LosesByRule   Cause = "loses-by-rule"
	LosesPiece    Cause = "loses"
	LosesExchange Cause = "loses-exchange" // a chariot for a horse or a cannon
	MissesPiece   Cause = "misses"
)

// The causes that the endgame tables show. Their text is the message tables.reason.CAUSE.
const (
	WinToDraw  Cause = "win-to-draw"
	WinToLoss  Cause = "win-to-loss"
	DrawToLoss Cause = "draw-to-loss"
	EntersDraw Cause = "enters-draw"
	TooSlow    Cause = "too-slow"
)

// Reason is what the lines show to be wrong with a move. Its Cause is empty
// when they show nothing as plain as a mate or a piece.
type Reason struct {
	Cause Cause
	Piece xiangqi.Kind // the one lost or missed, or that the chariot goes for
	Mate  int          // in moves, for AllowsMate and MissesMate
	// Caveat is a rule that could change what the endgame tables show.
	Caveat endgame.Caveat
}

// Reason explains a graded move that was played in the given position.
func (f Finding) Reason(position xiangqi.Position) Reason {
	if f.Grade() == "" {
		return Reason{}
	}
	if cause := f.endingCause(); cause != "" {
		return Reason{Cause: cause, Caveat: f.caveat()}
	}
	forced, material := f.forcedReason(), f.materialReason(position)
	if forced.Cause == "" || forced.Mate > plainMate && material.Cause != "" {
		return material
	}
	return forced
}

// plainMate is the longest mate that explains more than a lost piece does.
const plainMate = 5

func (f Finding) forcedReason() Reason {
	switch {
	case f.allowsMate():
		return Reason{Cause: AllowsMate, Mate: -f.Played.Mate}
	case f.missesMate():
		return Reason{Cause: MissesMate, Mate: f.Best.Mate}
	case analysis.WinsByRule(analysis.Opposite(f.Played.Score())):
		return Reason{Cause: LosesByRule}
	default:
		return Reason{}
	}
}

func (f Finding) materialReason(position xiangqi.Position) Reason {
	played, best := tradeIn(position, f.Played.Moves), tradeIn(position, f.Best.Moves)
	if best.balance()-played.balance() < worth[xiangqi.Advisor] {
		return Reason{}
	}
	lost, won := dearest(played.lost), dearest(best.won)
	switch {
	case played.balance() < 0 && !slices.Contains(best.lost, lost):
		if gain := dearest(played.won); lost == xiangqi.Chariot && worth[gain] == worth[xiangqi.Horse] {
			return Reason{Cause: LosesExchange, Piece: gain}
		}
		return Reason{Cause: LosesPiece, Piece: lost}
	case best.balance() > 0 && !slices.Contains(played.won, won):
		return Reason{Cause: MissesPiece, Piece: won}
	default:
		return Reason{}
	}
}

// Text returns the reason as a sentence, or "" if there is none.
func (r Reason) Text(language *i18n.Language) string {
	id := "review.reason." + string(r.Cause)
	switch r.Cause {
	case "":
		return ""
	case LosesPiece, LosesExchange, MissesPiece:
		return language.T(id + "." + r.Piece.String())
	case TooSlow:
		return language.T("tables.reason." + string(r.Cause))
	case WinToDraw, WinToLoss, DrawToLoss, EntersDraw:
		text := language.T("tables.reason." + string(r.Cause))
		if r.Caveat == endgame.NoCaveat {
			return text
		}
		return language.T("tables.review.with_caveat", "Reason", text, "Caveat", language.T("tables.review."+string(r.Caveat)))
	default:
		return language.T(id, "Moves", r.Mate)
	}
}

// worth is in soldiers. A horse for a cannon counts as an even trade.
var worth = map[xiangqi.Kind]int{
	xiangqi.Soldier:  1,
	xiangqi.Advisor:  2,
	xiangqi.Elephant: 2,
	xiangqi.Horse:    4,
	xiangqi.Cannon:   4,
	xiangqi.Chariot:  9,
}

// A trade is what the mover takes and loses in a line, even trades left out.
type trade struct{ won, lost []xiangqi.Kind }

// plainPlies is how far ahead a loss still counts as the move's plain result.
// Captures and checks that are under way by then are followed to their end.
const plainPlies = 6

func tradeIn(position xiangqi.Position, line []xiangqi.Move) (t trade) {
	mover := position.Turn()
	var open capture // the last ply's, which this one may answer
	for i, move := range line {
		victim := position.At(move.To)
		after, err := position.Play(move)
		forcing := victim != xiangqi.NoPiece || position.InCheck() || after.InCheck()
		if err != nil || i >= plainPlies && !forcing {
			break
		}
		open = t.answer(open, capture{victim, move.To}, mover)
		// A line that breaks off in mid-exchange must not count only its first half.
		if i == len(line)-1 && open.victim != xiangqi.NoPiece && canTake(after, move.To) {
			open = t.answer(open, capture{after.At(move.To), move.To}, mover)
		}
		position = after
	}
	t.answer(open, capture{}, mover)
	return t
}

// A capture is what one ply takes. A quiet move's has no victim.
type capture struct {
	victim xiangqi.Piece
	square xiangqi.Square
}

// answer counts the open capture unless the next takes back as much on the spot,
// and returns the one that is open then. Otherwise a later exchange of horses
// would turn a cannon that was lost for nothing into a lost horse.
func (t *trade) answer(open, next capture, mover xiangqi.Color) capture {
	if open.victim == xiangqi.NoPiece {
		return next
	}
	if next.square == open.square && worth[next.victim.Kind()] == worth[open.victim.Kind()] {
		return capture{}
	}
	t.add(open.victim, mover)
	return next
}

func canTake(position xiangqi.Position, square xiangqi.Square) bool {
	return slices.ContainsFunc(position.LegalMoves(), func(m xiangqi.Move) bool { return m.To == square })
}

func (t *trade) add(victim xiangqi.Piece, mover xiangqi.Color) {
	own, other := &t.won, &t.lost
	if victim.Color() == mover {
		own, other = other, own
	}
	even := slices.IndexFunc(*other, func(kind xiangqi.Kind) bool { return worth[kind] == worth[victim.Kind()] })
	if even >= 0 {
		*other = slices.Delete(*other, even, even+1)
	} else {
		*own = append(*own, victim.Kind())
	}
}

func (t trade) balance() (sum int) {
	for _, kind := range t.won {
		sum += worth[kind]
	}
	for _, kind := range t.lost {
		sum -= worth[kind]
	}
	return sum
}

func dearest(kinds []xiangqi.Kind) (found xiangqi.Kind) {
	for _, kind := range kinds {
		if worth[kind] > worth[found] {
			found = kind
		}
	}
	return found
}
