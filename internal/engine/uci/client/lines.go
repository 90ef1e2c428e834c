package client

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// UCCI has no word for mate, and by custom scores it as ucciMate less the plies to it.
const (
	ucciMate        = 10000
	longestUCCIMate = 100
)

// Line is what one "info" says of one of the best moves.
type Line struct {
	Rank       int // from 1
	Depth      int
	Centipawns int // as in Reply
	Mate       int
	Nodes      int64
	Moves      []xiangqi.Move // perhaps illegal, or none
	Garbled    error          // why the word after Moves, which looks like a move, is none; or nil
}

// readLine reads the words after "info", if they give an exact score.
func (e *Engine) readLine(words []string) (line Line, scored bool) {
	words = beforeFreeText(words)
	line.Centipawns, line.Mate, scored = readScore(words)
	if !scored {
		return line, false
	}
	if plies := ucciMate - max(line.Centipawns, -line.Centipawns); e.ucci && plies > 0 && plies <= longestUCCIMate {
		line.Mate = (plies + 1) / 2
		if line.Centipawns < 0 {
			line.Mate = -line.Mate
		}
		line.Centipawns = 0
	}
	rank, _ := numberAfter(words, "multipv")
	depth, _ := numberAfter(words, "depth")
	line.Rank, line.Depth = max(int(rank), 1), int(depth)
	line.Nodes, _ = numberAfter(words, "nodes")
	if start := slices.Index(words, "pv"); start >= 0 {
		line.Moves, line.Garbled = e.readMoves(words[start+1:])
	}
	return line, true
}

// readMoves reads up to the next field of the line, whose name has no digit in it.
func (e *Engine) readMoves(words []string) (moves []xiangqi.Move, err error) {
	for _, word := range words {
		if !looksLikeMove(word) {
			break
		}
		move, err := e.ranks.parse(word)
		if err != nil {
			return moves, err
		}
		moves = append(moves, move)
	}
	return moves, nil
}

func looksLikeMove(word string) bool {
	return len(word) >= 2 && word[0] >= 'a' && '0' <= word[1] && word[1] <= '9'
}

// readScore ignores a score that is only a bound.
func readScore(words []string) (centipawns, mate int, found bool) {
	if slices.Contains(words, "lowerbound") || slices.Contains(words, "upperbound") {
		return 0, 0, false
	}
	if moves, found := numberAfter(words, "mate"); found {
		return 0, int(moves), true
	}
	score, found := numberAfter(words, "cp")
	if !found {
		score, found = numberAfter(words, "score")
	}
	return int(score), 0, found
}

func beforeFreeText(words []string) []string {
	startsFreeText := func(word string) bool { return word == "string" || word == "message" }
	if end := slices.IndexFunc(words, startsFreeText); end >= 0 {
		return words[:end]
	}
	return words
}
