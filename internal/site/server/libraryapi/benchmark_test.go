package libraryapi_test

import (
	"context"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/libraryapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/record"
)

// These benchmarks build on one another's work in one database. docs/performance.md
// says how to run them.

func setting(b *testing.B, name string) string {
	value := os.Getenv(name)
	if value == "" {
		b.Skipf("%s is not set", name)
	}
	return value
}

func startBenchmarkSite(b *testing.B) *sitetest.Site {
	return sitetest.Start(b, setting(b, "CHUHE_BENCH_DB"), server.Options{NoRateLimits: true})
}

func reportTimes(b *testing.B, name string, times []time.Duration) {
	slices.Sort(times)
	for _, percentile := range []int{50, 99} {
		b.ReportMetric(times[len(times)*percentile/100].Seconds()*1000, fmt.Sprintf("%s-p%d-ms", name, percentile))
	}
}

// BenchmarkImport imports through a connection of its own, as the command does,
// while a site on the same database takes a move every 10 ms.
func BenchmarkImport(b *testing.B) {
	folder, site := setting(b, "CHUHE_BENCH_GAMES"), startBenchmarkSite(b)
	importer := library.New(storetest.Open(b, setting(b, "CHUHE_BENCH_DB"))).NewImporter()
	idle, stop := context.WithTimeout(b.Context(), 2*time.Second)
	defer stop()
	before := playUntilDone(idle, site)

	for b.Loop() {
		importing, done := context.WithCancelCause(b.Context())
		go func() { done(importFolder(importing, importer, folder)) }()
		reportTimes(b, "move", playUntilDone(importing, site))
		if err := context.Cause(importing); err != context.Canceled {
			b.Fatal(err)
		}
	}
	reportTimes(b, "idle-move", before)
	b.Logf("%+v", importer.ImportReport)

	var view libraryapi.ExplorerView
	site.Visitor().Get("/explorer?source=imported").Into(&view)
	distinctSequences := map[string]float64{"h2e2": 16648, "c3c4": 4427, "g0e2": 2477, "b0c2": 1032}
	for _, move := range view.Moves[:len(distinctSequences)] {
		b.Logf("%s: %d games", move.Move, move.Games)
		if want := distinctSequences[move.Move]; math.Abs(float64(move.Games)-want) > want*0.03 {
			b.Errorf("%s is not within 3%% of the %.0f distinct sequences of the CCPD's master games", move.Move, want)
		}
	}
}

func importFolder(ctx context.Context, importer *library.Importer, folder string) error {
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		return importer.Import(ctx, library.File{Name: path, Content: file})
	})
	if err != nil {
		return err
	}
	return importer.Flush(ctx)
}

func playUntilDone(ctx context.Context, site *sitetest.Site) (times []time.Duration) {
	random := rand.New(rand.NewPCG(1, 1))
	players := [2]*sitetest.Client{site.Guest(), site.Guest()}
	var path string
	var game gameapi.GameView
	for range time.Tick(10 * time.Millisecond) {
		if ctx.Err() != nil {
			break
		}
		if len(game.Legal) == 0 {
			path = sitetest.StartGame(players[0], players[1], nil)
			game = players[0].Get(path).Game()
		}
		move := sitetest.Object{"ply": game.Ply, "move": game.Legal[random.IntN(len(game.Legal))]}
		began := time.Now()
		game = players[game.Ply%2].Post(path+"/moves", move).Game()
		times = append(times, time.Since(began))
	}
	return times
}

