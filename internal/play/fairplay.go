package play

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/game"
	"github.com/chuhe-xiangqi/chuhe/internal/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// maxRatedGames is far more rated games than anyone has in progress.
const maxRatedGames = 500

// MayAnalyse returns game.ErrRated if one of the positions stands now in a rated
// game of the user's, or arises from it in one move. Whatever gives engine help
// asks first, so that copying a position to another board gains nothing. The
// standard start is always allowed.
func (s *Service) MayAnalyse(ctx context.Context, user int64, positions ...xiangqi.Position) error {
	if user == 0 {
		return nil
	}
	games, err := s.db.Games(ctx, store.GameFilter{Player: user, Ongoing: true, Rated: true, Limit: maxRatedGames})
	if err != nil || len(games) == 0 {
		return err
	}
	barred := map[uint64]bool{}
	for _, state := range games {
		if len(state.Moves) == 0 && state.FromStandardStart() {
			continue
		}
		current, err := state.PositionAt(len(state.Moves))
		if err != nil {
			return err
		}
		barred[current.Hash()] = true
		for _, move := range current.LegalMoves() {
			if next, err := current.Play(move); err == nil {
				barred[next.Hash()] = true
			}
		}
	}
	if slices.ContainsFunc(positions, func(p xiangqi.Position) bool { return barred[p.Hash()] }) {
		return game.ErrRated
	}
	return nil
}
