package artwork

import "fmt"

// MarkSize is the side of the square, from the origin, that the site's mark fills.
const MarkSize = 320

// markLines are the board's two banks, with the river between them.
func markLines(ink Ink) Drawing {
	banks := mustParse("M 60 60 L 60 110 L 260 110 L 260 60 M 127 60 L 127 110 M 193 60 L 193 110 " +
		"M 60 260 L 60 210 L 260 210 L 260 260 M 127 210 L 127 260 M 193 210 L 193 260")
	river := mustParse("M 60 160 C 93 130 127 190 160 160 C 193 130 227 190 260 160")
	return Drawing{{Path: banks, Ink: ink, Pen: 17}, {Path: river, Ink: ink, Pen: 20}}
}

// sealedMark is the lines, shrunk about the centre, on a red square.
func sealedMark(cornerRadius, scale float64) Drawing {
	seal := Drawing{{Path: roundedRectangle(Point{}, Point{MarkSize, MarkSize}, cornerRadius), Ink: RGB(0xa82a1f)}}
	margin := (1 - scale) * MarkSize / 2
	for _, line := range markLines(RGB(0xfbf3e2)) {
		line.Path = line.Path.transform(scale, Point{margin, margin})
		line.Pen *= scale
		seal = append(seal, line)
	}
	return seal
}

// Mark returns the site's mark, a seal with rounded corners.
func Mark() Drawing { return sealedMark(60, 1) }

// MaskableMark returns the mark for a system that cuts icons to its own shape. It
// fills the square, and its lines are inside the circle that every mask leaves.
func MaskableMark() Drawing { return sealedMark(0, 0.8) }

// MarkSilhouette returns the mark's lines alone, in white, for a phone's status bar.
func MarkSilhouette() Drawing { return markLines(RGB(0xffffff)) }

// MarkSVG returns the mark as a whole SVG file.
func MarkSVG() []byte {
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %[1]d">%s</svg>`, MarkSize, Mark().SVG())
}
