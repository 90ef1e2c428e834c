package i18n

import (
	"cmp"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Side names a side: "Red".
func (l *Language) Side(side xiangqi.Color) string {
	return l.T("rules.side." + side.String())
}

// Kind names a kind of piece, as within a sentence: "horse".
func (l *Language) Kind(kind xiangqi.Kind) string {
	return l.T("rules.kind." + kind.String())
}

// Piece names a piece, as within a sentence: "red horse". NoPiece has no name.
func (l *Language) Piece(piece xiangqi.Piece) string {
	if piece == xiangqi.NoPiece {
		return ""
	}
	return l.T("rules.piece." + piece.Color().String() + "." + piece.Kind().String())
}

// RuleSet names a rule set. The empty one is the default.
func (l *Language) RuleSet(set xiangqi.RuleSet) string {
	return l.T("rules.set." + string(cmp.Or(set, xiangqi.WXF)) + ".name")
}

// RuleSetSummary says how a rule set treats repetition.
func (l *Language) RuleSetSummary(set xiangqi.RuleSet) string {
	return l.T("rules.set." + string(cmp.Or(set, xiangqi.WXF)) + ".summary")
}

// Result names a result: "Red wins".
func (l *Language) Result(result xiangqi.Result) string {
	if winner, decisive := result.Winner(); decisive {
		return l.T("rules.result." + winner.String())
	}
	if result == xiangqi.Draw {
		return l.T("rules.result.draw")
	}
	return l.T("rules.result.ongoing")
}

// Reason names the rule that ended a game: "Checkmate". No reason has no name.
func (l *Language) Reason(reason xiangqi.Reason) string {
	if reason == "" {
		return ""
	}
	return l.T("rules.reason." + string(reason))
}

// List joins items as a sentence would: "a, b and c".
func (l *Language) List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return l.T("rules.list.and", "First", strings.Join(items[:last], l.T("rules.list.comma")), "Last", items[last])
}

func listOf[T any](l *Language, items []T, name func(T) string) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return l.List(names)
}
