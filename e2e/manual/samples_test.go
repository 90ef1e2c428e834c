package manual

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// shortGame keeps the examples of reviews quick.
const shortGame = "红方: red-player\n黑方: black-player\n1. 炮二平五 马８进７ 2. 马二进三 车９平８\n"

const longGame = `1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 4. c3c4 g6g5 5. h0h6 h7i7 6. h6g6 i7i8
7. b0c2 d9e8 8. b2a2 i8g8 9. g6f6 a9b9 10. a0b0 b7b3 11. e3e4 g5g4 12. g3g4 h9h3 *
`

// writeSamples makes the files that the examples name.
func writeSamples(t *testing.T, folder string) {
	pgn, xqf := convert(t, shortGame, format.PGN), convert(t, shortGame, format.XQF)
	collection := convert(t, strings.Repeat(longGame, 3), format.PGN)
	for name, data := range map[string][]byte{
		"pasted.txt":            []byte(shortGame),
		"game.pgn":              pgn,
		"game.xqf":              xqf,
		"games.pgn":             collection,
		"league.zip":            zipped(t, "games.pgn", collection),
		"old-games/game.xqf":    xqf,
		"old-records/games.pgn": collection,
		"club-night/game.pgn":   pgn,
	} {
		name = filepath.Join(folder, name)
		must.Succeed(t, os.MkdirAll(filepath.Dir(name), 0o755))
		must.Succeed(t, os.WriteFile(name, data, 0o644))
	}
	// The guides' pictures show the same records.
	must.Succeed(t, os.CopyFS(folder, os.DirFS("testdata")))
}

func convert(t *testing.T, text string, kind format.Format) []byte {
	var file bytes.Buffer
	writer, err := format.NewWriter(&file, format.WriteOptions{Format: kind})
	must.Succeed(t, err)
	for entry, err := range format.Read(strings.NewReader(text), format.ReadOptions{}) {
		must.Succeed(t, err)
		if len(entry.Warnings) > 0 {
			t.Fatal(entry.Warnings)
		}
		_, err = writer.Write(entry.Game)
		must.Succeed(t, err)
	}
	return file.Bytes()
}

func zipped(t *testing.T, name string, data []byte) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	entry, err := archive.Create(name)
	must.Succeed(t, err)
	_, err = entry.Write(data)
	must.Succeed(t, err)
	must.Succeed(t, archive.Close())
	return file.Bytes()
}
