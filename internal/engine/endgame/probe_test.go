package endgame_test

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/endgametest"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/state"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func gameAt(t testing.TB, fen string) *xiangqi.Game {
	t.Helper()
	game, err := xiangqi.ParseGame(fen, xiangqi.Rules{})
	must.Succeed(t, err)
	return game
}

func probe(t testing.TB, tables *endgame.Tables, game *xiangqi.Game) endgame.Answer {
	t.Helper()
	now := state.Of(game)
	answer, err := tables.Probe(&now.Position, endgame.CounterOf(&now))
	must.Succeed(t, err)
	return answer
}

func moves(t testing.TB, tables *endgame.Tables, game *xiangqi.Game) []endgame.Move {
	t.Helper()
	moves, err := tables.Moves(state.Of(game))
	must.Succeed(t, err)
	return moves
}

// randomSetup picks a position of a class whose answer is wanted.
func randomSetup(t testing.TB, tables *endgame.Tables, name string, random *rand.Rand, wanted func(endgame.Answer) bool) xiangqi.Setup {
	layout := material.NewLayout(material.MustParse(name))
	for range 100_000 {
		var setups []xiangqi.Setup
		endgame.EachPosition(layout, random.IntN(layout.Frames), func(p *board.Position) {
			answer, err := tables.Probe(p, endgame.Counter{})
			must.Succeed(t, err)
			if setup := setupOf(p); wanted(answer) && isValid(setup) {
				setups = append(setups, setup)
			}
		})
		if len(setups) > 0 {
			return setups[random.IntN(len(setups))]
		}
	}
	t.Fatalf("%s has no such position", name)
	return xiangqi.Setup{}
}

func setupOf(p *board.Position) xiangqi.Setup {
	setup := xiangqi.Setup{Turn: xiangqi.Color(p.Turn()), MoveNumber: 1}
	for point := range p.Occupied().All() {
		setup.Board[point] = xiangqi.Piece(p.At(point))
	}
	return setup
}

func isValid(setup xiangqi.Setup) bool {
	_, err := setup.Position()
	return err == nil
}

func gameFrom(t testing.TB, setup xiangqi.Setup, rules xiangqi.Rules) *xiangqi.Game {
	start, err := setup.Position()
	must.Succeed(t, err)
	return xiangqi.NewGame(start, rules)
}

func isWin(a endgame.Answer) bool { return a.Result == endgame.Win && !a.ByRule }

func winOf(side xiangqi.Color) xiangqi.Result {
	if side == xiangqi.Red {
		return xiangqi.RedWins
	}
	return xiangqi.BlackWins
}

func TestKnownPositions(t *testing.T) {
	tables := endgametest.Build(t, "KN-KA", "KR-KAABB", "KR-KR", "KC-KC")
	for fen, want := range map[string]struct {
		result endgame.Result
		plies  int
		caveat endgame.Caveat
	}{
		"4k4/4a4/9/9/9/9/9/9/9/N2K5 b":                {endgame.Loss, 38, ""},
		"5k2n/9/9/9/9/9/9/9/4A4/4K4 w":                {endgame.Loss, 38, ""},
		"4k4/4a4/9/9/9/9/9/9/9/N2K5 b - - 70 90":      {endgame.Loss, 38, ""},
		"4k4/4a4/9/9/9/9/9/9/9/N2K5 b - - 71 90":      {endgame.Loss, 38, endgame.MoveLimit},
		"5a3/5k3/b2a5/9/2b6/9/9/9/9/1R1K5 b":          {endgame.Loss, 64, ""},
		"2bak4/4a4/4b4/9/9/9/9/9/9/R2K5 w":            {endgame.Draw, 0, ""},
		"3k5/4R4/9/9/9/9/9/9/9/4K4 b":                 {endgame.Loss, 0, ""},
		"4k4/9/9/4r4/9/9/9/3R5/9/3K5 w":               {endgame.Draw, 0, endgame.ChaseRule},
		"3k5/9/9/c8/9/9/9/8C/9/4K4 w":                 {endgame.Draw, 0, ""},
		"2bakab2/9/9/9/9/9/9/9/4A4/2B1KAB2 w - - 0 1": {endgame.Draw, 0, ""},
	} {
		if got := probe(t, tables, gameAt(t, fen)); got.Result != want.result || got.Plies != want.plies || got.Caveat != want.caveat {
			t.Errorf("%s gives %+v, want %+v", fen, got, want)
		}
	}
}

