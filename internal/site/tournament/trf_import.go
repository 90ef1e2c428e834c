package tournament

import (
	"cmp"
	"context"
	"io"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
)

// Import makes an unrated event on real boards from a tournament report file, and
// returns its ID. It takes one of the site's organisers. The event is called
// untitled if the file has no name. A fault in the file is as for trf.Read.
func (s *Service) Import(ctx context.Context, by *store.User, source io.Reader, untitled string) (string, error) {
	if err := requireInCharge(ctx, s.db, by, role.Site{}); err != nil {
		return "", err
	}
	file, err := readReport(source)
	if err != nil {
		return "", err
	}
	file.settings.Name = cmp.Or(file.settings.Name, untitled)
	event, err := s.newEvent(ctx, by, file.settings)
	if err != nil {
		return "", err
	}
	event.FirstSide = file.Table.FirstSide
	return event.ID, s.insert(ctx, event, func(e *edit) error { return e.storeReport(ctx, file) })
}

func (e *edit) storeReport(ctx context.Context, file *report) error {
	if e.Round = file.paired; e.Round > 0 {
		e.StartedAt = e.now
		if !file.Start.IsZero() {
			e.StartedAt = file.Start.Add(12 * time.Hour) // noon is the same day nearly everywhere
		}
	}
	ids := make([]int64, len(file.Table.Players)+1) // by starting number
	for i := range file.Table.Players {
		entrant, err := e.storeReportedPlayer(ctx, file, i+1)
		if err != nil {
			return err
		}
		ids[i+1] = entrant.ID
	}
	for round, boards := range file.boards {
		for i, reported := range boards {
			board := &Board{Round: round + 1, Number: i + 1, Players: [2]int64{ids[reported.Red], ids[reported.Black]}}
			board.end(reported.result, e.StartedAt)
			if err := insertBoard(ctx, e.tx, &e.Event, board); err != nil {
				return err
			}
		}
	}
	for pair := range file.avoids {
		if err := e.insertAvoid(ctx, ids[pair[0]], ids[pair[1]]); err != nil {
			return err
		}
	}
	return nil
}

func (e *edit) storeReportedPlayer(ctx context.Context, file *report, number int) (entrant *Entrant, err error) {
	entrant = file.entrant(number)
	if entrant.User, err = e.tx.CreateStandIn(ctx, entrant.Name, e.now); err != nil {
		return nil, err
	}
	if err := insertEntrant(ctx, e.tx, e.ID, entrant); err != nil {
		return nil, err
	}
	for round := 1; e.Format == Swiss && round <= e.Rounds; round++ {
		entry := file.Table.Players[number-1].Entry(round)
		// A pairing bye without games is what is left of a round that was undone.
		void := round > e.Round && (entry.Outcome == crosstable.PairingBye || entrant.Withdrawal != "")
		if entry.Opponent != 0 || entry.Outcome == "" || void {
			continue
		}
		if err := e.storeBye(ctx, entrant.ID, round, entry.Outcome); err != nil {
			return nil, err
		}
	}
	return entrant, nil
}
