//go:build unix

package libraryapi_test

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/libraryapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// processorTime counts the site and its client, but not a PostgreSQL server.
func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// fillClub gives the site the members among whom a player's name is looked for.
func fillClub(b *testing.B, db *store.DB) {
	const members = 2000
	err := db.Write(b.Context(), func(tx *store.Tx) error {
		var count int
		err := tx.QueryRow(b.Context(), `SELECT COUNT(*) FROM users WHERE name <> ''`).Scan(&count)
		for ; err == nil && count < members; count++ {
			_, err = tx.Exec(b.Context(), `INSERT INTO users (name, created_at) VALUES (?, 0)`, fmt.Sprint("member", count))
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
}

// BenchmarkPreparation times each kind of request with which a player prepares,
// one at a time over HTTP. Every game passes through the starting position, so
// that is where the explorer has the most to count.
func BenchmarkPreparation(b *testing.B) {
	site := startBenchmarkSite(b)
	fillClub(b, site.DB)
	client, random := site.Guest(), rand.New(rand.NewPCG(4, 4))
	if err := site.Library.Refresh(b.Context()); err != nil {
		b.Fatal(err)
	}
	var known libraryapi.LibraryPlayers
	client.Get("/library/players?limit=100").Into(&known)
	b.Logf("%d games, and the busiest player has %d", explore(client, "").Games, known.Players[0].Games)

	busiest := url.QueryEscape(known.Players[0].Name)
	anyone := func() string { return known.Players[random.IntN(len(known.Players))].Name }
	dates := func() string { return fmt.Sprintf("from=%d&to=2020", 1950+random.IntN(50)) }
	kinds := []struct {
		name    string
		address func() string
	}{
		{"dates", func() string { return "/explorer?" + dates() }},
		{"source", func() string { return "/explorer?source=imported" }},
		{"busiest", func() string { return "/explorer?player=" + busiest }},
		{"all-filters", func() string { return "/explorer?source=imported&side=black&player=" + busiest + "&" + dates() }},
		{"own-lines", func() string { return addressInAGameOf(b, site, anyone(), random) }},
		{"busiest-page", func() string { return site.URL + "/prepare?player=" + busiest }},
		{"any-page", func() string { return site.URL + "/prepare?player=" + url.QueryEscape(anyone()) + "&" + dates() }},
		{"suggestions", func() string { return "/library/players?name=" + url.QueryEscape(string([]rune(anyone())[:1])) }},
		{"busiest-reply", func() string { return "/library/preparation?player=" + busiest }},
		{"usual-line", func() string { return site.URL + "/prepare/explorer?side=red&ecco=A10-A39&player=" + busiest }},
	}
	for _, kind := range kinds {
		b.Run(kind.name, func(b *testing.B) { timeRequests(b, client, kind.address) })
	}
}

func timeRequests(b *testing.B, client *sitetest.Client, nextAddress func() string) {
	const requests = 500
	addresses := make([]string, requests)
	for i := range addresses {
		addresses[i] = nextAddress()
	}
	var elapsed, computed []time.Duration
	for b.Loop() {
		for _, address := range addresses {
			began, used := time.Now(), processorTime(b)
			client.Get(address).OK()
			elapsed, computed = append(elapsed, time.Since(began)), append(computed, processorTime(b)-used)
		}
	}
	b.ReportMetric(0, "ns/op")
	reportTimes(b, "wall", elapsed)
	reportTimes(b, "cpu", computed)
}

// addressInAGameOf filters by a player, up to twelve plies into one of their recent games.
func addressInAGameOf(b *testing.B, site *sitetest.Site, name string, random *rand.Rand) string {
	player, err := site.Library.FindPlayer(b.Context(), name, library.Imported)
	if err != nil {
		b.Fatal(err)
	}
	page, err := site.Library.Search(b.Context(), library.Query{Person: player, Limit: 20})
	if err != nil {
		b.Fatal(err)
	}
	game := page.Games[random.IntN(len(page.Games))]
	var moves []string
	for _, move := range game.Moves[:min(len(game.Moves), random.IntN(13))] {
		moves = append(moves, move.String())
	}
	return "/explorer?" + url.Values{"player": {name}, "fen": {game.Start.FEN()}, "moves": {strings.Join(moves, ",")}}.Encode()
}
