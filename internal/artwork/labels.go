package artwork

import (
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// LabelStyle names the way in which a notation counts files and ranks.
type LabelStyle string

// The label styles.
const (
	ChineseLabels   LabelStyle = "chinese"   // Red 一 to 九 and Black 1 to 9, each from its own right
	WXFLabels       LabelStyle = "wxf"       // 1 to 9, each side from its own right
	ICCSLabels      LabelStyle = "iccs"      // files a to i, ranks 0 to 9
	AlgebraicLabels LabelStyle = "algebraic" // files a to i, ranks 1 to 10
)

// LabelStyles lists the label styles.
func LabelStyles() []LabelStyle {
	return []LabelStyle{ChineseLabels, WXFLabels, ICCSLabels, AlgebraicLabels}
}

// File returns the label of a file on the given side's edge of the board.
func (s LabelStyle) File(file int, side xiangqi.Color) string {
	switch {
	case s == ICCSLabels || s == AlgebraicLabels:
		return string(rune('a' + file))
	case side == xiangqi.Black:
		return strconv.Itoa(file + 1)
	case s == ChineseLabels:
		return string([]rune("九八七六五四三二一")[file])
	default:
		return strconv.Itoa(xiangqi.Files - file)
	}
}

// Rank returns the label of a rank, or "" in a style that counts files alone.
func (s LabelStyle) Rank(rank int) string {
	switch s {
	case ICCSLabels:
		return strconv.Itoa(rank)
	case AlgebraicLabels:
		return strconv.Itoa(rank + 1)
	default:
		return ""
	}
}

// Labels returns the labels around the board when the given side sits below.
func Labels(style LabelStyle, below xiangqi.Color) Drawing {
	const topRow, bottomRow, rankColumn = -20, 1022, -9
	var path Path
	for file := range xiangqi.Files {
		x := Centre(xiangqi.NewSquare(file, 0), below).X
		path = append(path, lettering(style.File(file, below.Other()), 30, Point{x, topRow})...)
		path = append(path, lettering(style.File(file, below), 30, Point{x, bottomRow})...)
	}
	for rank := range xiangqi.Ranks {
		if label := style.Rank(rank); label != "" {
			y := Centre(xiangqi.NewSquare(0, rank), below).Y
			size := 30 - 4*float64(len(label)) // the margin is narrow, and "10" must fit
			path = append(path, lettering(label, size, Point{rankColumn, y})...)
		}
	}
	return Drawing{{Path: path, Ink: labelInk}}
}
