package play

import (
	"context"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// RealBoardResult is a game that two users have played on a real board.
type RealBoardResult struct {
	Terms      game.Terms
	Red, Black int64
	Moves      []xiangqi.Move // as far as they were written down
	Result     xiangqi.Result
}

// EnterResult stores a game from a real board inside the caller's transaction,
// and returns its ID. It passes through the result hooks, but not those of a
// start: nobody is called to the board, and a player may have left the site since.
// On rated terms the game is rated as soon as both players are members.
func (s *Service) EnterResult(ctx context.Context, tx *store.Tx, played RealBoardResult) (string, error) {
	seats, err := seatsOf(ctx, tx, played.Red, played.Black)
	if err != nil {
		return "", err
	}
	state, err := game.NewRealBoardResult(newID(), played.Terms, seats, played.Moves, played.Result, s.Now())
	if err != nil {
		return "", err
	}
	if err := tx.InsertGame(ctx, state); err != nil {
		return "", err
	}
	unfinished := *state
	unfinished.Result, unfinished.Reason = xiangqi.Ongoing, ""
	return state.ID, s.runResultHooks(ctx, tx, &unfinished, state)
}

// RecordMoves adds or corrects the moves of a game from a real board. The caller
// checks who asks.
func (s *Service) RecordMoves(ctx context.Context, id string, moves []xiangqi.Move) (*game.Snapshot, error) {
	return s.change(ctx, id, func(g *game.Game, now time.Time) error {
		return g.RecordMoves(moves, now)
	})
}

// RateAwaitingGames rates the member's games from real boards that were waiting
// for both players to be members, oldest first. Call it in the transaction that
// makes a member of a guest, or gives a member somebody's games.
func (s *Service) RateAwaitingGames(ctx context.Context, tx *store.Tx, member int64) error {
	ids, err := tx.GamesAwaitingMembers(ctx, member)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := s.changeWithin(ctx, tx, id, (*game.Game).RateBetweenMembers); err != nil {
			return err
		}
	}
	return nil
}
