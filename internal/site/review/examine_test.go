package review

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const testNodes = 5_000

// Red mates with two cannons.
const shortGame = afterStart + "b2e2 a6a5 e2e6 a5a4 h2h4 i6i5 h4e4"

func reviewed(t *testing.T, game *xiangqi.Game, engines int) []Finding {
	t.Helper()
	judged := 0
	findings, err := Game(t.Context(), enginepool.New(engines).BuiltIn(), nil, game, testNodes, func(done int) { judged = done })
	if err != nil || judged != game.Ply() {
		t.Fatalf("judged %d of %d moves: %v", judged, game.Ply(), err)
	}
	return findings
}

func TestPlantedBlundersAreFound(t *testing.T) {
	for name, test := range map[string]struct {
		game string
		want Reason
	}{
		"Red hangs a chariot":   {afterStart + "h2e2 h9g7 h0g2 i9h9 i0h0 h7i7 h0h6", Reason{Cause: LosesPiece, Piece: xiangqi.Chariot}},
		"Black hangs a chariot": {afterStart + "h2e2 h9g7 h0g2 i9h9 i0h0 h7i7 b0c2 h9h3", Reason{Cause: LosesPiece, Piece: xiangqi.Chariot}},
		"Black allows a mate":   {"4k4/R8/8r/9/9/9/9/9/8R/3K5 b moves i7a7", Reason{Cause: AllowsMate, Mate: 1}},
	} {
		game := parseGame(t, test.game)
		last := game.Ply() - 1
		finding := reviewed(t, game, 1)[last]
		if got := finding.Reason(Before(game, last).Position()); got != test.want {
			t.Errorf("%s: the reason is %+v, want %+v, in %+v", name, got, test.want, finding)
		}
		if test.want.Mate == 0 && finding.Grade() != Blunder {
			t.Errorf("%s: graded %q, in %+v", name, finding.Grade(), finding)
		}
	}
}

func TestFindingsDoNotDependOnThreads(t *testing.T) {
	game := parseGame(t, shortGame)
	alone := reviewed(t, game, 1)
	if together := reviewed(t, game, 2); !reflect.DeepEqual(alone, together) {
		t.Errorf("one engine found %v, and two found %v", alone, together)
	}
	if mate := alone[6]; mate.Played.Mate != 1 || mate.Grade() != "" {
		t.Errorf("the mating move is judged as %+v", mate)
	}
}

func TestGameThatRunsPastAVerdictIsReviewed(t *testing.T) {
	const checks = "i8i9 e9e8 i9i8 e8e9 "
	for _, rules := range xiangqi.RuleSets() {
		start := parseGame(t, "4k4/8R/9/9/9/9/9/9/9/3K5 w").Position()
		game, err := record.New(start, parseMoves(t, strings.Repeat(checks, 3))...).Replay(xiangqi.Rules{Set: rules})
		if err != nil {
			t.Fatal(err)
		}
		for ply, finding := range reviewed(t, game, 1) {
			if finding.Played.Moves[0] != game.Moves()[ply] {
				t.Errorf("%s: ply %d is judged as %+v", rules, ply, finding)
			}
		}
	}
}

func TestInterruptedReviewFails(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, err := Game(ctx, enginepool.New(1).BuiltIn(), nil, parseGame(t, shortGame), testNodes, func(int) { stop() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func blunderedRecord(t *testing.T) (*record.Game, []Finding) {
	game := record.New(xiangqi.Start(), parseMoves(t, "h2e2 h9g7 e2e6")...)
	game.Tags.Set("Red", "<b>red-player</b>")
	second := game.Root.Next().Next()
	second.Next().Comment = "Greedy."
	second.Add(parseMoves(t, "h0g2")[0]).Comment = "Mine."
	sound := func(move string) Finding {
		return Finding{Best: Line{Moves: parseMoves(t, move)}, Played: Line{Moves: parseMoves(t, move)}}
	}
	return game, []Finding{sound("h2e2"), sound("h9g7"), {
		Best:   Line{Moves: parseMoves(t, "h0g2 i9h9")},
		Played: Line{Moves: parseMoves(t, "e2e6 g7e6 h0g2"), Centipawns: -5000},
	}}
}

func TestAnnotationKeepsWhatWasThere(t *testing.T) {
	game, findings := blunderedRecord(t)
	var once, twice bytes.Buffer
	for _, out := range []*bytes.Buffer{&once, &twice} {
		writer, err := NewAnnotator(out, Wording{Language: i18n.English(), Notation: notation.ICCS}, format.PGN)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := writer.Add(game, findings); err != nil {
			t.Fatal(err)
		}
	}
	if once.String() != twice.String() {
		t.Errorf("annotating again changed\n%s\ninto\n%s", &once, &twice)
	}
	replies := game.Root.Next().Next().Children
	const comment = "Greedy.\nBlunder (winning chances 50% to 0%). Loses the cannon. h0g2 was better."
	if replies[0].Comment != comment || !reflect.DeepEqual(replies[0].Glyphs, []record.Glyph{record.Blunder}) {
		t.Errorf("the blunder is %+v", replies[0])
	}
	if len(replies) != 2 || replies[1].Comment != "Mine." || replies[1].Next().Move.String() != "i9h9" {
		t.Errorf("the better line did not continue the variation:\n%s", &once)
	}
}

func TestReportStandsAlone(t *testing.T) {
	var out bytes.Buffer
	writer := NewReport(&out, Wording{Language: i18n.English(), Notation: notation.WXF}, artwork.Pictures)
	for range 2 {
		if _, err := writer.Add(blunderedRecord(t)); err != nil {
			t.Fatal(err)
		}
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	page := out.String()
	for text, want := range map[string]int{
		"Loses the cannon.":        2,
		`id="pictures-red-cannon"`: 1,
		`id="game2-ply3"`:          1,
		"<h2>&lt;b&gt;red-player":  2,
		"</html>":                  1,
		"<b>":                      0,
		"<script":                  0,
		"src=":                     0,
		"ZgotmplZ":                 0,
	} {
		if got := strings.Count(page, text); got != want {
			t.Errorf("%s occurs %d times, want %d", text, got, want)
		}
	}
}
