package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/internal/cli/terminal"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// listVariables lets the flags' tags quote the lists of rule sets, languages and notations.
func listVariables() kong.Vars {
	usual := xiangqi.NewGame(xiangqi.Start(), xiangqi.Rules{}).Rules()
	return kong.Vars{
		"rule_sets":          listed(xiangqi.RuleSets(), "or"),
		"default_rules":      string(usual.Set),
		"default_move_limit": strconv.Itoa(usual.MoveLimit),
		"notations":          listed(notation.Styles(), "or"),
		"languages":          listed(i18n.Tags(), "or"),
	}
}

// listed writes two or more names as in "a, b or c".
func listed[Name ~string](names []Name, conjunction string) string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = string(name)
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// isGiven tells a flag that was typed from one that has its default.
func isGiven(parsed *kong.Context, flag string) bool {
	return slices.ContainsFunc(parsed.Path, func(step *kong.Path) bool {
		return step.Flag != nil && step.Flag.Name == flag
	})
}

// fenOrStart tells an absent flag from an empty one, which is a mistake.
func fenOrStart(flag *string) string {
	if flag == nil {
		return xiangqi.StartFEN
	}
	return *flag
}

// recordRules is the flag --rules of a command that reads records.
type recordRules struct {
	set   xiangqi.RuleSet
	given bool
}

func parseRecordRules(parsed *kong.Context, name string) (recordRules, error) {
	set, err := parseRules(name)
	return recordRules{set, isGiven(parsed, "rules")}, err
}

// of returns the rules that judge a record: its own, unless the flag was given.
func (r recordRules) of(written *record.Game) xiangqi.Rules {
	if r.given {
		return xiangqi.Rules{Set: r.set}
	}
	return xiangqi.Rules{Set: cmp.Or(game.RecordedRules(written), r.set)}
}

// parseRules reads --rules.
func parseRules(name string) (xiangqi.RuleSet, error) {
	set, err := xiangqi.ParseRuleSet(name)
	if err != nil {
		return set, usageError{fmt.Errorf("--rules: %w", err)}
	}
	return set, nil
}

// parseLanguage reads --lang.
func parseLanguage(tag string) (*i18n.Language, error) {
	language, known := i18n.Lookup(tag)
	if !known {
		return nil, fmt.Errorf("unknown language %q: choose from %s", tag, listed(i18n.Tags(), "and"))
	}
	return language, nil
}

// parsePieces reads --pieces, where the pieces are drawn.
func parsePieces(name string) (artwork.PieceSet, error) {
	if !slices.Contains(artwork.PieceSets(), artwork.PieceSet(name)) {
		return "", fmt.Errorf("unknown pieces %q: choose from %s", name, listed(artwork.PieceSets(), "and"))
	}
	return artwork.PieceSet(name), nil
}

// usualWriting returns the defaults of --pieces and --notation in a language.
func usualWriting(language *i18n.Language) (artwork.PieceSet, notation.Style) {
	if language.Pieces == artwork.Pictures {
		return terminal.Letters, language.CommandNotation // a terminal has no pictures
	}
	return language.Pieces, language.CommandNotation
}
