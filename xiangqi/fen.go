package xiangqi

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// StartFEN is the standard starting position.
const StartFEN = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1"

// maxFENBytes leaves room for some 13,000 trailing moves.
const maxFENBytes = 64 << 10

// FENCause says what is malformed in a FEN.
type FENCause string

// The ways in which a FEN can be malformed.
const (
	FENEmpty      FENCause = "empty"
	FENTooLong    FENCause = "too-long" // over 64 KiB
	FENBadPiece   FENCause = "bad-piece"
	FENRankLength FENCause = "rank-length"
	FENRankCount  FENCause = "rank-count"
	FENBadSide    FENCause = "bad-side"
	FENBadCounter FENCause = "bad-counter"
	FENExtraText  FENCause = "extra-text"
	FENBadMove    FENCause = "bad-move"
)

var fenCauseTexts = map[FENCause]string{
	FENEmpty:      "it is empty",
	FENTooLong:    "it is longer than 64 KiB",
	FENBadPiece:   "%s is not a piece letter or a digit from 1 to 9",
	FENRankLength: "the rank %s does not have 9 points",
	FENRankCount:  "the board %s does not have 10 ranks",
	FENBadSide:    "%s is not a side to move: use w, r or b",
	FENBadCounter: "%s is not a move counter from 0 to 999999",
	FENExtraText:  "%s is not expected here",
	FENBadMove:    "%s is not a move such as h2e2",
}

// FENError describes a malformed FEN.
type FENError struct {
	// Column counts characters from 1.
	Column int
	Cause  FENCause
	// Text is the part of the FEN at fault.
	Text string
}

func (e *FENError) Error() string {
	cause := strings.Replace(fenCauseTexts[e.Cause], "%s", quote(e.Text), 1)
	return fmt.Sprintf("bad FEN at column %d: %s", e.Column, cause)
}

// ParseSetup reads a FEN without asking whether the position is possible.
// The error is a [*FENError].
//
// It accepts E for B and H for N, r for w, missing dashes, missing trailing
// fields and full-width characters.
func ParseSetup(fen string) (Setup, error) {
	setup, rest, err := readSetup(fen)
	if err == nil && len(rest) > 0 {
		return Setup{}, rest[0].fault(FENExtraText)
	}
	return setup, err
}

// ParseFEN reads a FEN as [ParseSetup] does, checks the position, and plays
// any ICCS moves that follow the word "moves". The error is or wraps a
// [*FENError], a [*SetupError] or a [*MoveError].
func ParseFEN(fen string) (Position, error) {
	game, err := ParseGame(fen, Rules{})
	if err != nil {
		return Position{}, err
	}
	return game.Position(), nil
}

// ParseGame reads what [ParseFEN] reads, and keeps the trailing moves as the
// game's history. They are played as by [Game.Replay].
func ParseGame(fen string, rules Rules) (*Game, error) {
	setup, rest, err := readSetup(fen)
	if err != nil {
		return nil, err
	}
	start, err := setup.Position()
	if err != nil {
		return nil, err
	}
	game := NewGame(start, rules)
	for ply := 1; ply < len(rest); ply++ {
		move, err := ParseMove(rest[ply].text)
		if err != nil {
			return nil, rest[ply].fault(FENBadMove)
		}
		if err := game.Replay(move); err != nil {
			return nil, fmt.Errorf("ply %d after the FEN: %w", ply, err)
		}
	}
	return game, nil
}

// word is a run of text between spaces.
type word struct {
	text   string
	column int
}

func (w word) fault(cause FENCause) error {
	return &FENError{Column: w.column, Cause: cause, Text: w.text}
}

// splitWords also folds the full-width forms that Chinese keyboards type.
func splitWords(text string) (words []word) {
	const byteOrderMark, fullWidthOffset = '\uFEFF', '！' - '!'
	var current []rune
	column := 0
	for _, r := range text + " " {
		column++
		switch {
		case r >= '！' && r <= '～':
			current = append(current, r-fullWidthOffset)
		case !unicode.IsSpace(r) && r != byteOrderMark:
			current = append(current, r)
		case len(current) > 0:
			words = append(words, word{string(current), column - len(current)})
			current = current[:0]
		}
	}
	return words
}

