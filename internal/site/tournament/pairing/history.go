package pairing

import (
	"cmp"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// float says whether a player met somebody with another score.
type float int8

const (
	noFloat float = iota
	downfloat
	upfloat
)

// player is what a Swiss needs to know of somebody's earlier rounds.
type player struct {
	number    int
	score     float64
	colours   []xiangqi.Color // of the games played
	balance   int             // games as Red less games as Black
	wants     preference
	floats    [2]float // last round, and the one before
	hadBye    bool     // or a win's points without playing
	topscorer bool
	firstSide xiangqi.Color // if neither they nor a lower-ranked opponent has played

	met     []uint8 // how often, by the opponent's starting number
	avoided []bool
}

// history is an event just before one of its rounds.
type history struct {
	players []*player // by starting number, from 0 for number 1
	present []*player // those to be paired, by rank
}

func newHistory(t *crosstable.Table, round int) *history {
	h := &history{}
	size := len(t.Players) + 1
	for number := 1; number < size; number++ {
		h.players = append(h.players, &player{number: number, met: make([]uint8, size), avoided: make([]bool, size)})
	}
	for _, pair := range t.Avoid {
		if a, b := h.player(pair[0]), h.player(pair[1]); a != nil && b != nil {
			a.avoided[b.number], b.avoided[a.number] = true, true
		}
	}
	for earlier := 1; earlier < round; earlier++ {
		h.addRound(t, earlier)
	}

	side := t.FirstSide
	for i, p := range h.players {
		p.wants = preferenceOf(p)
		p.topscorer = round == t.Rounds && 2*p.score > float64(round-1)*t.Points.Win

		rounds := t.Players[i].Rounds
		present := t.Players[i].Entry(round) == crosstable.Entry{}
		if present {
			h.present = append(h.present, p)
		}
		// Those who have never turned up do not disturb the first colours' alternation.
		if present || slices.ContainsFunc(rounds[:max(0, min(round, len(rounds)))], crosstable.Entry.Paired) {
			p.firstSide, side = side, side.Other()
		}
	}
	slices.SortFunc(h.present, byRank)
	return h
}

// player returns nil for a number that is not in the table.
func (h *history) player(number int) *player {
	if number < 1 || number > len(h.players) {
		return nil
	}
	return h.players[number-1]
}

func (h *history) addRound(t *crosstable.Table, round int) {
	for i, p := range h.players {
		entry := t.Players[i].Entry(round)
		p.floats = [2]float{noFloat, p.floats[0]}
		// A game that is still going on has its colours, and must not be paired again.
		isGame := entry.Outcome.Played() || entry.Outcome == crosstable.Pending
		if opponent := h.player(entry.Opponent); opponent != nil && isGame {
			p.addGame(opponent, entry.Side)
			continue
		}
		points := t.Points.For(entry.Outcome)
		if points > t.Points.Loss {
			p.floats[0] = downfloat
		}
		p.hadBye = p.hadBye || entry.Outcome == crosstable.PairingBye || points >= t.Points.Win
	}
	// Floats compare the scores before the round.
	for i, p := range h.players {
		p.score += t.Points.For(t.Players[i].Entry(round).Outcome)
	}
}

func (p *player) addGame(opponent *player, side xiangqi.Color) {
	p.met[opponent.number]++
	p.colours = append(p.colours, side)
	p.balance += lean(side)
	switch {
	case p.score > opponent.score:
		p.floats[0] = downfloat
	case p.score < opponent.score:
		p.floats[0] = upfloat
	}
}

func byRank(a, b *player) int {
	return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.number, b.number))
}
