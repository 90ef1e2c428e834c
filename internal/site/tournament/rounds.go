package tournament

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/pairing"
)

// pairingAttempts bounds how often a round is paired again because its players
// changed meanwhile.
const pairingAttempts = 5

// Method says how a round of a Swiss is paired.
type Method string

// The methods.
const (
	ByRules Method = ""
	Nearest Method = "nearest" // break as few rules as possible, when no legal pairing is left
	ByHand  Method = "by-hand" // make no boards, and leave them all to Seat
)

// PairRound pairs the round after the latest. Naming the round makes it safe to
// repeat. Unless start is set, the round is a draft until StartRound, and so is
// one that is paired by hand.
func (s *Service) PairRound(ctx context.Context, by *store.User, id string, round int, method Method, start bool) error {
	if err := requireInCharge(ctx, s.db, by, role.Event{ID: id}); err != nil {
		return err
	}
	return s.pairRound(ctx, id, round, method, start, func(*edit) bool { return true })
}

// pairRound finds the pairing outside the transaction, as a large one takes seconds,
// and stores it if it is still wanted and nothing that it rests on has changed.
func (s *Service) pairRound(ctx context.Context, id string, round int, method Method, start bool, wanted func(*edit) bool) error {
	errOutdated := errors.New("the pairing is outdated")
	for range pairingAttempts {
		event, err := s.Load(ctx, id)
		if err != nil {
			return err
		}
		if round >= 1 && round <= event.Round {
			return nil
		}
		if err := event.mayPair(round); err != nil {
			return err
		}
		paired, err := event.findPairing(ctx, round, method)
		if err != nil {
			return err
		}
		err = s.change(ctx, id, func(e *edit) error {
			if !wanted(e) {
				return nil
			}
			if e.mayPair(round) != nil || !e.pairsLike(event, round) {
				return errOutdated
			}
			return e.storeRounds(ctx, paired, start && method != ByHand)
		})
		if !errors.Is(err, errOutdated) {
			return err
		}
	}
	return store.ErrConflict
}

func (s *Snapshot) mayPair(round int) error {
	// A round robin's pairings need no results, but nobody plays two live games at once.
	overlaps := s.Format == RoundRobin && (s.Venue == RealBoards || !s.Time.Live())
	switch {
	case !s.Format.InRounds():
		return ErrWrongFormat
	case s.closed():
		return ErrFinished
	case round != s.Round+1:
		return ErrWrongRound
	case s.Draft, len(s.PendingBoards()) > 0 && !overlaps:
		return ErrRoundUnfinished
	case s.tooFew():
		return ErrTooFew
	case round > s.plannedRounds():
		return ErrWrongRound
	default:
		return nil
	}
}

// tooFew reports whether the next round would lack the two players that a game takes.
func (s *Snapshot) tooFew() bool {
	if s.Format == RoundRobin {
		return len(s.seeded()) < 2
	}
	return len(s.Unseated(s.Round+1)) < 2
}

// findPairing returns the rounds to add, which is one unless they all start at once.
func (s *Snapshot) findPairing(ctx context.Context, round int, method Method) ([]pairing.Round, error) {
	if s.Format == RoundRobin {
		if method != ByRules {
			return nil, ErrFixedPairing
		}
		rounds := []pairing.Round{pairing.Berger(len(s.seeded()), round, s.Double)}
		for later := round + 1; s.AllAtOnce && later <= s.plannedRounds(); later++ {
			rounds = append(rounds, pairing.Berger(len(s.seeded()), later, s.Double))
		}
		return rounds, nil
	}
	var paired pairing.Round
	var err error
	switch method {
	case ByRules:
		paired, err = pairing.Dutch(ctx, s.table(round), round)
	case Nearest:
		paired, _, err = pairing.Nearest(ctx, s.table(round), round)
	}
	if errors.Is(err, pairing.ErrNoPairing) {
		return nil, ErrNoPairing
	}
	return []pairing.Round{paired}, err
}

