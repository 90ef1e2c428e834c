package library_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// pgn writes a game whose tags are given as "Name=value;Name=value".
func pgn(tags, moves string) string {
	var text strings.Builder
	for tag := range strings.SplitSeq(tags, ";") {
		name, value, _ := strings.Cut(tag, "=")
		fmt.Fprintf(&text, "[%s \"%s\"]\n", name, value)
	}
	return text.String() + "\n" + moves + "\n\n"
}

func importText(t *testing.T, games *library.Library, text string) library.ImportReport {
	t.Helper()
	importer := games.NewImporter()
	err := importer.Import(t.Context(), library.File{Name: "test.pgn", Content: strings.NewReader(text)})
	if err = errors.Join(err, importer.Flush(t.Context())); err != nil {
		t.Fatal(err)
	}
	return importer.ImportReport
}

func positionAfter(t *testing.T, moves string) *xiangqi.Position {
	t.Helper()
	position, err := xiangqi.ParseFEN(xiangqi.StartFEN + " moves " + moves)
	if err != nil {
		t.Fatal(err)
	}
	return &position
}

func search(t *testing.T, games *library.Library, query library.Query) (ids []int64) {
	t.Helper()
	query.Limit = 10
	page, err := games.Search(t.Context(), query)
	if err != nil {
		t.Fatal(err)
	}
	for _, game := range page.Games {
		ids = append(ids, game.ID)
	}
	return ids
}

var fourGames = pgn("Red=廣東 呂　欽;Black=許銀川;Event=五羊杯冠軍賽;Date=1998.1.12;ECCO=C45;Result=1-0", "h2e2 h9g7 h0g2 b9c7") +
	pgn("Red=许银川;Black=胡荣华;Event=全国个人赛;Date=2001年8月;ECCO=c06;Result=1/2-1/2", "h2e2 b9c7 h0g2 h9g7 i0h0") +
	pgn("Red=Lại Lý Huynh;Black=吕钦;Event=100% Open;Date=2019;ECCO=E00;Result=0-1", "c3c4 g6g5") +
	pgn("Red=red-player;Black=black-player", "h0g2 h9g7 g2h0 g7h9 h0g2 h9g7 g2h0 g7h9 h2e2")

func TestSearch(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		games := library.New(db)
		importText(t, games, fourGames)
		for name, test := range map[string]struct {
			query library.Query
			want  []int64
		}{
			"all, newest first":   {library.Query{}, []int64{3, 2, 1, 4}},
			"simplified":          {library.Query{Player: "吕钦"}, []int64{3, 1}},
			"traditional":         {library.Query{Player: "許銀川"}, []int64{2, 1}},
			"without accents":     {library.Query{Player: "huynh LAI"}, []int64{3}},
			"as Black":            {library.Query{Player: "许银川", Side: new(xiangqi.Black)}, []int64{1}},
			"against an opponent": {library.Query{Player: "胡榮華", Opponent: "許"}, []int64{2}},
			"not against oneself": {library.Query{Player: "吕钦", Opponent: "吕钦"}, nil},
			"event":               {library.Query{Event: "冠军 五羊"}, []int64{1}},
			"no wildcards":        {library.Query{Player: "%"}, nil},
			"from a day":          {library.Query{From: 20010815}, []int64{3, 2}},
			"to a year's end":     {library.Query{To: 20010000}, []int64{2, 1}},
			"result":              {library.Query{Result: xiangqi.Draw}, []int64{2}},
			"no result":           {library.Query{Result: xiangqi.Ongoing}, []int64{4}},
			"ECCO":                {library.Query{ECCO: "c45"}, []int64{1}},
			"ECCO volume":         {library.Query{ECCO: "C"}, []int64{2, 1}},
			"transposed position": {library.Query{Position: positionAfter(t, "h2e2 h9g7 h0g2 b9c7")}, []int64{2, 1}},
			"position and player": {library.Query{Position: positionAfter(t, "h2e2"), Player: "胡"}, []int64{2}},
			"played here":         {library.Query{Source: library.Site}, nil},
		} {
			if got := search(t, games, test.query); !slices.Equal(got, test.want) {
				t.Errorf("%s: found %v, want %v", name, got, test.want)
			}
		}

		first, err := games.Search(t.Context(), library.Query{Limit: 3})
		if want := (library.Counts{Games: 4, Red: 1, Black: 1, Draw: 1}); err != nil || first.Totals != want {
			t.Fatalf("the totals are %+v, %v", first.Totals, err)
		}
		if rest := search(t, games, library.Query{Before: first.Next}); !slices.Equal(rest, []int64{4}) {
			t.Errorf("the second page is %v", rest)
		}
	})
}

