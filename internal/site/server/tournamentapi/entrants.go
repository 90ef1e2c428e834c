package tournamentapi

import (
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
)

// TournamentPlayer names an entrant.
type TournamentPlayer struct {
	ID     int64  `json:"id" doc:"The entrant's, not the user's"`
	Name   string `json:"name" doc:"Empty once the account is closed"`
	Number int    `json:"number,omitempty" doc:"The starting number. Absent for one who is not yet in the table"`
	Rating int    `json:"rating,omitempty" doc:"For seeding"`
}

// TournamentEntrant is one player in one event.
type TournamentEntrant struct {
	TournamentPlayer
	Member     string                `json:"member,omitempty" doc:"The name of their account"`
	StandIn    bool                  `json:"standIn,omitempty" doc:"Was entered by name, and can be tied to a member"`
	CheckedIn  bool                  `json:"checkedIn"`
	ByPhone    bool                  `json:"byPhone" doc:"Plays on the site in a mixed event"`
	Withdrawal tournament.Withdrawal `json:"withdrawal,omitempty" enum:"own,no-show,arbiter"`
	Active     bool                  `json:"active" doc:"Would be paired now"`
}

// TournamentEntrants are all who have entered an event.
type TournamentEntrants struct {
	Entrants []TournamentEntrant `json:"entrants" doc:"By starting number, with the unnumbered last"`
}

// TournamentEntrantChange holds what is to change.
type TournamentEntrantChange struct {
	Name      *string `json:"name,omitempty" maxLength:"1000" doc:"Only for an arbiter"`
	Rating    *int    `json:"rating,omitempty" doc:"Only for an arbiter; 0 takes it away"`
	CheckedIn *bool   `json:"checkedIn,omitempty"`
	ByPhone   *bool   `json:"byPhone,omitempty"`
	Withdrawn *bool   `json:"withdrawn,omitempty"`
}

// TournamentTie says which member an entrant is.
type TournamentTie struct {
	Member string `json:"member" maxLength:"200" doc:"The name of the account"`
}

// TournamentByeWish leaves an entrant out of a round.
type TournamentByeWish struct {
	Outcome crosstable.Outcome `json:"outcome" enum:"absent,half-bye,full-bye,pairing-bye" doc:"A player may ask for the first two, and gets absent once their half-point byes are spent"`
}

// TournamentAvoids are the pairs that a Swiss keeps apart.
type TournamentAvoids struct {
	Pairs [][2]int64 `json:"pairs" doc:"Entrants' IDs"`
}

// EntrantPath is the part of a request that names an entrant.
type EntrantPath struct {
	EventPath
	Entrant int64 `path:"entrant"`
}

func (p EntrantPath) entrantID() int64 { return p.Entrant }

type entrantRequest interface{ entrantID() int64 }

type entrantChangeRequest struct {
	EntrantPath
	Body TournamentEntrantChange
}

type tieRequest struct {
	EntrantPath
	Body TournamentTie
}

// ByePath is the part of a request that names an entrant's round.
type ByePath struct {
	EntrantPath
	Round int `path:"round"`
}

type byeRequest struct {
	ByePath
	Body TournamentByeWish
}

type avoidRequest struct {
	EventPath
	First  int64 `path:"first" doc:"An entrant's ID"`
	Second int64 `path:"second"`
}

func (a *api) mountEntrants() {
	const entrant, bye, avoid = "/entrants/{entrant}", "/entrants/{entrant}/byes/{round}", "/avoids/{first}/{second}"
	mountRead(a, server.Bulky(route(http.MethodGet, "/entrants", "list-entrants", "List an event's entrants")), listEntrants)
	mountChange(a, route(http.MethodPatch, entrant, "change-entrant", "Check in, withdraw or otherwise change an entrant"),
		a.changeEntrant, oneEntrant)
	mountSilent(a, route(http.MethodDelete, entrant, "remove-entrant", "Delete an entry that was never paired"), a.removeEntrant)
	mountChange(a, route(http.MethodPost, entrant+"/tie", "tie-entrant", "Give an entrant's place and games to a member, for good"),
		a.tieEntrant, oneEntrant)

	mountChange(a, route(http.MethodPut, bye, "set-bye", "Leave an entrant out of a round of a Swiss"), a.setBye, grantedBye)
	mountSilent(a, route(http.MethodDelete, bye, "remove-bye", "Take a bye away"), a.removeBye)

	mountRead(a, route(http.MethodGet, "/avoids", "list-avoids", "List the pairs that a Swiss keeps apart"), listAvoids)
	mountSilent(a, route(http.MethodPut, avoid, "add-avoid", "Keep two entrants apart"), a.setAvoid(true))
	mountSilent(a, route(http.MethodDelete, avoid, "remove-avoid", "Let two entrants meet"), a.setAvoid(false))
}

