package artwork

import (
	"math"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Pitch is the distance between neighbouring points.
const Pitch = 100

// The box around the board, with its frame and labels.
const (
	Left   = -30
	Top    = -50
	Width  = 960
	Height = 1100
)

var (
	woodInk  = themed("--board-wood", 0xecc98f)
	frameInk = themed("--board-frame", 0x7a4a26)
	grainInk = themed("--board-grain", 0x7a4a26)
	lineInk  = themed("--board-line", 0x5d3a1a)
	labelInk = themed("--board-label", 0x5d3a1a)
)

// Centre returns the place of a square when the given side sits below.
func Centre(square xiangqi.Square, below xiangqi.Color) Point {
	if below == xiangqi.Black {
		return gridPoint(xiangqi.Files-1-square.File(), xiangqi.Ranks-1-square.Rank())
	}
	return gridPoint(square.File(), square.Rank())
}

func gridPoint(file, rank int) Point {
	return Point{Pitch * (float64(file) + 0.5), Pitch * (xiangqi.Ranks - float64(rank) - 0.5)}
}

// Board returns the empty board, which looks the same from either side. The
// river is named in simplified characters for that set, else in traditional.
func Board(set PieceSet) Drawing {
	low, high := Point{Left, Top}, Point{Left + Width, Top + Height}
	rim, border := Point{7, 7}, Point{11, 11}
	gridLow, gridHigh := gridPoint(0, 9), gridPoint(8, 0)

	drawing := Drawing{
		{Path: roundedRectangle(low, high, 16), Ink: frameInk},
		{Path: roundedRectangle(low.Add(rim), high.Sub(rim), 10), Ink: woodInk},
	}
	drawing = append(drawing, grain(low.Add(rim), high.Sub(rim))...)
	return append(drawing,
		Shape{Path: Polygon(gridPoint(0, 5), gridPoint(8, 5), gridPoint(8, 4), gridPoint(0, 4)), Ink: frameInk.Faded(0.08)},
		Shape{Path: roundedRectangle(gridLow.Sub(border), gridHigh.Add(border), 2), Ink: lineInk, Pen: 5},
		Shape{Path: grid(), Ink: lineInk, Pen: 2.4, penProperty: "--board-pen"},
		Shape{Path: ticks(), Ink: lineInk, Pen: 2.2},
		Shape{Path: riverName(set), Ink: lineInk.Faded(0.82)},
	)
}

// grain returns faint streaks that run down the wood.
func grain(low, high Point) Drawing {
	const streaks, margin = 46, 14
	var broad, fine Path
	for i := range streaks {
		// Sines of unrelated frequencies look irregular, yet give the same board every time.
		n := float64(i)
		x := low.X + margin + (high.X-low.X-2*margin)*(n+0.5+0.45*math.Sin(n*n))/streaks
		sway := 22 * math.Sin(math.Pi*n/streaks) * math.Sin(n*0.23+1)
		half := 0.8 + 0.6*math.Sin(n*2.1)
		target := &fine
		if i%3 == 0 {
			half, target = 6+3*math.Sin(n*1.7), &broad
		}
		upper, lower := low.Y+(high.Y-low.Y)*0.35, low.Y+(high.Y-low.Y)*0.7
		*target = append(*target,
			segment{'M', []Point{{x - half/3, low.Y}}},
			segment{'C', []Point{{x + sway - half, upper}, {x - sway - half, lower}, {x - half/2, high.Y}}},
			segment{'L', []Point{{x + half/2, high.Y}}},
			segment{'C', []Point{{x - sway + half, lower}, {x + sway + half, upper}, {x + half/3, low.Y}}},
			segment{command: 'Z'},
		)
	}
	return Drawing{{Path: broad, Ink: grainInk.Faded(0.035)}, {Path: fine, Ink: grainInk.Faded(0.06)}}
}

func grid() Path {
	var path Path
	line := func(fromFile, fromRank, toFile, toRank int) {
		path = append(path, polyline(gridPoint(fromFile, fromRank), gridPoint(toFile, toRank))...)
	}
	for rank := range xiangqi.Ranks {
		line(0, rank, 8, rank)
	}
	line(0, 0, 0, 9)
	line(8, 0, 8, 9)
	for file := 1; file < 8; file++ {
		line(file, 0, file, 4)
		line(file, 5, file, 9)
	}
	for _, rank := range []int{0, 7} {
		line(3, rank, 5, rank+2)
		line(5, rank, 3, rank+2)
	}
	return path
}

// ticks returns the corner marks on the starting points of cannons and soldiers.
func ticks() Path {
	const gap, length = 7, 14
	points := []Point{gridPoint(1, 2), gridPoint(7, 2), gridPoint(1, 7), gridPoint(7, 7)}
	for file := 0; file < xiangqi.Files; file += 2 {
		points = append(points, gridPoint(file, 3), gridPoint(file, 6))
	}
	var path Path
	for _, point := range points {
		for _, side := range []Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
			corner := point.Add(side.Scale(gap))
			if corner.X < gridPoint(0, 0).X || corner.X > gridPoint(8, 0).X {
				continue
			}
			across, along := Point{side.X * length, 0}, Point{0, side.Y * length}
			path = append(path, polyline(corner.Add(across), corner, corner.Add(along))...)
		}
	}
	return path
}

func riverName(set PieceSet) Path {
	name := []rune("楚河漢界")
	if set == Simplified {
		name = []rune("楚河汉界")
	}
	var path Path
	for i, x := range []float64{200, 300, 600, 700} {
		path = append(path, lettering(string(name[i]), 66, Point{x, Pitch * xiangqi.Ranks / 2})...)
	}
	return path
}
