package pairing

import (
	"math/rand/v2"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// randomEvent plays an untidy Swiss.
type randomEvent struct {
	*rand.Rand
	crosstable.Table
}

func newRandomEvent(seed uint64, players, rounds int) *randomEvent {
	e := &randomEvent{Rand: rand.New(rand.NewPCG(seed, 3))}
	systems := []crosstable.Points{crosstable.XiangqiPoints(), {Win: 1, Draw: 0.5, Bye: 0.5}, {Win: 3, Draw: 2, Loss: 1, Bye: 3}}
	e.Table = crosstable.Table{
		Players: make([]crosstable.Player, players), Rounds: rounds,
		Points: systems[e.IntN(len(systems))], FirstSide: xiangqi.Color(e.IntN(2)),
	}
	for range e.IntN(3) {
		pair := e.Perm(players)
		e.Avoid = append(e.Avoid, [2]int{pair[0] + 1, pair[1] + 1})
	}
	return e
}

// open adds a round, in which a few players ask for byes. It returns the others.
func (e *randomEvent) open() (present []int) {
	byes := []crosstable.Outcome{crosstable.HalfBye, crosstable.HalfBye, crosstable.Absent, crosstable.Absent, crosstable.FullBye}
	for i := range e.Players {
		var entry crosstable.Entry
		if e.IntN(15) == 0 {
			entry.Outcome = byes[e.IntN(len(byes))]
		} else {
			present = append(present, i+1)
		}
		e.Players[i].Rounds = append(e.Players[i].Rounds, entry)
	}
	return present
}

// pairByLot pairs as a careless arbiter might, with no regard for the rules.
func (e *randomEvent) pairByLot(present []int) Round {
	present = slices.Clone(present)
	e.Shuffle(len(present), func(i, j int) { present[i], present[j] = present[j], present[i] })
	var round Round
	for pair := range slices.Chunk(present, 2) {
		if len(pair) == 1 {
			round.Bye = pair[0]
		} else {
			round.Boards = append(round.Boards, Pair{Red: pair[0], Black: pair[1]})
		}
	}
	return round
}

// play gives a round random results.
func (e *randomEvent) play(round int, paired Round) {
	usual := [][2]crosstable.Outcome{
		{crosstable.Win, crosstable.Loss}, {crosstable.Loss, crosstable.Win}, {crosstable.Draw, crosstable.Draw},
	}
	rare := [][2]crosstable.Outcome{
		{crosstable.ForfeitWin, crosstable.ForfeitLoss}, {crosstable.ForfeitLoss, crosstable.ForfeitWin},
		{crosstable.ForfeitLoss, crosstable.ForfeitLoss}, {crosstable.Loss, crosstable.Loss},
	}
	for _, board := range paired.Boards {
		result := usual[e.IntN(len(usual))]
		if e.IntN(10) == 0 {
			result = rare[e.IntN(len(rare))]
		}
		e.Players[board.Red-1].Rounds[round-1] = crosstable.Entry{Opponent: board.Black, Side: xiangqi.Red, Outcome: result[0]}
		e.Players[board.Black-1].Rounds[round-1] = crosstable.Entry{Opponent: board.Red, Side: xiangqi.Black, Outcome: result[1]}
	}
	if paired.Bye != 0 {
		e.Players[paired.Bye-1].Rounds[round-1].Outcome = crosstable.PairingBye
	}
}
