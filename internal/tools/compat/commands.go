package compat

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/alecthomas/kong"
)

// Commands describes a program's commands, flags and arguments.
func Commands(program *kong.Application) *Surface {
	s := &Surface{}
	s.describeCommand(program.Name, program.Node)
	return s
}

func (s *Surface) describeCommand(subject string, command *kong.Node) {
	s.note(subject, "command")
	for _, alias := range command.Aliases {
		s.note(subject, "also %s", alias)
	}
	if len(command.Children) > 0 && command.DefaultCmd == nil {
		s.note(subject, requires+"a subcommand")
	}
	for _, flag := range command.Flags {
		s.describeFlag(subject, flag, command.Flags)
	}
	for i, argument := range command.Positional {
		s.describeValue(fmt.Sprintf("%s argument %d", subject, i+1), argument)
		if argument.Required {
			s.note(subject, requires+"argument %d", i+1)
		}
	}
	for _, child := range command.Children {
		s.describeCommand(subject+" "+child.Name, child)
	}
}

func (s *Surface) describeFlag(command string, flag *kong.Flag, siblings []*kong.Flag) {
	subject := command + " --" + flag.Name
	s.describeValue(subject, flag.Value)
	if flag.Required {
		s.note(command, requires+"--%s", flag.Name)
	}
	if flag.Short != 0 {
		s.note(subject, "also -%c", flag.Short)
	}
	if flag.Tag.Negatable != "" {
		s.note(subject, "negatable")
	}
	for _, alias := range flag.Aliases {
		s.note(subject, "also --%s", alias)
	}
	for _, variable := range flag.Envs {
		s.note(subject, "also $%s", variable)
	}
	for _, other := range siblings {
		if other != flag && overlap(flag.Xor, other.Xor) {
			s.add(fact{subject: subject, claim: requires + "no --" + other.Name, partner: command + " --" + other.Name})
		}
		if other != flag && overlap(flag.And, other.And) {
			s.note(subject, requires+"--%s", other.Name)
		}
	}
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(group string) bool { return slices.Contains(b, group) })
}

func (s *Surface) describeValue(subject string, value *kong.Value) {
	s.note(subject, "%s", spellValue(value.Target.Type()))
	if value.HasDefault {
		s.note(subject, "default %q", value.Default)
	}
	if value.Enum != "" {
		s.note(subject, requires+"a listed value")
		for _, choice := range value.EnumSlice() {
			s.note(subject, "may be %q", choice)
		}
	}
}

// spellValue says what is typed, which the name of a Go type does not affect.
func spellValue(t reflect.Type) string {
	switch {
	case t == reflect.TypeFor[time.Duration]():
		return "duration"
	case reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()), t.Kind() == reflect.String:
		return "text"
	case t.Kind() == reflect.Pointer:
		return spellValue(t.Elem())
	case t.Kind() == reflect.Slice:
		return "list of " + spellValue(t.Elem())
	case t.Kind() == reflect.Bool:
		return "switch"
	default:
		return t.Kind().String()
	}
}
