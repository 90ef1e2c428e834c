package tournament

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Update replaces an event's settings. The format never changes, nor does the
// shape of a round robin once it is paired. Games under way keep their terms.
func (s *Service) Update(ctx context.Context, by *store.User, id string, settings Settings) error {
	return s.manage(ctx, by, id, func(e *edit) error {
		if err := settings.Tidy(); err != nil {
			return err
		}
		playsWithoutAccount := func(entrant *Entrant) bool { return entrant.Active && entrant.StandIn }
		switch {
		case settings.Format != e.Format, e.Format == RoundRobin && e.Round > 0 && settings.Double != e.Double:
			return ErrSettingFixed
		case e.Format == Swiss && settings.Rounds < e.Round:
			return &SettingError{"rounds"}
		case settings.Venue == Online && e.Status == Running && slices.ContainsFunc(e.Entrants, playsWithoutAccount):
			return ErrNeedsAccount
		}
		e.tx.Announce(ListTopic)
		e.Settings = settings
		if !e.closed() && e.timeIsUp(e.now) && !e.before.timeIsUp(e.now) {
			e.ClosedAt = e.now // an earlier end would take away points that have been won
		}
		if err := e.followVenue(ctx); err != nil {
			return err
		}
		if err := e.followCheckIn(ctx); err != nil {
			return err
		}
		return e.exec(ctx, `DELETE FROM tournament_byes WHERE tournament_id = ? AND round > ?`, id, max(e.Rounds, e.Round))
	})
}

// followVenue moves the boards that have not started to a changed venue. None may
// stay online without a clock, as nothing would ever end its game.
func (e *edit) followVenue(ctx context.Context) error {
	lostClock := e.before.Time.Timed() && !e.Time.Timed()
	if e.Venue == e.before.Venue && !lostClock {
		return nil
	}
	for _, board := range e.PendingBoards() {
		if waits := board.Round > e.StartedRounds() || board.Online && board.Game == ""; !waits {
			continue
		}
		moved := *board
		moved.Online = e.meetOnline(e.Entrant(board.Players[xiangqi.Red]), e.Entrant(board.Players[xiangqi.Black]))
		if err := updateBoard(ctx, e.tx, e.Version, &moved); err != nil {
			return err
		}
	}
	return nil
}

// followCheckIn counts those who are playing as present when check-in is first asked
// for during play, or a round robin would forfeit all their games.
func (e *edit) followCheckIn(ctx context.Context) error {
	if !e.CheckIn || e.before.CheckIn || e.Status == Open {
		return nil
	}
	return e.exec(ctx, `UPDATE tournament_entrants SET checked_in = TRUE WHERE tournament_id = ?`, e.ID)
}
