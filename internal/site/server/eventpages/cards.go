package eventpages

import (
	"errors"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
)

// cardGames is how many of an entrant's latest games their card lists.
const cardGames = 100

// entrantCard is what anybody can see of one entrant.
type entrantCard struct {
	entrantRow
	Standing *standingRow
	Scores   []scoreRow
	Workings []working
}

// working is a crosstable.Working with its opponents' names.
type working struct {
	TieBreak crosstable.TieBreak
	Total    float64
	Parts    []workingPart
}

type workingPart struct {
	crosstable.Part
	Opponent player
}

// entrantControls is what an arbiter can do about one entrant.
type entrantControls struct {
	entrantRow
	Unfinished         bool
	Removable          bool
	Swiss              bool
	Rounds             []int
	NextRound          int
	Byes               []tournament.Bye
	Avoided            []player
	Others             []player
	Seating            *seating
	MaxName, MaxRating int
}

// boardControls is what an arbiter can do about one board.
type boardControls struct {
	boardRow
	Results  []tournament.Result
	Changes  bool // its players, colours or kind
	Switches bool // between a real board and the site
	Seating  *seating
}

// seating is the form for a pairing by hand.
type seating struct {
	Round      int
	Red, Black int64
	Players    []player
}

// challenge is the button on a ladder opponent's card, or the reason why there is none.
type challenge struct {
	Opponent int64
	Obstacle string // a tournament.Refusal
	Reach    int
}

// drawCard fills the page's dialog. The view's parameter entrant or board names what
// it shows, or else seat or menu is present. It is empty if that is gone.
func drawCard(v *Viewer) {
	event := v.Event
	var controls []Item
	entrant, board := event.Entrant(v.id("entrant")), event.Board(v.id("board"))
	switch {
	case entrant != nil:
		controls = entrantControlItems(v, entrant)
	case !v.InCharge:
	case board != nil:
		controls = []Item{{"board-" + keyOf(board.ID), "event-board-card", boardControlsOf(event, board)}}
	case v.Query.Has("seat") && event.takesPairings():
		form := seatingOf(event, event.Round)
		if loose := event.loosePlayers(); len(loose) >= 2 {
			form.Red, form.Black = loose[0].ID, loose[1].ID
		}
		controls = single("event-seat-card", form)
	case v.Query.Has("menu"):
		controls = single("event-menu-card", deskMenuOf(v))
	}
	v.Own("card-controls", controls...)

	if entrant == nil {
		v.Own("card-head")
		v.Own("card-record")
		return
	}
	v.Share("card-head", entrant.ID, func() []Item { return single("event-entrant-head", entrantHeadOf(event, entrant)) })
	v.Share("card-record", entrant.ID, func() []Item {
		return []Item{{keyOf(entrant.ID), "event-entrant-record", entrantCardOf(event, entrant)}}
	})
}

func entrantHeadOf(event *Edition, entrant *tournament.Entrant) entrantCard {
	card := entrantCard{entrantRow: entrantRowOf(event, entrant, false)}
	if standing := event.StandingOf(entrant.ID); hasResults(standing) {
		card.Standing = new(standingRowOf(event, standing))
	}
	return card
}

func entrantCardOf(event *Edition, entrant *tournament.Entrant) entrantCard {
	card := entrantHeadOf(event, entrant)
	standing := event.StandingOf(entrant.ID)
	if standing == nil || len(standing.Scores) == 0 {
		return card
	}
	scores := standing.Scores
	card.Scores = mapAll(scores[max(len(scores)-cardGames, 0):], scoreRowOf)
	card.Workings = mapAll(event.Explain(entrant), func(w crosstable.Working) working {
		return working{w.TieBreak, w.Total, mapAll(w.Parts, func(part crosstable.Part) workingPart {
			return workingPart{part, playerOf(event.ByNumber(part.Opponent))}
		})}
	})
	return card
}

func entrantControlItems(v *Viewer, entrant *tournament.Entrant) (items []Item) {
	event := v.Event
	me := event.EntrantOf(v.Visitor.User)
	if event.Format == tournament.Ladder && event.Status == tournament.Running && me != nil && me != entrant {
		obstacle, _ := errors.AsType[tournament.Refusal](event.Challenges(me, v.Now)(entrant))
		items = single("event-challenge", challenge{entrant.ID, string(obstacle), tournament.LadderReach})
	}
	if v.InCharge {
		items = append(items, Item{"entrant-" + keyOf(entrant.ID), "event-entrant-controls", entrantControlsOf(event, entrant)})
	}
	return items
}

func entrantControlsOf(event *Edition, entrant *tournament.Entrant) entrantControls {
	controls := entrantControls{
		entrantRow: entrantRowOf(event, entrant, true),
		Unfinished: event.Status != tournament.Finished,
		Removable:  event.Removable(entrant),
		Swiss:      event.Format == tournament.Swiss,
		MaxName:    tournament.MaxNameLength,
		MaxRating:  tournament.MaxRating,
	}
	if entrant.Active && event.Status == tournament.Running && event.Format != tournament.RoundRobin {
		controls.Seating = seatingOf(event, event.Round)
		controls.Seating.Red = entrant.ID
	}
	if !controls.Swiss {
		return controls
	}
	controls.Rounds, controls.NextRound = countTo(event.Rounds), event.Round+1
	controls.Byes = event.index().byesOf[entrant.ID]
	avoided := map[int64]bool{}
	for _, pair := range event.Avoids {
		if i := slices.Index(pair[:], entrant.ID); i >= 0 {
			avoided[pair[1-i]] = true
		}
	}
	for _, other := range event.byName() {
		if avoided[other.ID] {
			controls.Avoided = append(controls.Avoided, playerOf(other))
		} else if other != entrant {
			controls.Others = append(controls.Others, playerOf(other))
		}
	}
	return controls
}

func boardControlsOf(event *Edition, board *tournament.Board) boardControls {
	controls := boardControls{
		boardRow: boardRowOf(event, board, true),
		Changes:  board.Result == tournament.Pending && event.takesPairings(),
	}
	if !controls.Draft {
		controls.Results = slices.DeleteFunc(tournament.Results(), func(result tournament.Result) bool {
			return result == tournament.Cancelled && event.Format.InRounds()
		})
	}
	haveAccounts := !event.Entrant(controls.Red.ID).StandIn && !event.Entrant(controls.Black.ID).StandIn
	controls.Switches = board.Online || haveAccounts && event.Time.Timed()
	if controls.Changes && event.Format == tournament.Swiss {
		controls.Seating = seatingOf(event, board.Round)
		controls.Seating.Red, controls.Seating.Black = controls.Red.ID, controls.Black.ID
	}
	return controls
}

func seatingOf(event *Edition, round int) *seating {
	form := &seating{Round: round}
	for _, entrant := range event.byName() {
		if entrant.Active {
			form.Players = append(form.Players, playerOf(entrant))
		}
	}
	return form
}
