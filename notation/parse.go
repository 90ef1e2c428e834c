package notation

import (
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/internal/text/spelling"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Parse reads one move in any notation, or returns an [*Error]. Coordinates
// are ICCS unless they name rank 10. An algebraic move that is legal under
// both numberings of the ranks, with nothing in its spelling to choose by, is
// ambiguous; [Style.Parse] settles that. A move such as P5.4, which is well formed
// in both WXF and Vietnamese notation, is WXF unless that is illegal.
func Parse(pos xiangqi.Position, text string) (xiangqi.Move, error) {
	return ICCS.Parse(pos, text)
}

// ParseLine reads consecutive moves, played from start. Each text is one move,
// as for [Parse]. Where a text fits several legal moves, the later ones decide.
// The whole line is read as either WXF or Vietnamese, whichever more moves show.
//
// On failure it returns the moves that are certain, and an [*Error] about the
// text that follows them.
func ParseLine(start xiangqi.Position, texts []string) ([]xiangqi.Move, error) {
	return ICCS.ParseLine(start, texts)
}

// Parse is like the function [Parse], for a player who is shown moves in this
// style: an algebraic style decides how algebraic moves number the ranks, and
// [Vietnamese] is tried before WXF.
func (s Style) Parse(pos xiangqi.Position, text string) (xiangqi.Move, error) {
	moves, err := s.ParseLine(pos, []string{text})
	if err != nil {
		return xiangqi.Move{}, err
	}
	return moves[0], nil
}

// ParseLine is like the function [ParseLine], with the habits of
// [Style.Parse]. It reads back what [Style.FormatLine] writes.
func (s Style) ParseLine(start xiangqi.Position, texts []string) ([]xiangqi.Move, error) {
	tokens, malformed := scanAll(texts)
	ranks := spelling.CoordinateRanks(tokens)
	if ranks == spelling.AnyRanks {
		ranks = s.ranks()
	}
	moves, _, failure := spelling.ResolvePreferring(start, tokens, ranks, s.letters())
	if failure != nil {
		return moves, &Error{Text: failure.Text, Fault: Fault(failure.Fault), Candidates: failure.Candidates, Cause: failure.Cause}
	}
	return moves, malformed
}

// scanAll returns the tokens before the first text that is not one move.
func scanAll(texts []string) ([]spelling.Token, error) {
	tokens := make([]spelling.Token, 0, len(texts))
	for _, text := range texts {
		text = halfwidth.Trim(text)
		token, rest, ok := spelling.Scan(text)
		if !ok || !spelling.OnlyMarks(rest) {
			return tokens, &Error{Text: text, Fault: Malformed}
		}
		tokens = append(tokens, token)
	}
	return tokens, nil
}
