package tournament

import (
	"context"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/pairing"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	// arenaRest lets a player see how a game ended, and pause, before the next starts.
	arenaRest = 5 * time.Second

	// arenaBatch keeps each transaction brief when hundreds are paired at once.
	arenaBatch = 50
)

func (e *Event) timeIsUp(now time.Time) bool {
	return !e.EndsAt().IsZero() && !now.Before(e.EndsAt())
}

// playing returns the entrants who are at a board with no result.
func (s *Snapshot) playing() map[int64]bool {
	playing := map[int64]bool{}
	for _, board := range s.Boards {
		if board.Result == Pending {
			playing[board.Players[xiangqi.Red]], playing[board.Players[xiangqi.Black]] = true, true
		}
	}
	return playing
}

// waiting lists an arena's entrants who are ready for a game.
func (s *Snapshot) waiting(now time.Time) (waiting []pairing.Waiting) {
	playing, balances, choices := s.playing(), s.colourBalances(), s.arenaChoices()
	lastBoards := map[int64]*Board{}
	for _, board := range s.Boards {
		lastBoards[board.Players[xiangqi.Red]], lastBoards[board.Players[xiangqi.Black]] = board, board
	}
	active := 0
	for _, standing := range s.Standings() {
		entrant, last := standing.Entrant, lastBoards[standing.Entrant.ID]
		if !entrant.Active {
			continue
		}
		active++
		if playing[entrant.ID] || last != nil && now.Sub(last.EndedAt) < arenaRest {
			continue
		}
		player := pairing.Waiting{Number: entrant.Number, Rank: active, Rating: entrant.Rating, ColourBalance: balances[entrant.ID]}
		if last != nil && choices[entrant.ID] > 1 { // or else there is nobody but the last opponent
			side, _ := last.SideOf(entrant.ID)
			player.LastOpponent = s.Entrant(last.Players[side.Other()]).Number
		}
		for other := range s.blocks[entrant.ID] {
			if avoided := s.Entrant(other); avoided != nil && s.keptApart(entrant.ID, other, choices) {
				player.Avoids = append(player.Avoids, avoided.Number)
			}
		}
		waiting = append(waiting, player)
	}
	return waiting
}

// pairArena starts games for those who wait. Another node may be doing the same,
// so each pair is checked again once the event is locked.
func (s *Service) pairArena(ctx context.Context, event *Snapshot) error {
	waiting := event.waiting(s.games.Now())
	if len(waiting) < 2 {
		return nil
	}
	users := make([]int64, len(waiting))
	for i, player := range waiting {
		users[i] = event.ByNumber(player.Number).User
	}
	elsewhere, err := s.inLiveGames(ctx, s.db, users)
	if err != nil {
		return err
	}
	waiting = slices.DeleteFunc(waiting, func(player pairing.Waiting) bool {
		return slices.Contains(elsewhere, event.ByNumber(player.Number).User)
	})
	for batch := range slices.Chunk(pairing.Arena(waiting), arenaBatch) {
		pairs := make([][2]int64, len(batch))
		for i, pair := range batch {
			pairs[i] = [2]int64{xiangqi.Red: event.ByNumber(pair.Red).ID, xiangqi.Black: event.ByNumber(pair.Black).ID}
		}
		if err := s.change(ctx, event.ID, func(e *edit) error { return e.startArenaGames(ctx, event, pairs) }); err != nil {
			return err
		}
	}
	return nil
}

// inLiveGames returns those of the users who are playing on a live clock.
func (s *Service) inLiveGames(ctx context.Context, from store.Querier, users []int64) (found []int64, err error) {
	for _, seat := range []string{"red_id", "black_id"} {
		among, list := store.In(s.db, seat, users)
		seated, err := store.All(ctx, from, store.Column[int64], `SELECT `+seat+` FROM games WHERE reason = '' AND `+among+`
			AND clock_initial > 0 AND opponent = 'friend' AND red_id IS NOT NULL AND black_id IS NOT NULL`, list)
		if err != nil {
			return nil, err
		}
		found = append(found, seated...)
	}
	return found, nil
}

// startArenaGames makes those of the pairs in which neither player has had a board
// since the snapshot that they were chosen from.
func (e *edit) startArenaGames(ctx context.Context, chosenFrom *Snapshot, pairs [][2]int64) error {
	if e.Status != Running || e.timeIsUp(e.now) {
		return nil
	}
	taken := e.playing()
	for _, board := range e.Boards {
		if chosenFrom.Board(board.ID) == nil {
			taken[board.Players[xiangqi.Red]], taken[board.Players[xiangqi.Black]] = true, true
		}
	}
	free := func(entrant *Entrant) bool { return entrant != nil && entrant.Active && !taken[entrant.ID] }
	tables, choices := e.freeTables(0, len(pairs)), e.arenaChoices()
	for _, pair := range pairs {
		red, black := e.Entrant(pair[xiangqi.Red]), e.Entrant(pair[xiangqi.Black])
		if !free(red) || !free(black) || e.keptApart(red.ID, black.ID, choices) {
			continue
		}
		board := e.newBoard(0, tables[0], red, black)
		tables = tables[1:]
		if err := insertBoard(ctx, e.tx, &e.Event, board); err != nil {
			return err
		}
		if !board.Online {
			e.tellOfNewBoard(ctx, board)
		}
		if err := e.launch(ctx, board); err != nil {
			return err
		}
	}
	return nil
}
