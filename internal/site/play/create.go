package play

import (
	"context"
	"crypto/rand"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// idLength gives 60 random bits. Whoever knows the ID of a waiting game can
// take its free seat, so it must not be guessable.
const idLength = 12

func newID() string { return strings.ToLower(rand.Text()[:idLength]) }

// Create starts a game with the user on one side. The other side goes to the
// computer, to the same user, or to whoever joins, as the terms say.
func (s *Service) Create(ctx context.Context, terms game.Terms, user *store.User, side xiangqi.Color) (*game.Snapshot, error) {
	var seats [2]game.Seat
	seats[side] = game.Seat{User: user.ID, Name: user.Name}
	switch terms.Opponent {
	case game.Computer:
		seats[side.Other()] = game.Seat{Computer: true}
	case game.Self:
		seats[side.Other()] = seats[side]
	}
	var state *game.State
	err := s.db.Write(ctx, func(tx *store.Tx) (err error) {
		if state, err = game.New(newID(), terms, seats, s.Now()); err != nil {
			return err
		}
		return s.insert(ctx, tx, state)
	})
	if err != nil {
		return nil, err
	}
	created, err := game.Restore(state)
	if err != nil {
		return nil, err
	}
	return created.Snapshot(), nil
}

// Pair starts a game between two users inside the caller's transaction, and
// returns its ID. Unless both are members it is unrated, whatever the terms say.
func (s *Service) Pair(ctx context.Context, tx *store.Tx, terms game.Terms, red, black int64) (string, error) {
	terms.Opponent = game.Friend
	seats, err := seatsOf(ctx, tx, red, black)
	if err != nil {
		return "", err
	}
	terms.Rated = terms.Rated && game.BothMembers(seats)
	state, err := game.New(newID(), terms, seats, s.Now())
	if err != nil {
		return "", err
	}
	return state.ID, s.insert(ctx, tx, state)
}

func seatsOf(ctx context.Context, tx *store.Tx, red, black int64) (seats [2]game.Seat, err error) {
	for side, id := range [2]int64{xiangqi.Red: red, xiangqi.Black: black} {
		user, err := store.FindUser(ctx, tx, id)
		if err != nil {
			return seats, err
		}
		seats[side] = game.Seat{User: user.ID, Name: user.Name, Label: user.Label}
	}
	return seats, nil
}

func (s *Service) insertRematch(ctx context.Context, tx *store.Tx, previous *game.State, now time.Time) error {
	next, err := previous.NextGame(now)
	if err != nil {
		return err
	}
	return s.insert(ctx, tx, next)
}

func (s *Service) insert(ctx context.Context, tx *store.Tx, state *game.State) error {
	if state.Status() == game.Playing {
		if err := s.runStartHooks(ctx, tx, state); err != nil {
			return err
		}
	}
	tx.AfterCommit(func() { s.think(state) })
	return tx.InsertGame(ctx, state)
}
