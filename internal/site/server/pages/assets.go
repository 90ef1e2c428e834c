package pages

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/internal/site/curriculum"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

const assetRoot = "/assets/"

// The system's own table of types is not used, since on Windows it can call scripts plain text.
var contentTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".png": "image/png",
	".svg": "image/svg+xml",
}

// assets serves scripts, styles and images at /assets/VERSION/NAME. The version is a digest of
// them all, so browsers may keep a file for good.
type assets struct {
	version string
	files   map[string]asset
}

type asset struct {
	plain   []byte
	gzipped func() []byte
}

func buildAssets(sources fs.FS) (*assets, error) {
	contents, err := bundle(sources)
	if err != nil {
		return nil, fmt.Errorf("bundling scripts and styles: %w", err)
	}
	for _, name := range glob(sources, "images/*.*") {
		if contents[name], err = fs.ReadFile(sources, name); err != nil {
			return nil, err
		}
	}
	contents["images/sprite.svg"] = artwork.Sprite()
	contents["images/mark.svg"] = artwork.MarkSVG()
	for _, language := range i18n.Languages() {
		messages, err := json.Marshal(messagesForScripts(language))
		if err != nil {
			return nil, err
		}
		contents[messagesScript(language)] = fmt.Appendf(nil, "globalThis.chuheMessages=%s;", messages)
	}

	files := make(map[string]asset)
	digest := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		content := contents[name]
		digest.Write([]byte(name))
		digest.Write(content)
		files[name] = asset{content, sync.OnceValue(func() []byte { return compress(content) })}
	}
	return &assets{version: fmt.Sprintf("%x", digest.Sum(nil)[:6]), files: files}, nil
}

// messagesForScripts leaves out the path's exercises, whose texts tell their answers.
func messagesForScripts(language *i18n.Language) map[string]any {
	messages := language.Messages("")
	maps.DeleteFunc(messages, func(id string, _ any) bool { return strings.HasPrefix(id, curriculum.TextPrefix) })
	return messages
}

func messagesScript(language *i18n.Language) string {
	return "messages/" + language.Tag + ".js"
}

func compress(content []byte) []byte {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	// Writes to a buffer cannot fail.
	_, _ = writer.Write(content)
	_ = writer.Close()
	return packed.Bytes()
}

// base is the address of the folder that holds every asset.
func (a *assets) base() string {
	return assetRoot + a.version
}

// url returns the address of an asset, or "" when there is none of that name.
func (a *assets) url(name string) string {
	if _, ok := a.files[name]; !ok {
		return ""
	}
	return a.base() + "/" + name
}

func (a *assets) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	version, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, assetRoot), "/")
	file, ok := a.files[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	header := w.Header()
	header.Set("Content-Type", contentTypes[path.Ext(name)])
	header.Set("Vary", "Accept-Encoding")
	if version == a.version {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	} else {
		// A page from before an upgrade gets today's file, which must not be kept under the old name.
		header.Set("Cache-Control", "no-store")
	}
	content := file.plain
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		content = file.gzipped()
	}
	_, _ = w.Write(content)
}
