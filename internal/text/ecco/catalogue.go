package ecco

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// The file begins by explaining its own form.
//
//go:embed catalogue.txt
var catalogueText string

type catalogue struct {
	root  *node
	names map[Code]name
}

var builtIn = sync.OnceValue(func() catalogue {
	c, err := parseCatalogue(catalogueText)
	if err != nil {
		panic(err) // the file is embedded, and tested
	}
	return c
})

const (
	indentation = 2
	noCode      = "---"
)

type parser struct {
	catalogue
	ancestors  []ancestor        // of the next line, if it is indented as far as it can be
	shorthands map[string]string // by name, without the dollar sign
}

type ancestor struct {
	node *node
	name name
}

func parseCatalogue(text string) (catalogue, error) {
	p := parser{catalogue: catalogue{root: &node{}, names: map[Code]name{}}, shorthands: map[string]string{}}
	p.ancestors = []ancestor{{node: p.root}}
	for i, line := range strings.Split(text, "\n") {
		var err error
		switch content := strings.TrimSpace(line); {
		case content == "" || content[0] == '#':
		case content[0] == '$':
			shorthand, moves, _ := strings.Cut(content[1:], " = ")
			p.shorthands[shorthand] = p.expand(moves)
		default:
			err = p.addLine(strings.Index(line, content)/indentation, content)
		}
		if err != nil {
			return catalogue{}, fmt.Errorf("line %d of the opening catalogue: %w", i+1, err)
		}
	}
	return p.catalogue, nil
}

var shorthandUse = regexp.MustCompile(`\$[\w-]+`)

// expand leaves an unknown shorthand as it is, to be refused as a move.
func (p *parser) expand(moves string) string {
	return shorthandUse.ReplaceAllStringFunc(moves, func(use string) string {
		return cmp.Or(p.shorthands[use[1:]], use)
	})
}

func (p *parser) addLine(depth int, line string) (err error) {
	if depth >= len(p.ancestors) {
		return errors.New("it is indented too far")
	}
	parent := p.ancestors[depth]
	heading, moves, _ := strings.Cut(line, " : ")
	words := strings.Fields(heading)
	child := ancestor{&node{}, parent.name.with(words[1:])}

	red, black, _ := strings.Cut(p.expand(moves), "...")
	if child.node.red, err = parseSteps(red); err != nil {
		return err
	}
	if child.node.black, err = parseSteps(black); err != nil {
		return err
	}
	if code := Code(words[0]); code != noCode {
		if earlier, known := p.names[code]; known && !reflect.DeepEqual(earlier, child.name) {
			return fmt.Errorf("%s already has another name", code)
		}
		child.node.code, p.names[code] = code, child.name
	}
	parent.node.children = append(parent.node.children, child.node)
	p.ancestors = append(p.ancestors[:depth+1], child)
	return nil
}

var stepText = regexp.MustCompile(`\[[^\]]+\]|\S+`)

func parseSteps(text string) ([]step, error) {
	var steps []step
	for _, text := range stepText.FindAllString(text, -1) {
		var s step
		text, s.peeks = strings.CutPrefix(text, "next:")
		wanted, amid, _ := strings.Cut(strings.Trim(text, "[]"), " amid ")
		for alternatives := range strings.FieldsSeq(wanted) {
			moves, err := parseChoice(alternatives)
			if err != nil {
				return nil, err
			}
			s.wanted = append(s.wanted, moves)
		}
		var err error
		if s.amid, err = parseMoves(strings.Fields(amid)); err != nil {
			return nil, err
		}
		steps = append(steps, s)
	}
	return steps, nil
}

func parseChoice(text string) (choice, error) {
	if text == "any" {
		return nil, nil
	}
	return parseMoves(strings.Split(text, "/"))
}

func parseMoves(texts []string) (moves []xiangqi.Move, err error) {
	moves = make([]xiangqi.Move, len(texts))
	for i := 0; err == nil && i < len(texts); i++ {
		moves[i], err = xiangqi.ParseMove(texts[i])
	}
	return moves, err
}
