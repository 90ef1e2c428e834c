package clubapi

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/network"
	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
)

var (
	errNotHere    = server.Refuse(http.StatusForbidden, "room.problem.not-here")
	errNoAddress  = server.Refuse(http.StatusUnprocessableEntity, "room.problem.no-address")
	errFixedPlace = server.Refuse(http.StatusConflict, "room.problem.fixed-address")
)

// ClubName is what the club is called.
type ClubName struct {
	Name string `json:"name" maxLength:"400" doc:"Up to 60 characters, or empty for none"`
}

// Network says whether other devices can reach the site, and where.
type Network struct {
	Open      bool             `json:"open"`
	CanSwitch bool             `json:"canSwitch" doc:"The program was started by a double click, with no address"`
	Addresses []NetworkAddress `json:"addresses" doc:"The likeliest first; none while the site is closed or the computer has no network"`
	JoinURL   string           `json:"joinURL,omitempty" doc:"The address that pages and cards show"`
}

// NetworkAddress is the site's address on one of the computer's networks.
type NetworkAddress struct {
	URL       string `json:"url"`
	Interface string `json:"interface"`
}

// NetworkChange changes what it names.
type NetworkChange struct {
	Open    *bool  `json:"open,omitempty"`
	JoinURL string `json:"joinURL,omitempty" maxLength:"100" doc:"One of the addresses"`
}

type setupPage struct {
	Organiser bool     // the visitor is one; otherwise the site has none
	Network   *Network // nil away from the server's own computer
}

func (a *api) mountSetup() {
	a.Recognise(club.ErrHasOrganiser, http.StatusConflict, "room.problem.has-organiser")
	a.Recognise(club.ErrClubNameLength, http.StatusUnprocessableEntity, "room.problem.club-name-length", "Limit", club.MaxClubName)

	register := server.Created(server.Post("/setup/account", "register-first-organiser", "Register as the first organiser"))
	server.Operation(a.Server, server.Guarded(register, needsOwnComputer), a.registerFirstOrganiser)
	become := server.Post("/setup/organiser", "become-first-organiser", "Make my account the first organiser")
	server.Operation(a.Server, server.Guarded(become, needsOwnComputer), a.becomeFirstOrganiser)

	adminOperation(a, server.Post("/admin/name", "name-club", "Name the club"), nameClub)
	getNetwork := server.Get("/admin/network", "get-network", "Say where other devices can reach the site")
	adminOperation(a, server.Guarded(getNetwork, needsOwnComputer), a.getNetwork)
	setNetwork := server.Post("/admin/network", "set-network", "Open the site to the network, or close it")
	adminOperation(a, server.Guarded(setNetwork, needsOwnComputer), a.setNetwork)

	a.Handle("GET /setup", http.HandlerFunc(a.serveSetup))
}

func needsOwnComputer(ctx context.Context) error {
	if !server.VisitorFrom(ctx).AtOwnComputer() {
		return errNotHere
	}
	return nil
}

func (a *api) registerFirstOrganiser(ctx context.Context, input *credentialsInput) (*server.Reply[Session], error) {
	visitor, err := visitingUser(ctx)
	if err != nil {
		return nil, err
	}
	session, err := a.Club.RegisterFirstOrganiser(ctx, visitor, input.credentials())
	return replyWithSession(ctx, session, explainName(err))
}

func (a *api) becomeFirstOrganiser(ctx context.Context, _ *struct{}) (*struct{}, error) {
	user, err := server.RequireMember(ctx)
	if err != nil || role.IsOrganiser(user) {
		return nil, err
	}
	return nil, a.Club.BecomeFirstOrganiser(ctx, user)
}

func nameClub(ctx context.Context, admin *club.Admin, input *struct{ Body ClubName }) (*struct{}, error) {
	return nil, admin.SetName(ctx, input.Body.Name)
}

func (a *api) describeNetwork(ctx context.Context) Network {
	described := Network{Addresses: []NetworkAddress{}, JoinURL: server.VisitorFrom(ctx).JoinURL()}
	if door := a.Door(); door != nil {
		described.Open, described.CanSwitch = door.IsOpen(), door.CanSwitch()
		for _, address := range door.Addresses() {
			described.Addresses = append(described.Addresses, NetworkAddress{door.URL(address), address.Interface})
		}
	}
	return described
}

func (a *api) getNetwork(ctx context.Context, _ *club.Admin, _ *struct{}) (*server.Reply[Network], error) {
	return server.ReplyWith(a.describeNetwork(ctx), nil)
}

func (a *api) setNetwork(ctx context.Context, admin *club.Admin, input *struct{ Body NetworkChange }) (*server.Reply[Network], error) {
	if open := input.Body.Open; open != nil {
		if err := a.switchDoor(ctx, admin, *open); err != nil {
			return nil, err
		}
	}
	if url := input.Body.JoinURL; url != "" {
		if !slices.ContainsFunc(a.describeNetwork(ctx).Addresses, func(own NetworkAddress) bool { return own.URL == url }) {
			return nil, errNoAddress
		}
		if err := admin.SetJoinURL(ctx, url); err != nil {
			return nil, err
		}
	}
	return server.ReplyWith(a.describeNetwork(ctx), nil)
}

// switchDoor leaves the door and what is remembered of it in agreement.
func (a *api) switchDoor(ctx context.Context, admin *club.Admin, open bool) error {
	door := a.Door()
	if door == nil {
		return errFixedPlace
	}
	a.switching.Lock()
	defer a.switching.Unlock()
	wasOpen := door.IsOpen()
	switch err := door.SetOpen(open); {
	case errors.Is(err, network.ErrFixed):
		return errFixedPlace
	case err != nil:
		return server.Refuse(http.StatusConflict, "room.problem.cannot-listen", "Reason", err.Error())
	}
	if err := admin.SetOpenToNetwork(context.WithoutCancel(ctx), open); err != nil {
		return errors.Join(err, door.SetOpen(wasOpen))
	}
	return nil
}

func (a *api) serveSetup(w http.ResponseWriter, r *http.Request) {
	if first, _ := a.AwaitsSetup(r.Context()); first {
		pages.Render(w, r, "setup", setupPage{})
		return
	}
	pages.ForMembers(pages.Loading(a.Server, "setup", a.loadSetup)).ServeHTTP(w, r)
}

func (a *api) loadSetup(r *http.Request) (any, error) {
	if _, err := a.requireAdmin(r.Context()); err != nil {
		return nil, err
	}
	page := setupPage{Organiser: true}
	if server.VisitorFrom(r.Context()).AtOwnComputer() {
		page.Network = new(a.describeNetwork(r.Context()))
	}
	return page, nil
}
