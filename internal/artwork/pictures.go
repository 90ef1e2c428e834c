package artwork

import (
	"math"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// mark is one part of a picture: a silhouette, or a detail cut out of it.
type mark struct {
	path Path
	pen  float64
	cut  bool
}

func solid(data string) mark             { return mark{path: mustParse(data)} }
func line(pen float64, data string) mark { return mark{path: mustParse(data), pen: pen} }
func dot(x, y, radius float64) mark      { return mark{path: Circle(Point{x, y}, radius)} }
func cut(m mark) mark                    { return mark{path: m.path, pen: m.pen, cut: true} }

// wheel returns a spoked wheel with a clear gap around it.
func wheel(x, y, radius float64, spokes int) []mark {
	hub := Point{x, y}
	var rods Path
	for i := range spokes {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(spokes))
		rods = append(rods, polyline(hub, hub.Add(Point{sin, cos}.Scale(radius)))...)
	}
	return []mark{
		cut(dot(x, y, radius+3.8)),
		{path: Circle(hub, radius), pen: 3.6},
		{path: rods, pen: 2},
		dot(x, y, 3.4),
	}
}

func picture(kind xiangqi.Kind, inks pieceInks, centre Point) Drawing {
	var drawing Drawing
	for _, mark := range pictureMarks(kind) {
		ink := inks.ink
		if mark.cut {
			ink = inks.face
		}
		drawing = append(drawing, Shape{Path: mark.path.transform(1, centre), Ink: ink, Pen: mark.pen})
	}
	return drawing
}

// pictureMarks holds the pictures, each within 34 units of the origin. Their
// silhouettes differ, so that they can be told apart at the size of a fingertip.
func pictureMarks(kind xiangqi.Kind) []mark {
	switch kind {
	case xiangqi.General:
		return crown()
	case xiangqi.Advisor:
		return shield()
	case xiangqi.Elephant:
		return elephant()
	case xiangqi.Horse:
		return horseHead()
	case xiangqi.Chariot:
		return chariot()
	case xiangqi.Cannon:
		return cannon()
	default:
		return spearman()
	}
}

func crown() []mark {
	return []mark{
		solid(`M -20 13 L -26 -13 Q -18 -3 -11 -2 Q -4 -9 0 -22 Q 4 -9 11 -2 Q 18 -3 26 -13 L 20 13
			Q 0 9 -20 13 Z`),
		dot(-26, -14, 3.8),
		dot(0, -24, 4.6),
		dot(26, -14, 3.8),
		solid("M -19.5 16 Q 0 12 19.5 16 L 18.5 23 Q 0 19.5 -18.5 23 Z"),
		cut(solid("M 0 -5 L 4 1.5 L 0 8 L -4 1.5 Z")),
		cut(dot(-13, 5, 2)),
		cut(dot(13, 5, 2)),
	}
}

// shield bears the palace's diagonals, along which the advisor moves.
func shield() []mark {
	return []mark{
		solid("M 0 -27 Q 10 -20 22 -20 C 24 4 17 20 0 30 C -17 20 -24 4 -22 -20 Q -10 -20 0 -27 Z"),
		cut(line(1.6, `M 0 -21.5 Q 8 -16.5 17.7 -15.8 C 18.5 3 13 16 0 24.5 C -13 16 -18.5 3 -17.7 -15.8
			Q -8 -16.5 0 -21.5 Z M -17.7 -15.8 L 12.2 11 M 17.7 -15.8 L -12.2 11`)),
		cut(dot(0, 0, 6.4)),
		dot(0, 0, 4.2),
	}
}

func elephant() []mark {
	return []mark{
		solid(`M -12 -21 C -7 -22 -3 -21 0 -19 C 12 -22 27 -17 27 -3 C 27 4 25 8 24 12 L 24 21 Q 19 23 14 21
			L 14 10 Q 9 12 3 11 L 3 22 Q -2 24 -7.5 22 L -8 6 C -11 5 -16 3 -19 0 C -22 4 -23 9 -21 13
			C -20 15 -18 15 -16 14 L -14 18 C -19 22 -25 20 -27.5 13 C -30 7 -30 -2 -28 -9
			C -26 -16 -20 -21 -12 -21 Z`),
		cut(line(2, "M -10 -15 C -2 -19 5 -14 4 -7 C 3 -1 -3 3 -8 1 C -10 -1 -11 -3 -11 -5")),
		cut(dot(-19.5, -10, 1.9)),
		cut(line(2.2, "M -16.5 -2.5 Q -20 2 -26 1.5")),
		line(2, "M 26 -7 Q 31 -2 30 7"),
	}
}

func horseHead() []mark {
	return []mark{
		solid(`M -14 25 C -14 16 -5 11 -2 1 C -5 4 -9 5 -12 6 C -14 9 -16 11.5 -19 11 C -23 11 -27 8 -27 4
			C -27 1 -20 -7 -16 -14 C -14 -18 -11 -20 -8 -21 Q -9 -26 -7.5 -30.5 Q -3 -28 -1 -23
			C 18 -24 27 -3 21 25 Z`),
		cut(solid("M -14 -9.5 Q -13 -14 -8 -14 Q -9 -9.5 -14 -9.5 Z")),
		cut(dot(-22.5, 3.5, 1.5)),
		cut(line(1.8, "M 2 -17.5 C 14 -15 18.5 0 15.5 20")),
	}
}

// chariot has the battlements of a rook, which moves in the same way.
func chariot() []mark {
	body := solid(`M -20 -25 L -11 -25 L -11 -19 L -4.5 -19 L -4.5 -25 L 4.5 -25 L 4.5 -19 L 11 -19 L 11 -25
		L 20 -25 L 20 -13 L 17 -10 L 17 1 L 24 6 L 24 12 L -24 12 L -24 6 L -17 1 L -17 -10 L -20 -13 Z`)
	return append([]mark{body}, wheel(0, 13, 14, 8)...)
}

func cannon() []mark {
	return append([]mark{
		solid("M -22 -21.5 L 16 -12 C 28 -8 24 9 11 5.5 L -25.5 -11 Z"),
		line(4.6, "M -21.5 -22.5 L -26 -10"),
		dot(26, 0.5, 3.4),
		cut(line(1.6, "M -14.5 -21 L -19 -7")),
		solid("M 6 2 L 13 4 Q 16 15 25 17.5 L 23 22.5 Q 10 21 4 14 Z"),
	}, wheel(-1, 12, 11.5, 6)...)
}

func spearman() []mark {
	return []mark{
		solid("M -4 -31 Q -3 -26 -1 -25 C 4 -23 6 -19 6 -15 L -14 -15 C -14 -19 -12 -23 -7 -25 Q -5 -26 -4 -31 Z"),
		line(2.6, "M -16 -14.5 L 8 -14.5"),
		solid("M -11.5 -11.5 Q -4 -10.8 3.5 -11.5 C 4 -0.5 -12 -0.5 -11.5 -11.5 Z"),
		solid("M -9 -1.5 Q -4 1.5 1 -1.5 C 8 1 10 13 11 26 L -19 26 C -18 13 -16 1 -9 -1.5 Z"),
		cut(line(1.8, "M -18 14.5 L 10 14.5")),
		line(4.6, "M 3 4 L 11 9 L 18 5"),
		line(2.6, "M 18.5 -14 L 18.5 25"),
		solid("M 18.5 -28 Q 24 -17 18.5 -12 Q 13 -17 18.5 -28 Z"),
	}
}
