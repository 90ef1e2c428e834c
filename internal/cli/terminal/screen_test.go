package terminal

import (
	"bytes"
	"io"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/encoding/unicode"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func newTestSession(level int, look Look) *Session {
	match := Match{Game: xiangqi.NewGame(xiangqi.Start(), xiangqi.Rules{}), Level: level}
	return NewSession(match, Settings{Text: i18n.English(), Notation: notation.WXF, Look: look})
}

func newTestScreen(t *testing.T, level int) *screen {
	screen := newScreen(t.Context(), newTestSession(level, Look{Pieces: Letters, ASCII: true}))
	screen.Init()
	return screen
}

// pressKeys returns the command that the last key led to.
func pressKeys(m *screen, codes ...rune) (command tea.Cmd) {
	for _, code := range codes {
		_, command = m.Update(tea.KeyPressMsg{Code: code})
	}
	return command
}

func typeLine(m *screen, line string) tea.Cmd {
	for _, character := range line {
		m.Update(tea.KeyPressMsg{Code: character, Text: string(character)})
	}
	return pressKeys(m, tea.KeyEnter)
}

func expectOnScreen(t *testing.T, m *screen, want ...string) {
	t.Helper()
	for _, text := range want {
		if content := m.View().Content; !strings.Contains(content, text) {
			t.Errorf("no %q in\n%s", text, content)
		}
	}
}

func TestCursorPicksUpAndPutsDown(t *testing.T) {
	m := newTestScreen(t, 0)
	pressKeys(m, tea.KeyRight, tea.KeyRight, tea.KeyRight, tea.KeyEnter, tea.KeyLeft)
	expectOnScreen(t, m, "(C)--*---*---*---*-->*<-(C^--*", "[h*")
	pressKeys(m, tea.KeyLeft, tea.KeyLeft, tea.KeySpace)
	expectOnScreen(t, m, "1. C2=5", "Black to move.", ">C< red cannon")
}

func TestMouseFollowsAFlippedBoard(t *testing.T) {
	m := newTestScreen(t, 0)
	typeLine(m, "flip")
	m.Update(tea.MouseClickMsg{X: 8, Y: 1, Button: tea.MouseLeft})  // the horse on h0
	m.Update(tea.MouseClickMsg{X: 16, Y: 3, Button: tea.MouseLeft}) // f1, past the elephant
	expectOnScreen(t, m, "h0f1 is not allowed", "(E#")
}

func TestThoughtAboutAnAbandonedPositionIsDropped(t *testing.T) {
	m := newTestScreen(t, 1)
	stale := typeLine(m, "h2e2")
	typeLine(m, "b2c2")
	expectOnScreen(t, m, "The computer is thinking.")
	typeLine(m, "undo")
	fresh := typeLine(m, "c3c4")
	if m.Update(stale()); m.Game.Ply() != 1 {
		t.Fatalf("the game is %v after the stale reply", m.Game.Moves())
	}
	if m.Update(fresh()); m.Game.Ply() != 2 {
		t.Fatalf("the game is %v after the fresh reply", m.Game.Moves())
	}
}

func TestPastedTextCannotDriveTheTerminal(t *testing.T) {
	m := newTestScreen(t, 0)
	m.Update(tea.PasteMsg{Content: "\x1b[2Jhello\a\r\n"})
	pressKeys(m, tea.KeyEnter)
	expectOnScreen(t, m, `"[2Jhello" is neither`)
}

func TestScreenFitsEveryWindowInEveryLanguage(t *testing.T) {
	windows := []tea.WindowSizeMsg{{Width: 80, Height: 24}, {Width: 120, Height: 16}, {Width: 50, Height: 24}, {Width: 30, Height: 10}}
	for _, language := range i18n.Languages() {
		for _, window := range windows {
			session := newTestSession(0, Look{Pieces: artwork.Traditional, Color: true})
			session.Text = language
			m := newScreen(t.Context(), session)
			m.Update(window)
			for _, line := range []string{"h2e2", "moves", "help", strings.Repeat("炮", 100)} {
				typeLine(m, line)
				m.insert(strings.Repeat("馬", 70))
				lines := strings.Split(m.View().Content, "\n")
				for _, shown := range lines {
					if ansi.StringWidth(shown) > window.Width || len(lines) > window.Height {
						t.Fatalf("%s after %s overflows %v:\n%s", language.Tag, line, window, m.View().Content)
					}
				}
				pressKeys(m, tea.KeyEscape)
			}
		}
	}
}

func TestBoardRowsAreAligned(t *testing.T) {
	for _, pieces := range []artwork.PieceSet{Letters, artwork.Traditional, artwork.Simplified} {
		for _, style := range notation.Styles() {
			session := newTestSession(0, Look{Pieces: pieces, Color: style == notation.WXF})
			session.Notation = style
			view := session.boardView()
			columns, _ := view.size()
			for _, line := range view.lines() {
				if ansi.StringWidth(line) != columns {
					t.Errorf("%s, %s: %q is not %d columns wide", pieces, style, line, columns)
				}
			}
		}
	}
}

func TestLinesReadAsPeopleSaveThem(t *testing.T) {
	const clean = "炮二平五\nh9g7\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, input := range []string{clean, utf16, "h2e2\rh9g7\r", "\uFEFF炮二平五\r\n\r\n\tH9G7\u00a0", "炮二平五\nｈ９ｇ７\nＱＵＩＴ\nh0g2"} {
		session := newTestSession(0, Look{Pieces: Letters})
		var refusals bytes.Buffer
		_, err := RunLines(t.Context(), session, strings.NewReader(input), io.Discard, &refusals)
		if err != nil || refusals.Len() > 0 || session.Game.Ply() != 2 {
			t.Errorf("%q played %v: %v %s", input, session.Game.Moves(), err, &refusals)
		}
	}
}

func TestOverlongLineIsRefused(t *testing.T) {
	input := strings.NewReader("h2e2\n" + strings.Repeat("x", maxLine+1))
	_, err := RunLines(t.Context(), newTestSession(0, Look{Pieces: Letters}), input, io.Discard, io.Discard)
	if err == nil || !strings.Contains(err.Error(), "line 2 is longer") {
		t.Errorf("got %v", err)
	}
}
