package i18n

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
)

// T returns the message id with its placeholders filled from args, which
// alternate names and values, as in T(id, "Count", 3). The result is plain
// text. A message that the language lacks comes in English, and one that
// English lacks too comes as its id.
func (l *Language) T(id string, args ...any) string {
	c := l.catalogue()
	m, found := c.messages[id]
	switch {
	case !found && l.Tag == English().Tag:
		return id
	case !found:
		return English().T(id, args...)
	case m.isFixed():
		return m.text
	}

	values := make(map[string]any, len(args)/2)
	for i := 0; i+1 < len(args); i += 2 {
		if name, ok := args[i].(string); ok {
			values[name] = args[i+1]
		}
	}
	config := goi18n.LocalizeConfig{MessageID: id, TemplateData: values}
	if m.forms != nil {
		config.PluralCount = pluralCount(values["Count"])
	}
	// Where a plural form is missing the library returns the form "other"
	// along with an error, so the text is what tells success.
	if text, _ := c.localizer.Localize(&config); text != "" {
		return text
	}
	return m.text
}

// pluralCount widens an integer of any type to one that the library accepts.
// Anything else is nil, which selects the form "other".
func pluralCount(count any) any {
	switch value := reflect.ValueOf(count); {
	case value.CanInt():
		return value.Int()
	case value.CanUint():
		return int64(value.Uint())
	default:
		return nil
	}
}

// Has reports whether [Language.T] knows the message id.
func (l *Language) Has(id string) bool {
	if _, found := l.catalogue().messages[id]; found {
		return true
	}
	_, found := English().catalogue().messages[id]
	return found
}

// Messages returns, for a script, the messages whose ids start with any of the
// prefixes. A value is the text with its placeholders unfilled, or for a plural
// a map from CLDR category to such text. It walks the whole catalogue, so a
// server should keep the result.
func (l *Language) Messages(prefixes ...string) map[string]any {
	selected := map[string]any{}
	for _, source := range []*Language{English(), l} {
		for id, m := range source.catalogue().messages {
			wanted := slices.ContainsFunc(prefixes, func(prefix string) bool {
				return strings.HasPrefix(id, prefix)
			})
			switch {
			case wanted && m.forms != nil:
				selected[id] = maps.Clone(m.forms)
			case wanted:
				selected[id] = m.text
			}
		}
	}
	return selected
}