// Both sides follow the tables, and the rules library is the judge.
func TestTheMoveLimitSpoilsJustTheWinsThatSaySo(t *testing.T) {
	tables := endgametest.Build(t, "KN-KA", "KR-KAABB", "KNP-KB")
	random := rand.New(rand.NewPCG(1, 2))
	outcomes := map[endgame.Caveat]int{}
	for i := range 300 {
		setup := randomSetup(t, tables, []string{"KN-KA", "KR-KAABB", "KNP-KB"}[i%3], random, isWin)
		setup.QuietPlies, setup.MoveNumber = 70+random.IntN(30), 100
		game := gameFrom(t, setup, xiangqi.Rules{})
		answer := probe(t, tables, game)
		for game.Verdict().Result == xiangqi.Ongoing {
			must.Succeed(t, game.Play(state.Unpack(moves(t, tables, game)[0].Move)))
		}
		if won := game.Verdict().Result == winOf(setup.Turn); won != (answer.Caveat == endgame.NoCaveat) {
			t.Errorf("%s has %+v, and ends so: %v", game.Start().FEN(), answer, game.Verdict())
		}
		outcomes[answer.Caveat]++
	}
	if min(outcomes[endgame.NoCaveat], outcomes[endgame.MoveLimit]) < 30 {
		t.Errorf("the sample is one-sided: %v", outcomes)
	}
}

func TestAThirdRepetitionIsNotOfferedAsAWin(t *testing.T) {
	tables := endgametest.Build(t, "KR-K")
	game := gameAt(t, "4k4/9/9/9/9/9/9/9/R8/3K5 b moves e9f9 a1b1 f9e9 b1a1 e9f9 a1b1 f9e9")
	for _, m := range moves(t, tables, game) {
		if state.Unpack(m.Move).String() == "b1a1" && m.Result == endgame.Draw {
			return
		}
	}
	t.Error("b1a1 is no draw")
}

func TestAMoveThatReachesTheLimitDrawsUnlessItMates(t *testing.T) {
	const fen = "3k5/R8/9/9/9/9/9/9/9/4K4 w - - 99 100"
	results := map[endgame.Result]int{}
	for _, m := range moves(t, endgametest.Build(t, "KR-K"), gameAt(t, fen)) {
		game := gameAt(t, fen)
		must.Succeed(t, game.Play(state.Unpack(m.Move)))
		if m.Caveat != endgame.NoCaveat || (m.Result == endgame.Draw) != (game.Verdict().Result == xiangqi.Draw) {
			t.Errorf("%+v ends so: %v", m, game.Verdict())
		}
		results[m.Result]++
	}
	if results[endgame.Win] == 0 || results[endgame.Draw] == 0 {
		t.Errorf("the moves give %v", results)
	}
}

// These mates have no later stretch near either limit, so the plies that are left decide.
// Each side in turn is told that the limit is the short one, and must do no worse for it.
func TestAShortLimitIsPlayedAsWellAsTheUsualOne(t *testing.T) {
	const usual, short = 100, 80
	tables := endgametest.Build(t, "KR-KNA")
	random := rand.New(rand.NewPCG(7, 8))
	for i := range 80 {
		setup := randomSetup(t, tables, "KR-KNA", random, func(a endgame.Answer) bool { return isWin(a) && a.Plies > 14 })
		setup.QuietPlies, setup.MoveNumber = usual-2-random.IntN(12), 100
		game := gameFrom(t, setup, xiangqi.Rules{MoveLimit: usual})
		isSure := probe(t, tables, game).Caveat == endgame.NoCaveat
		setup.QuietPlies -= usual - short
		twin := gameFrom(t, setup, xiangqi.Rules{MoveLimit: short})
		for game.Verdict().Result == xiangqi.Ongoing {
			asked := []*xiangqi.Game{game, twin}[(i+game.Ply())%2]
			move := state.Unpack(moves(t, tables, asked)[0].Move)
			must.Succeed(t, errors.Join(game.Play(move), twin.Play(move)))
		}
		if won := game.Verdict().Result == winOf(setup.Turn); won != isSure {
			t.Errorf("%s under a limit of %d: %v", twin.Start().FEN(), short, twin.Verdict())
		}
	}
}
