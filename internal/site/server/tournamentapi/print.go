package tournamentapi

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

var errNoSuchRound = server.Refuse(http.StatusNotFound, "wall.problem.round-not-paired")

// sheet is what every printed page says of itself.
type sheet struct {
	Event  *tournament.Event
	Kind   string // the last part of its address
	Round  int    // 0 where there are no rounds, or none is paired
	Draft  bool
	Rounds []int // that can be chosen
}

type pairingSheet struct {
	sheet
	Tables []tableRow
	Idle   []seatRow
	Seats  []seatRow
}

type slipSheet struct {
	sheet
	Tables []tableRow
}

func (a *api) mountSheets() {
	a.handleSheet("pairings", loadPairingSheet)
	a.handleSheet("slips", loadSlipSheet)
	a.handleSheet("crosstable", func(_ *http.Request, event *tournament.Snapshot, head sheet) (any, error) {
		return newCrosstableSheet(event, head), nil
	})
}

func (a *api) handleSheet(kind string, load func(*http.Request, *tournament.Snapshot, sheet) (any, error)) {
	a.Handle("GET /events/{id}/print/"+kind, a.InTurn(pages.Loading(a.Server, "print-"+kind, func(r *http.Request) (any, error) {
		event, err := a.Tournaments.Load(r.Context(), r.PathValue("id"))
		if err != nil {
			return nil, err
		}
		return load(r, event, sheet{Event: &event.Event, Kind: kind})
	})))
}

// chooseRound takes the round from the address, or else the current one.
func (s *sheet) chooseRound(r *http.Request, event *tournament.Snapshot) (err error) {
	if event.Round == 0 {
		return nil
	}
	s.Round = event.CurrentRound()
	if asked := r.URL.Query().Get("round"); asked != "" {
		if s.Round, err = strconv.Atoi(asked); err != nil || s.Round < 1 || s.Round > event.Round {
			return errNoSuchRound
		}
	}
	s.Draft = s.Round > event.StartedRounds()
	for round := range event.Round {
		s.Rounds = append(s.Rounds, round+1)
	}
	return nil
}

func loadPairingSheet(r *http.Request, event *tournament.Snapshot, head sheet) (any, error) {
	if err := head.chooseRound(r, event); err != nil {
		return nil, err
	}
	boards := boardsToList(event, head.Round)
	return pairingSheet{
		sheet:  head,
		Tables: tableRows(event, boards),
		Idle:   idleRows(event, head.Round),
		Seats:  seatRows(event, head.Round, boards, server.VisitorFrom(r.Context()).Text),
	}, nil
}

func loadSlipSheet(r *http.Request, event *tournament.Snapshot, head sheet) (any, error) {
	if err := head.chooseRound(r, event); err != nil {
		return nil, err
	}
	realBoards := slices.DeleteFunc(boardsToList(event, head.Round), func(board *tournament.Board) bool { return board.Online })
	return slipSheet{sheet: head, Tables: tableRows(event, realBoards)}, nil
}
