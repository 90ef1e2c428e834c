package library_test

import (
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const twentyPlies = "h2e2 h9g7 h0g2 b9c7 i0h0 i9h9 a3a4 a6a5 c3c4 c6c5 g3g4 g6g5 i3i4 i6i5 e3e4 e6e5 a0a1 a9a8 b0a2 d9e8"

func findPlayer(t *testing.T, games *library.Library, name string) *library.Player {
	t.Helper()
	player, err := games.FindPlayer(t.Context(), name, "")
	if err != nil {
		t.Fatal(err)
	}
	return player
}

func TestPlayedGames(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		games := library.New(db)
		importText(t, games, fourGames+
			pgn("Red=小吕钦;Black=吕钦钦;Date=2000", "g0e2")+
			pgn("Red=上海 孫勇;Black=廣東惠州華軒隊;Date=2005.5.5", twentyPlies))
		check := func(name string, filter library.Filter, want ...int64) {
			t.Helper()
			filter.Player = findPlayer(t, games, name)
			played, err := games.PlayedGames(t.Context(), filter)
			var ids []int64
			for _, game := range played {
				ids = append(ids, game.ID)
			}
			searched := search(t, games, library.Query{Person: filter.Player, Side: filter.Side, From: filter.From, To: filter.To})
			if err != nil || !slices.Equal(ids, want) || !slices.Equal(searched, want) {
				t.Errorf("%s played %v, and a search finds %v, not %v (%v)", name, ids, searched, want, err)
			}
		}
		check("吕钦", library.Filter{}, 3, 1)
		check(" 广东吕钦 ", library.Filter{Side: new(xiangqi.Red)}, 1)
		check("呂欽", library.Filter{From: 19980113}, 3)
		check("呂欽", library.Filter{To: 19980000}, 1)
		check("吕", library.Filter{})
		check("?", library.Filter{})
		check("孫勇", library.Filter{}, 6)

		importText(t, games, pgn("Red=孙勇征;Black=广东惠州 吕钦;Date=2005.5.5", twentyPlies))
		check("孫勇", library.Filter{})
		check("孫勇徵", library.Filter{}, 6)
		check("吕钦", library.Filter{Side: new(xiangqi.Black)}, 3, 6)

		if err := games.RemoveGame(t.Context(), 3); err != nil {
			t.Fatal(err)
		}
		if player := findPlayer(t, games, "吕钦"); player.Name != "呂欽" || player.Games != 2 {
			t.Errorf("after a removal the player is %+v", player)
		}
		listed, err := games.Games(t.Context(), []int64{6})
		if err != nil || listed[0].Players != [2]string{"孙勇征", "呂欽"} {
			t.Errorf("the game is listed as %+v (%v)", listed, err)
		}
	})
}
