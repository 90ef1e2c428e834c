package tournamentapi

import (
	"context"
	"errors"
	"net/http"
	"reflect"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

const (
	// maxComing bounds the events that are listed as open or running.
	maxComing = 1000

	// repeatTime is how long a second request for the same event is taken for a repeat.
	repeatTime = time.Minute

	// maxSettingsBytes leaves room for the longest description with every character escaped.
	maxSettingsBytes = 32 << 10
)

// TournamentSummary is an event in a list.
type TournamentSummary struct {
	ID      string `json:"id"`
	Version int64  `json:"version" doc:"Grows with every change"`
	TournamentSettings
	Status      tournament.Status `json:"status" enum:"open,running,finished"`
	Round       int               `json:"round" doc:"The latest that is paired"`
	Draft       bool              `json:"draft,omitempty" doc:"That round has not started"`
	Hold        tournament.Hold   `json:"hold,omitempty" enum:"undone,no-pairing" doc:"Why an automatic event waits for its arbiter"`
	Entrants    int               `json:"entrants"`
	CreatedAt   time.Time         `json:"createdAt"`
	StartedAt   time.Time         `json:"startedAt,omitzero"`
	EndsAt      time.Time         `json:"endsAt,omitzero" doc:"Of an arena that has started"`
	ClosedAt    time.Time         `json:"closedAt,omitzero" doc:"When an arena's time ran out or the arbiter ended the event"`
	NextRoundAt time.Time         `json:"nextRoundAt,omitzero" doc:"When the next automatic round starts"`
}

// Tournament is an event as one visitor sees it.
type Tournament struct {
	TournamentSummary
	Arbiters []string           `json:"arbiters" doc:"The members who are in charge, besides the site's organisers"`
	InCharge bool               `json:"inCharge" doc:"I have an arbiter's powers"`
	Me       *TournamentEntrant `json:"me,omitempty" doc:"My entry"`
	MyBoards []TournamentBoard  `json:"myBoards" doc:"Those of my boards that have no result"`
}

// TournamentList is a page of events.
type TournamentList struct {
	Tournaments []TournamentSummary `json:"tournaments"`
	server.NextPage
}

type listRequest struct {
	List string `query:"list" enum:"coming,past,mine" default:"coming" doc:"Coming events are those that are running or open"`
	server.Paging
}

type updateRequest struct {
	EventPath
	Body TournamentSettings
}

type arbiterRequest struct {
	EventPath
	Name string `path:"name" maxLength:"200" doc:"A member's"`
}

func (a *api) mountEvents() {
	server.Operation(a.Server, server.Get("/tournaments", "list-tournaments", "List events"), a.listTournaments)
	create := server.Created(server.Post("/tournaments", "create-tournament", "Make an event"))
	create.MaxBodyBytes = maxSettingsBytes
	server.Operation(a.Server, server.Guarded(create, server.NeedsUser, a.limits.creations.ByUser), a.createTournament)

	mountRead(a, route(http.MethodGet, "", "get-tournament", "Get an event"), wholeEvent[EventPath](a))
	update := route(http.MethodPatch, "", "update-tournament", "Change some of an event's settings")
	update.MaxBodyBytes = maxSettingsBytes
	mountChange(a, update, a.updateTournament, wholeEvent[updateRequest](a))
	mountSilent(a, route(http.MethodDelete, "", "delete-tournament", "Delete an event that has no games"), a.deleteTournament)

	mountChange(a, route(http.MethodPost, "/start", "start-tournament", "Open play in an arena or a ladder"),
		a.startTournament, wholeEvent[EventPath](a))
	mountChange(a, route(http.MethodPost, "/finish", "finish-tournament", "End an event early"),
		a.finishTournament, wholeEvent[EventPath](a))
	mountChange(a, route(http.MethodPost, "/reopen", "reopen-tournament", "Go on with an event that was ended"),
		a.reopenTournament, wholeEvent[EventPath](a))

	mountChange(a, route(http.MethodPut, "/arbiters/{name}", "add-arbiter", "Put a member in charge of an event"),
		a.setArbiter(true), wholeEvent[arbiterRequest](a))
	mountChange(a, route(http.MethodDelete, "/arbiters/{name}", "remove-arbiter", "Take an event from an arbiter"),
		a.setArbiter(false), wholeEvent[arbiterRequest](a))
}

func (a *api) listTournaments(ctx context.Context, in *listRequest) (*server.Reply[TournamentList], error) {
	events, err := a.findTournaments(ctx, in.List, int(in.Cursor()), in.Limit+1)
	if err != nil {
		return nil, err
	}
	var list TournamentList
	if len(events) > in.Limit {
		events, list.NextPage = events[:in.Limit], server.PageAt(in.Cursor()+int64(in.Limit))
	}
	list.Tournaments = viewAll(events, viewSummary)
	return &server.Reply[TournamentList]{Body: list}, nil
}

func (a *api) findTournaments(ctx context.Context, list string, offset, limit int) ([]*tournament.Event, error) {
	switch list {
	case "past":
		return a.Tournaments.Past(ctx, offset, limit)
	case "mine":
		user, err := server.RequireUser(ctx)
		if err != nil {
			return nil, err
		}
		return a.Tournaments.OfUser(ctx, user.ID, offset, limit)
	default:
		events, err := a.Tournaments.Coming(ctx, min(offset+limit, maxComing))
		return events[min(offset, len(events)):], err
	}
}

func (a *api) createTournament(ctx context.Context, in *struct{ Body TournamentSettings }) (*server.Reply[Tournament], error) {
	format := tournament.Swiss
	takeText(&format, in.Body.Format)
	settings, err := in.Body.over(tournament.DefaultSettings(format))
	if err != nil {
		return nil, explainSetting(ctx, err)
	}
	id, err := a.createOnce(ctx, server.VisitorFrom(ctx).User, settings)
	if err != nil {
		return nil, explainSetting(ctx, forOrganisers(err))
	}
	return show(ctx, a, &EventPath{id}, wholeEvent[EventPath](a))
}

// createOnce returns an event that has just been made with the same settings, and
// that nobody has entered, or else makes one.
func (a *api) createOnce(ctx context.Context, by *store.User, settings tournament.Settings) (string, error) {
	if !role.IsOrganiser(by) {
		return "", tournament.ErrNotInCharge
	}
	if err := settings.Tidy(); err != nil {
		return "", err
	}
	a.creating.Lock()
	defer a.creating.Unlock()
	coming, err := a.Tournaments.Coming(ctx, maxComing)
	if err != nil {
		return "", err
	}
	for _, event := range coming {
		wanted := settings
		if event.Format == tournament.RoundRobin {
			wanted.Rounds = event.Rounds // which are not the organiser's choice
		}
		fresh := event.EntrantCount == 0 && a.Now().Sub(event.CreatedAt) < repeatTime
		if fresh && reflect.DeepEqual(viewSettings(event.Settings), viewSettings(wanted)) {
			return event.ID, nil
		}
	}
	return a.Tournaments.Create(ctx, by, settings)
}

func (a *api) updateTournament(ctx context.Context, by *store.User, in *updateRequest) error {
	event, err := a.Tournaments.Load(ctx, in.ID)
	if err != nil {
		return err
	}
	settings, err := in.Body.over(event.Settings)
	if err != nil {
		return err
	}
	return a.Tournaments.Update(ctx, by, in.ID, settings)
}

func (a *api) deleteTournament(ctx context.Context, by *store.User, in *EventPath) error {
	err := a.Tournaments.Delete(ctx, by, in.ID)
	if errors.Is(err, store.ErrNotFound) {
		return nil // a repeat
	}
	return reword(forOrganisers(err), tournament.ErrHasBoards, "delete")
}

func (a *api) startTournament(ctx context.Context, by *store.User, in *EventPath) error {
	return reword(a.Tournaments.Start(ctx, by, in.ID), tournament.ErrWrongFormat, "start")
}

func (a *api) finishTournament(ctx context.Context, by *store.User, in *EventPath) error {
	return a.Tournaments.Finish(ctx, by, in.ID)
}

func (a *api) reopenTournament(ctx context.Context, by *store.User, in *EventPath) error {
	return reword(a.Tournaments.Reopen(ctx, by, in.ID), tournament.ErrFinished, "reopen")
}

func (a *api) setArbiter(arbiter bool) func(context.Context, *store.User, *arbiterRequest) error {
	return func(ctx context.Context, by *store.User, in *arbiterRequest) error {
		member, err := a.Club.Member(ctx, in.Name)
		if err != nil {
			return err
		}
		return forOrganisers(a.Tournaments.SetArbiter(ctx, by, in.ID, member.ID, arbiter))
	}
}

// wholeEvent returns the view of an operation that answers with the event.
func wholeEvent[In any](a *api) func(context.Context, *tournament.Snapshot, *In) (Tournament, error) {
	return func(ctx context.Context, event *tournament.Snapshot, _ *In) (view Tournament, err error) {
		user := server.VisitorFrom(ctx).User
		view = Tournament{
			TournamentSummary: viewSummary(&event.Event),
			Arbiters:          viewAll(event.Arbiters, func(arbiter tournament.Arbiter) string { return arbiter.Name }),
			MyBoards:          []TournamentBoard{},
		}
		if me := event.EntrantOf(user); me != nil {
			view.Me = new(viewEntrant(me))
			for _, board := range event.BoardsOf(me.ID) {
				if board.Result == tournament.Pending {
					view.MyBoards = append(view.MyBoards, viewBoard(event, board))
				}
			}
		}
		view.InCharge, err = a.Tournaments.InCharge(ctx, user, event.ID)
		return view, err
	}
}

func viewSummary(event *tournament.Event) TournamentSummary {
	view := TournamentSummary{
		ID:                 event.ID,
		Version:            event.Version,
		TournamentSettings: viewSettings(event.Settings),
		Status:             event.Status,
		Round:              event.Round,
		Draft:              event.Draft,
		Hold:               event.Hold,
		Entrants:           event.EntrantCount,
		CreatedAt:          event.CreatedAt,
		StartedAt:          event.StartedAt,
		EndsAt:             event.EndsAt(),
		ClosedAt:           event.ClosedAt,
	}
	if event.Format.InRounds() {
		view.NextRoundAt = event.WakeAt
	}
	return view
}