func listEntrants(_ context.Context, event *tournament.Snapshot, _ *EventPath) (TournamentEntrants, error) {
	return TournamentEntrants{viewAll(event.Entrants, viewEntrant)}, nil
}

func (a *api) changeEntrant(ctx context.Context, by *store.User, in *entrantChangeRequest) error {
	return a.Tournaments.ChangeEntrant(ctx, by, in.ID, in.Entrant, tournament.EntrantChange(in.Body))
}

func (a *api) removeEntrant(ctx context.Context, by *store.User, in *EntrantPath) error {
	return a.unlessGone(ctx, in.ID, a.Tournaments.RemoveEntrant(ctx, by, in.ID, in.Entrant))
}

func (a *api) tieEntrant(ctx context.Context, by *store.User, in *tieRequest) error {
	member, err := a.Club.Member(ctx, in.Body.Member)
	if err != nil {
		return err
	}
	return a.Tournaments.Tie(ctx, by, in.ID, in.Entrant, member.ID)
}

func (a *api) setBye(ctx context.Context, by *store.User, in *byeRequest) error {
	err := a.Tournaments.SetBye(ctx, by, in.ID, in.Entrant, in.Round, in.Body.Outcome)
	return reword(err, tournament.ErrBadResult, "bye")
}

func grantedBye(_ context.Context, event *tournament.Snapshot, in *byeRequest) (TournamentBye, error) {
	for _, bye := range event.Byes {
		if bye.Entrant == in.Entrant && bye.Round == in.Round {
			return viewBye(event, bye), nil
		}
	}
	return TournamentBye{}, store.ErrConflict // somebody took it away at once
}

func (a *api) removeBye(ctx context.Context, by *store.User, in *ByePath) error {
	return a.Tournaments.SetBye(ctx, by, in.ID, in.Entrant, in.Round, "")
}

func listAvoids(_ context.Context, event *tournament.Snapshot, _ *EventPath) (TournamentAvoids, error) {
	return TournamentAvoids{append([][2]int64{}, event.Avoids...)}, nil
}

func (a *api) setAvoid(avoid bool) func(context.Context, *store.User, *avoidRequest) error {
	return func(ctx context.Context, by *store.User, in *avoidRequest) error {
		return a.Tournaments.SetAvoid(ctx, by, in.ID, in.First, in.Second, avoid)
	}
}

func oneEntrant[In entrantRequest](_ context.Context, event *tournament.Snapshot, in *In) (TournamentEntrant, error) {
	return viewFound(event.Entrant((*in).entrantID()))
}

func viewFound(entrant *tournament.Entrant) (TournamentEntrant, error) {
	if entrant == nil {
		return TournamentEntrant{}, store.ErrNotFound
	}
	return viewEntrant(entrant), nil
}

func viewEntrant(entrant *tournament.Entrant) TournamentEntrant {
	return TournamentEntrant{
		TournamentPlayer: viewPlayer(entrant),
		Member:           entrant.Member,
		StandIn:          entrant.StandIn,
		CheckedIn:        entrant.CheckedIn,
		ByPhone:          entrant.ByPhone,
		Withdrawal:       entrant.Withdrawal,
		Active:           entrant.Active,
	}
}

func viewPlayer(entrant *tournament.Entrant) TournamentPlayer {
	return TournamentPlayer{ID: entrant.ID, Name: entrant.Name, Number: entrant.Number, Rating: entrant.Rating}
}
