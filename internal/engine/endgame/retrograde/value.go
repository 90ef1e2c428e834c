package retrograde

// Measure is what a table counts.
type Measure int

const (
	// ToMate counts plies until the loser has no move, and knows no move limit.
	ToMate Measure = iota
	// ToCapture counts plies until a mate, or a capture that keeps the result.
	// It calls a position drawn unless the stretches after that capture each
	// fit within MoveLimit.
	ToCapture
	// Measures is the number of measures.
	Measures
)

// MoveLimit is the number of plies without a capture that ToCapture allows for.
const MoveLimit = 100

// Value is a position's worth to the side to move. More is better, and zero is a draw.
type Value int16

const (
	mate = 1<<15 - 1
	// RuleDistance is the least distance of a win that rests on the ban on
	// perpetual check. Such distances are stages and not plies: the winner
	// makes progress by always choosing the lowest.
	RuleDistance = 1 << 12
	// never is further than any distance.
	never = mate
)

// Win returns the value of a win at a distance.
func Win(distance int) Value { return Value(mate - distance) }

// Loss returns the value of a loss at a distance.
func Loss(distance int) Value { return -Win(distance) }

// Distance returns how far off a win or loss is.
func (v Value) Distance() int { return mate - int(max(v, -v)) }

// IsByRule reports whether a win or loss rests on the ban on perpetual check.
func (v Value) IsByRule() bool { return v != 0 && v.Distance() >= RuleDistance }

// Before returns the value of a quiet move, given that of the position that it leads to.
func (v Value) Before() Value {
	switch {
	case v > 0:
		return Loss(v.Distance() + 1)
	case v < 0:
		return Win(v.Distance() + 1)
	default:
		return 0
	}
}

// BeforeCapture is Before for a capture.
func (v Value) BeforeCapture(measure Measure) Value {
	distance := min(v.Distance()+1, RuleDistance)
	if measure == ToCapture {
		distance = 1
	}
	switch {
	case v == 0 || measure == ToCapture && v.Distance() > MoveLimit:
		return 0
	case v > 0:
		return Loss(distance)
	default:
		return Win(distance)
	}
}
