package cli

import (
	"fmt"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/internal/cli/terminal"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// fenOrStart tells an absent flag from an empty one, which is a mistake.
func fenOrStart(flag *string) string {
	if flag == nil {
		return xiangqi.StartFEN
	}
	return *flag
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
		tags := i18n.Tags()
		last := len(tags) - 1
		return nil, fmt.Errorf("unknown language %q: choose from %s and %s", tag, strings.Join(tags[:last], ", "), tags[last])
	}
	return language, nil
}

// usualWriting returns the defaults of --pieces and --notation in a language.
func usualWriting(language *i18n.Language) (artwork.PieceSet, notation.Style) {
	if language.Pieces == artwork.Pictures {
		return terminal.Letters, language.CommandNotation // a terminal has no pictures
	}
	return language.Pieces, language.CommandNotation
}
