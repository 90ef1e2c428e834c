package crosstable

// meetings are one player's games against the others in a tie.
type meetings struct {
	parts  []Part
	points float64
	unmet  int // how many of the others the player has not played
}

// byEncounter separates a tie by the games within it, and then does the same to
// each smaller tie that is left. A player's figure comes from the first table of
// such games that placed them; counted says that there has been one.
func (r *ranking) byEncounter(tied tie, column int, counted bool) []tie {
	if len(tied) == 1 {
		return []tie{tied}
	}
	games, allMet := r.meetingsWithin(tied)
	ties := split(tied, func(line Standing) float64 { return games[line.Number].points })
	if !allMet {
		return r.promote(tied, games, column, counted)
	}

	if counted && len(ties) == 1 {
		return ties
	}
	for _, line := range tied {
		r.recordMeetings(line, column, games[line.Number], counted)
	}
	if len(ties) == 1 {
		return ties
	}
	var separated []tie
	for _, still := range ties {
		separated = append(separated, r.byEncounter(still, column, true)...)
	}
	return separated
}

// promote deals with a tie in which not all have met, and which is sorted by the
// games within it. It takes players from the top for as long as nobody could
// equal them by winning the missing games.
func (r *ranking) promote(tied tie, games map[int]meetings, column int, counted bool) []tie {
	var ties []tie
	for len(tied) > 1 && r.outOfReach(tied, games) {
		r.recordMeetings(tied[0], column, games[tied[0].Number], counted)
		ties = append(ties, tied[:1])
		tied = tied[1:]
	}
	if len(ties) > 0 {
		return append(ties, r.byEncounter(tied, column, counted)...)
	}

	for _, line := range tied {
		r.record(line, column, dropped(games[line.Number].parts, NoteNotAllMet))
	}
	return split(tied, func(Standing) float64 { return 0 })
}

func (r *ranking) outOfReach(tied tie, games map[int]meetings) bool {
	lead := games[tied[0].Number].points
	for _, line := range tied[1:] {
		rival := games[line.Number]
		if rival.points+float64(rival.unmet)*r.table.Points.Win >= lead {
			return false
		}
	}
	return true
}

func (r *ranking) meetingsWithin(tied tie) (games map[int]meetings, allMet bool) {
	// For each player in the tie, the last one who was found to have met them.
	lastMetBy := make(map[int]int, len(tied))
	for _, line := range tied {
		lastMetBy[line.Number] = 0
	}

	games, allMet = make(map[int]meetings, len(tied)), true
	for _, line := range tied {
		own := meetings{unmet: len(tied) - 1}
		for round := 1; round <= r.rounds; round++ {
			entry := r.entry(line.Number, round)
			metBy, within := lastMetBy[entry.Opponent]
			if !within || !r.isGame(entry) {
				continue
			}
			if metBy != line.Number {
				lastMetBy[entry.Opponent] = line.Number
				own.unmet--
			}
			own.parts = append(own.parts, Part{Round: round, Opponent: entry.Opponent, Value: r.earned(entry)})
		}
		own.points = total(own.parts)
		games[line.Number] = own
		allMet = allMet && own.unmet == 0
	}
	return games, allMet
}

func (r *ranking) recordMeetings(line Standing, column int, own meetings, counted bool) {
	if counted {
		own.parts = dropped(own.parts, NoteReapplied)
	}
	r.record(line, column, own.parts)
}

// dropped marks parts as shown but not counted, and returns them.
func dropped(parts []Part, why Note) []Part {
	for i := range parts {
		parts[i].Dropped, parts[i].Note = true, why
	}
	return parts
}
