package store_test

import (
	"strconv"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// Every page that opens asks for its visitor's live games, with two different limits.
func BenchmarkLiveGamesOfAPlayer(b *testing.B) {
	db := storetest.Open(b, storetest.SQLite(b))
	red, _ := addUser(b, db, "red")
	black, _ := addUser(b, db, "black")
	addGame(b, db, "live", liveTerms(), red, black)
	for b.Loop() {
		for _, limit := range []int{30, 100} {
			_, err := db.Games(ctx, store.GameFilter{Player: red.User, Ongoing: true, Live: true, Limit: limit})
			must.Succeed(b, err)
		}
	}
}

func BenchmarkFiveHundredWaitingGames(b *testing.B) {
	db := storetest.Open(b, storetest.SQLite(b))
	red, _ := addUser(b, db, "red")
	black, _ := addUser(b, db, "black")
	for i := range 500 {
		terms := game.Standard()
		terms.Time.Days = 1 + i%30
		addGame(b, db, strconv.Itoa(i), terms, red, black)
	}
	for b.Loop() {
		_, err := store.WaitingGames(ctx, db, red.User)
		must.Succeed(b, err)
	}
}
