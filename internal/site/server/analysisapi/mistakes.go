package analysisapi

import (
	"context"
	"math"
	"net/http"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/review"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// MyMistakes says where the visitor's reviewed games go wrong.
type MyMistakes struct {
	Games    int             `json:"games" doc:"The reviewed games that are counted"`
	Phases   []PhaseMistakes `json:"phases" doc:"The opening, the middlegame and the endgame"`
	Counting bool            `json:"counting,omitempty" doc:"Reviews from before an upgrade are still being added"`
}

// PhaseMistakes adds up the visitor's own moves in one phase.
type PhaseMistakes struct {
	Phase        review.Phase  `json:"phase" enum:"opening,middlegame,endgame"`
	Moves        int           `json:"moves"`
	Inaccuracies int           `json:"inaccuracies"`
	Mistakes     int           `json:"mistakes"`
	Blunders     int           `json:"blunders"`
	Loss         float64       `json:"loss" doc:"The winning chances that all these moves gave away; 1 is from a sure win to a sure loss"`
	Worst        []WorstMoment `json:"worst" doc:"Up to three, from different games, the worst first"`
}

// WorstMoment is a bad move in a reviewed game.
type WorstMoment struct {
	Review     string       `json:"review" doc:"The ID under /reviews"`
	Ply        int          `json:"ply" doc:"The moves up to and including it"`
	MoveNumber int          `json:"moveNumber"`
	Side       string       `json:"side" enum:"red,black"`
	Grade      review.Grade `json:"grade" enum:"inaccuracy,mistake,blunder"`
	Loss       float64      `json:"loss"`
	Opponent   string       `json:"opponent" doc:"Empty if a record does not name them"`
	PlayedAt   time.Time    `json:"playedAt,omitzero" doc:"When the game began, if it was played here"`
}

type mistakesPage struct {
	MyMistakes
	Rows           []phaseRow
	Costliest      review.Phase // empty if no move earned a grade
	OpeningMoves   int
	CountedReviews int
}

// A phaseRow gives a phase's losses as the page words them.
type phaseRow struct {
	PhaseMistakes
	Share   float64 // of all that was lost
	PerMove float64 // in percentage points
}

func (a *area) mountMistakes() {
	get := server.Get("/me/mistakes", "get-my-mistakes", "Add up my reviewed games by phase")
	server.Operation(a.Server, server.Guarded(get, server.NeedsUser),
		func(ctx context.Context, _ *struct{}) (*server.Reply[MyMistakes], error) {
			mistakes, err := a.myMistakes(ctx)
			return &server.Reply[MyMistakes]{Body: mistakes}, err
		})
	a.Handle("GET /mistakes", pages.Loading(a.Server, "mistakes", a.loadMistakes))
}

// myMistakes names no move and no position, so it is no help in a game that is being played.
func (a *area) myMistakes(ctx context.Context) (MyMistakes, error) {
	user := server.VisitorFrom(ctx).User
	if user == nil {
		return MyMistakes{}, nil
	}
	if err := a.saves.ByUser(ctx); err != nil {
		return MyMistakes{}, err
	}
	found, err := a.Reviews.Mistakes(ctx, user)
	if err != nil {
		return MyMistakes{}, err
	}
	view := MyMistakes{Games: found.Games, Counting: found.Counting}
	for _, total := range found.Phases {
		phase := PhaseMistakes{
			Phase: total.Phase, Moves: total.Moves, Loss: total.Loss, Inaccuracies: total.Grades[review.Inaccuracy],
			Mistakes: total.Grades[review.Mistake], Blunders: total.Grades[review.Blunder],
			Worst: make([]WorstMoment, len(total.Worst)),
		}
		for i, moment := range total.Worst {
			if phase.Worst[i], err = a.viewMoment(ctx, moment); err != nil {
				return MyMistakes{}, err
			}
		}
		view.Phases = append(view.Phases, phase)
	}
	return view, nil
}

func (a *area) viewMoment(ctx context.Context, moment review.Moment) (WorstMoment, error) {
	view := WorstMoment{
		Review: moment.Review, Ply: moment.Ply, MoveNumber: moment.MoveNumber, Side: moment.Side,
		Grade: moment.Grade, Loss: moment.Loss, Opponent: moment.Opponent,
	}
	if moment.SiteGame == "" {
		return view, nil
	}
	state, err := store.FindGame(ctx, a.DB, moment.SiteGame)
	if err != nil {
		return view, err
	}
	game, err := gameapi.Summarise(server.VisitorFrom(ctx), state)
	opponent := game.Players.Red
	if moment.Side == "red" {
		opponent = game.Players.Black
	}
	if opponent != nil {
		view.Opponent, view.PlayedAt = opponent.Name, game.CreatedAt
	}
	return view, err
}

func (a *area) loadMistakes(r *http.Request) (any, error) {
	mistakes, err := a.myMistakes(r.Context())
	page := mistakesPage{MyMistakes: mistakes, OpeningMoves: review.OpeningMoves, CountedReviews: review.CountedReviews}
	var total, most float64
	for _, phase := range mistakes.Phases {
		total += phase.Loss
		if len(phase.Worst) > 0 && phase.Loss > most {
			page.Costliest, most = phase.Phase, phase.Loss
		}
	}
	for _, phase := range mistakes.Phases {
		row := phaseRow{PhaseMistakes: phase}
		if phase.Loss > 0 {
			row.Share = phase.Loss / total
			row.PerMove = math.Round(1000*phase.Loss/float64(phase.Moves)) / 10
		}
		page.Rows = append(page.Rows, row)
	}
	return page, err
}
