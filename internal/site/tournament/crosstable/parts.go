package crosstable

import "github.com/chuhe-xiangqi/chuhe/xiangqi"

// appendParts appends the parts of any tie-break but the direct encounter, which
// depends on who is tied. The slice must be empty.
func (s *scores) appendParts(parts []Part, number int, tieBreak TieBreak) []Part {
	running := 0.0
	for round := 1; round <= s.rounds; round++ {
		entry := s.entry(number, round)
		part := Part{Round: round, Opponent: entry.Opponent}
		switch tieBreak {
		case Buchholz, BuchholzCut1, SonnebornBerger:
			if s.table.RoundRobin && !s.isGame(entry) {
				continue
			}
			part.Value, part.Note = s.opposition(number, entry)
			if tieBreak == SonnebornBerger {
				part.Value *= s.table.Points.For(entry.Outcome)
			}
		case Progressive:
			running += s.earned(entry)
			part.Value = running
		default:
			if !s.counts(entry, tieBreak) {
				continue
			}
			part.Value = 1
		}
		if s.left[entry.Opponent] {
			part.Note = NoteLeft
			part.Dropped = tieBreak != Progressive
		}
		parts = append(parts, part)
	}
	if tieBreak == BuchholzCut1 {
		s.dropLeast(parts, number)
	}
	return parts
}

// counts reports whether an entry is one of those that a tie-break counts.
func (s *scores) counts(entry Entry, tieBreak TieBreak) bool {
	won := entry.Outcome == Win || entry.Outcome == ForfeitWin
	switch tieBreak {
	case Wins:
		return s.table.Points.For(entry.Outcome) >= s.table.Points.Win
	case GamesWon:
		return s.isGame(entry) && won
	case BlackWins:
		return s.isGame(entry) && won && entry.Side == xiangqi.Black
	case BlackGames:
		return s.isGame(entry) && entry.Side == xiangqi.Black
	default:
		return false
	}
}

func (s *scores) followsFIDE() bool {
	return s.table.Unplayed == FIDEUnplayed && !s.table.RoundRobin
}

// opposition returns the score of a round's opponent, or what stands in for it.
// An opponent counts as soon as the round is paired, so that those who finish
// early do not leap ahead.
func (s *scores) opposition(number int, entry Entry) (float64, Note) {
	if s.followsFIDE() {
		return s.fideOpposition(number, entry)
	}
	switch {
	case entry.Outcome.Played():
		return s.points[entry.Opponent], ""
	case entry.Outcome == Pending:
		return s.points[entry.Opponent], NotePending
	case entry.Opponent != 0:
		return s.points[entry.Opponent], NoteForfeit
	case entry.Outcome == Absent || entry.Outcome == ForfeitLoss:
		return 0, NoteAbsent
	default:
		return s.lowest, NoteLowest
	}
}

func (s *scores) fideOpposition(number int, entry Entry) (float64, Note) {
	adjusted := s.adjusted[entry.Opponent]
	switch {
	case entry.Outcome == Pending:
		return adjusted, NotePending
	case entry.Outcome.Played() && adjusted != s.points[entry.Opponent]:
		return adjusted, NoteAdjusted
	case entry.Outcome.Played():
		return adjusted, ""
	}

	limit := adjusted
	if entry.Opponent == 0 {
		limit = float64(s.rounds) * s.table.Points.Draw
	}
	if s.points[number] > limit {
		return limit, NoteCapped
	}
	return s.points[number], NoteOwnScore
}

// dropLeast drops the lowest part. Under FIDE's rule, any round that the player
// chose to miss goes before all the others.
func (s *scores) dropLeast(parts []Part, number int) {
	var least *Part
	leastMissed := false
	for i := range parts {
		part := &parts[i]
		missed := s.followsFIDE() && s.entry(number, part.Round).Outcome.voluntary()
		if part.Dropped || leastMissed && !missed {
			continue
		}
		if least == nil || missed != leastMissed || part.Value < least.Value {
			least, leastMissed = part, missed
		}
	}
	if least != nil {
		least.Dropped = true
	}
}
