package tournamentapi

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// TournamentBoard is one pairing.
type TournamentBoard struct {
	ID          int64            `json:"id"`
	Round       int              `json:"round,omitempty" doc:"Absent in an arena or a ladder"`
	Number      int              `json:"number" doc:"Of the table in the room"`
	Red         TournamentPlayer `json:"red"`
	Black       TournamentPlayer `json:"black"`
	Challenger  int64            `json:"challenger,omitempty" doc:"The entrant who asked for a ladder's game"`
	Online      bool             `json:"online"`
	Game        string           `json:"game,omitempty" doc:"A game's ID. An online board has one from its start, and a real board from its result"`
	Result      resultName       `json:"result,omitempty" doc:"Who won. Absent until the board has a result"`
	RedReport   reportName       `json:"redReport,omitempty" doc:"The result according to Red, until it is confirmed"`
	BlackReport reportName       `json:"blackReport,omitempty"`
	EndedAt     time.Time        `json:"endedAt,omitzero"`
}

// TournamentBoards are a page of an event's boards.
type TournamentBoards struct {
	Boards []TournamentBoard `json:"boards" doc:"The newest first"`
	server.NextPage
}

// TournamentSeating is a pairing that an arbiter makes by hand.
type TournamentSeating struct {
	Round  int   `json:"round,omitempty" doc:"One that is paired. Absent in an arena or a ladder"`
	Red    int64 `json:"red" doc:"An entrant's ID"`
	Black  int64 `json:"black"`
	Online *bool `json:"online,omitempty" doc:"Follows the event's venue by default"`
}

// TournamentResult is an arbiter's decision.
type TournamentResult struct {
	Result resultName `json:"result" doc:"Who won. Only a board of an arena or a ladder can be cancelled"`
}

// TournamentReport is a player's word on how their game ended.
type TournamentReport struct {
	Result reportName `json:"result" doc:"Who won"`
}

// BoardPath is the part of a request that names a board.
type BoardPath struct {
	EventPath
	Board int64 `path:"board"`
}

func (p BoardPath) boardID() int64 { return p.Board }

type boardRequest interface{ boardID() int64 }

type boardsRequest struct {
	EventPath
	Pending bool `query:"pending" doc:"Only those with no result"`
	server.Paging
}

type seatRequest struct {
	EventPath
	Body TournamentSeating
}

type resultRequest struct {
	BoardPath
	Body TournamentResult
}

type reportRequest struct {
	BoardPath
	Body TournamentReport
}

func (a *api) mountBoards() {
	const result, report = "/boards/{board}/result", "/boards/{board}/report"
	mountRead(a, route(http.MethodGet, "/boards", "list-boards", "List an event's boards"), listBoards)
	mountRead(a, route(http.MethodGet, "/boards/{board}", "get-board", "Get a board"), oneBoard[BoardPath])
	mountChange(a, route(http.MethodPost, "/boards", "seat-entrants", "Put two entrants at a board"), a.seatEntrants, seatedBoard)
	mountChange(a, route(http.MethodPut, result, "set-board-result", "Enter or correct a board's result"), a.setResult, oneBoard)
	mountChange(a, route(http.MethodDelete, result, "clear-board-result", "Take a board's result away"), a.clearResult, oneBoard)
	mountChange(a, route(http.MethodPut, report, "report-result", "Report or confirm my result on a real board"), a.reportResult, oneBoard)
	mountChange(a, route(http.MethodDelete, report, "withdraw-report", "Take back my report"), a.withdrawReport, oneBoard)
}

func listBoards(_ context.Context, event *tournament.Snapshot, in *boardsRequest) (TournamentBoards, error) {
	page, before := TournamentBoards{Boards: []TournamentBoard{}}, in.Cursor()
	for _, board := range slices.Backward(event.Boards) {
		if before != 0 && board.ID >= before || in.Pending && board.Result != tournament.Pending {
			continue
		}
		if len(page.Boards) == in.Limit {
			page.NextPage = server.PageAt(page.Boards[in.Limit-1].ID)
			break
		}
		page.Boards = append(page.Boards, viewBoard(event, board))
	}
	return page, nil
}

func (a *api) seatEntrants(ctx context.Context, by *store.User, in *seatRequest) error {
	return a.Tournaments.Seat(ctx, by, in.ID, tournament.Seating(in.Body))
}

func seatedBoard(_ context.Context, event *tournament.Snapshot, in *seatRequest) (TournamentBoard, error) {
	players := [2]int64{xiangqi.Red: in.Body.Red, xiangqi.Black: in.Body.Black}
	return newestBoard(event, func(board *tournament.Board) bool { return board.Round == in.Body.Round && board.Players == players })
}

// newestBoard finds the board that a request has just made.
func newestBoard(event *tournament.Snapshot, wanted func(*tournament.Board) bool) (TournamentBoard, error) {
	for _, board := range slices.Backward(event.Boards) {
		if wanted(board) {
			return viewBoard(event, board), nil
		}
	}
	return TournamentBoard{}, store.ErrConflict // somebody took it away at once
}

func (a *api) setResult(ctx context.Context, by *store.User, in *resultRequest) error {
	return a.Tournaments.SetResult(ctx, by, in.ID, in.Board, tournament.Result(in.Body.Result))
}

func (a *api) clearResult(ctx context.Context, by *store.User, in *BoardPath) error {
	return a.Tournaments.SetResult(ctx, by, in.ID, in.Board, tournament.Pending)
}

func (a *api) reportResult(ctx context.Context, by *store.User, in *reportRequest) error {
	err := a.Tournaments.Report(ctx, by, in.ID, in.Board, tournament.Result(in.Body.Result))
	return reword(err, tournament.ErrHasResults, "report")
}

func (a *api) withdrawReport(ctx context.Context, by *store.User, in *BoardPath) error {
	return reword(a.Tournaments.Report(ctx, by, in.ID, in.Board, tournament.Pending), tournament.ErrHasResults, "report")
}

func oneBoard[In boardRequest](_ context.Context, event *tournament.Snapshot, in *In) (TournamentBoard, error) {
	board := event.Board((*in).boardID())
	if board == nil {
		return TournamentBoard{}, store.ErrNotFound
	}
	return viewBoard(event, board), nil
}

func viewBoards(event *tournament.Snapshot, boards []*tournament.Board) []TournamentBoard {
	return viewAll(boards, func(board *tournament.Board) TournamentBoard { return viewBoard(event, board) })
}

func viewBoard(event *tournament.Snapshot, board *tournament.Board) TournamentBoard {
	view := TournamentBoard{
		ID:          board.ID,
		Round:       board.Round,
		Number:      board.Number,
		Red:         viewPlayer(event.Entrant(board.Players[xiangqi.Red])),
		Black:       viewPlayer(event.Entrant(board.Players[xiangqi.Black])),
		Challenger:  board.Challenger,
		Online:      board.Online,
		Game:        board.Game,
		Result:      resultName(board.Result),
		RedReport:   reportName(board.Reports[xiangqi.Red]),
		BlackReport: reportName(board.Reports[xiangqi.Black]),
	}
	if board.Result != tournament.Pending {
		view.EndedAt = board.EndedAt
	}
	return view
}
