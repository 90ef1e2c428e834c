package artwork

import (
	"slices"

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

// pictureMarks holds the pictures. A phone has one pixel for three units, so each is a bold
// shape that leaves a different part of the face bare, with no line thinner than four units.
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
		solid("M -25 12 L -31 -14 L -14 1 L 0 -27 L 14 1 L 31 -14 L 25 12 Z"),
		dot(-31, -15, 5.5),
		dot(0, -29, 6),
		dot(31, -15, 5.5),
		solid("M -24.5 16.5 L 24.5 16.5 L 23 25 L -23 25 Z"),
	}
}

// shield is the one hollow picture. A solid one would blur into the same blot as the horse.
func shield() []mark {
	return []mark{
		solid("M 0 -37 Q 13 -27 29 -27 C 31 4 22 27 0 39 C -22 27 -31 4 -29 -27 Q -13 -27 0 -37 Z"),
		cut(solid("M 0 -28 Q 10 -22 21.5 -20 C 22 3 16 20 0 30.5 C -16 20 -22 3 -21.5 -20 Q -10 -22 0 -28 Z")),
		solid("M 0 -16 L 11 -1 L 0 16 L -11 -1 Z"),
	}
}

func elephant() []mark {
	return []mark{
		solid(`M -32 -10 C -31 -22 -22 -27 -13 -26 C -6 -26 -2 -23 2 -21 C 20 -25 36 -17 36 0 C 36 7 32 12 31 16
			L 30 25 L 18 25 L 17 10 L 6 10 L 5 27 L -8 27 L -9 4 C -15 3 -20 1 -24 -3 Z`),
		line(9.5, "M -26 -15 C -34 -6 -32 4 -30 11 Q -28 20 -22 22"),
		cut(line(4, "M -2 -18 C 10 -16 8 2 -7 -1")),
		cut(dot(-19, -13, 3.2)),
	}
}

func horseHead() []mark {
	return []mark{
		solid(`M -10 34 C -9 22 3 14 4 -1 C -2 3 -8 2 -14 3 C -18 7 -22 11 -27 10 C -32 9 -36 5 -35 0
			C -34 -4 -25 -12 -20 -19 C -17 -23 -13 -26 -10 -27 Q -11 -33 -8 -39 Q -2 -36 1 -30
			C 24 -29 32 -2 24 29 Q 9 37 -10 34 Z`),
		cut(dot(-11, -15, 3.4)),
	}
}

// chariot has the battlements of a rook, which moves in the same way.
func chariot() []mark {
	tower := solid(`M -22 -32 L -12 -32 L -12 -23 L -5 -23 L -5 -32 L 5 -32 L 5 -23 L 12 -23 L 12 -32
		L 22 -32 L 22 -15 L 15 -11 L 15 -4 L 30 -4 L 30 7 L -30 7 L -30 -4 L -15 -4 L -15 -11 L -22 -15 Z`)
	return slices.Concat([]mark{tower}, wheel(Point{-17, 18}, 12), wheel(Point{17, 18}, 12))
}

func cannon() []mark {
	barrel := []mark{
		solid("M 22 -28 L 30 -15 L -15 16 C -31 26 -43 3 -28 -6 Z"),
		line(6.5, "M 21.5 -29.5 L 31.5 -13.5"),
	}
	return append(barrel, wheel(Point{0, 19}, 17)...)
}

// wheel returns a solid wheel with a hub, and a clear gap around it.
func wheel(hub Point, radius float64) []mark {
	return []mark{
		cut(dot(hub.X, hub.Y, radius+4)),
		dot(hub.X, hub.Y, radius),
		cut(dot(hub.X, hub.Y, radius/3)),
	}
}

func spearman() []mark {
	return []mark{
		solid("M -17 -23 C -17 -31 -12 -34 -8 -35 L -6 -40 L -4 -35 C 0 -34 5 -31 5 -23 Z"), // helmet
		line(4, "M -18 -23.5 L 6 -23.5"),
		dot(-6, -19, 8.5),
		solid("M -12 -8 L 0 -8 Q 4 -8 4 -3 L 5 16 L -17 16 L -16 -3 Q -16 -8 -12 -8 Z"),
		line(8, "M -13 15 L -14 32 M 1 15 L 2 32"),
		line(6, "M 2 -4 L 11 4 L 20 2 M -14 -4 L -24 9"), // arms
		line(4.5, "M 21 -16 L 21 31"),
		solid("M 21 -35 L 28 -18 L 21 -12 L 14 -18 Z"),
	}
}
