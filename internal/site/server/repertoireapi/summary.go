package repertoireapi

import (
	"context"
	"net/http"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/repertoire"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Repertoires sums up the visitor's two repertoires.
type Repertoires struct {
	Red   RepertoireSummary `json:"red"`
	Black RepertoireSummary `json:"black"`
}

// RepertoireSummary is the size of a repertoire, and how its drill stands.
type RepertoireSummary struct {
	Moves    int       `json:"moves" doc:"The opponent's included"`
	Lines    int       `json:"lines"`
	Due      int       `json:"due" doc:"The positions to repeat now"`
	New      int       `json:"new" doc:"Those that have never been drilled"`
	Later    int       `json:"later" doc:"Those that are not due yet"`
	NextDue  time.Time `json:"nextDue,omitzero" doc:"When the first of those is"`
	Withheld string    `json:"withheld,omitempty" doc:"Why some lines and positions are left out just now"`
}

func (a *area) mountSummary() {
	a.Handle("GET /repertoire", a.InTurn(pages.Loading(a.Server, "repertoire", func(r *http.Request) (any, error) {
		return a.summariseBoth(r.Context())
	})))
	get := server.Get("/repertoire", "get-repertoires", "Sum up my repertoires")
	server.Operation(a.Server, server.Guarded(get, a.lookups.ByUser), func(ctx context.Context, _ *struct{}) (*server.Reply[Repertoires], error) {
		both, err := a.summariseBoth(ctx)
		return &server.Reply[Repertoires]{Body: both}, err
	})
}

func (a *area) summariseBoth(ctx context.Context) (Repertoires, error) {
	red, err := a.agenda(ctx, xiangqi.Red)
	if err != nil {
		return Repertoires{}, err
	}
	black, err := a.agenda(ctx, xiangqi.Black)
	if err != nil {
		return Repertoires{}, err
	}
	return Repertoires{a.summarise(ctx, red), a.summarise(ctx, black)}, nil
}

func (a *area) agenda(ctx context.Context, side xiangqi.Color) (*repertoire.Agenda, error) {
	return a.Repertoires.Agenda(ctx, server.VisitorFrom(ctx).UserID(), side)
}

func (a *area) summarise(ctx context.Context, agenda *repertoire.Agenda) RepertoireSummary {
	summary := RepertoireSummary{
		Moves:   agenda.Size(),
		Lines:   len(agenda.Lines),
		Due:     agenda.Due,
		New:     agenda.New,
		Later:   agenda.Later,
		NextDue: agenda.NextDue,
	}
	if agenda.Refusal != nil {
		summary.Withheld = a.Explain(ctx, agenda.Refusal).Detail
	}
	return summary
}
