package load

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// listedGame is a game as a player's own list gives it.
type listedGame struct {
	ID        string
	Result    string
	Ply       int
	CreatedAt time.Time
	Players   struct{ Red, Black struct{ ID int64 } }
}

// listedBoard is a board as the event gives it.
type listedBoard struct {
	Round        int
	Red, Black   struct{ ID int64 }
	Game, Result string
	EndedAt      time.Time
}

// listedStanding is a line of the site's standings, or of the recount.
type listedStanding struct {
	Entrant struct {
		ID     int64
		Rating int
	}
	Rank        int
	Points      float64
	TieBreaks   []float64
	Performance int
}

// history is one player's part in an event.
type history struct {
	user, entry int64
	games       []listedGame // oldest first
	notices     []notice
}

// eventRecord is all that the audit reads back.
type eventRecord struct {
	rounds    int // 0 for an arena
	closedAt  time.Time
	histories []history
	boards    map[string]listedBoard // by game
	standings []listedStanding
}

func (e *event) auditEvent(ctx context.Context, report *Report) error {
	record, faults, err := e.readBack(ctx)
	if err != nil {
		return err
	}
	report.Faults = slices.Concat(report.Faults, faults, record.check())
	report.Recounted = len(record.standings)
	return nil
}

func (e *event) readBack(ctx context.Context) (record *eventRecord, faults []error, err error) {
	var state eventState
	if err := e.organiser.call(ctx, e.path, nil, &state); err != nil {
		return nil, nil, err
	}
	record = &eventRecord{rounds: e.rounds, closedAt: state.ClosedAt, boards: map[string]listedBoard{}}
	if record.standings, err = readPages[listedStanding](ctx, e.organiser, e.path+"/standings", "standings"); err != nil {
		return nil, nil, err
	}
	boards, err := readPages[listedBoard](ctx, e.organiser, e.path+"/boards", "boards")
	if err != nil {
		return nil, nil, err
	}
	for _, board := range boards {
		record.boards[board.Game] = board
	}
	if len(boards) != len(e.tables) {
		faults = append(faults, fmt.Errorf("the event has %d boards, but %d games were played", len(boards), len(e.tables)))
	}

	record.histories = make([]history, len(e.entrants))
	playerFaults := make([]error, len(e.entrants))
	var group errgroup.Group
	group.SetLimit(concurrency)
	for i, player := range e.entrants {
		group.Go(func() (err error) {
			record.histories[i], playerFaults[i], err = e.readHistory(ctx, player)
			return err
		})
	}
	err = group.Wait()
	return record, append(faults, slices.DeleteFunc(playerFaults, func(fault error) bool { return fault == nil })...), err
}

func (e *event) readHistory(ctx context.Context, player *entrant) (read history, fault, err error) {
	games, err := readPages[listedGame](ctx, &player.client, "/games", "games")
	slices.SortStableFunc(games, func(a, b listedGame) int { return a.CreatedAt.Compare(b.CreatedAt) })
	switch {
	case err != nil:
	case player.reloads > 0:
		fault = fmt.Errorf("user %d was told that they had missed events", player.user)
	case e.config.Rated:
		fault, err = player.auditRating(ctx, len(games))
	}
	return history{user: player.user, entry: player.entry, games: games, notices: player.notices}, fault, err
}

// readPages returns all of the list that a paged reply holds in a field.
func readPages[T any](ctx context.Context, reader *client, path, field string) (all []T, err error) {
	for query := "?limit=200"; ; {
		var page map[string]json.RawMessage
		if err := reader.call(ctx, path+query, nil, &page); err != nil {
			return nil, err
		}
		var items []T
		if err := json.Unmarshal(page[field], &items); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		all = append(all, items...)
		var next string
		if json.Unmarshal(page["next"], &next) != nil {
			return all, nil
		}
		query = "?limit=200&before=" + next
	}
}

// check returns all that is wrong with an event.
func (r *eventRecord) check() (faults []error) {
	for _, player := range r.histories {
		for _, fault := range []error{player.checkOneAtATime(), r.checkBoards(player), r.checkRounds(player)} {
			if fault != nil {
				faults = append(faults, fmt.Errorf("user %d: %w", player.user, fault))
			}
		}
	}
	if len(faults) > 0 {
		return faults // a recount needs sound pairings
	}
	return r.checkStandings()
}

// checkOneAtATime relies on a user's events coming in the order of their commits.
// Each of the player's games must start and end before the next one starts.
func (h history) checkOneAtATime() error {
	var heard, want []string
	for _, notice := range h.notices {
		if notice.Kind == "game-started" || notice.Kind == "game-ended" {
			heard = append(heard, notice.Kind+" "+notice.Subject)
		}
	}
	for _, game := range h.games {
		want = append(want, "game-started "+game.ID, "game-ended "+game.ID)
	}
	if !slices.Equal(heard, want) {
		return fmt.Errorf("the games did not come once each and one at a time: heard %q, want %q", heard, want)
	}
	return nil
}

func (r *eventRecord) checkBoards(player history) error {
	results := map[string]string{"1-0": "red", "0-1": "black", "1/2-1/2": "draw"}
	for _, game := range player.games {
		board, found := r.boards[game.ID]
		seated := board.Black.ID
		if game.Players.Red.ID == player.user {
			seated = board.Red.ID
		}
		if !found || seated != player.entry || board.Result != results[game.Result] {
			return fmt.Errorf("game %s ended %s, but its board is %+v", game.ID, game.Result, board)
		}
	}
	return nil
}

// checkRounds finds a round of a Swiss that started twice or never, and a rematch.
func (r *eventRecord) checkRounds(player history) error {
	if r.rounds == 0 {
		return nil
	}
	starts := 0
	for _, notice := range player.notices {
		if notice.Kind == "tournament-round" {
			starts++
		}
	}
	if starts != r.rounds || len(player.games) != r.rounds {
		return fmt.Errorf("%d rounds started and brought %d games, but the event has %d", starts, len(player.games), r.rounds)
	}
	met := map[int64]bool{}
	for i, game := range player.games {
		opponent, _ := game.seenBy(player.user)
		if round := r.boards[game.ID].Round; round != i+1 {
			return fmt.Errorf("their game %d is in round %d", i+1, round)
		}
		if met[opponent] {
			return fmt.Errorf("they met user %d twice", opponent)
		}
		met[opponent] = true
	}
	return nil
}
