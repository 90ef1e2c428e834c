package record

import (
	"slices"
	"strings"
)

// A Tag is one fact about a game. Every format's fields take their PGN names:
// Title, Event, Site, Date, Round, Red, Black, RedTeam, BlackTeam, RedElo,
// BlackElo, TimeControl, ECCO, Opening, Annotator and so on. Values, dates
// among them, stay as they were written.
type Tag struct {
	Name, Value string
}

// Tags is a list of tags in the order of the file. Names match in either
// letter case.
type Tags []Tag

// Get returns the value of the first tag with that name, or "".
func (t Tags) Get(name string) string {
	if i := t.index(name); i >= 0 {
		return t[i].Value
	}
	return ""
}

// Set replaces or appends a tag. An empty value removes it.
func (t *Tags) Set(name, value string) {
	switch i := t.index(name); {
	case i >= 0 && value == "":
		*t = slices.Delete(*t, i, i+1)
	case i >= 0:
		(*t)[i].Value = value
	case value != "":
		*t = append(*t, Tag{name, value})
	}
}

func (t Tags) index(name string) int {
	return slices.IndexFunc(t, func(tag Tag) bool { return strings.EqualFold(tag.Name, name) })
}
