package notation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/text/spelling"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A Style is a way to write moves. The zero value writes ICCS.
type Style string

// The styles.
const (
	ICCS               Style = "iccs"        // h2e2, with ranks 0–9
	WXF                Style = "wxf"         // C2=5
	Chinese            Style = "chinese"     // 马８进７
	TraditionalChinese Style = "traditional" // 馬８進７
	Algebraic          Style = "algebraic"   // Che3 and Pc5, with ranks 1–10, as on pychess
	WinBoard           Style = "winboard"    // Che2 and c4, with ranks 0–9
	Vietnamese         Style = "vietnamese"  // P2-5 and M8.7
)

// Styles lists every style.
func Styles() []Style {
	return []Style{ICCS, WXF, Chinese, TraditionalChinese, Algebraic, WinBoard, Vietnamese}
}

// ParseStyle returns the style with the given name, in either letter case.
func ParseStyle(name string) (Style, error) {
	style := Style(strings.ToLower(name))
	if !slices.Contains(Styles(), style) {
		return "", fmt.Errorf("unknown notation %q: choose from %v", name, Styles())
	}
	return style, nil
}

// Format writes a move that is legal in pos. A move that starts from no piece
// of the side to move, or leaves the board, is written in ICCS.
func (s Style) Format(pos xiangqi.Position, move xiangqi.Move) string {
	var buffer [16]byte
	return string(s.appendMove(buffer[:0], &pos, move))
}

// FormatLine writes consecutive moves, played from start. An illegal move and
// those after it are written in ICCS.
func (s Style) FormatLine(start xiangqi.Position, moves []xiangqi.Move) []string {
	texts := make([]string, len(moves))
	for i, move := range moves {
		next, err := start.Play(move)
		if err != nil {
			s = ICCS
		}
		texts[i] = s.Format(start, move)
		if err == nil {
			start = next
		}
	}
	return texts
}

func (s Style) appendMove(text []byte, pos *xiangqi.Position, move xiangqi.Move) []byte {
	if !startsFromOwnPiece(pos, move) {
		s = ICCS
	}
	switch s {
	case WXF:
		return spelling.AppendWXF(text, pos, move)
	case Vietnamese:
		return spelling.AppendVietnamese(text, pos, move)
	case Chinese:
		return spelling.AppendChinese(text, pos, move)
	case TraditionalChinese:
		return spelling.AppendTraditional(text, pos, move)
	case Algebraic, WinBoard:
		return spelling.AppendAlgebraic(text, pos, move, s.ranks())
	default:
		return append(text, move.String()...)
	}
}

// ranks returns how the style numbers the ranks of algebraic moves.
func (s Style) ranks() spelling.Ranks {
	switch s {
	case Algebraic:
		return spelling.RanksFromOne
	case WinBoard:
		return spelling.RanksFromZero
	default:
		return spelling.AnyRanks
	}
}

// letters returns how the style's readers take a move such as P5.4.
func (s Style) letters() spelling.Letters {
	if s == Vietnamese {
		return spelling.VietnameseLetters
	}
	return spelling.WXFLetters
}

func startsFromOwnPiece(pos *xiangqi.Position, move xiangqi.Move) bool {
	if int(move.From) >= xiangqi.Squares || int(move.To) >= xiangqi.Squares {
		return false
	}
	piece := pos.At(move.From)
	return piece != xiangqi.NoPiece && piece.Color() == pos.Turn()
}
