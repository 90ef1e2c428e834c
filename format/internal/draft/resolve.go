package draft

import (
	"github.com/chuhe-xiangqi/chuhe/internal/text/spelling"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Resolve is [spelling.Resolve], with a failure as the [*notation.Error] that
// callers of package format are promised.
func Resolve(start xiangqi.Position, tokens []spelling.Token, ranks spelling.Ranks) ([]xiangqi.Move, spelling.Ranks, error) {
	moves, ranks, failure := spelling.Resolve(start, tokens, ranks)
	if failure == nil {
		return moves, ranks, nil
	}
	return moves, ranks, &notation.Error{
		Text:       failure.Text,
		Fault:      notation.Fault(failure.Fault),
		Candidates: failure.Candidates,
		Cause:      failure.Cause,
	}
}
