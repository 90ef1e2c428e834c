package terminal

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// canvas is a grid of terminal cells.
type canvas [][]cell

// cell holds one character. The cell after a wide character holds "".
type cell struct {
	text  string
	style style
}

func newCanvas(columns, rows int, background style) canvas {
	grid := make(canvas, rows)
	for row := range grid {
		grid[row] = make([]cell, columns)
		grid.write(0, row, strings.Repeat(" ", columns), background)
	}
	return grid
}

func (c canvas) write(column, row int, text string, look style) {
	for _, character := range text {
		c[row][column] = cell{string(character), look}
		column++
		if ansi.StringWidth(string(character)) == 2 {
			c[row][column] = cell{"", look}
			column++
		}
	}
}

// lines returns the rows, all of one width.
func (c canvas) lines(colored bool) []string {
	lines := make([]string, len(c))
	for row, cells := range c {
		var line strings.Builder
		var current style
		for _, cell := range cells {
			if colored && cell.style != current {
				current = cell.style
				line.WriteString(current.escape())
			}
			line.WriteString(cell.text)
		}
		if colored {
			line.WriteString(ansi.ResetStyle)
		}
		lines[row] = line.String()
	}
	return lines
}

func (s style) escape() string {
	weight := 22
	if s.bold {
		weight = 1
	}
	return fmt.Sprintf("\x1b[%d;38;5;%d;48;5;%dm", weight, s.ink, s.ground)
}
