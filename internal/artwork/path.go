package artwork

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Point is a place in board units.
type Point struct{ X, Y float64 }

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns the vector from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Scale returns p multiplied by factor.
func (p Point) Scale(factor float64) Point { return Point{p.X * factor, p.Y * factor} }

// Length returns the distance of p from the origin.
func (p Point) Length() float64 { return math.Hypot(p.X, p.Y) }

// Normal returns the unit vector at a right angle to p, which must not be zero.
func (p Point) Normal() Point { return Point{-p.Y, p.X}.Scale(1 / p.Length()) }

// Path is an outline made of SVG's absolute M, L, Q, C and Z commands.
type Path []segment

type segment struct {
	command byte
	points  []Point
}

var pointsPerCommand = map[string]int{"M": 1, "L": 1, "Q": 2, "C": 3, "Z": 0}

// mustParse reads path data in which spaces separate all commands and numbers.
// It panics on a mistake, since all such data is part of this package.
func mustParse(data string) Path {
	var path Path
	for fields := strings.Fields(data); len(fields) > 0; {
		count, known := pointsPerCommand[fields[0]]
		if !known || len(fields) < 1+2*count {
			panic(fmt.Sprintf("artwork: bad path command %q in %q", fields[0], data))
		}
		points := make([]Point, count)
		for i := range points {
			points[i] = Point{mustNumber(fields[1+2*i]), mustNumber(fields[2+2*i])}
		}
		path = append(path, segment{fields[0][0], points})
		fields = fields[1+2*count:]
	}
	return path
}

func mustNumber(text string) float64 {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		panic("artwork: " + err.Error())
	}
	return number
}

// polyline returns the open path through the points.
func polyline(points ...Point) Path {
	path := Path{{'M', points[:1]}}
	for _, point := range points[1:] {
		path = append(path, segment{'L', []Point{point}})
	}
	return path
}

// Polygon returns the closed path through the points.
func Polygon(points ...Point) Path {
	return append(polyline(points...), segment{command: 'Z'})
}

// Circle returns a circle.
func Circle(centre Point, radius float64) Path {
	corner := Point{radius, radius}
	return roundedRectangle(centre.Sub(corner), centre.Add(corner), radius)
}

func roundedRectangle(low, high Point, radius float64) Path {
	// A cubic curve is closest to a quarter circle with its handles this far from the corner.
	handle := radius * (1 - 0.5523)
	corners := []struct{ at, from, to Point }{
		{Point{high.X, low.Y}, Point{-1, 0}, Point{0, 1}},
		{high, Point{0, -1}, Point{-1, 0}},
		{Point{low.X, high.Y}, Point{1, 0}, Point{0, -1}},
		{low, Point{0, 1}, Point{1, 0}},
	}
	pen := Point{low.X + radius, low.Y}
	path := polyline(pen)
	for _, corner := range corners {
		if start := corner.at.Add(corner.from.Scale(radius)); start.Sub(pen).Length() > 1e-6 {
			path = append(path, segment{'L', []Point{start}})
		}
		pen = corner.at.Add(corner.to.Scale(radius))
		path = append(path, segment{'C', []Point{
			corner.at.Add(corner.from.Scale(handle)),
			corner.at.Add(corner.to.Scale(handle)),
			pen,
		}})
	}
	return append(path, segment{command: 'Z'})
}

// transform returns p scaled about the origin and then moved by offset.
func (p Path) transform(scale float64, offset Point) Path {
	moved := make(Path, len(p))
	for i, old := range p {
		moved[i] = segment{old.command, make([]Point, len(old.points))}
		for j, point := range old.points {
			moved[i].points[j] = point.Scale(scale).Add(offset)
		}
	}
	return moved
}

// bounds returns a box around p and its control points.
func (p Path) bounds() (low, high Point) {
	low, high = Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}
	for _, segment := range p {
		for _, point := range segment.points {
			low = Point{min(low.X, point.X), min(low.Y, point.Y)}
			high = Point{max(high.X, point.X), max(high.Y, point.Y)}
		}
	}
	return low, high
}

// String returns p as SVG path data, to a tenth of a unit.
func (p Path) String() string {
	var data strings.Builder
	for _, segment := range p {
		data.WriteByte(segment.command)
		for i, point := range segment.points {
			if i > 0 {
				data.WriteByte(' ')
			}
			data.WriteString(formatTenths(point.X) + " " + formatTenths(point.Y))
		}
	}
	return data.String()
}

func formatTenths(number float64) string {
	// Going through an integer avoids "-0".
	return strconv.FormatFloat(float64(int(math.Round(number*10)))/10, 'f', -1, 64)
}
