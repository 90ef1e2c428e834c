package diagram

import (
	"bufio"
	"fmt"
	"html"
	"io"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
)

// SVG writes d as a self-contained SVG image, titled with its FEN. The image
// has no text, styles or scripts, so it may also be placed inside a web page.
func SVG(w io.Writer, d Diagram, options Options) error {
	artist, err := newArtist(options)
	if err != nil {
		return err
	}
	if err := d.validate(); err != nil {
		return err
	}

	out := bufio.NewWriter(w)
	// Drawing programs still need xlink:href, and browsers accept it.
	fmt.Fprint(out, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img"`)
	fmt.Fprintf(out, ` width="%d" height="%d" viewBox="%d %d %d %d">`+"\n",
		artist.Width, artist.height(), artwork.Left, artwork.Top, artwork.Width, artwork.Height)
	fmt.Fprintf(out, "<title>%s</title>\n", html.EscapeString(d.Setup.FEN()))
	fmt.Fprintln(out, artist.background().SVG())

	defined := map[string]bool{}
	for _, layer := range artist.foreground(d) {
		if layer.id == "" {
			fmt.Fprintf(out, `<g transform="translate(%g %g)">%s</g>`+"\n", layer.at.X, layer.at.Y, layer.drawing.SVG())
			continue
		}
		if !defined[layer.id] {
			defined[layer.id] = true
			fmt.Fprintf(out, `<defs><g id="%s">%s</g></defs>`+"\n", layer.id, layer.drawing.SVG())
		}
		fmt.Fprintf(out, `<use xlink:href="#%s" x="%g" y="%g"/>`+"\n", layer.id, layer.at.X, layer.at.Y)
	}
	fmt.Fprintln(out, "</svg>")
	return out.Flush()
}
