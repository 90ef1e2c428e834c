package pages

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
)

// appIcon is the site's mark as a PNG image. Its address has no version, because a
// phone takes a new address for a new icon, and may ask its owner to approve it.
type appIcon struct {
	path    string
	pixels  int
	draw    func() artwork.Drawing
	purpose string // in the manifest, if it is listed there
}

var appIcons = []appIcon{
	{"/icons/192.png", 192, artwork.Mark, "any"},
	{"/icons/512.png", 512, artwork.Mark, "any"},
	{"/icons/maskable-192.png", 192, artwork.MaskableMark, "maskable"},
	{"/icons/maskable-512.png", 512, artwork.MaskableMark, "maskable"},
	{"/icons/status-bar.png", 96, artwork.MarkSilhouette, ""},
	// iOS rounds the corners itself, and paints black whatever is transparent.
	{"/apple-touch-icon.png", 180, artwork.MaskableMark, ""},
}

func (icon appIcon) sizes() string { return fmt.Sprintf("%dx%[1]d", icon.pixels) }

func (icon appIcon) paint() []byte {
	canvas := image.NewRGBA(image.Rect(0, 0, icon.pixels, icon.pixels))
	icon.draw().Paint(canvas, float64(icon.pixels)/artwork.MarkSize, artwork.Point{})
	var file bytes.Buffer
	_ = png.Encode(&file, canvas) // writes to a buffer cannot fail
	return file.Bytes()
}

// handler paints the icon when it is first asked for.
func (icon appIcon) handler() http.Handler {
	content := sync.OnceValue(icon.paint)
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentTypes[".png"])
		w.Header().Set("Cache-Control", "public, max-age=86400")
		_, _ = w.Write(content())
	})
}
