package compat

import (
	"encoding/json"
	"path"
	"slices"
	"strconv"
)

// schema is the part of JSON Schema that huma writes.
type schema struct {
	Ref                  string `json:"$ref"`
	Type                 any    // a name, or a list of them
	Format               string
	Properties           map[string]*schema
	Required             []string
	AdditionalProperties json.RawMessage // a Boolean, or the schema of a map's values
	Items                *schema
	OneOf, AnyOf, AllOf  []*schema
	Enum                 []json.RawMessage
	Default              json.RawMessage
	Pattern              string
	UniqueItems          bool

	Minimum, Maximum, ExclusiveMinimum, ExclusiveMaximum *float64
	MinLength, MaxLength, MinItems, MaxItems             *float64
}

type direction int

const (
	fromClient direction = iota
	fromServer
)

// schemaWalk describes a JSON value field by field. It leaves out the names of
// schemas, which never travel.
type schemaWalk struct {
	*Surface
	direction direction
	named     map[string]*schema
	within    []string // the references on the way here, to end a recursion
}

func (w schemaWalk) describe(subject string, s *schema) { w.describeWith(subject, s, "") }

// describeWith adds a further offer to the line that gives the value's type.
func (w schemaWalk) describeWith(subject string, s *schema, offer string) {
	switch {
	case s == nil:
		return
	case slices.Contains(w.within, s.Ref):
		w.note(subject, "nests%s", offer)
		return
	case s.Ref != "":
		w.within = append(w.within, s.Ref)
		w.describeWith(subject, w.named[path.Base(s.Ref)], offer)
		return
	case s.Type == nil:
		w.note(subject, "any value%s", offer)
	default:
		w.note(subject, "%v%s", s.Type, offer)
	}
	if s.Format != "" && s.Type == "string" {
		w.note(subject, "format %s", s.Format)
	}
	for _, value := range s.Enum {
		w.note(subject, "may be %s", value)
	}
	for _, alternative := range slices.Concat(s.OneOf, s.AnyOf, s.AllOf) {
		w.describe(subject, alternative)
	}
	for name, property := range s.Properties {
		presence := ""
		if w.direction == fromServer && slices.Contains(s.Required, name) {
			presence = and + "always present"
		}
		w.describeWith(subject+"."+name, property, presence)
	}
	w.describe(subject+"[]", s.Items)
	var values *schema
	if json.Unmarshal(s.AdditionalProperties, &values) == nil {
		w.describe(subject+".*", values)
	}
	if w.direction == fromClient {
		w.describeRequirements(subject, s)
	}
}

func (w schemaWalk) describeRequirements(subject string, s *schema) {
	if s.Default != nil {
		w.note(subject, "default %s", s.Default)
	}
	for _, name := range s.Required {
		w.note(subject, requires+"the field %s", name)
	}
	if s.Enum != nil {
		w.note(subject, requires+"a listed value")
	}
	if s.Pattern != "" {
		w.note(subject, requires+"the pattern %s", s.Pattern)
	}
	if s.UniqueItems {
		w.note(subject, requires+"distinct items")
	}
	limit := func(kind string, bound *float64, unit string) {
		if bound != nil {
			w.note(subject, "%s%s%s", kind, strconv.FormatFloat(*bound, 'f', -1, 64), unit)
		}
	}
	limit(atLeast, s.Minimum, "")
	limit(atMost, s.Maximum, "")
	limit(atLeast, s.ExclusiveMinimum, " exclusive")
	limit(atMost, s.ExclusiveMaximum, " exclusive")
	limit(atLeast, s.MinLength, " characters")
	limit(atMost, s.MaxLength, " characters")
	limit(atLeast, s.MinItems, " items")
	limit(atMost, s.MaxItems, " items")
}