// BenchmarkGrowTenfold adds nine relatives of each game, which leave it somewhere
// between plies 8 and 30 and go on at random to the same length. The hundred
// busiest players get ten times the games, and every other gets nine namesakes.
func BenchmarkGrowTenfold(b *testing.B) {
	games := library.New(storetest.Open(b, setting(b, "CHUHE_BENCH_DB")))
	importer, random := games.NewImporter(), rand.New(rand.NewPCG(2, 2))
	busiest, err := games.Suggest(b.Context(), "", library.Imported, 100)
	if err != nil {
		b.Fatal(err)
	}
	keepsName := func(tag string) bool {
		return slices.ContainsFunc(busiest, func(player library.Suggestion) bool { return strings.HasSuffix(tag, player.Name) })
	}
	originals, err := games.CountAfter(b.Context(), 0)
	for id := int64(1); err == nil && id <= int64(originals); id++ {
		var original *record.Game
		original, err = games.Record(b.Context(), id)
		for number := 1; err == nil && number < 10; number++ {
			err = importer.Add(relative(original, number, keepsName, random))
		}
		if err == nil && (id%16 == 0 || id == int64(originals)) {
			err = importer.Flush(b.Context())
		}
	}
	if err != nil {
		b.Fatal(err)
	}
	b.Logf("%d games, and then %+v", originals, importer.ImportReport)
}

func relative(original *record.Game, number int, keepsName func(string) bool, random *rand.Rand) *record.Game {
	start, _ := original.Start.Position()
	moves, position, parting := original.MainLine(), start, 8+random.IntN(23)
	for ply := range moves {
		if ply >= parting {
			legal := position.LegalMoves()
			if len(legal) == 0 {
				moves = moves[:ply]
				break
			}
			moves[ply] = legal[random.IntN(len(legal))]
		}
		position, _ = position.Play(moves[ply])
	}
	game := record.New(start, moves...)
	game.Tags, game.Result = slices.Clone(original.Tags), original.Result
	for _, name := range []string{"Red", "Black", "Event"} {
		if tag := original.Tags.Get(name); name == "Event" || tag != "" && !keepsName(tag) {
			game.Tags.Set(name, fmt.Sprint(tag, number))
		}
	}
	return game
}

// BenchmarkLookups asks over HTTP about games drawn from the library. Half of
// the positions lie in the first six plies, where the most games meet.
func BenchmarkLookups(b *testing.B) {
	const requests = 1000
	began := time.Now()
	site := startBenchmarkSite(b)
	client := site.Guest()
	var all libraryapi.LibraryPage
	client.Get("/library/games").Into(&all)
	loading := time.Since(began)
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)

	games, random := library.New(site.DB), rand.New(rand.NewPCG(3, 3))
	timed := func(path string, query url.Values) time.Duration {
		began := time.Now()
		client.Get(path + "?" + query.Encode()).OK()
		return time.Since(began)
	}
	var exploring, searching []time.Duration
	for b.Loop() {
		for i := range requests {
			game, err := games.GameAfter(b.Context(), random.Int64N(int64(all.Games)))
			if err != nil {
				b.Fatal(err)
			}
			position, plies := game.Start, random.IntN(len(game.Moves))
			if random.IntN(2) == 0 {
				plies %= 6
			}
			for _, move := range game.Moves[:plies] {
				position, _ = position.Play(move)
			}
			exploring = append(exploring, timed("/explorer", url.Values{"fen": {position.FEN()}}))
			searches := searchesFor(game, position.FEN())
			searching = append(searching, timed("/library/games", searches[i%len(searches)]))
		}
	}
	reportTimes(b, "explorer", exploring)
	reportTimes(b, "search", searching)
	b.ReportMetric(float64(all.Games), "games")
	b.ReportMetric(loading.Seconds(), "start-s")
	b.ReportMetric(float64(memory.HeapAlloc>>20), "heap-MiB")
}

func searchesFor(game library.Game, fen string) []url.Values {
	end := func(text string, length int) []string {
		characters := []rune(strings.TrimSpace(text))
		return []string{string(characters[max(len(characters)-length, 0):])}
	}
	date := []string{game.Date.String()}
	return []url.Values{
		{},
		{"player": end(game.Red, 3)},
		{"player": end(game.Red, 2), "opponent": end(game.Black, 2)},
		{"event": end(game.Event, 5)},
		{"from": date, "to": date},
		{"result": {string(game.Result)}, "from": date},
		{"ecco": {game.ECCO}},
		{"fen": {fen}},
		{"fen": {fen}, "player": end(game.Black, 3), "event": {"象棋"}},
	}
}
