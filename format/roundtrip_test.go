package format_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var (
	randomStarts = []string{
		xiangqi.StartFEN,
		handicap,
		"4k4/9/9/2P3P2/2P3P2/2p3p2/2p3p2/6p2/9/3K5 b - - 0 1",
		"3aka3/2P6/2P1b4/2P6/2P3c2/6c2/4n4/4n4/8R/3K4R w - - 0 1",
	}
	// awkward is text that means something in one format or another.
	awkward = []string{
		"好棋", "紅方", "1-0", "2. 炮二平五", "(h2e2)", "{", `"`, `\`, `"]`, "[Red]", "<b>", "&amp;", "||",
		"[/DhtmlXQ_x]", "START{", "%", "$1", "/*", "a: b", "（１）", "*",
	}
)

// A generator makes games that use what a format can hold.
type generator struct {
	*rand.Rand
	variations, annotations bool
}

func pick[T any](g generator, from []T) T { return from[g.IntN(len(from))] }

func (g generator) text(oneIn int, separator string) string {
	if g.IntN(oneIn) > 0 {
		return ""
	}
	return pick(g, awkward) + separator + pick(g, []string{"a", "好", `"`, `\`})
}

func (g generator) game() *record.Game {
	start, err := xiangqi.ParseFEN(pick(g, randomStarts))
	if err != nil {
		panic(err)
	}
	game := record.New(start)
	game.Result = pick(g, []xiangqi.Result{xiangqi.RedWins, xiangqi.BlackWins, xiangqi.Draw, xiangqi.Ongoing})
	for _, name := range []string{"Event", "Red", "Title"} {
		game.Tags.Set(name, strings.ReplaceAll(g.text(2, " "), ";", ""))
	}
	game.Root.Comment = g.text(3, "\n")
	g.grow(&game.Root, start, 1+g.IntN(40), false)
	return game
}

func (g generator) grow(parent *record.Node, pos xiangqi.Position, plies int, isVariation bool) {
	moves := pos.LegalMoves()
	if plies == 0 || len(moves) == 0 {
		return
	}
	node := parent.Add(pick(g, moves))
	node.Comment = g.text(6, pick(g, []string{" ", "\n", "\n\n  "}))
	if g.annotations && g.IntN(6) == 0 {
		node.Glyphs = []record.Glyph{record.Glyph(1 + g.IntN(8)), 14}[:1+g.IntN(2)]
	}
	if g.annotations && isVariation {
		node.Intro = g.text(3, " ")
	}
	next, _ := pos.Play(node.Move)
	g.grow(node, next, plies-1, false)
	if g.variations && g.IntN(7) == 0 {
		g.grow(parent, pos, 1+g.IntN(5), true)
	}
}

func everything(game *record.Game) string {
	tags := slices.SortedFunc(slices.Values(game.Tags), func(a, b record.Tag) int { return cmp.Compare(a.Name, b.Name) })
	return fmt.Sprintf("%q %s %s %s", tags, game.Start.FEN(), game.Result, tree(game))
}

func TestWritingThenReadingGivesTheSameTree(t *testing.T) {
	var all []format.WriteOptions
	for _, target := range format.Writable() {
		styles := []notation.Style{""}
		if target == format.PGN || target == format.Text {
			styles = notation.Styles()
		}
		for _, style := range styles {
			all = append(all, format.WriteOptions{Format: target, Notation: style})
		}
	}
	for _, encoding := range []format.Encoding{format.UTF16, format.GBK, format.GB18030, format.Big5, format.ShiftJIS} {
		for _, target := range []format.Format{format.PGN, format.Text, format.DhtmlXQ} {
			all = append(all, format.WriteOptions{Format: target, Notation: notation.Chinese, Encoding: encoding})
		}
	}

	for i, options := range all {
		t.Run(fmt.Sprint(options), func(t *testing.T) {
			g := generator{
				Rand:        rand.New(rand.NewPCG(4, uint64(i))),
				variations:  options.Format != format.WXF,
				annotations: options.Format != format.XQF && options.Format != format.DhtmlXQ,
			}
			for range 60 {
				games := []*record.Game{g.game(), g.game(), g.game()}
				if options.Format == format.XQF {
					games = games[:1]
				}
				checkRoundTrip(t, options, games)
			}
		})
	}
}

func checkRoundTrip(t *testing.T, options format.WriteOptions, games []*record.Game) {
	data, losses := write(t, options, games...)
	// A few characters may be too few to tell these encodings apart.
	var known format.ReadOptions
	if options.Format == format.DhtmlXQ {
		known.Encoding = options.Encoding
	}
	o := readAll(data, known)
	if len(losses) > 0 || len(o.messages) > 0 || len(o.games) != len(games) {
		t.Fatalf("lost %q, then read %d games with %q from\n%s", losses, len(o.games), o.messages, data)
	}
	for i, game := range games {
		if got, want := everything(o.games[i]), everything(game); got != want {
			t.Fatalf("read %s\nwant %s\nfrom\n%s", got, want, data)
		}
	}
}

func TestWritersSayWhatTheyCannotHold(t *testing.T) {
	game := readText(`[Red "a name longer than fifteen bytes 😀"] [Board "3"] [FEN "` + chariots + ` - - 4 9"]
		9. h1g1! ({or} 9. h4g4) e9e8`).games[0]
	game.Root.Comment = "a } and a */"
	for options, want := range map[format.WriteOptions][]string{
		{Format: format.JSON}:                      nil,
		{Format: format.Text}:                      {"} within a comment"},
		{Format: format.PGN, Encoding: format.GBK}: {"} within a comment", "characters that gbk lacks"},
		{Format: format.WXF}:                       {"the tag Board", "*/ within a comment", "variations"},
		{Format: format.DhtmlXQ}:                   {"the tag Board", "move counters", "marks on moves", "a comment before a move"},
		{Format: format.XQF}:                       {"move counters", "more than 15 bytes of the tag Red", "the tag Board", "marks on moves", "a comment before a move"},
	} {
		data, losses := write(t, options, game)
		if !slices.EqualFunc(losses, want, strings.Contains) {
			t.Errorf("%v loses %q, want %q", options, losses, want)
		}
		if o := readBytes(data); len(o.messages) > 0 || !slices.Equal(o.games[0].MainLine(), game.MainLine()) {
			t.Errorf("%v reads back as %s, with %q", options, o.trees(), o.messages)
		}
	}
}

func TestWritersRefuseWhatTheyCannotWrite(t *testing.T) {
	legal := record.New(xiangqi.Start())
	illegal := record.New(xiangqi.Start(), xiangqi.Move{From: 0, To: 200})
	for _, target := range format.Writable() {
		var file bytes.Buffer
		writer, _ := format.NewWriter(&file, format.WriteOptions{Format: target})
		if _, err := writer.Write(illegal); err == nil || file.Len() > 0 {
			t.Errorf("%s wrote an illegal move", target)
		}
		if _, err := writer.Write(legal); err != nil || len(readBytes(file.Bytes()).games) != 1 {
			t.Errorf("%s does not hold a game without moves: %v", target, err)
		}
		if _, err := writer.Write(legal); errors.Is(err, format.ErrOneGame) != (target == format.XQF) {
			t.Errorf("a second game in %s gives %v", target, err)
		}
	}
	for _, options := range []format.WriteOptions{{Format: format.CBL}, {Notation: "morse"}, {Encoding: "ebcdic"}, {Format: format.JSON, Encoding: format.GBK}} {
		if _, err := format.NewWriter(nil, options); err == nil {
			t.Errorf("%v is accepted", options)
		}
	}
}
