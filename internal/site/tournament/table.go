package tournament

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/pairing"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// seeded returns the entrants who have a starting number.
func (s *Snapshot) seeded() []*Entrant {
	if first := slices.IndexFunc(s.Entrants, func(e *Entrant) bool { return e.Number == 0 }); first >= 0 {
		return s.Entrants[:first]
	}
	return s.Entrants
}

// ByNumber returns the entrant with a starting number, or nil.
func (s *Snapshot) ByNumber(number int) *Entrant {
	if number < 1 || number > len(s.Entrants) || s.Entrants[number-1].Number != number {
		return nil
	}
	return s.Entrants[number-1]
}

func (s *Snapshot) plannedRounds() int {
	if s.Format != RoundRobin {
		return s.Rounds
	}
	if players := len(s.seeded()); players >= 2 {
		return pairing.BergerRounds(players, s.Double)
	}
	return 0
}

// table returns the first rounds of an event as a crosstable. Whoever has no board
// or bye in a round that is paired is absent from it, and so is an inactive
// entrant from one that is not.
func (s *Snapshot) table(rounds int) *crosstable.Table {
	table := &crosstable.Table{
		Rounds:     s.plannedRounds(),
		Points:     s.Points,
		RoundRobin: s.Format == RoundRobin,
		Unplayed:   s.Unplayed,
		FirstSide:  s.FirstSide,
	}
	for _, entrant := range s.seeded() {
		entries := make([]crosstable.Entry, rounds)
		for i := range entries {
			if i < s.Round || !entrant.Active {
				entries[i].Outcome = crosstable.Absent
			}
		}
		table.Players = append(table.Players, crosstable.Player{
			Name:      entrant.Name,
			Rating:    entrant.Rating,
			Rounds:    entries,
			Withdrawn: entrant.Withdrawal != "",
		})
	}
	enter := func(entrant int64, round int, entry crosstable.Entry) {
		if number := s.byID[entrant].Number; number > 0 && round <= rounds {
			table.Players[number-1].Rounds[round-1] = entry
		}
	}
	for _, bye := range s.Byes {
		enter(bye.Entrant, bye.Round, crosstable.Entry{Outcome: bye.Outcome})
	}
	for _, board := range s.Boards {
		if pair, numbered := s.numbers(board.Players); numbered {
			for _, side := range game.Sides {
				entry := crosstable.Entry{Opponent: pair[side.Other()], Side: side, Outcome: board.Result.For(side)}
				enter(board.Players[side], board.Round, entry)
			}
		}
	}
	for _, avoid := range s.Avoids {
		if pair, numbered := s.numbers(avoid); numbered {
			table.Avoid = append(table.Avoid, pair)
		}
	}
	return table
}

func (s *Snapshot) numbers(entrants [2]int64) (pair [2]int, numbered bool) {
	pair = [2]int{s.byID[entrants[0]].Number, s.byID[entrants[1]].Number}
	return pair, pair[0] > 0 && pair[1] > 0
}

// Breach is a rule of Swiss pairing that a round breaks.
type Breach struct {
	Kind     pairing.BreachKind
	Entrants []*Entrant
}

// Breaches lists what a round of a Swiss breaks, which can happen when it was
// changed by hand or no legal pairing was left.
func (s *Snapshot) Breaches(round int) (breaches []Breach) {
	if s.Format != Swiss || round < 1 || round > s.Round {
		return nil
	}
	var paired pairing.Round
	for _, board := range s.BoardsOfRound(round) {
		if pair, numbered := s.numbers(board.Players); numbered {
			paired.Boards = append(paired.Boards, pairing.Pair{Red: pair[xiangqi.Red], Black: pair[xiangqi.Black]})
		}
	}
	if holder := s.pairingByeOf(round); holder != nil {
		paired.Bye = holder.Number
	}
	for _, found := range pairing.Check(s.table(round-1), round, paired) {
		breach := Breach{Kind: found.Kind}
		for _, number := range found.Players {
			breach.Entrants = append(breach.Entrants, s.ByNumber(number))
		}
		breaches = append(breaches, breach)
	}
	return breaches
}

// pairingByeOf returns who was left over in a round, or nil.
func (s *Snapshot) pairingByeOf(round int) *Entrant {
	for _, bye := range s.Byes {
		if bye.Round == round && bye.Outcome == crosstable.PairingBye {
			return s.byID[bye.Entrant]
		}
	}
	return nil
}
