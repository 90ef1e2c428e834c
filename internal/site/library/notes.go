package library

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// notesOf returns the record as JSON, without its tags, if it has more than a main line.
func notesOf(game *record.Game) (string, error) {
	for node := range game.Root.All() {
		if len(node.Children) > 1 || node.Comment != "" || node.Intro != "" || len(node.Glyphs) > 0 {
			bare := *game
			bare.Tags = nil
			var text bytes.Buffer
			writer, err := format.NewWriter(&text, format.WriteOptions{Format: format.JSON})
			if err == nil {
				_, err = writer.Write(&bare)
			}
			return text.String(), err
		}
	}
	return "", nil
}

// readNotes is the inverse of notesOf.
func readNotes(notes string) (game *record.Game, err error) {
	options := format.ReadOptions{Format: format.JSON, Encoding: format.UTF8}
	for entry, err := range format.Read(strings.NewReader(notes), options) {
		if err != nil {
			return nil, fmt.Errorf("a library game's notes are damaged: %v", err)
		}
		game = entry.Game
	}
	return game, nil
}

// tree returns the row's moves with their notes, and no tags.
func (r *row) tree() (*record.Game, error) {
	if r.notes != "" {
		return readNotes(r.notes)
	}
	line, err := decodeLine(r.startFEN, r.moves)
	if err != nil {
		return nil, err
	}
	return record.New(line.Start, line.Moves...), nil
}

// absorbNotes adds another copy's comments and variations, and reports whether any was new.
func (r *row) absorbNotes(other *row) (changed bool, err error) {
	if other.notes == "" || other.notes == r.notes {
		return false, nil
	}
	if r.notes == "" {
		r.notes = other.notes
		return true, nil
	}
	kept, err := readNotes(r.notes)
	if err != nil {
		return false, err
	}
	offered, err := readNotes(other.notes)
	if err != nil {
		return false, err
	}
	mergeTrees(&kept.Root, &offered.Root)
	before := r.notes
	r.notes, err = notesOf(kept)
	return r.notes != before, err
}

// mergeTrees adds to kept whatever only offered has. Kept's lines stay first.
func mergeTrees(kept, offered *record.Node) {
	kept.Intro = mergeComments(kept.Intro, offered.Intro)
	kept.Comment = mergeComments(kept.Comment, offered.Comment)
	for _, glyph := range offered.Glyphs {
		if !slices.Contains(kept.Glyphs, glyph) {
			kept.Glyphs = append(kept.Glyphs, glyph)
		}
	}
	// A record may give one move twice, to comment on two continuations.
	unmatched := map[xiangqi.Move][]*record.Node{}
	for _, reply := range kept.Children {
		unmatched[reply.Move] = append(unmatched[reply.Move], reply)
	}
	for _, reply := range offered.Children {
		if same := unmatched[reply.Move]; len(same) > 0 {
			unmatched[reply.Move] = same[1:]
			mergeTrees(same[0], reply)
		} else {
			kept.Children = append(kept.Children, reply)
		}
	}
}

// mergeComments ignores spacing, which formats keep differently.
func mergeComments(kept, offered string) string {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	switch keptWords, offeredWords := squeeze(kept), squeeze(offered); {
	case strings.Contains(keptWords, offeredWords):
		return kept
	case strings.Contains(offeredWords, keptWords):
		return offered
	default:
		return kept + "\n\n" + offered
	}
}
