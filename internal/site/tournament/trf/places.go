package trf

// Places says where a file has its parts, for a caller that allows less than the
// format does and must say which line it refuses.
type Places struct {
	players []*playerLine  // by starting number
	codes   map[string]int // the last line with each code
}

// AtPlayer places a fault on the line of a starting number in the table.
func (p Places) AtPlayer(starting int, err error) error {
	return p.players[starting-1].field(numberColumns).fail(err)
}

// AtRound places a fault at a player's entry for a round.
func (p Places) AtRound(starting, round int, err error) error {
	player := p.players[starting-1]
	return player.field(player.inRound(round, opponentColumns)).fail(err)
}

// AtRounds places a fault on the line that states the number of rounds.
func (p Places) AtRounds(err error) error { return p.atCode(err, "142", "XXR") }

// AtPoints places a fault on a line that states the points.
func (p Places) AtPoints(err error) error {
	return p.atCode(err, "162", "XXS", "BBW", "BBD", "BBL", "BBU")
}

// AtAvoided places a fault on a line that keeps players apart.
func (p Places) AtAvoided(err error) error { return p.atCode(err, "XXP", "260") }

func (p Places) atCode(err error, codes ...string) error {
	for _, code := range codes {
		if line := p.codes[code]; line > 0 {
			return &Error{Line: line, Column: 1, Err: err}
		}
	}
	return err
}
