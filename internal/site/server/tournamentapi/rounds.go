package tournamentapi

import (
	"cmp"
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/pairing"
)

// TournamentRound is a round of a Swiss or a round robin.
type TournamentRound struct {
	Round    int                `json:"round"`
	Status   string             `json:"status" enum:"unpaired,draft,started"`
	Boards   []TournamentBoard  `json:"boards"`
	Byes     []TournamentBye    `json:"byes" doc:"In a round that is not paired, those that were asked for"`
	Unseated []TournamentPlayer `json:"unseated" doc:"Active entrants with neither a board nor a bye"`
	Breaches []TournamentBreach `json:"breaches" doc:"The rules of Swiss pairing that the round breaks"`
}

// TournamentBye is a round in which an entrant has no board.
type TournamentBye struct {
	Entrant TournamentPlayer   `json:"entrant"`
	Round   int                `json:"round"`
	Outcome crosstable.Outcome `json:"outcome" enum:"absent,half-bye,full-bye,pairing-bye"`
	Points  float64            `json:"points"`
}

// TournamentBreach is a rule that a pairing breaks.
type TournamentBreach struct {
	Kind     pairing.BreachKind `json:"kind" enum:"rematch,avoided,colours,second-bye"`
	Entrants []TournamentPlayer `json:"entrants"`
}

// TournamentPairing says how to pair a round.
type TournamentPairing struct {
	Method tournament.Method `json:"method,omitempty" enum:"nearest,by-hand" doc:"By the rules when absent. Nearest breaks as few as it can, and by-hand makes no boards"`
	Start  bool              `json:"start,omitempty" doc:"Start the round at once, rather than leave it a draft"`
}

// TournamentUndoing says how to take back a round.
type TournamentUndoing struct {
	Discard bool `json:"discard,omitempty" doc:"Even if it has results or games, which are then void"`
}

// RoundPath is the part of a request that names a round.
type RoundPath struct {
	EventPath
	Round int `path:"round" minimum:"1" maximum:"1000"`
}

func (p RoundPath) roundNumber() int { return p.Round }

type roundRequest interface{ roundNumber() int }

type pairRequest struct {
	RoundPath
	Body *TournamentPairing
}

type undoRequest struct {
	RoundPath
	Body *TournamentUndoing
}

func (a *api) mountRounds() {
	const round = "/rounds/{round}"
	mountRead(a, server.Bulky(route(http.MethodGet, round, "get-round", "Get a round's boards and byes")), oneRound[RoundPath])
	mountChange(a, route(http.MethodPost, round+"/pair", "pair-round", "Pair the next round"), a.pairRound, oneRound)
	mountChange(a, route(http.MethodPost, round+"/start", "start-round", "Start a round that is a draft"), a.startRound, oneRound)
	mountChange(a, route(http.MethodPost, round+"/undo", "undo-round", "Take back the latest round"),
		a.undoRound, wholeEvent[undoRequest](a))
}

func (a *api) pairRound(ctx context.Context, by *store.User, in *pairRequest) error {
	how := cmp.Or(in.Body, &TournamentPairing{})
	return a.Tournaments.PairRound(ctx, by, in.ID, in.Round, how.Method, how.Start)
}

func (a *api) startRound(ctx context.Context, by *store.User, in *RoundPath) error {
	return reword(a.Tournaments.StartRound(ctx, by, in.ID, in.Round), tournament.ErrTooFew, "start")
}

func (a *api) undoRound(ctx context.Context, by *store.User, in *undoRequest) error {
	err := a.Tournaments.UndoRound(ctx, by, in.ID, in.Round, in.Body != nil && in.Body.Discard)
	return reword(err, tournament.ErrHasResults, "undo")
}

func oneRound[In roundRequest](_ context.Context, event *tournament.Snapshot, in *In) (TournamentRound, error) {
	round := (*in).roundNumber()
	if !event.Format.InRounds() || round > max(event.Rounds, event.Round) {
		return TournamentRound{}, store.ErrNotFound
	}
	view := TournamentRound{
		Round:    round,
		Status:   roundStatus(event, round),
		Boards:   viewBoards(event, event.BoardsOfRound(round)),
		Byes:     viewByes(event, func(bye tournament.Bye) bool { return bye.Round == round }),
		Unseated: viewAll(event.Unseated(round), viewPlayer),
		Breaches: viewAll(event.Breaches(round), func(breach tournament.Breach) TournamentBreach {
			return TournamentBreach{Kind: breach.Kind, Entrants: viewAll(breach.Entrants, viewPlayer)}
		}),
	}
	return view, nil
}

func roundStatus(event *tournament.Snapshot, round int) string {
	switch {
	case round > event.Round:
		return "unpaired"
	case round > event.StartedRounds():
		return "draft"
	default:
		return "started"
	}
}

func viewByes(event *tournament.Snapshot, wanted func(tournament.Bye) bool) []TournamentBye {
	views := []TournamentBye{}
	for _, bye := range event.Byes {
		if wanted(bye) {
			views = append(views, viewBye(event, bye))
		}
	}
	return views
}

func viewBye(event *tournament.Snapshot, bye tournament.Bye) TournamentBye {
	return TournamentBye{
		Entrant: viewPlayer(event.Entrant(bye.Entrant)),
		Round:   bye.Round,
		Outcome: bye.Outcome,
		Points:  event.Points.For(bye.Outcome),
	}
}
