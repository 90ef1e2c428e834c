package eventpages

import (
	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

// step is the one thing that an arbiter should do next.
type step string

// The steps.
const (
	addPlayers   step = "add"
	checkIn      step = "check-in"
	pairRound    step = "pair"
	seatByHand   step = "seat"
	startRound   step = "start-round"
	startEvent   step = "start"
	enterResults step = "results"
	letRun       step = "run"
	printResults step = "print"
)

// nextStep is the dot of the arbiter's panel.
type nextStep struct {
	Step                 step
	Event                string
	Round                int // that the step is about
	Ready                int
	NotCheckedIn         int
	NoAccount            int
	Pending, Done, Total int // boards of the round
	Online               bool
	StartsAtOnce         bool // pairing also starts the round
	Scheduled            bool
	Hold                 tournament.Hold
	Loose                bool // two players could still be given a board in this round
	SeatsLadder          bool // players with no phone can get a game only from the arbiter
	TakesNewcomers       bool
}

func nextStepOf(event *Edition) nextStep {
	pending := event.index().pending
	next := nextStep{
		Event:          event.ID,
		Round:          event.Round + 1,
		Online:         event.Venue == tournament.Online,
		StartsAtOnce:   event.Venue == tournament.RealBoards || event.AllAtOnce,
		Scheduled:      !event.WakeAt.IsZero(),
		TakesNewcomers: event.takesNewcomers(),
	}
	next.Loose = (event.Draft || len(pending) > 0) && event.takesPairings() && len(event.loosePlayers()) >= 2
	if event.Automatic {
		next.Hold = event.Hold
	}
	next.countEntrants(event)
	inRounds := event.Format.InRounds()
	// A round robin goes on by its tables, whoever has left.
	enough := next.Ready >= 2 || event.Format == tournament.RoundRobin && event.Round > 0
	switch {
	case event.Draft && len(event.BoardsOfRound(event.Round)) == 0:
		next.Step, next.Round = seatByHand, event.Round
	case event.Draft:
		next.Step, next.Round = startRound, event.Round
	case len(pending) > 0 && (inRounds || event.Status == tournament.Finished):
		next.Step, next.Round = enterResults, pending[0].Round
		next.countResults(event)
	case event.Status == tournament.Finished:
		next.Step = printResults
	case !inRounds && event.Status == tournament.Running:
		next.Step = letRun
		next.SeatsLadder = event.Format == tournament.Ladder && !next.Online
	case !enough && next.Ready+next.NotCheckedIn >= 2:
		next.Step = checkIn
	case !enough && (inRounds || !event.OpenEntry):
		next.Step = addPlayers
	case inRounds:
		next.Step = pairRound
	default:
		next.Step = startEvent
	}
	return next
}

func (n *nextStep) countEntrants(event *Edition) {
	n.Ready = len(event.Unseated(event.Round + 1))
	if event.Status == tournament.Finished {
		return
	}
	for _, entrant := range event.Entrants {
		switch {
		case entrant.Withdrawal != "" || entrant.Gone:
		case entrant.StandIn && n.Online:
			n.NoAccount++
		case event.CheckIn && !entrant.CheckedIn:
			n.NotCheckedIn++
		}
	}
}

func (n *nextStep) countResults(event *Edition) {
	boards := event.BoardsOfRound(n.Round)
	for _, board := range boards {
		if board.Result == tournament.Pending {
			n.Pending++
		}
	}
	n.Done, n.Total = len(boards)-n.Pending, len(boards)
}

// deskMenu holds the arbiter's rarer steps.
type deskMenu struct {
	Event       string
	Round       int
	Results     int // that undoing the round would delete
	OnlineGames int // that it would void
	Seats       bool
	Joins       bool
	Finishes    bool
	Reopens     bool
	Organiser   bool
	Deletes     bool
	Arbiters    []string
}

func deskMenuOf(v *Viewer) deskMenu {
	event := v.Event
	menu := deskMenu{
		Event:     event.ID,
		Round:     event.Round,
		Seats:     event.takesPairings() && event.Status == tournament.Running && event.Format != tournament.RoundRobin,
		Joins:     event.OpenEntry && event.takesNewcomers() && event.EntrantOf(v.Visitor.User) == nil,
		Finishes:  event.Status == tournament.Running,
		Reopens:   !event.ClosedAt.IsZero(),
		Organiser: role.IsOrganiser(v.Visitor.User),
		Arbiters:  mapAll(event.Arbiters, func(arbiter tournament.Arbiter) string { return arbiter.Name }),
	}
	menu.Deletes = menu.Organiser
	for _, board := range event.Boards {
		switch {
		case board.Round != event.Round:
		case board.Result != tournament.Pending:
			menu.Results++
		case board.Game != "":
			menu.OnlineGames++
		}
		menu.Deletes = menu.Deletes && board.Game == ""
	}
	return menu
}
