package client

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Option is a setting that the engine declares. A button has no value.
type Option struct{ Name, Value string }

// Is reports whether the option has that name, as an engine would read it.
func (o Option) Is(name string) bool { return optionKey(o.Name) == optionKey(name) }

// optionKey lets one spelling serve both protocols, since UCCI's names have no spaces.
func optionKey(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", " ")) }

// declaration is an option as the engine has announced it.
type declaration struct {
	name  string
	words []string // from "type" on
}

func (d declaration) choices() (choices []string) {
	for i := 1; i < len(d.words); i++ {
		if d.words[i-1] == "var" {
			choices = append(choices, d.words[i])
		}
	}
	return choices
}

// check refuses a value that the engine would ignore without a word.
func (d declaration) check(value string) error {
	if strings.ContainsAny(value, "\r\n") {
		return fmt.Errorf("the option %s takes one line", d.name)
	}
	switch kind := strings.Join(d.words[:min(2, len(d.words))], " "); kind {
	case "type check":
		if value != "true" && value != "false" {
			return fmt.Errorf("the option %s takes true or false, not %q", d.name, value)
		}
	case "type spin":
		least, hasLeast := numberAfter(d.words, "min")
		most, hasMost := numberAfter(d.words, "max")
		number, err := strconv.ParseInt(value, 10, 64)
		if hasLeast && hasMost && (err != nil || number < least || number > most) {
			return fmt.Errorf("the option %s takes a whole number from %d to %d, not %q", d.name, least, most, value)
		}
	case "type combo":
		// A choice may have several words, of which choices gives the first.
		first, _, _ := strings.Cut(value, " ")
		matches := func(choice string) bool { return strings.EqualFold(choice, first) }
		if len(d.choices()) > 0 && !slices.ContainsFunc(d.choices(), matches) {
			return fmt.Errorf("the option %s takes one of %s, not %q", d.name, strings.Join(d.choices(), ", "), value)
		}
	}
	return nil
}

// Most returns the largest value of a numeric option, or 0 if the engine has no such option.
func (e *Engine) Most(name string) int {
	most, _ := numberAfter(e.declared[optionKey(name)].words, "max")
	return int(most)
}

// Set changes options, and waits until the engine is ready.
func (e *Engine) Set(ctx context.Context, options ...Option) error {
	var commands []string
	for _, option := range options {
		// An engine ignores a misspelt option, and nobody would know.
		declared, known := e.declared[optionKey(option.Name)]
		if !known {
			return fmt.Errorf("%s has no option %q; it has %s", e.Name, option.Name, e.optionNames())
		}
		if err := declared.check(option.Value); err != nil {
			return err
		}
		commands = append(commands, e.setOptionCommand(Option{declared.name, option.Value}))
	}
	return e.sendAndWait(ctx, commands...)
}

func (e *Engine) optionNames() string {
	if len(e.declared) == 0 {
		return "none"
	}
	var names []string
	for _, declared := range e.declared {
		names = append(names, declared.name)
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

func (e *Engine) setOptionCommand(option Option) string {
	switch {
	case e.ucci:
		return strings.TrimSpace("setoption " + option.Name + " " + option.Value)
	case option.Value == "":
		return "setoption name " + option.Name
	default:
		return "setoption name " + option.Name + " value " + option.Value
	}
}
