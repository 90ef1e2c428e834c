package manual

import (
	"net/url"
	"os"
	"path"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func TestLinksResolve(t *testing.T) {
	pages := readPages(t)
	anchors := map[string][]string{}
	for _, page := range pages {
		anchors[page.Name] = page.Anchors
	}
	for _, page := range pages {
		for _, link := range page.Links {
			address, err := url.Parse(link)
			must.Succeed(t, err)
			if address.IsAbs() {
				continue
			}
			target := page.Name
			if address.Path != "" {
				target = path.Join(path.Dir(page.Name), address.Path)
			}
			if _, err := os.Stat(path.Join(root, target)); err != nil {
				t.Errorf("%s links to %s, which does not exist", page.Name, link)
			} else if address.Fragment != "" && !slices.Contains(anchors[target], address.Fragment) {
				t.Errorf("%s links to %s, but the headings there are %v", page.Name, link, anchors[target])
			}
		}
	}
}

func TestReadmeListsEveryPage(t *testing.T) {
	pages := readPages(t)
	for _, page := range pages[1:] {
		if !slices.Contains(pages[0].Links, page.Name) {
			t.Errorf("%s has no link to %s", pages[0].Name, page.Name)
		}
	}
}
