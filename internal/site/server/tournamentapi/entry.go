package tournamentapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/namelist"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

// maxListBytes leaves room for the largest event's names among other columns.
const maxListBytes = 1 << 20

// TournamentNewcomers are people to enter. Give either text or entrants.
type TournamentNewcomers struct {
	Text       string               `json:"text,omitempty" doc:"A pasted list or spreadsheet, with a name and perhaps a rating on each line"`
	Entrants   []TournamentNewcomer `json:"entrants,omitempty" maxItems:"2000"`
	TieMembers *bool                `json:"tieMembers,omitempty" doc:"Enter whoever has a member's name as that member; true by default"`
}

// TournamentNewcomer is one person to enter.
type TournamentNewcomer struct {
	Name   string `json:"name,omitempty" maxLength:"1000" doc:"The name to show; the member's by default"`
	Rating int    `json:"rating,omitempty" doc:"For seeding; a member's own by default"`
	Member string `json:"member,omitempty" maxLength:"200" doc:"The name of their account"`
}

// TournamentAdmissions say what became of a list of newcomers.
type TournamentAdmissions struct {
	Entrants []TournamentAdmission `json:"entrants" doc:"In the list's order"`
}

// TournamentAdmission says what became of one newcomer.
type TournamentAdmission struct {
	Line   int    `json:"line" doc:"In the text or the list, from 1"`
	Name   string `json:"name"`
	Member string `json:"member,omitempty" doc:"The account to which they were tied"`
	Status string `json:"status" enum:"added,tied,already-there" doc:"Added with no account, entered as a member, or passed over"`
}

// TournamentEntry is a player's own entry.
type TournamentEntry struct {
	Name string `json:"name,omitempty" maxLength:"1000" doc:"The name to show, which a guest must give"`
}

type additionRequest struct {
	EventPath
	Body TournamentNewcomers

	admissions []TournamentAdmission // for the reply
}

type joinRequest struct {
	EventPath
	Body *TournamentEntry
}

// listed is a newcomer with their place in the request.
type listed struct {
	TournamentNewcomer
	line int
}

func (a *api) mountEntry() {
	add := route(http.MethodPost, "/entrants", "add-entrants", "Enter a list of people, or none of them")
	add.MaxBodyBytes = maxListBytes
	mountChange(a, add, a.addEntrants,
		func(_ context.Context, _ *tournament.Snapshot, in *additionRequest) (TournamentAdmissions, error) {
			return TournamentAdmissions{in.admissions}, nil
		})
	mountChange(a, route(http.MethodPost, "/join", "join-tournament", "Enter an event, or come back to it"), a.joinTournament,
		func(ctx context.Context, event *tournament.Snapshot, _ *joinRequest) (TournamentEntrant, error) {
			return viewFound(event.EntrantOf(server.VisitorFrom(ctx).User))
		})
}

func (a *api) joinTournament(ctx context.Context, by *store.User, in *joinRequest) error {
	entry := cmp.Or(in.Body, &TournamentEntry{})
	_, err := a.Tournaments.Join(ctx, by, in.ID, entry.Name)
	return err
}

func (a *api) addEntrants(ctx context.Context, by *store.User, in *additionRequest) error {
	// The service checks this too, but only after every name has been looked up.
	if inCharge, err := a.Tournaments.InCharge(ctx, by, in.ID); !inCharge {
		return cmp.Or[error](err, tournament.ErrNotInCharge)
	}
	people, err := in.Body.people()
	if err != nil {
		return err
	}
	newcomers := make([]tournament.Newcomer, len(people))
	in.admissions = make([]TournamentAdmission, len(people))
	for i, person := range people {
		member, err := a.accountOf(ctx, person, in.Body.TieMembers == nil || *in.Body.TieMembers)
		if err != nil {
			return a.explainNewcomer(ctx, &in.Body, person, err)
		}
		newcomers[i] = tournament.Newcomer{Name: person.Name, Rating: person.Rating, Member: member.ID}
		in.admissions[i] = TournamentAdmission{Line: person.line, Name: cmp.Or(person.Name, member.Name), Status: "added"}
		if member.ID != 0 {
			in.admissions[i].Member, in.admissions[i].Status = member.Name, "tied"
		}
	}
	repeated, err := a.Tournaments.AddEntrants(ctx, by, in.ID, newcomers)
	if refused, ok := errors.AsType[*tournament.NewcomerError](err); ok {
		return a.explainNewcomer(ctx, &in.Body, people[refused.Index], refused.Err)
	}
	for _, i := range repeated {
		in.admissions[i].Member, in.admissions[i].Status = "", "already-there"
	}
	return err
}

func (n *TournamentNewcomers) people() (people []listed, err error) {
	if len(n.Entrants) > 0 && n.Text != "" {
		return nil, server.Refuse(http.StatusUnprocessableEntity, "tournament-problem.text-and-entrants")
	}
	for i, newcomer := range n.Entrants {
		people = append(people, listed{newcomer, i + 1})
	}
	if len(people) > 0 {
		return people, nil
	}
	entries, err := namelist.Read(n.Text, tournament.Arena.MaxEntrants())
	for _, entry := range entries {
		people = append(people, listed{TournamentNewcomer{Name: entry.Name, Rating: entry.Rating}, entry.Line})
	}
	return people, err
}

// accountOf returns the member who a person is, or the zero value for one with no account.
func (a *api) accountOf(ctx context.Context, person listed, byName bool) (club.Member, error) {
	if person.Member != "" {
		return a.Club.Member(ctx, person.Member)
	}
	if !byName {
		return club.Member{}, nil
	}
	member, err := a.Club.Member(ctx, person.Name)
	if errors.Is(err, club.ErrNoPlayer) || member.Banned {
		return club.Member{}, nil
	}
	return member, err
}

// explainNewcomer names the line that was refused, unless the request is for one entrant.
func (a *api) explainNewcomer(ctx context.Context, request *TournamentNewcomers, person listed, err error) error {
	const shown = 40 // characters of the name
	problem := a.Explain(ctx, err)
	if problem.Status >= http.StatusInternalServerError || len(request.Entrants) == 1 {
		return problem
	}
	location := "body.text"
	if len(request.Entrants) > 0 {
		location = fmt.Sprintf("body.entrants[%d]", person.line-1)
	}
	problem.Errors = []server.InputDefect{{Location: location, Message: problem.Detail}}
	problem.Detail = server.VisitorFrom(ctx).Text.T("tournament-problem.list.line",
		"Line", person.line, "Text", server.Shorten(cmp.Or(person.Name, person.Member), shown), "Reason", problem.Detail)
	return problem
}
