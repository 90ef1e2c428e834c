package terminal

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// commandNames lists the commands in the order of the help.
var commandNames = []string{"hint", "undo", "moves", "flip", "board", "fen", "save", "resign", "new", "help", "quit"}

// execute acts on one line from the player: a command or a move.
func (s *Session) execute(line string) {
	line = strings.TrimSpace(printable(line))
	word, argument, _ := strings.Cut(line, " ")
	// A Chinese or Japanese keyboard may be set to full-width letters.
	word = strings.ToLower(width.Fold.String(word))
	s.causes = nil
	if word == "save" || word == "save!" {
		s.save(strings.Trim(argument, ` "'`), word == "save!")
		return
	}
	if argument != "" {
		word = line // no other command takes an argument
	}
	switch word {
	case "":
	case "hint":
		s.hintWanted = s.mayMove()
	case "undo":
		s.undo()
	case "moves":
		s.listMoves()
	case "flip":
		s.below, s.boardDue = s.below.Other(), true
	case "board":
		s.boardDue = true
	case "fen":
		s.say(s.Game.Position().FEN())
	case "resign":
		s.resign()
	case "new":
		s.startAgain()
	case "help", "?":
		s.help()
	case "quit", "exit", "q":
		s.quitting = true
	default:
		s.playText(line)
	}
}

// printable turns every kind of space into a plain one, and drops what a
// terminal would obey or hide: control characters and byte order marks.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsGraphic(r):
			return r
		default:
			return -1
		}
	}, text)
}

func (s *Session) startAgain() {
	if s.Game.Ply() > 0 {
		s.kept = nil // so that the game just left is set aside
	}
	s.Game = xiangqi.NewGame(s.Game.Start(), s.Game.Rules())
	s.Result, s.Resigned = "", false
	s.Seed++
	clear(s.written)
	s.changed()
}

// undo takes back a resignation, or else the last move that a person made.
func (s *Session) undo() {
	plies := 1
	if s.Level > 0 && s.Game.Position().Turn() == s.Side {
		plies = 2
	}
	switch {
	case s.Resigned:
	case s.Game.Ply() < plies:
		s.refuse(s.Text.T("terminal.nothing-to-undo"))
		return
	default:
		for range plies {
			s.Game.Undo()
		}
	}
	s.Result, s.Resigned = "", false
	s.say(s.Text.T("terminal.undone"))
	s.changed()
}

func (s *Session) resign() {
	if s.over() {
		s.refuse(s.Text.T("terminal.over"))
		return
	}
	loser := s.Game.Position().Turn()
	if s.Level > 0 {
		loser = s.Side
	}
	s.Result, s.Resigned = xiangqi.WinFor(loser.Other()), true
	s.changed()
}

func (s *Session) listMoves() {
	if !s.mayMove() {
		return
	}
	var texts []string
	for _, move := range s.Game.LegalMoves() {
		texts = append(texts, s.Notation.Format(s.Game.Position(), move))
	}
	slices.Sort(texts)
	s.say(strings.Join(texts, " "))
}

func (s *Session) help() {
	for _, name := range commandNames {
		usage := name
		if name == "save" {
			usage += " FILE"
		}
		s.say(fmt.Sprintf("%-9s  %s", usage, s.Text.T("terminal.help."+name)))
	}
	if s.Look.Pieces == Letters {
		s.say(s.Text.T("terminal.letters"))
	}
}
