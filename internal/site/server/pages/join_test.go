package pages

import (
	"fmt"
	"image"
	"image/color"
	"regexp"
	"strings"
	"testing"

	"github.com/boombuler/barcode/qr"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func TestAQRCodeIsDrawnWholeInsideItsMargin(t *testing.T) {
	const address = "http://192.168.1.20:8080/club"
	code, err := qr.Encode(address, qr.M, qr.Unicode)
	must.Succeed(t, err)
	svg, err := qrCode(address)
	must.Succeed(t, err)
	if !strings.Contains(string(svg), `viewBox="0 0 37 37"`) {
		t.Errorf("29 modules and two margins are drawn as %.60s", svg)
	}

	dark := map[image.Point]bool{}
	for _, run := range regexp.MustCompile(`M\d+ \d+h\d+v1H\d+z`).FindAllString(string(svg), -1) {
		var x, y, length, back int
		if fmt.Sscanf(run, "M%d %dh%dv1H%dz", &x, &y, &length, &back); back != x {
			t.Errorf("%s is no rectangle", run)
		}
		for i := range length {
			dark[image.Pt(x+i-4, y-4)] = true
		}
	}
	for y := -4; y < 33; y++ {
		for x := -4; x < 33; x++ {
			at := image.Pt(x, y)
			if want := at.In(code.Bounds()) && color.GrayModel.Convert(code.At(x, y)) == (color.Gray{}); dark[at] != want {
				t.Fatalf("the module at %v is dark: %t", at, dark[at])
			}
		}
	}
}
