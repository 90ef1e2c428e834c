package manual

import (
	"io/fs"
	"os"
	"path"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

const (
	guides = "docs/guides"

	// Every release archive carries the pictures.
	maxPictureBytes = 100_000
)

func TestEveryGuideHasAPicture(t *testing.T) {
	for _, page := range readPages(t) {
		if path.Dir(page.Name) == guides && len(page.Pictures) == 0 {
			t.Errorf("%s has no picture", page.Name)
		}
	}
}

func TestPicturesAreDescribedUsedAndSmall(t *testing.T) {
	used := map[string]bool{}
	for _, page := range readPages(t) {
		for _, picture := range page.Pictures {
			used[picture.File] = true
			if picture.Description == "" {
				t.Errorf("%s does not describe %s", page.Name, picture.File)
			}
		}
	}

	folder := path.Join(guides, "pictures")
	files, err := fs.ReadDir(os.DirFS(root), folder)
	must.Succeed(t, err)
	for _, file := range files {
		name := path.Join(folder, file.Name())
		if !used[name] {
			t.Errorf("no page shows %s", name)
		}
		info, err := file.Info()
		must.Succeed(t, err)
		if info.Size() > maxPictureBytes {
			t.Errorf("%s has %d bytes, over the limit of %d", name, info.Size(), maxPictureBytes)
		}
	}
}
