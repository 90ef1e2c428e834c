package pages

import (
	"fmt"
	"html/template"
	"image/color"
	"strings"

	"github.com/boombuler/barcode/qr"
)

// quietZone is the white margin that the standard asks for round a QR code, in modules.
const quietZone = 4

// joinAddress is the dot of the partial "join-address".
type joinAddress struct {
	URL   string // empty if no other device can reach the site
	Local bool   // the visitor is at the server's own computer, and so can mend that
}

// Join returns the address of a path for other people's devices. A template shows
// it with {{template "join-address" .Join "/club"}}.
func (v view) Join(path string) joinAddress {
	address := joinAddress{URL: v.from.JoinURL(), Local: v.from.AtOwnComputer()}
	if address.URL != "" {
		address.URL += path
	}
	return address
}

// Typed leaves out what a browser supplies by itself.
func (a joinAddress) Typed() string {
	return strings.TrimSuffix(strings.TrimPrefix(a.URL, "http://"), "/")
}

// qrCode draws a text as an SVG. It is black on white in every theme, since some
// cameras read nothing else.
func qrCode(text string) (template.HTML, error) {
	code, err := qr.Encode(text, qr.M, qr.Unicode)
	if err != nil {
		return "", err
	}
	size := code.Bounds().Dx()
	var path strings.Builder
	for y := range size {
		for x := 0; x < size; x++ {
			start := x
			for x < size && color.GrayModel.Convert(code.At(x, y)) == (color.Gray{}) {
				x++
			}
			if x > start {
				fmt.Fprintf(&path, "M%d %dh%dv1H%[1]dz", start+quietZone, y+quietZone, x-start)
			}
		}
	}
	const svg = `<svg class="qr-code" viewBox="0 0 %d %[1]d" aria-hidden="true" shape-rendering="crispEdges">` +
		`<rect width="%[1]d" height="%[1]d" fill="#fff"/><path d="%s" fill="#000"/></svg>`
	return template.HTML(fmt.Sprintf(svg, size+2*quietZone, path.String())), nil
}
