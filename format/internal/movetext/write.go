package movetext

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A Layout is one format's way to write moves.
type Layout struct {
	Style notation.Style
	// Open and Close surround a comment; within it, Substitute replaces Close.
	Open, Close, Substitute string
	Variations              bool
	Marks                   bool // write ! and ? rather than $1 and $2
}

// Braces is the layout of PGN.
func Braces(style notation.Style) Layout {
	return Layout{Style: style, Open: "{", Close: "}", Substitute: "｝", Variations: true}
}

type writer struct {
	Layout
	text   []byte
	losses *draft.Losses
}

// Append writes a game's moves, a pair to a line, and ends the last line.
func (l Layout) Append(text []byte, game *record.Game, losses *draft.Losses) ([]byte, error) {
	w := writer{l, text, losses}
	w.comment(game.Root.Comment)
	if first := game.Root.Next(); first != nil {
		start, err := game.Start.Position()
		if err != nil {
			return nil, err
		}
		half := 2*max(game.Start.MoveNumber, 1) + int(game.Start.Turn)
		if err := w.line(first, game.Root.Children[1:], start, half, 0); err != nil {
			return nil, err
		}
	}
	w.newLine(0)
	return w.text, nil
}

// line writes from node on. half is twice its move number, plus one for Black.
func (w *writer) line(node *record.Node, others []*record.Node, pos xiangqi.Position, half, depth int) error {
	interrupted := true
	for first := true; ; first = false {
		next, err := pos.Play(node.Move)
		if err != nil {
			return fmt.Errorf("move %d: %w", half/2, err)
		}
		startsVariation := first && depth > 0
		if startsVariation {
			w.comment(node.Intro)
		} else if half%2 == 0 || interrupted {
			w.newLine(depth)
		}
		w.move(node, pos, half, interrupted)
		comment := node.Comment
		if !startsVariation && node.Intro != "" {
			comment = w.losses.OnlyComment(&record.Node{Intro: node.Intro, Comment: comment})
		}
		w.comment(comment)
		if err := w.variations(others, pos, half, depth+1); err != nil {
			return err
		}
		if node.Next() == nil {
			return nil
		}
		interrupted = comment != "" || len(others) > 0 && w.Variations
		node, others, pos, half = node.Next(), node.Children[1:], next, half+1
	}
}

func (w *writer) variations(others []*record.Node, pos xiangqi.Position, half, depth int) error {
	for _, other := range others {
		if !w.Variations {
			w.losses.Add(fault.LostVariations.Errorf("variations"))
			break
		}
		w.newLine(depth)
		w.text = append(w.text, '(')
		if err := w.line(other, nil, pos, half, depth); err != nil {
			return err
		}
		w.text = append(w.text, ')')
	}
	return nil
}

func (w *writer) move(node *record.Node, pos xiangqi.Position, half int, interrupted bool) {
	w.space()
	if half%2 == 0 {
		w.text = append(strconv.AppendInt(w.text, int64(half/2), 10), ". "...)
	} else if interrupted {
		w.text = append(strconv.AppendInt(w.text, int64(half/2), 10), "... "...)
	}
	w.text = append(w.text, w.Style.Format(pos, node.Move)...)
	for i, glyph := range node.Glyphs {
		if w.Marks && i == 0 && glyph >= record.Good && glyph <= record.Dubious {
			w.text = append(w.text, glyph.String()...)
		} else {
			w.text = strconv.AppendInt(append(w.text, " $"...), int64(glyph), 10)
		}
	}
}

func (w *writer) comment(text string) {
	if text == "" {
		return
	}
	if closer := strings.TrimSpace(w.Close); strings.Contains(text, closer) {
		w.losses.Add(fault.LostCloser.Errorf("%s within a comment (it is now %s)", closer, w.Substitute))
		text = strings.ReplaceAll(text, closer, w.Substitute)
	}
	w.space()
	w.text = append(append(append(w.text, w.Open...), text...), w.Close...)
}

func (w *writer) space() {
	if last := len(w.text) - 1; last >= 0 && w.text[last] != '\n' && w.text[last] != ' ' && w.text[last] != '(' {
		w.text = append(w.text, ' ')
	}
}

func (w *writer) newLine(depth int) {
	const deepestIndent = 8
	if last := len(w.text) - 1; last >= 0 && w.text[last] != '\n' {
		w.text = append(w.text, '\n')
	}
	for range min(depth, deepestIndent) {
		w.text = append(w.text, "  "...)
	}
}
