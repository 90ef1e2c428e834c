package store_test

import (
	"testing"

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
