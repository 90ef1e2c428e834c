package repertoireapi

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/repertoire"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// maxRemovalBytes has room for the ID of every move.
const maxRemovalBytes = 1 << 20

// RepertoireMoves names some of a repertoire's moves.
type RepertoireMoves struct {
	Moves []string `json:"moves" maxItems:"20000" doc:"The moves' IDs"`
}

// RepertoireRemoval is what has been taken out of a repertoire.
type RepertoireRemoval struct {
	Removed int            `json:"removed" doc:"The number of moves"`
	Tree    *analysis.Tree `json:"tree,omitempty" doc:"Adding this puts them back. Absent if there is nothing to put back"`
}

type additionRequest struct {
	SidePath
	Body analysis.Tree
}

type removalRequest struct {
	SidePath
	Body RepertoireMoves
}

func (a *area) mountChanges() {
	add := server.Post("/repertoire/{side}/lines", "add-to-repertoire", "Add a tree's lines to my repertoire, and get the IDs of the new moves")
	add.MaxBodyBytes = maxTreeBytes
	server.Operation(a.Server, server.Guarded(add, server.NeedsUser, a.changes.ByUser), a.add)

	remove := server.Post("/repertoire/{side}/removals", "remove-from-repertoire", "Remove moves, and all that only they lead to, from my repertoire")
	remove.MaxBodyBytes = maxRemovalBytes
	server.Operation(a.Server, server.Guarded(remove, server.NeedsUser, a.changes.ByUser), a.remove)
}

func (a *area) add(ctx context.Context, in *additionRequest) (*server.Reply[RepertoireMoves], error) {
	lines, err := in.Body.Record()
	if err != nil {
		return nil, a.PlaceFault(ctx, err)
	}
	added, err := repertoire.Add(ctx, a.DB, server.VisitorFrom(ctx).UserID(), in.color(), lines)
	return &server.Reply[RepertoireMoves]{Body: RepertoireMoves{server.Names(added)}}, err
}

func (a *area) remove(ctx context.Context, in *removalRequest) (*server.Reply[RepertoireRemoval], error) {
	removal, err := repertoire.Remove(ctx, a.DB, server.VisitorFrom(ctx).UserID(), in.color(), in.Body.Moves)
	if err != nil {
		return nil, err
	}
	view := RepertoireRemoval{Removed: removal.Moves}
	if removal.Moves > 0 {
		// It fails only for more moves than could be added again, and they are gone by now.
		view.Tree, _ = analysis.TreeOf(removal.Lines, "")
	}
	return &server.Reply[RepertoireRemoval]{Body: view}, nil
}
