package play

import (
	"context"
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/text/typed"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Game returns the stored version of a game, or store.ErrNotFound.
func (s *Service) Game(ctx context.Context, id string) (*game.Snapshot, error) {
	r := s.enter(id)
	defer s.leave(r)
	return s.load(ctx, r)
}

// load reads outside the room's lock, so that readers do not hold up moves.
func (s *Service) load(ctx context.Context, r *room) (*game.Snapshot, error) {
	state, err := store.FindGame(ctx, s.db, r.id)
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	err = r.adopt(state)
	return r.latest.Load(), err
}

// Join gives the user the free seat.
func (s *Service) Join(ctx context.Context, id string, user *store.User) (*game.Snapshot, error) {
	return s.change(ctx, id, func(g *game.Game, now time.Time) error {
		return g.Join(game.Seat{User: user.ID, Name: user.Name}, now)
	})
}

// Move is a move as a player sends it.
type Move struct {
	User  int64
	Ply   int            // the number of moves already played
	Text  string         // ICCS, or any other notation
	Style notation.Style // what the player reads, which settles algebraic ranks and moves such as P5.4
	Typed bool           // a person typed it, so coordinates follow the labels of Style
	Lag   time.Duration  // the measured round trip to the player
}

func (m *Move) read(position *xiangqi.Position) (xiangqi.Move, error) {
	if m.Typed {
		return typed.Move(m.Style, *position, m.Text)
	}
	if move, err := xiangqi.ParseMove(m.Text); err == nil {
		return move, nil
	}
	return m.Style.Parse(*position, m.Text)
}

// Move plays a move. Sending the same one again is harmless.
func (s *Service) Move(ctx context.Context, id string, move Move) (*game.Snapshot, error) {
	request := game.MoveRequest{User: move.User, Ply: move.Ply, Lag: move.Lag, Read: move.read}
	return s.change(ctx, id, func(g *game.Game, now time.Time) error {
		return g.Move(request, now)
	})
}

// Resign loses the game for the user.
func (s *Service) Resign(ctx context.Context, id string, user int64) (*game.Snapshot, error) {
	return s.change(ctx, id, func(g *game.Game, now time.Time) error {
		return g.Resign(user, now)
	})
}

// Abort ends a game before both sides have moved.
func (s *Service) Abort(ctx context.Context, id string, user int64) (*game.Snapshot, error) {
	return s.change(ctx, id, func(g *game.Game, now time.Time) error {
		return g.Abort(user, now)
	})
}

// Claim wins a live game that the opponent has left.
func (s *Service) Claim(ctx context.Context, id string, user int64) (*game.Snapshot, error) {
	if err := s.settleDowntime(ctx); err != nil {
		return nil, err
	}
	attendance, err := s.db.Attendance(ctx, id, s.Now())
	if err != nil {
		return nil, err
	}
	return s.change(ctx, id, func(g *game.Game, now time.Time) error {
		return g.Claim(user, attendance.Left[g.UserToMove()], now)
	})
}

// Draw offers or accepts a draw, or drops an offer. The computer answers at
// once, and game.ErrDrawDeclined is its no.
func (s *Service) Draw(ctx context.Context, id string, user int64, decline bool) (*game.Snapshot, error) {
	asked, err := s.Game(ctx, id)
	if err != nil {
		return nil, err
	}
	_, seated := asked.SideOf(user)
	if asked.Opponent == game.Computer && seated && !asked.Over() && !decline {
		if err := s.askComputerForDraw(ctx, user, &asked.State); err != nil {
			return nil, err
		}
	}
	return s.change(ctx, id, func(g *game.Game, now time.Time) error {
		return g.Draw(user, decline, now)
	})
}

// Takeback asks for or grants a takeback, or drops a request.
func (s *Service) Takeback(ctx context.Context, id string, user int64, decline bool) (*game.Snapshot, error) {
	return s.change(ctx, id, func(g *game.Game, now time.Time) error {
		return g.Takeback(user, decline, now)
	})
}

// Rematch offers or accepts another game, or drops an offer.
func (s *Service) Rematch(ctx context.Context, id string, user int64, decline bool) (*game.Snapshot, error) {
	// Read afresh, since a ban or a closed account does not change the game's version.
	played, err := s.Game(ctx, id)
	if err != nil {
		return nil, err
	}
	if !decline && played.Rematch == "" {
		if err := s.RequireNoBlock(ctx, &played.State, user); err != nil {
			return nil, err
		}
	}
	return s.change(ctx, id, func(g *game.Game, now time.Time) error {
		return g.OfferRematch(user, decline, newID(), now)
	})
}

// RequireNoBlock returns game.ErrBlocked if the user is one of a game's players, and
// either of them has blocked the other.
func (s *Service) RequireNoBlock(ctx context.Context, state *game.State, user int64) error {
	side, seated := state.SideOf(user)
	if !seated || !game.BothMembers(state.Seats) {
		return nil
	}
	blocked, err := store.Blocked(ctx, s.db, user, state.Seats[side.Other()].User)
	if blocked {
		return game.ErrBlocked
	}
	return err
}

// Adjudicate sets or corrects a result; xiangqi.Ongoing voids the game. The
// caller checks that an organiser asks.
func (s *Service) Adjudicate(ctx context.Context, id string, result xiangqi.Result) (*game.Snapshot, error) {
	return s.change(ctx, id, func(g *game.Game, now time.Time) error {
		return g.Adjudicate(result, now)
	})
}

// Overrule is Adjudicate inside the caller's transaction.
func (s *Service) Overrule(ctx context.Context, tx *store.Tx, id string, result xiangqi.Result) error {
	return s.changeWithin(ctx, tx, id, func(g *game.Game, now time.Time) error {
		return g.Adjudicate(result, now)
	})
}

// Withdraw takes a user out of every unfinished game, as when an account is
// closed or banned: games that may be aborted are, and the rest are lost.
func (s *Service) Withdraw(ctx context.Context, user int64) error {
	withdraw := func(g *game.Game, now time.Time) error { return g.Withdraw(user, now) }
	for {
		games, err := s.db.Games(ctx, store.GameFilter{Player: user, Ongoing: true, Limit: 100})
		if err != nil || len(games) == 0 {
			return err
		}
		for _, state := range games {
			if _, err := s.change(ctx, state.ID, withdraw); err != nil && !errors.Is(err, game.ErrOver) {
				return err
			}
		}
	}
}
