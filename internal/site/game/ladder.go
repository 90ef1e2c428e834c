package game

// TopRung is the place of full strength on the ladder of opponents. The rungs
// below it are the levels.
const TopRung = MaxLevel + 1

// RungAbove returns the next rung up, or 0 from the top.
func RungAbove(rung int) int {
	if rung == TopRung {
		return 0
	}
	return rung + 1
}

// Rung returns the computer's place on the ladder of opponents, or 0 in a game
// between people or against an external engine.
func (t *Terms) Rung() int {
	switch {
	case t.Opponent != Computer || t.Engine != "":
		return 0
	case t.FullStrength():
		return TopRung
	default:
		return t.Level
	}
}

// CountsOnLadder reports whether a win would beat the computer's rung. The start
// must be the usual one, or a handicap that the person gives.
func (s *State) CountsOnLadder() bool {
	personGivesOdds := s.Handicap != "" && !s.Seats[s.Start.Turn()].Computer
	return s.Rung() != 0 && (s.FromStandardStart() || personGivesOdds)
}
