package tournament

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
)

// SetBye leaves an entrant out of a round of a Swiss, for the points of an outcome:
// Absent, HalfBye, FullBye or, in a paired round, PairingBye. An empty outcome
// takes the bye away.
//
// An entrant may ask only about rounds that are not yet paired, and for HalfBye
// or Absent. They get Absent if the event allows them no more half-point byes.
func (s *Service) SetBye(ctx context.Context, by *store.User, id string, entrantID int64, round int, outcome crosstable.Outcome) error {
	return s.forEntrant(ctx, by, id, entrantID, func(e *edit, entrant *Entrant, inCharge bool) error {
		paired := round <= e.Round
		switch {
		case e.Format != Swiss:
			return ErrWrongFormat
		case round < 1 || round > e.Rounds:
			return ErrWrongRound
		case !validBye(outcome, paired):
			return ErrBadResult
		case !inCharge && e.closed():
			return ErrFinished
		case !inCharge && (paired || outcome == crosstable.FullBye):
			return ErrNotInCharge
		}
		granted := outcome
		if !inCharge && outcome == crosstable.HalfBye && !e.MayTakeHalfBye(entrant.ID, round) {
			granted = crosstable.Absent
		}
		if paired && outcome != "" {
			if err := e.fixNumbers(ctx); err != nil {
				return err
			}
			if err := e.standAside(ctx, entrant, round); err != nil {
				return err
			}
		}
		return e.storeBye(ctx, entrant.ID, round, granted)
	})
}

func validBye(outcome crosstable.Outcome, paired bool) bool {
	switch outcome {
	case "", crosstable.Absent, crosstable.HalfBye, crosstable.FullBye:
		return true
	default:
		return paired && outcome == crosstable.PairingBye
	}
}

// MayTakeHalfBye reports whether an entrant who asks to miss a round gets a draw's
// points. Nobody does in the last round, where it could secure a prize.
func (s *Snapshot) MayTakeHalfBye(entrant int64, round int) bool {
	return round < s.Rounds && s.halfByesOf(entrant, round) < s.HalfByes
}

func (s *Snapshot) halfByesOf(entrant int64, exceptRound int) (count int) {
	for _, bye := range s.Byes {
		if bye.Entrant == entrant && bye.Round != exceptRound && bye.Outcome == crosstable.HalfBye {
			count++
		}
	}
	return count
}

// giveLateByes spends a latecomer's half-point byes on the rounds that were paired
// without them. They count against the same allowance, so leaving and coming back
// earns no more.
func (e *edit) giveLateByes(ctx context.Context, entrant *Entrant) error {
	if e.Format != Swiss {
		return nil
	}
	left := e.HalfByes - e.halfByesOf(entrant.ID, 0)
	for round := 1; left > 0 && round <= min(e.Round, e.Rounds-1); round++ {
		given, err := e.tx.Exec(ctx, `INSERT INTO tournament_byes (tournament_id, entrant_id, round, outcome, late)
			VALUES (?, ?, ?, ?, TRUE) ON CONFLICT DO NOTHING`, e.ID, entrant.ID, round, string(crosstable.HalfBye))
		if err != nil {
			return err
		}
		left -= int(given)
	}
	return nil
}

// storeBye replaces an entrant's bye in a round. An empty outcome leaves none.
func (e *edit) storeBye(ctx context.Context, entrant int64, round int, outcome crosstable.Outcome) error {
	if outcome == "" {
		return e.exec(ctx, `DELETE FROM tournament_byes WHERE tournament_id = ? AND entrant_id = ? AND round = ?`,
			e.ID, entrant, round)
	}
	return e.exec(ctx, `INSERT INTO tournament_byes (tournament_id, entrant_id, round, outcome) VALUES (?, ?, ?, ?)
		ON CONFLICT (tournament_id, entrant_id, round) DO UPDATE SET outcome = excluded.outcome, late = FALSE`,
		e.ID, entrant, round, string(outcome))
}