func TestARepeatedPositionCountsItsGameOnce(t *testing.T) {
	games := library.New(storetest.Open(t, storetest.SQLite(t)))
	importText(t, games, fourGames)
	found, err := games.Continuations(t.Context(), xiangqi.Start(), library.Filter{}, 2)
	got := fmt.Sprint(found.Totals, found.Moves, len(found.Examples), err)
	if want := "{4 1 1 1} [{h2e2 {3 1 0 1}} {c3c4 {1 0 1 0}} {h0g2 {1 0 0 0}}] 2 <nil>"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestACopyAddsWhatItKnows(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		games := library.New(db)
		importText(t, games, pgn("Red=呂欽;Date=1998", "h2e2 h9g7"))
		search(t, games, library.Query{}) // so that the index has to follow the change

		copies := pgn("Red=廣東呂欽;Black=許銀川;Date=1998.1.12;Site=廣州;Result=0-1", "h2e2 {中炮} h9g7 (h7e7)") +
			pgn("Red=胡榮華;Black=楊官璘;Result=0-1", "h2e2 h9g7")
		if got := importText(t, games, copies); got != (library.ImportReport{Added: 1, Duplicates: 1}) {
			t.Errorf("the copies give %+v", got)
		}
		if got := importText(t, games, copies); got != (library.ImportReport{Duplicates: 2}) {
			t.Errorf("a second import gives %+v", got)
		}
		query := library.Query{Player: "广东", Opponent: "许", Result: xiangqi.BlackWins, To: 19980112}
		if got := search(t, games, query); !slices.Equal(got, []int64{1}) {
			t.Errorf("the copy's facts find %v", got)
		}
		game, err := games.Record(t.Context(), 1)
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprintln(game.Tags, game.Result, game.Count(), game.Root.Next().Comment)
		if want := "[{Red 呂欽} {Date 1998.1.12} {Black 許銀川} {Site 廣州}] 0-1 3 中炮\n"; got != want {
			t.Errorf("the record has %q, want %q", got, want)
		}
	})
}

func TestImportsMayBeInterruptedRepeatedAndSimultaneous(t *testing.T) {
	const count = 100 // with the same moves, more than are compared one by one
	var text strings.Builder
	for i := range count {
		text.WriteString(pgn(fmt.Sprintf("Red=red%d;Black=black%d", i, i), "h2e2"))
	}
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		run := func(stopAfter int) error {
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			importer := library.New(db).NewImporter()
			importer.OnProgress = func(int, int) {
				if importer.Added > stopAfter {
					interrupt()
				}
			}
			err := importer.Import(ctx, library.File{Content: strings.NewReader(text.String())})
			return errors.Join(err, importer.Flush(ctx))
		}
		if err := run(0); !errors.Is(err, context.Canceled) {
			t.Fatalf("the interrupted import returned %v", err)
		}
		var both errgroup.Group
		for range 2 {
			both.Go(func() error { return run(count) })
		}
		if err := both.Wait(); err != nil {
			t.Fatal(err)
		}
		if stored, err := library.New(db).CountAfter(t.Context(), 0); stored != count {
			t.Errorf("%d games are stored (%v), want %d", stored, err, count)
		}
	})
}

func TestCountsAgreeWithReplayingEveryGame(t *testing.T) {
	games := library.New(storetest.Open(t, storetest.SQLite(t)))
	importer, random := games.NewImporter(), rand.New(rand.NewPCG(1, 2))
	type played struct {
		position xiangqi.Position
		games    map[xiangqi.Move]map[int]bool
	}
	expected := map[uint64]played{}
	for number := range 60 {
		position, moves := xiangqi.Start(), []xiangqi.Move{}
		for range 8 {
			move := position.LegalMoves()[random.IntN(3)] // few choices, for many transpositions
			if _, known := expected[position.Hash()]; !known {
				expected[position.Hash()] = played{position, map[xiangqi.Move]map[int]bool{}}
			}
			byMove := expected[position.Hash()].games
			if byMove[move] == nil {
				byMove[move] = map[int]bool{}
			}
			byMove[move][number] = true
			position, _ = position.Play(move)
			moves = append(moves, move)
		}
		game := record.New(xiangqi.Start(), moves...)
		game.Tags.Set("Round", fmt.Sprint(number+1))
		if err := importer.Add(game); err != nil {
			t.Fatal(err)
		}
	}
	if err := importer.Flush(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, want := range expected {
		found, err := games.Continuations(t.Context(), want.position, library.Filter{}, 1)
		if err != nil || len(found.Moves) != len(want.games) {
			t.Fatalf("%v: got %v, %v", want.position, found.Moves, err)
		}
		for _, move := range found.Moves {
			if move.Games != len(want.games[move.Move]) {
				t.Fatalf("%v: %v has %d games, want %d", want.position, move.Move, move.Games, len(want.games[move.Move]))
			}
		}
	}
}

func TestLimitsOnOneGame(t *testing.T) {
	games := library.New(storetest.Open(t, storetest.SQLite(t)))
	text := pgn("Red=endless", strings.Repeat("h0g2 h9g7 g2h0 g7h9 ", library.MaxPlies/4+1)) +
		pgn("Red=wordy", "h2e2 {"+strings.Repeat("word ", library.MaxRecordBytes/4)+"}") +
		pgn("Red=moveless", "*") + pgn("Red=damaged", "h2e2 h9g7 e2e9")
	if got, want := importText(t, games, text), (library.ImportReport{Added: 1, Refused: 2, Damaged: 1, Skipped: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAGamePiecedTogetherKnowsItsOwnExport(t *testing.T) {
	games := library.New(storetest.Open(t, storetest.SQLite(t)))
	// The game takes its date from the first copy, and its names from the second.
	importText(t, games, pgn("Date=2001.2.10", twentyPlies)+pgn("Red=red-player;Black=black-player;Date=1998.12.8", twentyPlies))
	export, err := games.NewExport(t.Context(), library.Query{})
	if err != nil {
		t.Fatal(err)
	}
	var file strings.Builder
	if err := export.Write(t.Context(), &file, format.WriteOptions{}); err != nil {
		t.Fatal(err)
	}
	if report := importText(t, games, file.String()); report != (library.ImportReport{Duplicates: 1}) {
		t.Errorf("its export imports as %+v", report)
	}
}
