package tournamentapi

import (
	"bytes"
	"context"
	"errors"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/trf"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

type importRequest struct {
	RawBody []byte
}

func (a *api) mountImport() {
	operation := server.Created(server.Post("/tournaments/import", "import-tournament", "Make an event from a TRF file"))
	operation.MaxBodyBytes = trf.MaxBytes
	server.Operation(a.Server, server.Guarded(operation, server.NeedsUser, needsOrganiser, a.limits.creations.ByUser), a.importTournament)
}

// needsOrganiser spares the server a large body that it would refuse anyway.
func needsOrganiser(ctx context.Context) error {
	if !role.IsOrganiser(server.VisitorFrom(ctx).User) {
		return forOrganisers(tournament.ErrNotInCharge)
	}
	return nil
}

func (a *api) importTournament(ctx context.Context, in *importRequest) (*server.Reply[Tournament], error) {
	visitor := server.VisitorFrom(ctx)
	id, err := a.Tournaments.Import(ctx, visitor.User, bytes.NewReader(in.RawBody), visitor.Text.T("wall.import.untitled"))
	if err != nil {
		return nil, explainFile(visitor.Text, err)
	}
	return show(ctx, a, &EventPath{id}, wholeEvent[EventPath](a))
}

// explainFile turns a fault of the file into a problem that names its line, and leaves other errors alone.
func explainFile(text *i18n.Language, err error) error {
	if _, ofFile := errors.AsType[*fault.Error](err); !ofFile {
		return err
	}
	var place format.Problem
	if placed, ok := errors.AsType[*trf.Error](err); ok {
		place.Line = placed.Line
	}
	return server.Refuse(http.StatusUnprocessableEntity, "wall.problem.bad-file", "Cause", text.InGame(&place, text.FileFault(err), false))
}
