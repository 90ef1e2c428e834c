// Package terminal plays a game of xiangqi in a terminal, against the computer
// or a second person: full screen with [RunScreen], or line by line with
// [RunLines]. Both are thin shells around a [Session].
package terminal

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/internal/text/typed"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Match is a game and who plays it: all that a saved file holds.
type Match struct {
	Game *xiangqi.Game
	// Level is the computer's strength, which may be FullStrength, or 0 when two people play.
	Level int
	// Side is the person's side against the computer.
	Side xiangqi.Color
	// Result is set when something other than the board has ended the game.
	Result   xiangqi.Result
	Resigned bool
}

// Settings hold the choices that do not belong to the game.
type Settings struct {
	Text     *i18n.Language
	Notation notation.Style
	Look     Look
	// Seed varies the computer's play.
	Seed uint64
	// Tables, which may be nil, serve the hints and the computer from level 10 up.
	Tables *engine.Tables
	// Autosave is the file that keeps the game after every change, or "".
	Autosave string
	// Resumed says that the match was read from Autosave, and so may replace it.
	Resumed bool
	// WriteFile creates or replaces a file, whole or not at all.
	WriteFile func(path string, data []byte) error
}

// Session is a match being played. It is not safe for concurrent use.
type Session struct {
	Match
	Settings
	computer *computer
	revision int // counts the changes of the game
	below    xiangqi.Color
	hint     xiangqi.Move     // shown on the board until the position changes
	causes   []xiangqi.Square // of the last refusal
	written  map[string]bool  // files saved in this session, which may be saved again
	kept     []byte           // this game as Autosave last held it
	setAside string           // where the game before it was moved

	notes      []note
	boardDue   bool // the board has changed or was asked for
	hintWanted bool
	quitting   bool
}

// note is something to tell the player.
type note struct {
	text    string
	refusal bool
}

// NewSession starts or resumes a match.
func NewSession(match Match, settings Settings) *Session {
	settings.Text = settings.Text.Writing(settings.Notation)
	s := &Session{
		Match:    match,
		Settings: settings,
		computer: newComputer(),
		below:    match.Side,
		written:  map[string]bool{},
		boardDue: true,
	}
	if s.Resumed {
		// A file that cannot be read is reported by the first autosave.
		s.kept, _ = os.ReadFile(s.Autosave)
	}
	return s
}

func (s *Session) say(text string)    { s.notes = append(s.notes, note{text: text}) }
func (s *Session) refuse(text string) { s.notes = append(s.notes, note{text: text, refusal: true}) }

func (s *Session) takeNotes() []note {
	notes := s.notes
	s.notes = nil
	return notes
}

// result returns how the match stands.
func (m *Match) result() xiangqi.Result {
	if m.Result != "" && m.Result != xiangqi.Ongoing {
		return m.Result
	}
	return m.Game.Verdict().Result
}

func (s *Session) over() bool { return s.result() != xiangqi.Ongoing }

func (s *Session) computerToMove() bool {
	return s.Level > 0 && !s.over() && s.Game.Position().Turn() != s.Side
}

// status says whose turn it is, or how the game ended.
func (s *Session) status() string {
	verdict := s.Game.Verdict()
	switch result := s.result(); {
	case s.Resigned:
		winner, _ := result.Winner()
		resignation := s.Text.T("terminal.resigned", "Side", s.Text.Side(winner.Other()))
		return fmt.Sprintf("%s %s (%s)", resignation, s.Text.Result(result), result)
	case result != verdict.Result:
		return fmt.Sprintf("%s %s (%s)", s.Text.T("terminal.recorded-result"), s.Text.Result(result), result)
	case result != xiangqi.Ongoing:
		return fmt.Sprintf("%s (%s)%s", s.Text.Verdict(verdict), result, s.describeCycle(verdict.Cycle))
	}

	position := s.Game.Position()
	status := s.Text.T("terminal.to-move", "Side", s.Text.Side(position.Turn()))
	if s.computerToMove() {
		status = s.Text.T("terminal.thinking")
	}
	if position.InCheck() {
		status = s.Text.T("terminal.check") + " " + status
	}
	if warning := s.Game.Warning(); warning.Result != xiangqi.Ongoing {
		status += " " + s.Text.Warning(warning)
	}
	if losing := s.Game.LosingMoves(); len(losing) > 0 && !s.computerToMove() {
		var moves []string
		for _, move := range losing {
			moves = append(moves, s.describe(position, move))
		}
		status += " " + s.Text.T("terminal.losing", "Moves", s.Text.List(moves))
	}
	return status
}

