package search

import "math"

// Reductions are in fractions of a ply.
const onePly = 1024

// logarithms holds 1,024 times the natural logarithm of a depth or a move's number.
var logarithms = func() (table [256]int32) {
	for i := 1; i < len(table); i++ {
		table[i] = int32(math.Round(1024 * math.Log(float64(i))))
	}
	return table
}()

func lateReduction(depth, moveCount int) int {
	product := int(logarithms[uint8(depth)]) * int(logarithms[uint8(moveCount)]) >> 10
	return tuned.LateReductionBase + tuned.LateReductionGrowth*product>>10
}

// hindsight returns the change in depth for a node that a reduced move led to,
// now that the evaluation shows whether the move was as poor as it looked.
func (w *worker) hindsight(ply, depth int) int {
	const deepReduction = 3
	before := w.frame(ply - 1)
	reducedBy := before.reducedBy
	before.reducedBy = 0 // a null move's verification comes to this node again
	if reducedBy == 0 || before.staticEval == noScore {
		return 0
	}
	switch lost := before.staticEval + w.frame(ply).staticEval; {
	case lost < 0 && reducedBy >= deepReduction:
		return 1
	case lost > tuned.HindsightMargin && depth >= 2:
		return -1
	default:
		return 0
	}
}
