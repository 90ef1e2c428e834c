// Package typed reads the moves that a person types while looking at a board.
package typed

import (
	"errors"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/internal/text/spelling"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Move is style.Parse, except that coordinates count the ranks as the board's
// labels do, whereas those from a program or a file are always ICCS. Under
// algebraic notation h3e3 is therefore the central cannon. Coordinates that name
// rank 0 can only be ICCS.
func Move(style notation.Style, position xiangqi.Position, text string) (xiangqi.Move, error) {
	token, rest, ok := spelling.Scan(halfwidth.Trim(text))
	if !ok || style != notation.Algebraic {
		return style.Parse(position, text)
	}
	points, ok := token.CoordinatesFromOne()
	if !ok {
		return style.Parse(position, text)
	}
	move, err := notation.Parse(position, points.String()+" "+rest)
	if unread, ok := errors.AsType[*notation.Error](err); ok {
		unread.Text = strings.TrimSpace(text)
	}
	return move, err
}
