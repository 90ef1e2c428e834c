package gameapi_test

import (
	"maps"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func expectLadder(t *testing.T, client *sitetest.Client, wantWins map[int]int, wantNext int) {
	t.Helper()
	var ladder gameapi.OpponentLadder
	client.Get("/opponents").Into(&ladder)
	wins := map[int]int{}
	for _, opponent := range ladder.Opponents {
		if opponent.Wins > 0 {
			wins[opponent.Rung] = opponent.Wins
		}
	}
	if !maps.Equal(wins, wantWins) || ladder.Next != wantNext || len(ladder.Opponents) != 11 {
		t.Errorf("the wins are %v and the next is %d, want %v and %d", wins, ladder.Next, wantWins, wantNext)
	}
}

func TestTheLadderIsReadFromMyGames(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		me := site.Guest()
		setResult := func(id string, result xiangqi.Result) {
			if _, err := site.Games.Adjudicate(t.Context(), id, result); err != nil {
				t.Fatal(err)
			}
		}
		finish := func(terms sitetest.Object, result xiangqi.Result, counts bool) string {
			terms["opponent"] = "computer"
			view := me.Post("/games", terms).Game()
			if view.Ladder != counts {
				t.Errorf("a game with %v says that it counts: %v", terms, view.Ladder)
			}
			setResult(view.ID, result)
			return view.ID
		}
		expectLadder(t, site.Visitor(), nil, 1)

		finish(sitetest.Object{"level": 1, "side": "red"}, xiangqi.RedWins, true)
		finish(sitetest.Object{"level": 1, "side": "black"}, xiangqi.BlackWins, true)
		finish(sitetest.Object{"level": 2, "side": "red"}, xiangqi.BlackWins, true)
		finish(sitetest.Object{"level": 2, "side": "red"}, xiangqi.Draw, true)
		finish(sitetest.Object{"level": 2, "side": "red", "handicap": "chariot"}, xiangqi.RedWins, false)
		finish(sitetest.Object{"level": 2, "side": "black", "handicap": "chariot"}, xiangqi.BlackWins, false)
		finish(sitetest.Object{"level": 9, "side": "red", "fen": "4k4/9/9/9/9/9/9/9/R7R/3K5 w"}, xiangqi.RedWins, false)
		finish(sitetest.Object{"level": 4, "side": "red", "handicap": "cannon", "handicapGiver": "red"}, xiangqi.RedWins, true)
		finish(sitetest.Object{"level": 5, "side": "black", "handicap": "cannon", "handicapGiver": "black"}, xiangqi.BlackWins, true)
		expectLadder(t, me, map[int]int{1: 2, 4: 1, 5: 1}, 6)
		expectLadder(t, site.Guest(), nil, 1)

		top := finish(sitetest.Object{"fullStrength": true, "side": "red"}, xiangqi.RedWins, true)
		expectLadder(t, me, map[int]int{1: 2, 4: 1, 5: 1, 11: 1}, 0)
		setResult(top, xiangqi.Ongoing)

		var session struct{ Token string }
		account := sitetest.Object{"name": "test-climber", "password": "across the river"}
		site.Visitor().Post("/accounts", account).OK()
		me.Post("/sessions", account).Into(&session)
		me.Token = session.Token
		expectLadder(t, me, map[int]int{1: 2, 4: 1, 5: 1}, 6)
	})
}
