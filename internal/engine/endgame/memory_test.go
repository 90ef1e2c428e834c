package endgame_test

import (
	"math/rand/v2"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/endgametest"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestTablesInMemoryAgreeWithThoseInFiles(t *testing.T) {
	const class = "KN-KA"
	inFiles, inMemory := endgametest.Build(t, class), endgame.InMemory()
	must.Succeed(t, inMemory.Solve(t.Context(), material.MustParse(class)))
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		position, err := randomSetup(t, inFiles, class, random, func(endgame.Answer) bool { return true }).Position()
		must.Succeed(t, err)
		game := xiangqi.NewGame(position, xiangqi.Rules{})
		if got, want := probe(t, inMemory, game), probe(t, inFiles, game); got != want {
			t.Fatalf("%s: got %+v, want %+v", position.FEN(), got, want)
		}
	}
}
