package eventpages

import "github.com/chuhe-xiangqi/chuhe/internal/site/tournament"

// entrantRow is one of the players, with what keeps them from being paired.
type entrantRow struct {
	Player     player
	Member     string
	Withdrawal tournament.Withdrawal
	Pauses     bool // leaving is only a pause, as in an arena
	ChecksIn   bool // the event asks for it
	CheckedIn  bool
	Mixed      bool // the player can choose to play by phone
	ByPhone    bool
	StandIn    bool
	NoAccount  bool // and so cannot play in this event
	InCharge   bool
}

func entrantRowOf(event *Edition, entrant *tournament.Entrant, inCharge bool) entrantRow {
	unfinished := event.Status != tournament.Finished
	return entrantRow{
		Player:     playerOf(entrant),
		Member:     entrant.Member,
		Withdrawal: entrant.Withdrawal,
		Pauses:     !event.Format.InRounds() && unfinished,
		ChecksIn:   event.CheckIn && unfinished,
		CheckedIn:  entrant.CheckedIn,
		Mixed:      event.Venue == tournament.Mixed && !entrant.StandIn && unfinished,
		ByPhone:    entrant.ByPhone,
		StandIn:    entrant.StandIn,
		NoAccount:  entrant.StandIn && event.Venue == tournament.Online,
		InCharge:   inCharge,
	}
}

// drawEntrants goes by name, since the starting numbers shift with each check-in.
func drawEntrants(v *Viewer, page int) {
	sharePage(v, "entrants", v.InCharge, page, v.Event.byName, func(entrants []*tournament.Entrant) []Item {
		if len(entrants) == 0 {
			return single("event-no-entrants", nil)
		}
		return mapAll(entrants, func(entrant *tournament.Entrant) Item {
			return Item{keyOf(entrant.ID), "event-entrant", entrantRowOf(v.Event, entrant, v.InCharge)}
		})
	})
}
