package i18n

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

//go:embed messages/*.toml
var messageFiles embed.FS

// pluralForms are the categories of the Unicode CLDR.
var pluralForms = []string{"zero", "one", "two", "few", "many", "other"}

// message is one entry of a catalogue.
type message struct {
	text  string            // the only form, or the form "other"
	forms map[string]string // by plural category; nil without plurals
}

// isFixed reports whether the message reads the same for any arguments.
func (m message) isFixed() bool {
	return m.forms == nil && !strings.Contains(m.text, "{{")
}

// catalogue holds the messages of all areas in one language.
type catalogue struct {
	messages  map[string]message
	localizer *goi18n.Localizer
}

// loadCatalogue reads every area's file for a language. Even with an error it
// returns the messages that it could read.
func loadCatalogue(files fs.FS, tag string) (*catalogue, error) {
	c := &catalogue{messages: map[string]message{}}
	suffix := "." + tag + ".toml"
	names, err := fs.Glob(files, "messages/*"+suffix)
	problems := []error{err}
	for _, name := range names {
		var table map[string]any
		_, err := toml.DecodeFS(files, name, &table)
		if err == nil {
			err = c.addTable(strings.TrimSuffix(path.Base(name), suffix), table)
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", name, err))
		}
	}

	parsedTag := language.MustParse(tag)
	bundle := goi18n.NewBundle(parsedTag)
	for id, m := range c.messages {
		problems = append(problems, bundle.AddMessages(parsedTag, &goi18n.Message{
			ID:    id,
			Zero:  m.forms["zero"],
			One:   m.forms["one"],
			Two:   m.forms["two"],
			Few:   m.forms["few"],
			Many:  m.forms["many"],
			Other: m.text,
		}))
	}
	c.localizer = goi18n.NewLocalizer(bundle)
	return c, errors.Join(problems...)
}

// addTable flattens a TOML table into messages. The library's own reader would
// reserve everyday keys such as "description" and "id".
func (c *catalogue) addTable(prefix string, table map[string]any) error {
	var problems []error
	for key, value := range table {
		id := prefix + "." + key
		switch value := value.(type) {
		case string:
			problems = append(problems, c.add(id, message{text: value}))
		case map[string]any:
			if forms, ok := asPluralForms(value); ok {
				problems = append(problems, c.add(id, message{text: forms["other"], forms: forms}))
			} else {
				problems = append(problems, c.addTable(id, value))
			}
		default:
			problems = append(problems, fmt.Errorf("%s is neither text nor a table", id))
		}
	}
	return errors.Join(problems...)
}

func (c *catalogue) add(id string, m message) error {
	if _, taken := c.messages[id]; taken {
		return fmt.Errorf("%s is defined twice", id)
	}
	c.messages[id] = m
	return nil
}

// asPluralForms recognises a table that holds "other" and only plural forms.
func asPluralForms(table map[string]any) (map[string]string, bool) {
	forms := make(map[string]string, len(table))
	for key, value := range table {
		text, isText := value.(string)
		if !isText || !slices.Contains(pluralForms, key) {
			return nil, false
		}
		forms[key] = text
	}
	_, complete := forms["other"]
	return forms, complete
}
