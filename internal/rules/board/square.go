package board

// The size of the board.
const (
	Files   = 9
	Ranks   = 10
	Squares = Files * Ranks

	halfRanks   = Ranks / 2
	halfSquares = Squares / 2
)

// Square is a point: rank*9 + file, with a0 in Red's left corner.
type Square uint8

// NewSquare returns the point on a file and rank.
func NewSquare(file, rank int) Square { return Square(rank*Files + file) }

// File returns 0 for file a to 8 for file i.
func (s Square) File() int { return int(s % Files) }

// Rank returns 0 for Red's back rank to 9 for Black's.
func (s Square) Rank() int { return int(s / Files) }

// Relative returns s as c sees it: for Black the ranks are reversed.
func (s Square) Relative(c Color) Square {
	if c == Red {
		return s
	}
	return NewSquare(s.File(), Ranks-1-s.Rank())
}

// Mirror swaps left and right.
func (s Square) Mirror() Square { return NewSquare(Files-1-s.File(), s.Rank()) }

// OnSideOf reports whether s is on c's side of the river.
func (s Square) OnSideOf(c Color) bool { return (s < halfSquares) == (c == Red) }

// InPalaceOf reports whether s is in c's palace.
func (s Square) InPalaceOf(c Color) bool {
	return s.File() >= 3 && s.File() <= 5 && s.Relative(c).Rank() <= 2
}

// Move is an origin in the high byte and a destination in the low one.
type Move uint16

// NoMove is no legal move: it goes from a0 to a0.
const NoMove Move = 0

// NewMove returns the move between two points.
func NewMove(from, to Square) Move { return Move(from)<<8 | Move(to) }

// From returns the point that m leaves.
func (m Move) From() Square { return Square(m >> 8) }

// To returns the point that m reaches.
func (m Move) To() Square { return Square(m) }

// Reverse returns the move that goes back.
func (m Move) Reverse() Move { return NewMove(m.To(), m.From()) }
