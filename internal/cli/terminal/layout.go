package terminal

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	gutter         = "  "
	narrowestPanel = 26
	prompt         = "> "
)

// View puts the board above the prompt, with the players, moves and messages
// beside it. A narrow window has the messages below the board, and no more.
func (m *screen) View() tea.View {
	view := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion}
	board := m.fittedBoard()
	boardColumns, boardRows := board.size()
	if m.columns < boardColumns || m.rows < boardRows+2 {
		view.Content = ansi.Wrap(m.Text.T("terminal.too-small"), m.columns, "")
		return view
	}

	lines := board.lines()
	if panelColumns := m.panelColumns(board); panelColumns >= narrowestPanel {
		for row, line := range m.panel(panelColumns, boardRows) {
			lines[row] += gutter + line
		}
		lines = append(lines, "")
	} else {
		if m.showsHelp() {
			lines = nil // it takes the place of the board until the next key
		}
		lines = append(lines, m.messages(m.columns)...)
		lines = lines[:min(len(lines), m.rows-1)]
	}

	excess := ansi.StringWidth(prompt+m.typed) + 1 - m.columns
	lines = append(lines, prompt+ansi.TruncateLeft(m.typed, excess, ""))
	view.Content = m.Look.finish(strings.Join(lines, "\n"))
	// An input method opens its window at the terminal's own cursor.
	view.Cursor = tea.NewCursor(ansi.StringWidth(lines[len(lines)-1]), len(lines)-1)
	return view
}

func (m *screen) showsHelp() bool { return len(m.shown) >= len(commandNames) }

func (m *screen) panelColumns(board *boardView) int {
	const widestPanel = 60
	boardColumns, _ := board.size()
	return min(m.columns-boardColumns-len(gutter), widestPanel)
}

// fittedBoard returns the board with its cursor, compact if the window needs that.
func (m *screen) fittedBoard() *boardView {
	board := m.boardView()
	rowsBelow := 2
	if m.panelColumns(board) < narrowestPanel {
		rowsBelow = 8
	}
	_, rows := board.size()
	board.compact = rows+rowsBelow > m.rows

	cursor := board.squareAt(m.x, m.y)
	board.cursor = &cursor
	if m.held != nil {
		board.highlight(selected, *m.held)
		board.highlight(reachable, m.destinations(*m.held)...)
	}
	return board
}

// panel returns at most rows lines. The moves give way to the messages.
func (m *screen) panel(columns, rows int) []string {
	messages := m.messages(columns)
	players := []string{m.player(xiangqi.Red), m.player(xiangqi.Black), m.pointedAt(), ""}
	// The usual messages fit in this many rows, so the list does not jump with each one.
	const messageRows = 8
	moveRows := rows - len(players) - max(len(messages), messageRows) - 1
	if moveRows < 0 {
		return messages[:min(len(messages), rows)]
	}
	moves := m.moveList()
	moves = moves[max(0, len(moves)-moveRows):]
	lines := slices.Concat(players, moves, make([]string, moveRows-len(moves)+1), messages)
	for i, line := range lines {
		lines[i] = ansi.Truncate(line, columns, "")
	}
	return lines
}

func (m *screen) player(side xiangqi.Color) string {
	name := m.Text.T("terminal.person")
	if m.Level > 0 && side != m.Side {
		name = m.Text.T("terminal.computer", "Level", m.Level)
		if m.Level == FullStrength {
			name = m.Text.T("engines.computer_at_full_strength")
		}
	}
	line := fmt.Sprintf("%s: %s", m.Text.Side(side), name)
	if side == m.Game.Position().Turn() && !m.over() {
		return m.emphasize("● " + line)
	}
	return "  " + line
}

// pointedAt names the piece under the cursor, for those still learning them.
func (m *screen) pointedAt() string {
	square := m.boardView().squareAt(m.x, m.y)
	if piece := m.Game.Position().At(square); piece != xiangqi.NoPiece {
		return "  >" + m.Look.pieceName(piece) + "< " + m.Text.Piece(piece)
	}
	return ""
}

// moveList returns one line for each pair of moves.
func (m *screen) moveList() []string {
	const moveColumns = 10
	start := m.Game.Start()
	texts := m.Notation.FormatLine(start, m.Game.Moves())
	if start.Turn() == xiangqi.Black && len(texts) > 0 {
		texts = slices.Insert(texts, 0, "...")
	}
	var lines []string
	for pair := range slices.Chunk(texts, 2) {
		padding := strings.Repeat(" ", max(1, moveColumns-ansi.StringWidth(pair[0])))
		lines = append(lines, fmt.Sprintf("%3d. %s", start.MoveNumber()+len(lines), strings.Join(pair, padding)))
	}
	return lines
}

func (m *screen) messages(columns int) []string {
	var lines []string
	add := func(text string, decorate func(string) string) {
		for line := range strings.SplitSeq(ansi.Wrap(text, columns, ""), "\n") {
			lines = append(lines, decorate(line))
		}
	}
	add(m.status(), m.emphasize)
	for _, note := range m.shown {
		add(note.text, func(line string) string {
			if note.refusal && m.Look.Color {
				return ansi.NewStyle().ForegroundColor(ansi.Red).Styled(line)
			}
			return line
		})
	}
	return lines
}

func (m *screen) emphasize(text string) string {
	if m.Look.Color {
		return ansi.NewStyle().Bold().Styled(text)
	}
	return text
}
