// Package xqf reads every version of XQStudio's files, and writes version 10.
package xqf

import (
	"bytes"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// The layout of the header.
const (
	headerSize = 1024

	atVersion = 2
	atMask    = 3
	atOr      = 8
	atKey     = 12
	atPieces  = 16
	atTurn    = 50
	atResult  = 51
	atKind    = 64
)

const (
	lastPlainVersion    = 10
	firstRotatedVersion = 12
	lastVersion         = 18

	// These are added to the points of a move.
	fromBias = 24
	toBias   = 32
)

// A field is a string in the header: a length byte, then text.
type field struct {
	tag          string
	offset, size int
}

var fields = []field{
	{"Title", 80, 128}, {"Event", 208, 64}, {"Date", 272, 16}, {"Site", 288, 16},
	{"Red", 304, 16}, {"Black", 320, 16}, {"TimeControl", 336, 64},
	{"RedTime", 400, 16}, {"BlackTime", 416, 16}, {"Annotator", 464, 16}, {"Author", 480, 16},
}

// Matches reports whether a file that starts with head is XQF, rather than
// text that starts with the same two letters.
func Matches(head []byte) bool {
	return bytes.HasPrefix(head, []byte("XQ")) && len(head) > atVersion &&
		head[atVersion] < ' ' && bytes.IndexByte(head, 0) >= 0
}

func square(code byte) xiangqi.Square {
	return draft.Square(int(code)/10, int(code)%10)
}

func squareCode(square xiangqi.Square) byte {
	if square == draft.OffBoard {
		return 0xFF
	}
	return byte(10*square.File() + square.Rank())
}
