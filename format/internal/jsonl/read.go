package jsonl

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/charset"
	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/narrow"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var movesKey = regexp.MustCompile(`"moves"\s*:\s*\[`)

// Matches reports whether a trimmed line is a game in this format.
func Matches(line string) bool {
	return strings.HasPrefix(line, "{") && movesKey.MatchString(line)
}

// Read yields the game on each line that starts with a brace.
func Read(lines *charset.Lines, yield draft.Yield) error {
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		if text := narrow.Trim(line.Text); strings.HasPrefix(text, "{") {
			d := draft.New()
			d.WarnIfGarbled(line)
			if readObject(d, text, line.Number); !yield(d) {
				return nil
			}
		}
	}
	return lines.Err()
}

func readObject(d *draft.Draft, text string, line int) {
	// Decoding gives every element a place in memory, so count them first.
	const elementsPerMove = 4
	if strings.Count(text, ",") > elementsPerMove*draft.MaxMoves {
		d.Refuse(line, draft.ErrTooManyMoves)
		return
	}
	var o object
	if err := json.Unmarshal([]byte(text), &o); err != nil {
		d.Refuse(line, fmt.Errorf("the JSON is damaged: %w", err))
		return
	}
	for _, name := range slices.Sorted(maps.Keys(o.Tags)) {
		d.SetTag(line, name, o.Tags[name])
	}
	d.SetTag(line, "Red", o.Red)
	d.SetTag(line, "Black", o.Black)
	d.SetTag(line, "Result", o.Result)
	d.SetTag(line, "FEN", o.FEN)
	d.Game.Root.Comment = draft.Comment(o.Comment)

	if len(o.Tree) == 0 {
		for _, move := range o.Moves[:min(len(o.Moves), draft.MaxMoves+1)] {
			o.Tree = append(o.Tree, step{Move: move})
		}
	} else if !slices.EqualFunc(o.Tree, o.Moves, func(s step, move string) bool { return s.Move == move }) {
		d.Warnf(line, `"moves" differs from "tree", which is used`)
	}
	addSteps(&d.Game.Root, o.Tree)
	if d.Game.Count() > draft.MaxMoves {
		d.Refuse(line, draft.ErrTooManyMoves)
	}
	if d.Refusal == nil {
		d.Prune()
	}
}

func addSteps(parent *record.Node, line []step) {
	for _, s := range line {
		move, err := xiangqi.ParseMove(s.Move)
		if err != nil {
			move.From = draft.OffBoard
		}
		node := parent.Add(move)
		node.Intro, node.Comment = draft.Comment(s.Intro), draft.Comment(s.Comment)
		for _, glyph := range s.Glyphs {
			node.Glyphs = append(node.Glyphs, record.Glyph(glyph))
		}
		for _, variation := range s.Variations {
			addSteps(parent, variation)
		}
		parent = node
	}
}