// pairsLike reports whether a round would be paired as it was in another snapshot.
func (s *Snapshot) pairsLike(other *Snapshot, round int) bool {
	same := func(a, b *Entrant) bool { return a.ID == b.ID }
	return slices.EqualFunc(s.seeded(), other.seeded(), same) && s.AllAtOnce == other.AllAtOnce &&
		reflect.DeepEqual(s.table(round), other.table(round))
}

func (e *edit) storeRounds(ctx context.Context, rounds []pairing.Round, start bool) error {
	if err := e.fixNumbers(ctx); err != nil {
		return err
	}
	for _, paired := range rounds {
		e.Round++
		for i, pair := range paired.Boards {
			board := e.newBoard(e.Round, i+1, e.ByNumber(pair.Red), e.ByNumber(pair.Black))
			if err := insertBoard(ctx, e.tx, &e.Event, board); err != nil {
				return err
			}
		}
		if e.Format == Swiss && paired.Bye != 0 {
			if err := e.storeBye(ctx, e.ByNumber(paired.Bye).ID, e.Round, crosstable.PairingBye); err != nil {
				return err
			}
		}
	}
	e.Hold, e.Draft = "", true
	if !start && len(rounds) == 1 {
		return nil
	}
	if err := e.refresh(ctx); err != nil {
		return err
	}
	return e.startRounds(ctx, e.Round-len(rounds)+1)
}

// fixNumbers stores the starting numbers, which keeps their owners in the table.
func (e *edit) fixNumbers(ctx context.Context) error {
	for _, entrant := range e.Entrants {
		if entrant.storedNumber == entrant.Number {
			continue
		}
		entrant.storedNumber = entrant.Number
		if err := updateEntrant(ctx, e.tx, entrant); err != nil {
			return err
		}
	}
	return nil
}

// StartRound starts the round that is a draft, and its online games. It is safe to repeat.
func (s *Service) StartRound(ctx context.Context, by *store.User, id string, round int) error {
	return s.manage(ctx, by, id, func(e *edit) error {
		switch {
		case round < 1 || round > e.Round:
			return ErrWrongRound
		case round <= e.StartedRounds():
			return nil
		case len(e.BoardsOfRound(round)) == 0:
			return ErrTooFew
		default:
			return e.startRounds(ctx, round)
		}
	})
}

func (e *edit) startRounds(ctx context.Context, first int) error {
	if err := e.begin(); err != nil {
		return err
	}
	e.Draft = false
	for _, board := range e.PendingBoards() {
		if board.Round < first {
			continue
		}
		if err := e.launch(ctx, new(*board)); err != nil {
			return err
		}
	}
	e.tellOfRound(ctx, first)
	return nil
}

// UndoRound takes back the latest round, and voids its games. Unless discard is
// set, it refuses if a board has a result or a game. It is safe to repeat.
func (s *Service) UndoRound(ctx context.Context, by *store.User, id string, round int, discard bool) error {
	return s.manage(ctx, by, id, func(e *edit) error {
		begun := func(b *Board) bool { return b.Result != Pending || b.Game != "" }
		switch {
		case round > e.Round:
			return nil
		case round < e.Round, round < 1:
			return ErrWrongRound
		case !discard && slices.ContainsFunc(e.BoardsOfRound(round), begun):
			return ErrHasResults
		}
		e.Hold, e.ClosedAt = HeldByUndo, time.Time{}
		return e.dropRound(ctx)
	})
}

// dropRound deletes the latest round. The byes that players asked for stay.
func (e *edit) dropRound(ctx context.Context) error {
	if !e.Draft {
		if err := retractNotices(ctx, e.tx, e.ID, e.now, e.Entrants...); err != nil {
			return err
		}
	}
	for _, board := range e.BoardsOfRound(e.Round) {
		if err := e.deleteBoard(ctx, board); err != nil {
			return err
		}
	}
	err := e.exec(ctx, `DELETE FROM tournament_byes WHERE tournament_id = ? AND round = ? AND (outcome = ? OR late)`,
		e.ID, e.Round, string(crosstable.PairingBye))
	e.Round, e.Draft = e.Round-1, false
	if e.Round == 0 {
		e.StartedAt = time.Time{}
	}
	return err
}
