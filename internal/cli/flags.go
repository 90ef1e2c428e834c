package cli

import (
	"fmt"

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
		return nil, fmt.Errorf("unknown language %q: choose from en, zh-Hans, zh-Hant, ja, et and vi", tag)
	}
	return language, nil
}

// usualWriting returns the defaults of --pieces and --notation in a language.
func usualWriting(language *i18n.Language) (artwork.PieceSet, notation.Style) {
	switch language.Tag {
	case "zh-Hans":
		return artwork.Simplified, notation.Chinese
	case "zh-Hant":
		return artwork.Traditional, notation.TraditionalChinese
	case "ja", "vi":
		return artwork.Traditional, notation.WXF
	default:
		return terminal.Letters, notation.WXF
	}
}
