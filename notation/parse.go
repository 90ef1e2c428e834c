package notation

import (
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/narrow"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Parse reads one move in any notation, or returns an [*Error]. Coordinates
// are ICCS unless they name rank 10. An algebraic move that is legal under
// both numberings of the ranks, with nothing in its spelling to choose by, is
// ambiguous; [Style.Parse] settles that.
func Parse(pos xiangqi.Position, text string) (xiangqi.Move, error) {
	return parse(pos, text, AnyRanks)
}

// Parse is like the function [Parse], for a player who is shown moves in this
// style: an algebraic style decides how algebraic moves number the ranks.
func (s Style) Parse(pos xiangqi.Position, text string) (xiangqi.Move, error) {
	switch s {
	case Algebraic:
		return parse(pos, text, RanksFromOne)
	case WinBoard:
		return parse(pos, text, RanksFromZero)
	default:
		return parse(pos, text, AnyRanks)
	}
}

func parse(pos xiangqi.Position, text string, ranks Ranks) (xiangqi.Move, error) {
	text = narrow.Trim(text)
	token, rest, ok := Scan(text)
	if !ok || strings.Trim(narrow.String(rest), "!?+# ") != "" {
		return xiangqi.Move{}, &Error{Text: text, Fault: Malformed}
	}
	tokens := []Token{token}
	if plain := token.absolutes[0]; plain.present && plain.kind == 0 && !token.absolutes[1].usualCase {
		// A slip in ICCS must not pass as a move one rank lower.
		ranks = RanksFromZero
		if gatherClues(tokens).certain[RanksFromOne] {
			ranks = RanksFromOne
		}
	}
	moves, _, err := Resolve(pos, tokens, ranks)
	if err != nil {
		return xiangqi.Move{}, err
	}
	return moves[0], nil
}
