package pages_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func TestTheSiteCanBeInstalled(t *testing.T) {
	site := sitetest.New(t)
	visitor := site.Visitor()
	expectText(t, visitor.Get(site.URL+"/?lang=ja"), `rel="manifest" href="/manifest.webmanifest?lang=ja"`, `href="/apple-touch-icon.png"`)
	var manifest struct {
		Name, Lang, Display string
		Icons               []struct{ Src, Sizes, Purpose string }
	}
	visitor.Get(site.URL + "/manifest.webmanifest?lang=ja").Into(&manifest)
	if manifest.Name == "" || manifest.Lang != "ja" || manifest.Display != "standalone" || len(manifest.Icons) != 4 {
		t.Errorf("the manifest is %+v", manifest)
	}

	fetchIcon := func(path string) image.Image {
		icon, err := png.Decode(bytes.NewReader(visitor.Get(site.URL + path).OK().Body))
		must.Succeed(t, err)
		return icon
	}
	for _, listed := range manifest.Icons {
		icon := fetchIcon(listed.Src)
		if size := fmt.Sprintf("%dx%d", icon.Bounds().Dx(), icon.Bounds().Dy()); size != listed.Sizes {
			t.Errorf("%s is %s, and listed as %s", listed.Src, size, listed.Sizes)
		}
		if listed.Purpose == "maskable" && !survivesAnyMask(icon) {
			t.Errorf("a mask can spoil %s", listed.Src)
		}
	}
	if !survivesAnyMask(fetchIcon("/apple-touch-icon.png")) {
		t.Error("a mask can spoil Apple's icon")
	}
}

// survivesAnyMask reports whether an icon is opaque, and drawn only within 40% of its width from the centre.
func survivesAnyMask(icon image.Image) bool {
	side, ground, drawn := icon.Bounds().Dx(), icon.At(0, 0), false
	for y := range side {
		for x := range side {
			if icon.At(x, y) == ground {
				continue
			}
			if math.Hypot(float64(x-side/2), float64(y-side/2)) > 0.4*float64(side) {
				return false
			}
			drawn = true
		}
	}
	_, _, _, alpha := ground.RGBA()
	return drawn && alpha == 0xffff
}

func TestTheOfflinePageIsFitToKeep(t *testing.T) {
	site := sitetest.New(t)
	member := site.Visitor()
	var account struct{ Token string }
	member.Post("/accounts", sitetest.Object{"name": "TestMember", "password": "across the river"}).Into(&account)
	member.Token = account.Token

	page := string(member.Get(site.URL + "/offline").OK().Body)
	if strings.Contains(page, "TestMember") {
		t.Error("the page that is kept names the member")
	}
	worker := member.Do(http.MethodGet, site.URL+"/service-worker.js", nil).OK()
	if got := worker.Header.Get("Cache-Control"); got != "no-cache" {
		t.Errorf("the worker has Cache-Control %q", got)
	}
	needs := regexp.MustCompile(`/assets/[^"]+`).FindAllString(page, -1)
	if len(needs) == 0 {
		t.Fatal("the page refers to no assets")
	}
	for _, address := range needs {
		content := member.Get(site.URL + address).OK().Body
		if !strings.HasSuffix(address, "?offline") || bytes.Contains(content, []byte("/shared/")) {
			t.Errorf("%s, or what it imports, would be missing offline", address)
		}
	}
}
