package manual

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"mvdan.cc/sh/v3/syntax"
)

// Commands returns the words of every command in the page's shell blocks, and
// of every span that reads as one. "go run ./cmd/NAME" counts as NAME too.
func (p Page) Commands() ([][]string, error) {
	var commands [][]string
	for _, block := range p.Blocks {
		for _, step := range block.Steps() {
			found, err := commandsIn(step.Script)
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %w", p.Name, block.Line, err)
			}
			commands = append(commands, found...)
		}
	}
	for _, span := range p.Spans {
		// Most spans are not shell code. A bar in one separates choices.
		found, _ := commandsIn(strings.ReplaceAll(span, "|", "…"))
		commands = append(commands, found...)
	}
	return commands, nil
}

func commandsIn(script string) ([][]string, error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return nil, err
	}
	var commands [][]string
	syntax.Walk(file, func(node syntax.Node) bool {
		call, ok := node.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 {
			return true
		}
		var words []string
		for _, word := range call.Args {
			words = append(words, strings.Trim(script[word.Pos().Offset():word.End().Offset()], `"'`))
		}
		commands = append(commands, words)
		if len(words) > 2 && words[0] == "go" && words[1] == "run" {
			commands = append(commands, words[2:])
		}
		return true
	})
	return commands, nil
}

// CheckUsage returns an error for each use of a program that its grammar would
// refuse. Arguments may be missing, since prose names a command without them.
func (p Page) CheckUsage(program *kong.Application) []error {
	commands, err := p.Commands()
	if err != nil {
		return []error{err}
	}
	var faults []error
	for _, words := range commands {
		if path.Base(words[0]) != program.Name {
			continue
		}
		if err := checkWords(program.Node, words[1:]); err != nil {
			faults = append(faults, fmt.Errorf("%s: %s: %w", p.Name, strings.Join(words, " "), err))
		}
	}
	return faults
}

func checkWords(command *kong.Node, words []string) error {
	arguments := 0
	for ; len(words) > 0; words = words[1:] {
		word := strings.Trim(words[0], "[]") // brackets mark what is optional
		switch child := childNamed(command, word); {
		case word == "…":
			return nil
		case strings.HasPrefix(word, "-") && word != "-":
			name, value, joined := strings.Cut(word, "=")
			flag := flagNamed(command, name)
			if flag == nil {
				return fmt.Errorf("%s has no flag %s", command.Name, name)
			}
			if !joined && !flag.IsBool() && len(words) > 1 {
				words = words[1:]
				value = strings.Trim(words[0], "[]")
			}
			if flag.Enum != "" && !isPlaceholder(value) && !flag.EnumMap()[value] {
				return fmt.Errorf("%s takes %s, not %s", name, flag.Enum, value)
			}
		case child != nil:
			command = child
		case arguments >= len(command.Positional):
			return fmt.Errorf("%s does not take %s", command.Name, word)
		case !command.Positional[arguments].IsCumulative():
			arguments++
		}
	}
	return nil
}

func isPlaceholder(value string) bool {
	return value == strings.ToUpper(value) || strings.ContainsAny(value, "…$")
}

func childNamed(command *kong.Node, name string) *kong.Node {
	for _, child := range command.Children {
		if child.Name == name || slices.Contains(child.Aliases, name) {
			return child
		}
	}
	return nil
}

func flagNamed(command *kong.Node, name string) *kong.Flag {
	for ; command != nil; command = command.Parent {
		for _, flag := range command.Flags {
			negated := flag.Tag.Negatable != "" && name == "--no-"+flag.Name
			if negated || name == "--"+flag.Name || name == "-"+string(flag.Short) {
				return flag
			}
		}
	}
	return nil
}
