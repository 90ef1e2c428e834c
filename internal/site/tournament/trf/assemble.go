package trf

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// assemble makes a table of the lines, and checks that they agree with each other.
func (r *reader) assemble() error {
	if len(r.players) == 0 {
		return fault.TRFEmpty.Errorf("no line starts with 001, so this is not a TRF file with players")
	}
	if err := r.numberPlayers(); err != nil {
		return err
	}
	for _, p := range r.players {
		for round := 1; round <= len(p.player.Rounds); round++ {
			if err := r.checkGame(p, round); err != nil {
				return err
			}
		}
	}

	t := &r.file.Table
	for _, p := range r.players {
		for i, entry := range p.player.Rounds {
			p.player.Rounds[i].Opponent = r.starting[entry.Opponent]
		}
		t.Players = append(t.Players, p.player)
		r.file.Details = append(r.file.Details, p.details)
	}
	t.Rounds = max(t.Rounds, t.PairedRounds())
	t.Points = r.pointSystem()
	if !r.sideStated {
		t.FirstSide = firstSide(t)
	}
	if err := r.readRequests(); err != nil {
		return err
	}
	markAbsences(t)
	return nil
}

func (r *reader) numberPlayers() error {
	byNumber := func(a, b *playerLine) int { return a.details.Number - b.details.Number }
	if r.byLineAt != nil && !slices.IsSortedFunc(r.players, byNumber) {
		return r.byLineAt.unsupported("another order than that of the starting numbers")
	}
	slices.SortStableFunc(r.players, byNumber)
	for i, p := range r.players {
		number := p.details.Number
		if r.starting[number] != 0 {
			return p.field(numberColumns).fail(fault.TRFTwice.Errorf(
				"the starting number %d is on line %d too", number, r.players[i-1].number))
		}
		r.starting[number] = i + 1
	}
	return nil
}

// find returns the table's number for one in the file.
func (r *reader) find(at field) (int, error) {
	number, err := at.integer(1, maxNumber)
	if err == nil && r.starting[number] == 0 {
		err = at.fail(fault.TRFNobody.Errorf("no player has the starting number %d", number))
	}
	return r.starting[number], err
}

// opposites lists what an opponent's result may be. An arbiter may give a game's
// players less than its points between them, but not more.
var opposites = map[crosstable.Outcome][]crosstable.Outcome{
	crosstable.Pending:     {crosstable.Pending},
	crosstable.Win:         {crosstable.Loss},
	crosstable.Draw:        {crosstable.Draw, crosstable.Loss},
	crosstable.Loss:        {crosstable.Win, crosstable.Draw, crosstable.Loss},
	crosstable.ForfeitWin:  {crosstable.ForfeitLoss},
	crosstable.ForfeitLoss: {crosstable.ForfeitWin, crosstable.ForfeitLoss},
}

// checkGame compares a player's entry with their opponent's, and gives colours to
// a forfeit that has none.
func (r *reader) checkGame(p *playerLine, round int) error {
	own := &p.player.Rounds[round-1]
	if own.Opponent == 0 {
		return nil
	}
	at := p.field(p.inRound(round, opponentColumns))
	starting, err := r.find(at)
	if err != nil {
		return err
	}
	opponent := r.players[starting-1]
	theirs := opponent.player.Entry(round)
	if opponent == p || theirs.Opponent != p.details.Number {
		return at.fail(fault.TRFOpponent.Errorf("in round %d, player %d meets %d, but line %d does not agree",
			round, p.details.Number, own.Opponent, opponent.number))
	}

	if p.noSide[round] {
		own.Side = theirs.Side.Other()
		if opponent.noSide[round] {
			own.Side = xiangqi.Red
		}
		delete(p.noSide, round)
	}
	if own.Side == theirs.Side && !opponent.noSide[round] {
		return p.field(p.inRound(round, sideColumns)).fail(fault.TRFColours.Errorf(
			"in round %d, players %d and %d have the same colour", round, p.details.Number, own.Opponent))
	}
	if !slices.Contains(opposites[own.Outcome], theirs.Outcome) {
		return p.field(p.inRound(round, resultColumns)).fail(fault.TRFResults.Errorf(
			"in round %d, the results of players %d and %d contradict each other", round, p.details.Number, own.Opponent))
	}
	return nil
}

// NextRound returns the first round that has no games.
func (f *File) NextRound() int {
	round := 1
	for hasGames(&f.Table, round) {
		round++
	}
	return round
}

func hasGames(t *crosstable.Table, round int) bool {
	return slices.ContainsFunc(t.Players, func(p crosstable.Player) bool { return p.Entry(round).Opponent != 0 })
}

func markAbsences(t *crosstable.Table) {
	for round := t.PairedRounds(); round >= 1; round-- {
		if !hasGames(t, round) {
			continue
		}
		for i := range t.Players {
			markBye(&t.Players[i], round, crosstable.Absent)
		}
	}
}

// markBye gives a player a bye, unless they have an entry for that round.
func markBye(player *crosstable.Player, round int, bye crosstable.Outcome) {
	for len(player.Rounds) < round {
		player.Rounds = append(player.Rounds, crosstable.Entry{})
	}
	if entry := &player.Rounds[round-1]; entry.Outcome == "" {
		entry.Outcome = bye
	}
}
