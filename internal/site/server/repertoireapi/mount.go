// Package repertoireapi serves users' repertoires: their page, their API and their drill.
//
// A repertoire is help like any other. So nothing here says what it plays in a position
// that one of the visitor's live games bars.
package repertoireapi

import (
	"context"
	"net/http"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/repertoire"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A tree may be sent as it came from an analysis, with its comments and positions.
const maxTreeBytes = 2 * analysis.MaxBytes

type area struct {
	*server.Server

	// The limits are listed in docs/preparation.md.
	lookups, changes *server.Limit
}

// Mount adds the area to the site.
func Mount(s *server.Server) error {
	a := &area{Server: s, lookups: s.NewLimit(1200, time.Minute), changes: s.NewLimit(120, time.Minute)}
	s.Recognise(repertoire.ErrFull, http.StatusConflict, "repertoire.problem.repertoire-full", "Limit", repertoire.MaxMoves)
	s.Recognise(repertoire.ErrUnconnected, http.StatusUnprocessableEntity, "repertoire.problem.unconnected-line")

	a.mountSummary()
	a.mountDrill()
	a.mountLines()
	a.mountChanges()
	a.mountMarks()
	a.mountDeparture()
	a.mountExport()
	return nil
}

// SidePath chooses one of the visitor's two repertoires.
type SidePath struct {
	Side string `path:"side" enum:"red,black"`
}

func (p SidePath) color() xiangqi.Color {
	if p.Side == xiangqi.Black.String() {
		return xiangqi.Black
	}
	return xiangqi.Red
}

func (a *area) load(ctx context.Context, side xiangqi.Color) (*repertoire.Repertoire, error) {
	return repertoire.Load(ctx, a.DB, server.VisitorFrom(ctx).UserID(), side)
}

func (a *area) barred(ctx context.Context) (play.Barred, error) {
	return a.Repertoires.Barred(ctx, server.VisitorFrom(ctx).UserID())
}

// RepertoireMove is a move as a page shows it.
type RepertoireMove struct {
	Move string `json:"move"`
	Text string `json:"text" doc:"In the visitor's notation"`
}

// viewChoices describes moves that are all played in the one position.
func viewChoices(ctx context.Context, position xiangqi.Position, moves []xiangqi.Move) []RepertoireMove {
	views := make([]RepertoireMove, len(moves))
	for i, move := range moves {
		views[i] = RepertoireMove{move.String(), server.VisitorFrom(ctx).Notation.Format(position, move)}
	}
	return views
}

// viewSequence describes moves that are played one after another from a position.
func viewSequence(ctx context.Context, start xiangqi.Position, moves []xiangqi.Move) []RepertoireMove {
	views := make([]RepertoireMove, len(moves))
	for i, text := range server.VisitorFrom(ctx).Notation.FormatLine(start, moves) {
		views[i] = RepertoireMove{moves[i].String(), text}
	}
	return views
}
