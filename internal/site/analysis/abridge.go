package analysis

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/record"
)

const (
	// The first two are in the schema of a Tree. The third keeps it within the
	// values that a request may have.
	maxTagName    = 200
	maxNodeGlyphs = 255
	maxGlyphs     = 50_000

	// The most that each part of a tree takes as JSON, apart from its text.
	headerBytes = 300
	nodeBytes   = len(`{"parent":20000,"move":"h2e2"},`)
	tagBytes    = len(`{"name":,"value":""},`)
	textBytes   = len(`,"comment":`)
	glyphsBytes = len(`,"glyphs":[]`)
	glyphBytes  = len(`255,`)

	ellipsis = "…"
)

// Abridge makes a record of at most MaxMoves into a tree that can be saved, with
// at most so many bytes. It keeps every move, and returns how many comments, tags
// and lists of marks it has shortened or removed. Those of the main line go last.
func Abridge(game *record.Game, limit int) (changed int) {
	tags := len(game.Tags)
	game.Tags = slices.DeleteFunc(game.Tags, func(tag record.Tag) bool {
		return tag.Name == "" || utf8.RuneCountInString(tag.Name) > maxTagName
	})
	changed = tags - len(game.Tags)

	room, glyphsLeft := limit-headerBytes, maxGlyphs
	var texts []*string
	for i, tag := range game.Tags {
		room -= tagBytes + len(encode(tag.Name))
		texts = append(texts, &game.Tags[i].Value)
	}
	for node := range byImportance(game) {
		if most := min(maxNodeGlyphs, glyphsLeft); len(node.Glyphs) > most {
			node.Glyphs = node.Glyphs[:most]
			changed++
		}
		if len(node.Glyphs) > 0 {
			glyphsLeft -= len(node.Glyphs)
			room -= glyphsBytes + len(node.Glyphs)*glyphBytes
		}
		room -= nodeBytes
		texts = append(texts, &node.Intro, &node.Comment)
	}
	return changed + fitTexts(texts, room)
}

// fitTexts keeps whole all that it can, so that one huge text does not push out
// the rest. What room is then left goes to the start of the first that did not fit.
func fitTexts(texts []*string, room int) (changed int) {
	var unfitted []*string
	for _, text := range texts {
		if size := storedSize(*text, room); size <= room {
			room -= size
		} else {
			unfitted = append(unfitted, text)
		}
	}
	for _, text := range unfitted {
		*text = beginning(*text, room)
		room = 0
	}
	return len(unfitted)
}

// storedSize is exact up to the limit. It does not encode a text that must pass it.
func storedSize(text string, limit int) int {
	if text == "" || len(text) > limit {
		return len(text)
	}
	return textBytes + len(encode(text))
}

// beginning returns the start of a text and an ellipsis, within so many stored bytes.
func beginning(text string, room int) string {
	for length := min(len(text), room) - textBytes - len(`""`+ellipsis); length > 0; length = length * 9 / 10 {
		if start := strings.ToValidUTF8(text[:length], "") + ellipsis; storedSize(start, room) <= room {
			return start
		}
	}
	return ""
}
