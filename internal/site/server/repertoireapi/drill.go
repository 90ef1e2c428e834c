package repertoireapi

import (
	"context"
	"net/http"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/repertoire"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// RepertoireQuestion is what the drill asks next.
type RepertoireQuestion struct {
	Set       string            `json:"set" doc:"The set of exercises, under /sets"`
	Item      string            `json:"item,omitempty" doc:"Absent if nothing is waiting"`
	Left      int               `json:"left" doc:"How many positions are waiting, this one included"`
	Continues bool              `json:"continues,omitempty" doc:"It follows the last answer and one reply"`
	Opening   gameapi.Opening   `json:"opening,omitzero" doc:"Of the moves that lead to it"`
	Summary   RepertoireSummary `json:"summary"`
}

type questionRequest struct {
	SidePath
	After         string    `query:"after" maxLength:"64" doc:"The item that was just answered, to go on along its line"`
	Move          string    `query:"move" pattern:"^([a-i][0-9]){2}$" doc:"The answer, in ICCS"`
	PractiseSince time.Time `query:"practiseSince" doc:"Ask for every position that I have not tried since then, even if it is not due"`
}

// drillPage is the data of the drill.
type drillPage struct {
	Side string
	Now  time.Time // by the server's clock, for PractiseSince
}

func (a *area) mountDrill() {
	a.Handle("GET /repertoire/{side}/drill", pages.Loading(a.Server, "repertoire-drill", func(r *http.Request) (any, error) {
		var side xiangqi.Color
		if side.UnmarshalText([]byte(r.PathValue("side"))) != nil {
			return nil, store.ErrNotFound
		}
		return drillPage{side.String(), a.Now().UTC().Truncate(time.Millisecond)}, nil
	}))
	next := server.Get("/repertoire/{side}/next", "next-in-repertoire", "Choose the next position of my repertoire to drill")
	server.Operation(a.Server, server.Guarded(next, a.lookups.ByUser), a.nextQuestion)
}

func (a *area) nextQuestion(ctx context.Context, in *questionRequest) (*server.Reply[RepertoireQuestion], error) {
	agenda, err := a.agenda(ctx, in.color())
	if err != nil {
		return nil, err
	}
	move, _ := xiangqi.ParseMove(in.Move) // it fits the pattern, or is absent
	next := agenda.Next(repertoire.Sitting{After: in.After, Move: move, PractiseSince: in.PractiseSince})
	question := RepertoireQuestion{Set: repertoire.SetOf(in.color()), Left: next.Left, Summary: a.summarise(ctx, agenda)}
	if next.Node != nil {
		lead, _ := next.Node.Line()
		question.Item, question.Continues, question.Opening = next.Node.Item(), next.Continues, openingOf(ctx, lead)
	}
	return &server.Reply[RepertoireQuestion]{Body: question}, nil
}