// readSetup reads the fields of a FEN. The rest is empty or starts with "moves".
func readSetup(fen string) (setup Setup, rest []word, err error) {
	if len(fen) > maxFENBytes {
		return Setup{}, nil, &FENError{Column: 1, Cause: FENTooLong}
	}
	fields := splitWords(fen)
	if len(fields) == 0 {
		return Setup{}, nil, &FENError{Column: 1, Cause: FENEmpty}
	}
	isMoves := func(w word) bool { return strings.EqualFold(w.text, "moves") }
	if i := slices.IndexFunc(fields, isMoves); i > 0 {
		fields, rest = fields[:i], fields[i:]
	}
	if err := setup.readBoard(fields[0]); err != nil {
		return Setup{}, nil, err
	}
	if err := setup.readState(fields[1:]); err != nil {
		return Setup{}, nil, err
	}
	return setup, rest, nil
}

func (s *Setup) readBoard(field word) error {
	rows := strings.Split(strings.TrimSuffix(field.text, "/"), "/")
	column := field.column
	for i, row := range rows[:min(len(rows), Ranks)] {
		file := 0
		for j, r := range []rune(row) {
			if r >= '1' && r <= '9' {
				file += int(r - '0')
				continue
			}
			piece := pieceOfLetter(r)
			if piece == NoPiece {
				return word{string(r), column + j}.fault(FENBadPiece)
			}
			if file < Files {
				s.Board[NewSquare(file, Ranks-1-i)] = piece
			}
			file++
		}
		if file != Files && len(rows) == Ranks {
			return word{row, column}.fault(FENRankLength)
		}
		column += len(row) + 1
	}
	if len(rows) != Ranks {
		return field.fault(FENRankCount)
	}
	return nil
}

func pieceOfLetter(letter rune) Piece {
	switch letter {
	case 'E':
		return NewPiece(Red, Elephant)
	case 'e':
		return NewPiece(Black, Elephant)
	case 'H':
		return NewPiece(Red, Horse)
	case 'h':
		return NewPiece(Black, Horse)
	default:
		return Piece(max(strings.IndexRune(pieceLetters, letter), int(NoPiece)))
	}
}

// readState reads the side to move, the two unused dashes and the counters.
func (s *Setup) readState(fields []word) error {
	s.MoveNumber = 1
	if len(fields) == 0 {
		return nil
	}
	switch strings.ToLower(fields[0].text) {
	case "w", "r":
		s.Turn = Red
	case "b":
		s.Turn = Black
	default:
		return fields[0].fault(FENBadSide)
	}
	counters := []*int{&s.QuietPlies, &s.MoveNumber}
	for _, field := range fields[1:] {
		if strings.Trim(field.text, "-–—") == "" {
			continue
		}
		if len(counters) == 0 {
			return field.fault(FENExtraText)
		}
		value, err := strconv.Atoi(field.text)
		if err != nil || value < 0 || value > maxCounter {
			return field.fault(FENBadCounter)
		}
		*counters[0], counters = value, counters[1:]
	}
	s.MoveNumber = max(s.MoveNumber, 1)
	return nil
}

// FEN writes the setup in the form of [StartFEN].
func (s Setup) FEN() string {
	text := make([]byte, 0, 2*len(StartFEN))
	for rank := Ranks - 1; rank >= 0; rank-- {
		for file := range Files {
			piece := s.Board[NewSquare(file, rank)]
			switch {
			case piece != NoPiece:
				text = append(text, piece.Letter())
			case file > 0 && s.Board[NewSquare(file-1, rank)] == NoPiece:
				text[len(text)-1]++
			default:
				text = append(text, '1')
			}
		}
		if rank > 0 {
			text = append(text, '/')
		}
	}
	side := 'w'
	if s.Turn == Black {
		side = 'b'
	}
	return string(fmt.Appendf(text, " %c - - %d %d", side, s.QuietPlies, max(s.MoveNumber, 1)))
}
