package library_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
)

// zipOf packs pairs of names and contents.
func zipOf(t *testing.T, files ...string) []byte {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for i := 0; i < len(files); i += 2 {
		file, err := writer.Create(files[i])
		if err != nil {
			t.Fatal(err)
		}
		io.WriteString(file, files[i+1])
	}
	writer.Close()
	return archive.Bytes()
}

// zipClaiming packs a game under a header that need not be true.
func zipClaiming(t *testing.T, header zip.FileHeader) []byte {
	var archive bytes.Buffer
	writer, content := zip.NewWriter(&archive), pgn("Red=red-player", "h2e2")
	header.Name, header.CompressedSize64 = "game.pgn", uint64(len(content))
	file, err := writer.CreateRaw(&header)
	if err != nil {
		t.Fatal(err)
	}
	io.WriteString(file, content)
	writer.Close()
	return archive.Bytes()
}

func TestArchives(t *testing.T) {
	games := library.New(storetest.Open(t, storetest.SQLite(t)))
	good := zipOf(t, "games/", "", "games/four.pgn", fourGames, "\xcb\xb5\xc3\xf7.txt", "Read me.",
		"__MACOSX/games/._four.pgn", "junk", ".git/config", "junk")
	for _, test := range []struct {
		name    string
		content io.Reader
		want    library.ImportReport
		file    string
		problem error
	}{
		{"good", bytes.NewReader(good), library.ImportReport{Added: 4, Skipped: 1}, "a.zip/说明.txt", format.ErrNoGames},
		{"streamed", bytes.NewBuffer(good), library.ImportReport{Duplicates: 4, Skipped: 1}, "a.zip/说明.txt", format.ErrNoGames},
		{"names in Big5", bytes.NewReader(zipOf(t, "\xb6\x48\xb4\xd1.txt", "Read me.")),
			library.ImportReport{Skipped: 1}, "a.zip/象棋.txt", format.ErrNoGames},
		{"a Word document", bytes.NewReader(zipOf(t, "[Content_Types].xml", "", "word/document.xml", "1. h2e2")),
			library.ImportReport{Refused: 1}, "a.zip", format.ErrNoGames},
		{"cut short", bytes.NewReader(good[:len(good)/2]), library.ImportReport{Refused: 1}, "a.zip", library.ErrArchiveDamaged},
		{"nested", bytes.NewReader(zipOf(t, "b.zip", string(good))),
			library.ImportReport{Refused: 1}, "a.zip/b.zip", library.ErrArchiveNested},
		{"too large", bytes.NewReader(zipClaiming(t, zip.FileHeader{UncompressedSize64: 3 << 30})),
			library.ImportReport{Refused: 1}, "a.zip", library.ErrArchiveSize},
		{"larger than it says", bytes.NewReader(zipClaiming(t, zip.FileHeader{UncompressedSize64: 5})),
			library.ImportReport{Refused: 1}, "a.zip/game.pgn", library.ErrArchiveDamaged},
		{"wrong checksum", bytes.NewReader(zipClaiming(t, zip.FileHeader{UncompressedSize64: 26, CRC32: 1})),
			library.ImportReport{Refused: 1}, "a.zip/game.pgn", library.ErrArchiveDamaged},
		{"encrypted", bytes.NewReader(zipClaiming(t, zip.FileHeader{Flags: 1})),
			library.ImportReport{Refused: 1}, "a.zip/game.pgn", library.ErrArchiveLocked},
	} {
		importer := games.NewImporter()
		importer.OnProblem = func(file string, _ library.Severity, err error) {
			if file != test.file || !errors.Is(err, test.problem) {
				t.Errorf("%s: %s has the problem %q", test.name, file, err)
			}
		}
		err := importer.Import(t.Context(), library.File{Name: "a.zip", Content: test.content})
		if err = errors.Join(err, importer.Flush(t.Context())); err != nil || importer.ImportReport != test.want {
			t.Errorf("%s: got %+v, %v", test.name, importer.ImportReport, err)
		}
	}
}
