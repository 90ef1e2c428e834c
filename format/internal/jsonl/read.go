package jsonl

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/internal/text/spelling"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Read yields the game in each outermost object, or the games that it wraps.
func Read(lines *charset.Lines, yield draft.Yield) error {
	for found := range objects(lines) {
		d := draft.New()
		d.WarnIfGarbled(found.garbled)
		wrapsGames := false
		if !readObject(d, found.text, found.line) {
			for inner := range wrapped(found.text, found.line) {
				if wrapsGames = true; !yield(inner) {
					return nil
				}
			}
			d.Refuse(found.line, fault.Damaged.Errorf(`this JSON object is no game: it has neither "moves" nor "fen"`))
		}
		if !wrapsGames && !yield(d) {
			return nil
		}
	}
	return lines.Err()
}

// readObject reports whether the object is a game, even a damaged one.
func readObject(d *draft.Draft, text []byte, line int) bool {
	if err := checkSize(text); err != nil {
		d.Refuse(line, err)
		return true
	}
	var o struct {
		object
		Moves moveList `json:"moves"`
		Tags  tagTable `json:"tags"`
		// These are never used, so it does no harm that another program has respelt them.
		Nodes   json.RawMessage `json:"nodes"`
		Omitted json.RawMessage `json:"omitted"`
		// A collection of problems may have these, in any shape.
		Title    json.RawMessage `json:"title"`
		Solution json.RawMessage `json:"solution"`
	}
	if err := json.Unmarshal(text, &o); err != nil {
		d.Refuse(line, fault.Damaged.Errorf("the JSON is damaged: %w", err))
		return true
	}
	if o.FEN == "" && o.Moves != nil {
		o.FEN = otherFEN(text)
	}
	if o.Moves == nil && o.Tree == nil && o.FEN == "" {
		return false
	}
	var title string
	if json.Unmarshal(o.Title, &title) == nil && o.Tags["Title"] == "" {
		d.SetTag(line, "Title", title)
	}
	for _, name := range slices.Sorted(maps.Keys(o.Tags)) {
		d.SetTag(line, name, o.Tags[name])
	}
	d.SetTag(line, "Red", o.Red)
	d.SetTag(line, "Black", o.Black)
	d.SetTag(line, "Result", o.Result)
	d.SetTag(line, "FEN", o.FEN)
	d.Game.Root.Comment = draft.Comment(o.Comment)

	if o.Moves == nil && o.Tree == nil {
		o.Moves, d.IsExercise = solutionIn(o.Solution), true
	}
	if len(o.Tree) == 0 {
		addMoves(d, o.Moves, line)
		return true
	}
	if !slices.EqualFunc(o.Tree, o.Moves, func(s step, move string) bool { return s.Move == move }) {
		d.Warnf(line, fault.TreeDiffers, `"moves" differs from "tree", which is used`)
	}
	addSteps(&d.Game.Root, o.Tree)
	if d.Game.Count() > draft.MaxMoves {
		d.Refuse(line, draft.ErrTooManyMoves)
	}
	if d.Refusal == nil {
		d.Prune()
	}
	return true
}

// solutionIn returns the moves of a problem's "solution", or nil if it is anything else.
func solutionIn(value json.RawMessage) (moves moveList) {
	if json.Unmarshal(value, &moves) != nil || len(moves) == 0 {
		return nil
	}
	if _, _, isMove := spelling.Scan(moves[0]); !isMove {
		return nil
	}
	return moves
}

// checkSize counts an object's parts before decoding gives each a place in memory.
func checkSize(text []byte) error {
	const (
		elementsPerMove = 4
		fieldsPerMove   = 5
		spareFields     = 10 * draft.MaxTags // for the tags, and for other programs' fields
	)
	if len(text) > draft.MaxBytes {
		return draft.ErrTooLarge
	}
	var counts [256]int
	for at := range punctuation(text) {
		counts[text[at]]++
	}
	steps := counts['{'] - 2 // neither the game nor its tags are one
	switch {
	case steps > draft.MaxMoves, counts[','] > elementsPerMove*draft.MaxMoves:
		return draft.ErrTooManyMoves
	case counts[':'] > steps*fieldsPerMove+spareFields:
		return draft.ErrTooManyTags
	}
	return nil
}

// addMoves reads a main line in any notation, as other programs may give it.
func addMoves(d *draft.Draft, texts []string, line int) {
	if len(texts) > draft.MaxMoves {
		d.Refuse(line, draft.ErrTooManyMoves)
	}
	if d.Refusal != nil {
		return
	}
	start, ok := d.Start(len(texts) > 0)
	if !ok {
		return
	}
	var malformed error
	tokens := make([]spelling.Token, 0, len(texts))
	for _, text := range texts {
		token, rest, ok := spelling.Scan(text)
		if !ok || rest != "" {
			malformed = &notation.Error{Text: draft.Excerpt(text), Fault: notation.Malformed}
			break
		}
		tokens = append(tokens, token)
	}
	moves, _, err := draft.Resolve(start, tokens, spelling.RanksFromZero)
	if err != nil {
		moves, _, err = draft.Resolve(start, tokens, spelling.AnyRanks)
	}
	d.Game.Root.AddLine(moves)
	if err = cmp.Or(err, malformed); err != nil {
		problem := d.AtPly(len(moves), err)
		problem.Line, problem.Omitted = line, len(texts)-len(moves)
		d.Warn(problem)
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
