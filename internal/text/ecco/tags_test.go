package ecco

import (
	"bytes"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Names hold colons, digits and pieces, which the loose formats could take for tags, results or moves.
func TestEveryNameSurvivesTheFormatsThatDoNotQuoteIt(t *testing.T) {
	moves := play(t, xiangqi.StartFEN, "h2e2 h9g7").Moves()
	for _, kind := range []format.Format{format.Text, format.WXF, format.DhtmlXQ} {
		for _, language := range i18n.Languages() {
			for _, code := range Codes() {
				game := record.New(xiangqi.Start(), moves...)
				game.Tags.Set("Opening", code.Name(language))
				var file bytes.Buffer
				writer, err := format.NewWriter(&file, format.WriteOptions{Format: kind})
				if err == nil {
					_, err = writer.Write(game)
				}
				if err != nil {
					t.Fatal(err)
				}
				var names []string
				for entry, err := range format.Read(&file, format.ReadOptions{}) {
					if err != nil || entry.Game.Count() != len(moves) {
						t.Fatalf("%s in %s disturbs the moves of %s: %v", code, language.Tag, kind, err)
					}
					names = append(names, entry.Game.Tags.Get("Opening"))
				}
				if len(names) != 1 || names[0] != code.Name(language) {
					t.Fatalf("%s turns %q into %q", kind, code.Name(language), names)
				}
			}
		}
	}
}
