package format_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/record"
)

// An outcome is everything that reading some input gave.
type outcome struct {
	games    []*record.Game
	messages []string // warnings and errors
}

func readAll(data []byte, options format.ReadOptions) outcome {
	var o outcome
	for entry, err := range format.Read(bytes.NewReader(data), options) {
		if err != nil {
			o.messages = append(o.messages, "error: "+err.Error())
			continue
		}
		o.games = append(o.games, entry.Game)
		for _, warning := range entry.Warnings {
			o.messages = append(o.messages, warning.Error())
		}
	}
	return o
}

func readText(text string) outcome {
	return readAll([]byte(text), format.ReadOptions{})
}

// trees shows each game's moves, with | between games.
func (o outcome) trees() string {
	var trees []string
	for _, game := range o.games {
		trees = append(trees, tree(game))
	}
	return strings.Join(trees, " | ")
}

// expect checks the trees, and that each message has the matching phrase.
func (o outcome) expect(t *testing.T, trees string, phrases ...string) {
	t.Helper()
	if got := o.trees(); got != trees {
		t.Errorf("read %q\nwant %q", got, trees)
	}
	if len(o.messages) != len(phrases) {
		t.Fatalf("the messages are %q, want %q", o.messages, phrases)
	}
	for i, phrase := range phrases {
		if !strings.Contains(o.messages[i], phrase) {
			t.Errorf("the message %q lacks %q", o.messages[i], phrase)
		}
	}
}

// tree shows a game's moves much as PGN does, without numbers.
func tree(game *record.Game) string {
	return strings.Join(append(commentWords(game.Root.Comment), lineWords(game.Root.Children)...), " ")
}

func lineWords(nodes []*record.Node) []string {
	var words []string
	for ; len(nodes) > 0; nodes = nodes[0].Children {
		move := nodes[0].Move.String()
		for _, glyph := range nodes[0].Glyphs {
			move += glyph.String()
		}
		words = append(append(words, commentWords(nodes[0].Intro)...), move)
		words = append(words, commentWords(nodes[0].Comment)...)
		for i := 1; i < len(nodes); i++ {
			words = append(words, "("+strings.Join(lineWords(nodes[i:i+1]), " ")+")")
		}
	}
	return words
}

func commentWords(comment string) []string {
	if comment == "" {
		return nil
	}
	return []string{"{" + comment + "}"}
}

// describe shows what must survive any respelling of a file.
func describe(game *record.Game) string {
	return fmt.Sprint(game.Start.FEN(), game.MainLine(), game.Count(), game.Result)
}

func encode(t testing.TB, text string, to encoding.Encoding) []byte {
	t.Helper()
	data, err := to.NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func write(t testing.TB, options format.WriteOptions, games ...*record.Game) (data []byte, losses []string) {
	t.Helper()
	var file bytes.Buffer
	writer, err := format.NewWriter(&file, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, game := range games {
		lost, err := writer.Write(game)
		if err != nil {
			t.Fatal(err)
		}
		for _, loss := range lost {
			losses = append(losses, loss.Error())
		}
	}
	return file.Bytes(), losses
}
