package crosstable

import "math"

// scores holds what the tie-breaks need to know of every player. Its slices are
// indexed by starting number.
type scores struct {
	table    *Table
	rounds   int // those paired so far
	points   []float64
	adjusted []float64 // the points as FIDE's rule shows them to opponents
	left     []bool    // out of a round robin's standings
	lowest   float64
}

func newScores(t *Table) *scores {
	size := len(t.Players) + 1
	s := &scores{
		table: t, rounds: t.PairedRounds(), lowest: math.Inf(1),
		points: make([]float64, size), adjusted: make([]float64, size), left: make([]bool, size),
	}
	for number := 1; number < size; number++ {
		s.left[number] = t.RoundRobin && t.missesHalf(&t.Players[number-1])
	}
	for number := 1; number < size; number++ {
		tookPart := false
		for round := 1; round <= s.rounds; round++ {
			entry := s.entry(number, round)
			s.points[number] += s.earned(entry)
			tookPart = tookPart || entry.Paired()
		}
		if tookPart {
			s.lowest = min(s.lowest, s.points[number])
		}
		s.adjusted[number] = s.points[number] + s.adjustment(number)
	}
	return s
}

// missesHalf reports whether a round robin's player can no longer complete half
// of their games.
func (t *Table) missesHalf(player *Player) bool {
	opponents := len(t.Players) - 1
	roundsInCycle := opponents + len(t.Players)%2
	games := opponents * max(1, t.Rounds/roundsInCycle)

	completed, forfeited := 0, 0
	for _, entry := range player.Rounds {
		switch {
		case entry.Outcome.Played() || entry.Outcome == ForfeitWin:
			completed++
		case entry.Outcome == ForfeitLoss:
			forfeited++
		}
	}
	if player.Withdrawn {
		return 2*completed < games
	}
	return 2*forfeited > games
}

// entry returns a player's part in a paired round. Whoever has none, such as a
// latecomer, was absent.
func (s *scores) entry(number, round int) Entry {
	entry := s.table.Players[number-1].Entry(round)
	if entry.Outcome == "" {
		return Entry{Outcome: Absent}
	}
	return entry
}

// earned returns the points that an entry adds to the standings.
func (s *scores) earned(entry Entry) float64 {
	if s.left[entry.Opponent] {
		return 0
	}
	return s.table.Points.For(entry.Outcome)
}

// isGame reports whether an entry counts as a finished game.
func (s *scores) isGame(entry Entry) bool {
	return entry.Outcome.Played() || s.table.RoundRobin && entry.Outcome.forfeit()
}

// adjustment returns what a player gains if the absences after their last
// appearance count as draws.
func (s *scores) adjustment(number int) float64 {
	gain := 0.0
	for round := s.rounds; round >= 1; round-- {
		outcome := s.entry(number, round).Outcome
		if !outcome.voluntary() {
			break
		}
		if outcome == Absent {
			gain += s.table.Points.Draw
		}
	}
	return gain
}

func (o Outcome) forfeit() bool { return o == ForfeitWin || o == ForfeitLoss }

// voluntary reports whether the player chose not to play.
func (o Outcome) voluntary() bool { return o == HalfBye || o == Absent || o == ForfeitLoss }
