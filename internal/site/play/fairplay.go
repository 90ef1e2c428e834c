package play

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// maxUnaidedGames is far more games without engine help than anyone has in progress.
const maxUnaidedGames = 500

// HelpRefusal says which of a user's games forbids the help that they asked for.
// It wraps that game's game.Refusal.
type HelpRefusal struct {
	Game     string
	Opponent game.Seat
	Refusal  game.Refusal
}

// RefuseHelp returns the refusal of engine help to a player of the game.
func RefuseHelp(state *game.State, user int64) *HelpRefusal {
	side, _ := state.SideOf(user)
	return &HelpRefusal{Game: state.ID, Opponent: state.Seats[side.Other()], Refusal: state.Forbidden()}
}

func (r *HelpRefusal) Error() string { return r.Refusal.Error() + ", by game " + r.Game }

func (r *HelpRefusal) Unwrap() error { return r.Refusal }

// Barred holds the positions with which a user may get no engine help just now.
type Barred struct {
	byHash map[uint64]*HelpRefusal
}

// Check returns a *HelpRefusal if the position is barred.
func (b Barred) Check(position xiangqi.Position) error { return b.CheckHash(position.Hash()) }

// IsEmpty reports whether no position is barred.
func (b Barred) IsEmpty() bool { return len(b.byHash) == 0 }

// CheckHash is Check for the position with that hash.
func (b Barred) CheckHash(hash uint64) error {
	if refusal := b.byHash[hash]; refusal != nil {
		return refusal
	}
	return nil
}

// Barred returns the current position of each of the user's games that forbid
// engine help, the one before it and those one move on, even mirrored or with the
// colours exchanged. Whatever gives engine help asks first, so that copying a
// position to another board gains nothing. The standard start is always allowed.
func (s *Service) Barred(ctx context.Context, user int64) (Barred, error) {
	return s.barredExcept(ctx, user, "")
}

// BarredByLiveGames is Barred without the games that are turn-based or have no clock.
func (s *Service) BarredByLiveGames(ctx context.Context, user int64) (Barred, error) {
	return s.barredBy(ctx, store.GameFilter{Player: user, Live: true}, "")
}

// MayAnalyse returns a *HelpRefusal if the position is Barred to the user.
func (s *Service) MayAnalyse(ctx context.Context, user int64, position xiangqi.Position) error {
	barred, err := s.Barred(ctx, user)
	if err != nil {
		return err
	}
	return barred.Check(position)
}

// barredExcept passes over one game, whose own permissions have been asked.
func (s *Service) barredExcept(ctx context.Context, user int64, except string) (Barred, error) {
	return s.barredBy(ctx, store.GameFilter{Player: user}, except)
}

func (s *Service) barredBy(ctx context.Context, filter store.GameFilter, except string) (Barred, error) {
	if filter.Player == 0 {
		return Barred{}, nil
	}
	filter.Ongoing, filter.Unaided, filter.Limit = true, true, maxUnaidedGames
	games, err := s.db.Games(ctx, filter)
	if err != nil {
		return Barred{}, err
	}
	byHash := map[uint64]*HelpRefusal{}
	for _, state := range games {
		if state.ID == except || len(state.Moves) == 0 && state.FromStandardStart() {
			continue
		}
		positions, err := neighbourhood(state)
		if err != nil {
			return Barred{}, err
		}
		refusal := RefuseHelp(state, filter.Player)
		for _, position := range positions {
			byHash[position.Hash()] = refusal
		}
	}
	start := xiangqi.Start()
	delete(byHash, start.Hash())
	return Barred{byHash}, nil
}

// neighbourhood returns the positions whose analysis says what to play now.
func neighbourhood(state *game.State) ([]xiangqi.Position, error) {
	previous, err := state.PositionAt(max(len(state.Moves)-1, 0))
	if err != nil {
		return nil, err
	}
	current, err := state.PositionAt(len(state.Moves))
	if err != nil {
		return nil, err
	}
	positions := equivalents(previous)
	for _, position := range equivalents(current) {
		positions = append(positions, position)
		for _, move := range position.LegalMoves() {
			if next, err := position.Play(move); err == nil {
				positions = append(positions, next)
			}
		}
	}
	return positions, nil
}

// equivalents returns the four positions that one answer of the engine serves.
func equivalents(position xiangqi.Position) (all []xiangqi.Position) {
	for _, mirror := range [2]bool{false, true} {
		for _, exchange := range [2]bool{false, true} {
			if equivalent, err := Reflected(position.Setup(), mirror, exchange).Position(); err == nil {
				all = append(all, equivalent)
			}
		}
	}
	return all
}

// Reflected returns a setup with its wings swapped, its colours exchanged, or both.
func Reflected(setup xiangqi.Setup, mirror, exchange bool) xiangqi.Setup {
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
