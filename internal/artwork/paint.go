package artwork

import (
	"image"
	"math"
	"slices"

	"golang.org/x/image/vector"
)

// Paint draws d on canvas, with scale pixels to a unit and the origin of d at
// the pixel position origin.
func (d Drawing) Paint(canvas *image.RGBA, scale float64, origin Point) {
	var rasterizer vector.Rasterizer
	for _, shape := range d {
		path := shape.Path.transform(scale, origin)
		radius := shape.Pen * scale / 2
		area := pixelBounds(path, radius).Intersect(canvas.Bounds())
		if area.Empty() {
			continue
		}
		rasterizer.Reset(area.Dx(), area.Dy())
		corner := Point{float64(area.Min.X), float64(area.Min.Y)}
		for _, outline := range flatten(path) {
			if radius > 0 {
				outline = penOutline(outline, radius)
			}
			addPolygon(&rasterizer, outline, corner)
		}
		rasterizer.Draw(canvas, area, image.NewUniform(shape.Ink.Color), image.Point{})
	}
}

func pixelBounds(path Path, margin float64) image.Rectangle {
	low, high := path.bounds()
	return image.Rect(
		int(math.Floor(low.X-margin)), int(math.Floor(low.Y-margin)),
		int(math.Ceil(high.X+margin)), int(math.Ceil(high.Y+margin)),
	)
}

func addPolygon(rasterizer *vector.Rasterizer, polygon []Point, corner Point) {
	for i, point := range polygon {
		x, y := float32(point.X-corner.X), float32(point.Y-corner.Y)
		if i == 0 {
			rasterizer.MoveTo(x, y)
		} else {
			rasterizer.LineTo(x, y)
		}
	}
	rasterizer.ClosePath()
}

// flatten turns a path in pixels into one list of points for each of its parts.
// No point equals the one before it.
func flatten(path Path) [][]Point {
	var parts [][]Point
	for _, segment := range path {
		if segment.command == 'M' {
			parts = append(parts, []Point{segment.points[0]})
			continue
		}
		part := &parts[len(parts)-1]
		if segment.command == 'Z' {
			*part = append(*part, (*part)[0])
		} else {
			*part = appendCurve(*part, segment.points)
		}
	}
	for i, part := range parts {
		parts[i] = slices.CompactFunc(part, func(p, q Point) bool { return p.Sub(q).Length() < 1e-6 })
	}
	return parts
}

// appendCurve continues line with a Bézier curve of any degree.
func appendCurve(line, controls []Point) []Point {
	start, end := line[len(line)-1], controls[len(controls)-1]
	steps := 1
	if len(controls) > 1 {
		steps = 2 + int(2*math.Sqrt(end.Sub(start).Length()))
	}
	var buffer [4]Point
	for step := 1; step <= steps; step++ {
		t := float64(step) / float64(steps)
		points := append(append(buffer[:0], start), controls...)
		for last := len(controls); last > 0; last-- {
			for i := range last {
				points[i] = points[i].Scale(1 - t).Add(points[i+1].Scale(t))
			}
		}
		line = append(line, points[0])
	}
	return line
}

// penOutline returns the edge of the mark that a round pen leaves along line.
// It walks out and back, keeping to one side; the two turns become the caps.
func penOutline(line []Point, radius float64) []Point {
	if len(line) < 2 {
		return flatten(Circle(line[0], radius))[0]
	}
	back := slices.Clone(line[1 : len(line)-1])
	slices.Reverse(back)
	walk := slices.Concat(line, back)

	var outline []Point
	for i, point := range walk {
		before := point.Sub(walk[(i+len(walk)-1)%len(walk)]).Normal()
		after := walk[(i+1)%len(walk)].Sub(point).Normal()
		from := math.Atan2(before.Y, before.X)
		turn := math.Remainder(math.Atan2(after.Y, after.X)-from, 2*math.Pi)
		if i == 0 || i == len(line)-1 {
			turn = -math.Pi
		}
		// On the inside of a bend this arc falls within the mark, where it does no harm.
		steps := 1 + int(math.Abs(turn)*4)
		for step := 0; step <= steps; step++ {
			sin, cos := math.Sincos(from + turn*float64(step)/float64(steps))
			outline = append(outline, point.Add(Point{cos, sin}.Scale(radius)))
		}
	}
	return outline
}
