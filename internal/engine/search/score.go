package search

// MaxPly bounds the length of a searched line, and MaxDepth an iteration.
const (
	MaxPly   = 128
	MaxDepth = 100
)

// Scores are centipawns for the side to move, with three bands at each end.
const (
	infinity = 32000
	noScore  = infinity + 1

	// Mate, less the plies from the root, scores a mate or stalemate.
	Mate = 31000
	// ruleWin, less the plies, scores a win by perpetual check or chase. It is
	// kept apart from mates because it depends on the path that led to it.
	ruleWin = 30000

	// RuleWin is ruleWin for those who score another engine's lines.
	RuleWin = ruleWin

	leastRuleWin = ruleWin - 2*MaxPly
	// Between decisive and leastRuleWin lie the wins that an endgame table knows.
	decisive = 29001
	maxEval  = 10000
)

// MatePlies returns the plies to the mate that a score announces, if it does.
func MatePlies(score int) (plies int, isMate bool) {
	plies = Mate - abs(score)
	return plies, abs(score) > ruleWin
}

// IsRuleResult reports whether a score is a win or loss by the rules of repetition.
func IsRuleResult(score int) bool { return abs(score) >= leastRuleWin && abs(score) <= ruleWin }

// IsTableResult reports whether a score is a win or loss that an endgame table knows.
func IsTableResult(score int) bool { return isDecisive(score) && abs(score) < leastRuleWin }

func isDecisive(score int) bool { return abs(score) >= decisive }

// rebase makes a win or loss count its plies from a node so many plies deeper.
func rebase(score, plies int) int {
	switch {
	case score >= decisive:
		return score + plies
	case score <= -decisive:
		return score - plies
	default:
		return score
	}
}

func abs(x int) int { return max(x, -x) }
