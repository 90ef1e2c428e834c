package selfplay

import (
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/endgametest"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/search"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/gamefile"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/openings"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestAResumedRunAddsOtherGames(t *testing.T) {
	options := Options{Path: filepath.Join(t.TempDir(), "games"), Network: nnue.Embedded(), Threads: 2}
	fill := func(count int64) gamefile.Contents {
		options.Amount = Amount{Positions: count, Nodes: 10}
		must.Succeed(t, Run(t.Context(), options))
		contents, err := gamefile.Read(options.Path)
		if err != nil || contents.Positions < count {
			t.Fatalf("%d positions, want %d: %v", contents.Positions, count, err)
		}
		return contents
	}
	first := fill(200)
	second := fill(first.Positions + 200)
	if !reflect.DeepEqual(second.Records[:len(first.Records)], first.Records) {
		t.Error("the earlier games changed")
	}
	seen := map[string]bool{}
	for _, record := range second.Records {
		if seen[string(record)] {
			t.Error("a game was played twice")
		}
		seen[string(record)] = true
	}
}

func TestFollowingScoresEachRecordOnceFromWhereItIsItsOwn(t *testing.T) {
	options := Options{Path: filepath.Join(t.TempDir(), "games"), Network: nnue.Embedded(), Amount: Amount{Positions: 1, Nodes: 50}}
	for _, move := range []string{"a0a1", "a0a2", "i0i1", "i0i2", "a3a4", "c3c4", "i3i4"} {
		// Red has given a cannon for a soldier.
		game, err := xiangqi.ParseGame(xiangqi.StartFEN+" moves h2e2 h9g7 e2e6 g7e6 "+move+" a9a8", rules)
		must.Succeed(t, err)
		options.Records = append(options.Records, openings.Record{Game: game, Result: xiangqi.BlackWins})
	}
	must.Succeed(t, Follow(t.Context(), options))
	options.Positions = 1000
	must.Succeed(t, Follow(t.Context(), options))

	contents, err := gamefile.Read(options.Path)
	if err != nil || len(contents.Records) != 7 || contents.Positions != 6*6+1 {
		t.Fatalf("%d games with %d positions: %v", len(contents.Records), contents.Positions, err)
	}
	var last gamefile.Game
	must.Succeed(t, contents.Records[6].Decode(&last))
	if last.Result != xiangqi.BlackWins || last.Plies[0].Score > -100 {
		t.Errorf("the last game is %+v", last)
	}
}

func TestTablesLabelADrawnEndingUnlessTheGameIsPlayedOut(t *testing.T) {
	p := player{nodes: 50, searcher: search.New(nnue.Embedded(), 1, 1), tables: endgametest.Build(t, "KN-KB")}
	for _, playOut := range []bool{false, true} {
		game, err := xiangqi.ParseGame("2b2k3/9/9/9/9/9/9/4N4/9/3K5 b", rules)
		must.Succeed(t, err)
		played, err := p.playOn(t.Context(), game, referee{playOut: playOut}, drawPlies)
		must.Succeed(t, err)

		isGuessed := slices.ContainsFunc(played.Plies, func(ply gamefile.Ply) bool { return ply.Score != 0 })
		if isGuessed != playOut || !playOut && played.Result != xiangqi.Draw {
			t.Errorf("played out: %v; the game is %+v", playOut, played)
		}
	}
}

func TestStartsCoverEndgamesAndLopsidedPositions(t *testing.T) {
	o := opener{random: rand.New(rand.NewPCG(1, 2))}
	var whole, thin, lopsided int
	for range 200 {
		var pieces, chariots [2]int
		for _, piece := range o.open().Position().Setup().Board {
			if piece != xiangqi.NoPiece {
				pieces[piece.Color()]++
			}
			if piece.Kind() == xiangqi.Chariot {
				chariots[piece.Color()]++
			}
		}
		switch {
		case pieces == [2]int{16, 16}:
			whole++
		case pieces[0]+pieces[1] <= 20:
			thin++
		case chariots[0] != chariots[1]:
			lopsided++
		}
	}
	if whole < 100 || thin < 10 || lopsided < 3 {
		t.Errorf("%d whole, %d thin and %d with a chariot more", whole, thin, lopsided)
	}
}
