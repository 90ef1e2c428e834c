package library_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const players = "Red=呂欽;Black=許銀川;Date=1998.1.12;Event=五羊杯"

// firstPlies returns the beginning of one long game.
func firstPlies(count int) string {
	moves := strings.Fields("h2e2 h9g7 c3c4 g6g5" + strings.Repeat(" h0g2 b9c7 g2h0 c7b9", 12))
	return strings.Join(moves[:count], " ")
}

func TestTheLongerCopyIsKeptWhicheverComesFirst(t *testing.T) {
	whole := pgn(players, firstPlies(50)+" {结束} 1-0")
	cut := pgn("Red=吕钦;Black=许银川;Site=广州", firstPlies(3)+" {挺兵}")
	for name, files := range map[string][2]string{"whole first": {whole, cut}, "cut first": {cut, whole}} {
		t.Run(name, func(t *testing.T) {
			storetest.Each(t, func(t *testing.T, db *store.DB) {
				games := library.New(db)
				importText(t, games, files[0])
				search(t, games, library.Query{}) // so that the index has to follow the change

				importer := games.NewImporter()
				var warning *library.CutOff
				importer.OnProblem = func(_ string, _ library.Severity, err error) { errors.As(err, &warning) }
				must.Succeed(t, importer.Import(t.Context(), library.File{Content: strings.NewReader(files[1])}))
				must.Succeed(t, importer.Flush(t.Context()))
				want := library.CutOff{Game: 1, Missing: 47, Stored: files[0] == cut}
				if importer.ImportReport != (library.ImportReport{Duplicates: 1, Damaged: 1}) || warning == nil || *warning != want {
					t.Errorf("the second copy gives %+v and %v", importer.ImportReport, warning)
				}

				game, err := games.Record(t.Context(), 1)
				must.Succeed(t, err)
				got := fmt.Sprintln(game.Count(), game.Result, game.Tags.Get("Site"), game.Root.Next().Next().Next().Comment)
				if got != "50 1-0 广州 挺兵\n" {
					t.Errorf("the record has %q", got)
				}
				for _, plies := range []int{1, 6} {
					if found := search(t, games, library.Query{Position: positionAfter(t, firstPlies(plies))}); !slices.Equal(found, []int64{1}) {
						t.Errorf("the position after %d plies finds %v", plies, found)
					}
				}
				if got := importText(t, games, whole); got != (library.ImportReport{Duplicates: 1}) {
					t.Errorf("the whole game again gives %+v", got)
				}
			})
		})
	}
}

func TestAGameThatOnlyBeginsAlikeIsAnother(t *testing.T) {
	for name, test := range map[string]struct {
		long, short string
		plies       int
		same        bool
	}{
		"the same tags":             {players, players, 40, true},
		"the same tags, cut early":  {players, players, 29, true},
		"the same record, unnamed":  {"Event=Cup", "Event=Cup", 24, true},
		"one ID":                    {"GameId=a", "GameId=a", 2, true},
		"another ID":                {players + ";GameId=a", players + ";GameId=b", 40, false},
		"another round":             {players + ";Round=1", players + ";Round=2", 24, false},
		"a quick draw":              {players + ";Result=1-0", players + ";Result=1/2-1/2", 24, false},
		"the next day":              {players, "Red=呂欽;Black=許銀川;Date=1998.1.13", 24, false},
		"other players":             {players, "Red=胡榮華;Black=許銀川", 24, false},
		"a line from a manual":      {players, "Opening=中炮", 24, false},
		"two lines from one manual": {"Event=Manual", "Event=Manual", 8, false},
	} {
		long, short := pgn(test.long, firstPlies(50)), pgn(test.short, firstPlies(test.plies))
		for _, text := range []string{long + short, short + long} {
			games := library.New(storetest.Open(t, storetest.SQLite(t)))
			if got := importText(t, games, text); (got.Added == 1) != test.same {
				t.Errorf("%s: got %+v", name, got)
			}
		}
	}
}

func TestACutOffCopyIsFoundInACommonOpening(t *testing.T) {
	var text strings.Builder
	for i := range 100 {
		text.WriteString(pgn(fmt.Sprintf("Red=red%d;Black=black%d", i, i), firstPlies(4)))
	}
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		games := library.New(db)
		importText(t, games, text.String())
		if got := importText(t, games, pgn("Red=red99;Black=black99", "h2e2")); got != (library.ImportReport{Duplicates: 1, Damaged: 1}) {
			t.Errorf("got %+v", got)
		}
	})
}

func TestADamagedRecordInAnArchiveIsRefused(t *testing.T) {
	var xqf bytes.Buffer
	writer, err := format.NewWriter(&xqf, format.WriteOptions{Format: format.XQF})
	must.Succeed(t, err)
	_, err = writer.Write(record.New(xiangqi.Start(), xiangqi.Start().LegalMoves()[0]))
	must.Succeed(t, err)
	const xqfHeader = 1024
	zeros := strings.Repeat("\x00", 2000)

	games := library.New(storetest.Open(t, storetest.SQLite(t)))
	refused, skipped := library.ImportReport{Refused: 1}, library.ImportReport{Skipped: 1}
	for _, test := range []struct {
		name, content string
		want          library.ImportReport
	}{
		{"wiped.XQF", zeros, refused},
		{"cut.xqf", xqf.String()[:xqfHeader], refused},
		{"half-wiped.xqf", xqf.String()[:xqfHeader] + zeros, refused},
		{"garbled.pgn", pgn(players, "1. Ã§Â‚Â® Ã©Â©Â¬ 1-0"), refused},
		{"empty.pgn", "", refused},
		{"prose.pgn", "Not found", refused},
		{"cut.pgn", "[Event \"Cup\"]\n[Red \"red-pl", refused},
		{"half-wiped.pgn", pgn(players, "") + zeros, refused},
		{"long-header.pgn", pgn(players+";Site="+strings.Repeat("广州", 100), zeros+" 1-0"), refused},
		{"cut.json", `{"file":"a.pgn","fen":"rnbakabnr/9/1c`, refused},
		{"cut-after-fen.json", "[\n  {\n    \"fen\": \"" + xiangqi.StartFEN + "\",\n", refused},
		{"cut-in-moves.json", `{"fen":"` + xiangqi.StartFEN + `","moves":["h2e2","h9`, refused},
		{"half-wiped.json", `{"file":"a.pgn",` + zeros, refused},
		{"cut.ubb", "[DhtmlXQ]\n[DhtmlXQ_red]呂欽[/DhtmlXQ_red]\n[Dhtml", refused},
		{"wiped.cbr", zeros, refused},
		{"forfeit.pgn", pgn(players, "1-0"), skipped},
		{"padded-forfeit.pgn", pgn(players, "1-0") + zeros, skipped},
		{"forfeit.ubb", "[DhtmlXQ]\n[DhtmlXQ_red]呂欽[/DhtmlXQ_red]\n[/DhtmlXQ]", skipped},
		{"diagram.pgn", pgn("FEN=4k4/9/9/9/9/9/9/9/9/3K5 w", ""), skipped},
		{"exercise.pgn", pgn("FEN=4k4/9/9/9/9/9/9/9/R8/3K5 w", "Red to play and win."), skipped},
		{"photo.jpg", zeros, skipped},
		{"settings.json", "[]", skipped},
		{"manifest.json", "{\n  \"file\": \"a.pgn\"\n}\n", skipped},
		{"pgn", "Read me.", skipped},
	} {
		if got := importText(t, games, string(zipOf(t, test.name, test.content))); got != test.want {
			t.Errorf("%s: got %+v, want %+v", test.name, got, test.want)
		}
	}
}
