package library

import (
	"cmp"
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Filter chooses games by who played them, when and where. The zero value takes them all.
type Filter struct {
	Player *Player
	// Side, if not nil, is the colour that Player had. Alone it leaves out nothing.
	Side *xiangqi.Color
	// From and To are inclusive, and leave out games that have no date.
	From, To Date
	Source   Source
}

func (f *Filter) holds(game *facts) bool {
	return (f.Player.had(xiangqi.Red, f.Side, game) || f.Player.had(xiangqi.Black, f.Side, game)) &&
		f.Source.holds(game) && game.date.isWithin(f.From, f.To)
}

// PlayedGame is what the index knows of one of a player's games.
type PlayedGame struct {
	ID     int64
	Side   xiangqi.Color // the player's
	Date   Date
	Result xiangqi.Result
	ECCO   ecco.Code // by its moves, whatever its file says
	// BothSides makes the game count under the other colour too. A game against oneself has no Result.
	BothSides bool
}

var results = [...]xiangqi.Result{unfinished: xiangqi.Ongoing, redWon: xiangqi.RedWins, blackWon: xiangqi.BlackWins, drawn: xiangqi.Draw}

// PlayedGames returns every game that passes a filter, newest first, from memory
// alone. Games gives the rest of what is known of a few of them.
func (l *Library) PlayedGames(ctx context.Context, filter Filter) ([]PlayedGame, error) {
	if err := l.Refresh(ctx); err != nil {
		return nil, err
	}
	l.mu.RLock()
	slots := l.index.slotsOf(filter.Player)
	played := make([]PlayedGame, 0, len(slots))
	for _, slot := range slots {
		game := &l.index.facts[slot]
		if !filter.holds(game) {
			continue
		}
		played = append(played, filter.played(game))
	}
	l.mu.RUnlock()
	slices.SortFunc(played, func(a, b PlayedGame) int { return cmp.Or(cmp.Compare(b.Date, a.Date), cmp.Compare(b.ID, a.ID)) })
	return played, nil
}

func (f *Filter) played(game *facts) PlayedGame {
	played := PlayedGame{
		ID: int64(game.id), Side: xiangqi.Black, Date: game.date, Result: results[game.outcome], ECCO: codesByNumber[game.opening],
	}
	if f.Player.had(xiangqi.Red, f.Side, game) {
		played.Side = xiangqi.Red
	}
	if f.Player != nil && f.Player.had(played.Side.Other(), nil, game) {
		played.Result, played.BothSides = xiangqi.Ongoing, f.Side == nil
	}
	return played
}

// slotsOf returns the slots that may hold a player's games, each once. A nil player is anyone.
func (x *index) slotsOf(player *Player) (slots []uint32) {
	if player == nil {
		for slot := range x.facts {
			slots = append(slots, uint32(slot))
		}
		return slots
	}
	for _, number := range player.numbers {
		slots = append(slots, x.roster.entries[number].slots...)
	}
	slices.Sort(slots)
	return slices.Compact(slots)
}
