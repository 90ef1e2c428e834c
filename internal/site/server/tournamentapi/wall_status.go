package tournamentapi

import (
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

// wallStage decides which lists the wall has.
type wallStage string

const (
	beforeStart   wallStage = "before"
	inPlay        wallStage = "playing"
	betweenRounds wallStage = "between"
	atTheEnd      wallStage = "end"
)

// wallStatus is the wall's heading.
type wallStatus struct {
	Name          string
	Format        tournament.Format
	Stage         wallStage
	Round, Rounds int
	Draft         bool
	Closed        bool // no more games will start
	Players       int
	Playing       int // boards with no result

	Countdown string // the last part of a message's ID, or empty
	Until     time.Time
}

func stageOf(event *tournament.Snapshot) wallStage {
	// An arena's online game that outlasts it scores nothing, so the winners are known.
	counts := func(board *tournament.Board) bool {
		return board.Result == tournament.Pending && !(event.Format == tournament.Arena && board.Online)
	}
	switch undecided := slices.ContainsFunc(event.Boards, counts); {
	case event.Status == tournament.Open, event.Status == tournament.Running && len(event.Entrants) < 2:
		return beforeStart // an arena or a ladder can start empty
	case event.Status == tournament.Finished && !undecided:
		return atTheEnd
	case event.Format.InRounds() && !undecided && !event.Draft:
		return betweenRounds
	default:
		return inPlay
	}
}

func statusOf(event *tournament.Snapshot, stage wallStage) wallStatus {
	status := wallStatus{
		Name:   event.Name,
		Format: event.Format,
		Stage:  stage,
		Round:  event.CurrentRound(),
		Rounds: event.Rounds,
		Draft:  event.Draft,
		Closed: event.Status == tournament.Finished,
	}
	for _, entrant := range event.Entrants {
		if entrant.Withdrawal == "" && !entrant.Gone {
			status.Players++
		}
	}
	for _, board := range event.Boards {
		if board.Result == tournament.Pending {
			status.Playing++
		}
	}
	switch {
	case event.Status == tournament.Open && !event.StartsAt.IsZero():
		status.Countdown, status.Until = "start", event.StartsAt
	case stage == betweenRounds && !event.WakeAt.IsZero():
		status.Countdown, status.Until = "round", event.WakeAt
	case event.Format == tournament.Arena && event.Status == tournament.Running:
		status.Countdown, status.Until = "end", event.EndsAt()
	}
	return status
}