// describeCycle gives a further line with the class of each repeated move, if there are any.
func (s *Session) describeCycle(cycle []xiangqi.ClassedMove) string {
	if len(cycle) == 0 {
		return ""
	}
	texts := s.Notation.FormatLine(s.Game.Start(), s.Game.Moves())
	var entries []string
	for _, move := range cycle {
		entry := s.Text.T("arbiter.classed", "Move", texts[move.Ply-1], "Class", s.Text.MoveClass(move.Class))
		if !slices.Contains(entries, entry) {
			entries = append(entries, entry)
		}
	}
	return "\n" + strings.Join(entries, " · ")
}

// mayMove reports whether the person can move now, and says why not.
func (s *Session) mayMove() bool {
	switch {
	case s.over():
		s.refuse(s.Text.T("terminal.over"))
	case s.computerToMove():
		s.refuse(s.Text.T("terminal.thinking"))
	default:
		return true
	}
	return false
}

// playText plays a move typed in any notation.
func (s *Session) playText(text string) {
	move, err := typed.Move(s.Notation, s.Game.Position(), text)
	var fault *notation.Error
	switch {
	case errors.Is(err, notation.Malformed):
		s.refuse(s.Text.T("terminal.not-understood", "Text", text))
	case !s.mayMove():
	case err == nil:
		s.play(move)
	case errors.As(err, &fault) && fault.Fault == notation.Ambiguous:
		var candidates []string
		for _, candidate := range fault.Candidates {
			candidates = append(candidates, s.Text.Move(candidate))
		}
		s.refuse(s.Text.T("terminal.ambiguous", "Text", text, "Moves", strings.Join(candidates, " ")))
	case !s.explainRefusal(err):
		s.refuse(s.Text.T("terminal.no-such-move", "Text", text))
	}
}

func (s *Session) play(move xiangqi.Move) {
	before := s.Game.Position()
	if s.explainRefusal(s.Game.Play(move)) {
		return
	}
	report := s.Text.T("terminal.played", "Side", s.Text.Side(before.Turn()), "Move", s.describe(before, move))
	if victim := before.At(move.To); victim != xiangqi.NoPiece {
		report += " " + s.Text.T("terminal.captured", "Piece", s.Text.Piece(victim))
	}
	s.say(report)
	s.changed()
}

// explainRefusal reports whether err is a refused move, and if so says why.
func (s *Session) explainRefusal(err error) bool {
	var refusal *xiangqi.MoveError
	if !errors.As(err, &refusal) {
		return false
	}
	s.refuse(s.Text.T("rules.refused", "Move", s.Text.Move(refusal.Move), "Why", s.Text.MoveError(refusal)))
	s.causes = refusal.Squares
	return true
}

// describe writes a move in the player's notation, with its points for those who cannot read that yet.
func (s *Session) describe(position xiangqi.Position, move xiangqi.Move) string {
	text := s.Notation.Format(position, move)
	if s.Notation == notation.Algebraic || text == move.String() {
		return text // ICCS would contradict the algebraic ranks around the board
	}
	return fmt.Sprintf("%s (%v)", text, move)
}

// changed follows every change of the game.
func (s *Session) changed() {
	s.hint, s.causes = xiangqi.Move{}, nil
	s.hintWanted = false
	s.revision++
	s.boardDue = true
	s.autosave()
}

func (s *Session) lastMove() xiangqi.Move {
	moves := s.Game.Moves()
	if len(moves) == 0 {
		return xiangqi.Move{}
	}
	return moves[len(moves)-1]
}

func (s *Session) destinations(from xiangqi.Square) []xiangqi.Square {
	var squares []xiangqi.Square
	for _, move := range s.Game.LegalMoves() {
		if move.From == from {
			squares = append(squares, move.To)
		}
	}
	return squares
}
