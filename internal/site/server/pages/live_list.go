package pages

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// LiveList is a list on a page as it now stands, for web/scripts/site/live-list.ts.
type LiveList struct {
	Name string            `json:"name" doc:"The ID of the list's section"`
	Keys []string          `json:"keys" doc:"Of all the rows, in order"`
	HTML map[string]string `json:"html" doc:"By key, the rows that are new or have changed"`
}

// Row is one element of a live list.
type Row struct {
	Key, HTML string
}

// Fragment names a template that draws one row: a page's own, or a partial.
type Fragment struct {
	Page, Template string
}

// Row draws a row, whose template sees data as its dot.
func (f Fragment) Row(language *i18n.Language, key string, data any) (Row, error) {
	site, err := compile()
	if err != nil {
		return Row{}, err
	}
	page, ok := site.templates[templateKey{f.Page, language.Tag}]
	if !ok {
		return Row{}, fmt.Errorf("there is no web/templates/pages/%s.html", f.Page)
	}
	var content strings.Builder
	err = page().ExecuteTemplate(&content, f.Template, data)
	return Row{Key: key, HTML: strings.TrimSpace(content.String())}, err
}

// Rows draws each of the items.
func Rows[Item any](items []Item, draw func(Item) (Row, error)) (rows []Row, err error) {
	rows = make([]Row, len(items))
	for i, item := range items {
		if rows[i], err = draw(item); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// ShownLists remembers the rows that one page has, by the name of their list.
type ShownLists map[string][]Row

// Update returns what brings a list up to date, and whether there is any need.
func (shown ShownLists) Update(name string, rows []Row) (list LiveList, changed bool) {
	before, sent := shown[name]
	if sent && slices.Equal(before, rows) {
		return LiveList{}, false
	}
	had := make(map[string]string, len(before))
	for _, row := range before {
		had[row.Key] = row.HTML
	}
	list = LiveList{Name: name, Keys: make([]string, len(rows)), HTML: map[string]string{}}
	for i, row := range rows {
		list.Keys[i] = row.Key
		if had[row.Key] != row.HTML {
			list.HTML[row.Key] = row.HTML
		}
	}
	shown[name] = rows
	return list, true
}

// Audience is all that the look of a shared row may depend on.
type Audience struct {
	Language string
	Member   bool
}

// SharedList is a list that many people watch. It draws each item once for each
// audience, however many they are and however often the rest of the list changes.
// It is safe for concurrent use.
type SharedList[Item any] struct {
	// Identify returns a comparable value that changes when the item's row does.
	Identify func(Item) any

	mu         sync.Mutex
	items      []Item
	identities []any
	drawings   map[Audience]*drawing
}

// drawing is the rows of a SharedList as one audience last saw them.
type drawing struct {
	outdated   bool
	rows       []Row
	identities []any
}

// Set replaces the items.
func (l *SharedList[Item]) Set(items []Item) {
	identities := make([]any, len(items))
	for i, item := range items {
		identities[i] = l.Identify(item)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if !slices.Equal(identities, l.identities) {
		for _, drawn := range l.drawings {
			drawn.outdated = true
		}
	}
	l.items, l.identities = items, identities
}

// Items returns the items, which callers must not change.
func (l *SharedList[Item]) Items() []Item {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.items
}

// Draw returns the items and a row for each, which callers must not change. It
// calls draw for the items that the audience has not seen.
func (l *SharedList[Item]) Draw(audience Audience, draw func(Item) (Row, error)) ([]Item, []Row, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	earlier := l.drawings[audience]
	if earlier != nil && !earlier.outdated {
		return l.items, earlier.rows, nil
	}
	known := map[any]Row{}
	if earlier != nil {
		for i, identity := range earlier.identities {
			known[identity] = earlier.rows[i]
		}
	}
	rows, err := Rows(l.items, func(item Item) (Row, error) {
		if row, ok := known[l.Identify(item)]; ok {
			return row, nil
		}
		return draw(item)
	})
	if err != nil {
		return nil, nil, err
	}
	if l.drawings == nil {
		l.drawings = map[Audience]*drawing{}
	}
	l.drawings[audience] = &drawing{rows: rows, identities: l.identities}
	return l.items, rows, nil
}
