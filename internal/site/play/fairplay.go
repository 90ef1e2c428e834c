package play

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// maxUnaidedGames is far more games without engine help than anyone has in progress.
const maxUnaidedGames = 500

// MayAnalyse returns a game.Refusal if one of the positions stands now in a game
// of the user's that forbids engine help, or arises from it in one move, even
// mirrored or with the colours exchanged. Whatever gives engine help asks first,
// so that copying a position to another board gains nothing. The standard start
// is always allowed.
func (s *Service) MayAnalyse(ctx context.Context, user int64, positions ...xiangqi.Position) error {
	return s.mayAnalyseExcept(ctx, user, "", positions...)
}

// mayAnalyseExcept passes over one game, whose own permissions have been asked.
func (s *Service) mayAnalyseExcept(ctx context.Context, user int64, except string, positions ...xiangqi.Position) error {
	if user == 0 {
		return nil
	}
	games, err := s.db.Games(ctx, store.GameFilter{Player: user, Ongoing: true, Unaided: true, Limit: maxUnaidedGames})
	if err != nil || len(games) == 0 {
		return err
	}
	barred := map[uint64]game.Refusal{}
	for _, state := range games {
		if state.ID == except || len(state.Moves) == 0 && state.FromStandardStart() {
			continue
		}
		current, err := state.PositionAt(len(state.Moves))
		if err != nil {
			return err
		}
		for _, position := range equivalents(current) {
			barred[position.Hash()] = state.Forbidden()
			for _, move := range position.LegalMoves() {
				if next, err := position.Play(move); err == nil {
					barred[next.Hash()] = state.Forbidden()
				}
			}
		}
	}
	start := xiangqi.Start()
	delete(barred, start.Hash())
	for _, position := range positions {
		if refusal, isBarred := barred[position.Hash()]; isBarred {
			return refusal
		}
	}
	return nil
}

// equivalents returns the four positions that one answer of the engine serves.
func equivalents(position xiangqi.Position) (all []xiangqi.Position) {
	for _, mirror := range [2]bool{false, true} {
		for _, exchange := range [2]bool{false, true} {
			if equivalent, err := reflected(position.Setup(), mirror, exchange).Position(); err == nil {
				all = append(all, equivalent)
			}
		}
	}
	return all
}

func reflected(setup xiangqi.Setup, mirror, exchange bool) xiangqi.Setup {
	image := setup
	if exchange {
		image.Turn = setup.Turn.Other()
	}
	for i, piece := range setup.Board {
		file, rank := xiangqi.Square(i).File(), xiangqi.Square(i).Rank()
		if mirror {
			file = xiangqi.Files - 1 - file
		}
		if exchange {
			rank = xiangqi.Ranks - 1 - rank
		}
		if exchange && piece != xiangqi.NoPiece {
			piece = xiangqi.NewPiece(piece.Color().Other(), piece.Kind())
		}
		image.Board[xiangqi.NewSquare(file, rank)] = piece
	}
	return image
}
