// Package jsonl reads and writes Chuhe's own format: one JSON object to a line.
package jsonl

import (
	"bytes"
	"encoding/json"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/record"
)

type object struct {
	File    string            `json:"file,omitempty"`
	FEN     string            `json:"fen"`
	Moves   []string          `json:"moves"`
	Nodes   int               `json:"nodes"`
	Omitted int               `json:"omitted,omitempty"`
	Red     string            `json:"red"`
	Black   string            `json:"black"`
	Result  string            `json:"result"`
	Tags    map[string]string `json:"tags,omitempty"`
	Comment string            `json:"comment,omitempty"`
	// Tree is the main line again, if anything hangs on it.
	Tree []step `json:"tree,omitempty"`
}

type step struct {
	Move       string   `json:"move"`
	Intro      string   `json:"intro,omitempty"`
	Comment    string   `json:"comment,omitempty"`
	Glyphs     []int    `json:"glyphs,omitempty"`
	Variations [][]step `json:"variations,omitempty"`
}

// Append writes a game that came from the named file.
func Append(text []byte, game *record.Game, file string, losses *draft.Losses) ([]byte, error) {
	o := object{
		File:    file,
		FEN:     game.Start.FEN(),
		Moves:   make([]string, 0, 128),
		Omitted: game.Omitted,
		Red:     game.Tags.Get("Red"),
		Black:   game.Tags.Get("Black"),
		Result:  string(game.Result),
		Tags:    map[string]string{},
		Comment: game.Root.Comment,
	}
	for _, tag := range game.Tags {
		if earlier, repeated := o.Tags[tag.Name]; !repeated {
			o.Tags[tag.Name] = tag.Value
		} else if earlier != tag.Value {
			losses.Add(fault.LostSecondTag.Errorf("a second tag %s", tag.Name))
		}
	}
	delete(o.Tags, "Red")
	delete(o.Tags, "Black")

	bare := len(game.Root.Children) < 2
	for node := game.Root.Next(); node != nil; node = node.Next() {
		o.Moves = append(o.Moves, node.Move.String())
		bare = bare && len(node.Children) < 2 && node.Intro == "" && node.Comment == "" && len(node.Glyphs) == 0
	}
	o.Nodes = len(o.Moves) + game.Omitted
	if !bare {
		o.Nodes, o.Tree = game.Count()+game.Omitted, steps(game.Root.Children)
	}

	buffer := bytes.NewBuffer(text)
	err := json.NewEncoder(buffer).Encode(&o)
	return buffer.Bytes(), err
}

// steps follows the first of some alternatives.
func steps(nodes []*record.Node) []step {
	var line []step
	for ; len(nodes) > 0; nodes = nodes[0].Children {
		node := nodes[0]
		next := step{Move: node.Move.String(), Intro: node.Intro, Comment: node.Comment}
		for _, glyph := range node.Glyphs {
			next.Glyphs = append(next.Glyphs, int(glyph))
		}
		for i := 1; i < len(nodes); i++ {
			next.Variations = append(next.Variations, steps(nodes[i:i+1]))
		}
		line = append(line, next)
	}
	return line
}
