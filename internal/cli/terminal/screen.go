package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// RunScreen plays on the whole terminal, with a cursor, the mouse and typed
// lines, until the player quits. It leaves the last position on the screen.
func RunScreen(ctx context.Context, s *Session, in io.Reader, out io.Writer) error {
	ctx, stopThinking := context.WithCancel(ctx)
	defer stopThinking()
	screen := newScreen(ctx, s)
	_, err := tea.NewProgram(screen, tea.WithContext(ctx), tea.WithInput(in), tea.WithOutput(out)).Run()
	if err = errors.Join(err, screen.failure); err != nil {
		return err
	}
	s.sayBoard()
	for _, line := range s.farewell() {
		s.say(line)
	}
	for _, note := range s.takeNotes() {
		fmt.Fprintln(out, s.Look.finish(note.text))
	}
	return nil
}

// screen is the full-screen game, as a Bubble Tea model.
type screen struct {
	*Session
	ctx           context.Context
	columns, rows int
	x, y          int             // the cursor's place
	held          *xiangqi.Square // the piece picked up
	typed         string
	shown         []note

	pending *thought
	cancel  context.CancelFunc
	failure error
}

// conclusion is the message that ends a thought.
type conclusion struct {
	thought *thought
	move    xiangqi.Move
	err     error
}

func newScreen(ctx context.Context, s *Session) *screen {
	s.say(s.Text.T("terminal.keys"))
	s.say(s.Text.T("terminal.welcome", "Example", s.Text.ExampleMove()))
	return &screen{Session: s, ctx: ctx, columns: 80, rows: 24, x: 4, y: 7, cancel: func() {}}
}

func (m *screen) Init() tea.Cmd { return m.proceed() }

func (m *screen) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		m.columns, m.rows = message.Width, message.Height
	case tea.KeyPressMsg:
		m.press(message)
	case tea.PasteMsg:
		m.insert(message.Content)
	case tea.MouseClickMsg:
		if x, y, found := m.fittedBoard().placeAt(message.X, message.Y); found && message.Button == tea.MouseLeft {
			m.x, m.y = x, y
			m.touch()
		}
	case conclusion:
		if message.thought != m.pending {
			break
		}
		m.pending = nil
		if m.failure = message.err; m.failure != nil {
			return m, tea.Quit
		}
		m.conclude(message.thought, message.move)
	}
	return m, m.proceed()
}

// proceed shows what the session has to say, and starts any search that is due.
func (m *screen) proceed() tea.Cmd {
	if m.quitting {
		return tea.Quit
	}
	if notes := m.takeNotes(); notes != nil {
		m.shown = notes
	}
	if m.pending != nil && !m.awaits(m.pending) {
		m.pending = nil
	}
	if m.pending != nil {
		return nil
	}
	m.cancel()
	thought := m.nextThought()
	if thought == nil {
		return nil
	}
	ctx, cancel := context.WithCancel(m.ctx)
	m.pending, m.cancel = thought, cancel
	return func() tea.Msg {
		move, err := thought.think(ctx)
		return conclusion{thought, move, err}
	}
}

func (m *screen) press(key tea.KeyPressMsg) {
	if m.showsHelp() {
		m.shown = nil
	}
	switch key.String() {
	case "ctrl+c", "ctrl+d":
		m.quitting = true
	case "left":
		m.x = max(m.x-1, 0)
	case "right":
		m.x = min(m.x+1, xiangqi.Files-1)
	case "up":
		m.y = max(m.y-1, 0)
	case "down":
		m.y = min(m.y+1, xiangqi.Ranks-1)
	case "esc", "ctrl+u":
		m.typed, m.held, m.shown = "", nil, nil
	case "backspace", "ctrl+h":
		_, size := utf8.DecodeLastRuneInString(m.typed)
		m.typed = m.typed[:len(m.typed)-size]
	case "enter", "ctrl+j":
		if m.typed == "" {
			m.touch()
			return
		}
		line := m.typed
		m.typed, m.held, m.shown = "", nil, nil
		m.execute(line)
	case "space":
		if m.typed == "" {
			m.touch()
		} else {
			m.insert(" ")
		}
	default:
		m.insert(key.Text)
	}
}

func (m *screen) insert(text string) {
	if len(m.typed)+len(text) <= maxLine {
		m.typed += printable(text)
	}
}

// touch picks up the piece under the cursor, or puts the one in hand down there.
func (m *screen) touch() {
	held := m.held
	m.held, m.shown, m.causes = nil, nil, nil
	if !m.mayMove() {
		return
	}
	position := m.Game.Position()
	square := m.boardView().squareAt(m.x, m.y)
	piece := position.At(square)
	switch {
	case held != nil && *held == square:
	case piece != xiangqi.NoPiece && piece.Color() == position.Turn():
		m.held = &square
	case held != nil:
		m.play(xiangqi.Move{From: *held, To: square})
	}
}
