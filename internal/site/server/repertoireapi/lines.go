package repertoireapi

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/repertoire"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// RepertoireLines is one page of a repertoire's lines.
type RepertoireLines struct {
	Lines []RepertoireLine `json:"lines" doc:"Those that begin alike stand together"`
	Next  int              `json:"next,omitempty" doc:"Pass it as skip to get the next page. Absent on the last"`
}

// RepertoireLine is a way from the start to an end of a repertoire.
type RepertoireLine struct {
	Moves   []RepertoireMove `json:"moves"`
	Opening gameapi.Opening  `json:"opening,omitzero"`
	Branch  string           `json:"branch" doc:"The ID of the move whose removal removes this line and no other"`
	Joins   bool             `json:"joins,omitempty" doc:"It ends in a position that a shorter or earlier line reaches too"`
}

type linesRequest struct {
	SidePath
	Skip  int `query:"skip" minimum:"0"`
	Limit int `query:"limit" minimum:"1" maximum:"100" default:"50"`
}

func (a *area) mountLines() {
	list := server.Get("/repertoire/{side}/lines", "list-repertoire", "List the lines of my repertoire")
	server.Operation(a.Server, server.Guarded(server.Bulky(list), a.lookups.ByUser), a.listLines)
}

func (a *area) listLines(ctx context.Context, in *linesRequest) (*server.Reply[RepertoireLines], error) {
	visible, err := a.Repertoires.Visible(ctx, server.VisitorFrom(ctx).UserID(), in.color())
	if err != nil {
		return nil, err
	}
	page := RepertoireLines{Lines: []RepertoireLine{}}
	ends := visible.Lines[min(in.Skip, len(visible.Lines)):]
	if len(ends) > in.Limit {
		ends, page.Next = ends[:in.Limit], in.Skip+in.Limit
	}
	for _, end := range ends {
		page.Lines = append(page.Lines, viewLine(ctx, end))
	}
	return &server.Reply[RepertoireLines]{Body: page}, nil
}

func viewLine(ctx context.Context, end *repertoire.Node) RepertoireLine {
	moves, _ := end.Line()
	return RepertoireLine{
		Moves:   viewSequence(ctx, xiangqi.Start(), moves),
		Opening: openingOf(ctx, moves),
		Branch:  end.Branch().ID.String(),
		Joins:   end.Joins != nil,
	}
}

func openingOf(ctx context.Context, moves []xiangqi.Move) gameapi.Opening {
	return gameapi.OpeningOf(server.VisitorFrom(ctx).Text, ecco.Classify(xiangqi.Start(), moves))
}
