package clubapi

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/namelist"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
)

const (
	// maxListBytes leaves room for a spreadsheet's other columns.
	maxListBytes = 256 << 10

	// maxOrderBytes is few enough that an order takes no turn from large requests
	// while its passwords are hashed.
	maxOrderBytes = 64 << 10
)

// PastedNames is a list of people.
type PastedNames struct {
	Text string `json:"text" doc:"A name on each line, or rows of a spreadsheet; 200 people at most"`
}

// NamePlan is the accounts that a list could have.
type NamePlan struct {
	People []club.PlannedName `json:"people"`
}

// CardOrder asks for a set of sign-in cards.
type CardOrder struct {
	Key     string   `json:"key" minLength:"20" maxLength:"100" doc:"Random and secret. Sending it again returns the same cards, and makes nothing"`
	Names   []string `json:"names,omitempty" maxItems:"200" doc:"Of accounts to make"`
	Members []string `json:"members,omitempty" maxItems:"200" doc:"Who get a new card, which ends their old password and sessions"`
}

// SignInCard is what a member needs to sign in.
type SignInCard struct {
	IssuedPassword
	URL string `json:"url,omitempty" doc:"For a QR code: a page that signs the member in. Absent while no other device can reach the site"`
}

// CardSet is the cards of an order that still work.
type CardSet struct {
	Cards []SignInCard `json:"cards"`
}

// CardKeys names the sets on a sheet.
type CardKeys struct {
	Keys []string `json:"keys" maxItems:"50"`
}

// cardRow is the dot of the template that draws a card.
type cardRow struct {
	SignInCard
	Club, Address string
}

// Groups cuts the password into threes, which are easier to copy.
func (c cardRow) Groups() (groups []string) {
	for rest := c.Password; rest != ""; rest = rest[3:] {
		groups = append(groups, rest[:3])
	}
	return groups
}

func (a *api) mountCards() {
	a.Recognise(club.ErrCardCount, http.StatusUnprocessableEntity, "room.problem.card-count", "Limit", club.MaxCards)

	plan := server.Post("/admin/cards/plan", "plan-cards", "Read a pasted list, and find a free name for each person")
	plan.MaxBodyBytes = maxListBytes
	adminOperation(a, server.Guarded(plan, a.needsAdmin),
		func(ctx context.Context, admin *club.Admin, input *struct{ Body PastedNames }) (*server.Reply[NamePlan], error) {
			return a.planCards(ctx, admin.CardMaker(), input.Body)
		})
	order := server.Post("/admin/cards", "make-cards", "Make accounts with sign-in cards, or replace members' cards")
	order.MaxBodyBytes = maxOrderBytes
	adminOperation(a, order, func(ctx context.Context, admin *club.Admin, input *struct{ Body CardOrder }) (*server.Reply[CardSet], error) {
		return a.makeCards(ctx, admin.CardMaker(), input.Body)
	})
	adminOperation(a, server.Bulky(server.Post("/pages/cards", "draw-cards", "Draw sign-in cards for the site's own page")),
		func(ctx context.Context, admin *club.Admin, input *struct{ Body CardKeys }) (*server.Reply[pages.LiveList], error) {
			return drawCards(ctx, admin.CardMaker(), input.Body)
		})

	a.Handle("GET /admin/cards", pages.ForMembers(pages.Loading(a.Server, "cards", func(r *http.Request) (any, error) {
		return nil, a.needsAdmin(r.Context())
	})))
	a.Handle("GET /card", pages.Loading(a.Server, "card", func(r *http.Request) (any, error) {
		return a.guestPupil(r.Context())
	}))
}

func (a *api) needsAdmin(ctx context.Context) error {
	_, err := a.requireAdmin(ctx)
	return err
}

func (a *api) planCards(ctx context.Context, maker *club.CardMaker, list PastedNames) (*server.Reply[NamePlan], error) {
	entries, err := namelist.Read(list.Text, club.MaxCards)
	if err != nil {
		return nil, err
	}
	people, err := maker.PlanNames(ctx, entries)
	return server.ReplyWith(NamePlan{People: people}, a.explainAmongNames(ctx, err))
}

func (a *api) makeCards(ctx context.Context, maker *club.CardMaker, order CardOrder) (*server.Reply[CardSet], error) {
	// An order that is sent twice waits for the first, and then has nothing to hash.
	done, err := a.limits.awaitHashing(ctx, toMakeCards, server.VisitorFrom(ctx).User.Name)
	if err != nil {
		return nil, err
	}
	defer done()
	cards, err := maker.MakeCards(ctx, club.CardOrder(order))
	if err != nil {
		return nil, a.explainAmongNames(ctx, err)
	}
	return server.ReplyWith(CardSet{Cards: viewCards(maker, cards, server.VisitorFrom(ctx).JoinURL())}, nil)
}

// explainAmongNames puts the name at fault in front of its problem.
func (a *api) explainAmongNames(ctx context.Context, err error) error {
	refused, ok := errors.AsType[*club.NameError](err)
	if !ok {
		return err
	}
	problem := a.Explain(ctx, explainName(refused.Err))
	if problem.Status < http.StatusInternalServerError {
		name := server.Shorten(refused.Name, 2*club.MaxNameLength)
		problem.Detail = server.VisitorFrom(ctx).Text.T("room.cards.about_name", "Name", name, "Problem", problem.Detail)
	}
	return problem
}

// viewCards puts each password after a #, where no server or proxy logs it.
func viewCards(maker *club.CardMaker, cards []club.Card, site string) []SignInCard {
	views := make([]SignInCard, len(cards))
	for i, card := range cards {
		views[i].IssuedPassword = IssuedPassword(card)
		fields := url.Values{"n": {card.Name}, "p": {card.Password}}
		if maker.IsSponsored() {
			fields.Set("c", "1") // leads a pupil on to their classes
		}
		if site != "" {
			views[i].URL = site + "/card#" + fields.Encode()
		}
	}
	return views
}

func drawCards(ctx context.Context, maker *club.CardMaker, sheet CardKeys) (*server.Reply[pages.LiveList], error) {
	visitor := server.VisitorFrom(ctx)
	site := visitor.JoinURL()
	var rows []pages.Row
	for _, key := range sheet.Keys {
		cards, err := maker.Cards(ctx, key)
		if err != nil {
			return nil, err
		}
		for _, card := range viewCards(maker, cards, site) {
			data := cardRow{SignInCard: card, Club: visitor.ClubName(), Address: strings.TrimPrefix(site, "http://")}
			row, err := pages.Fragment{Page: "cards", Template: "sign-in-card"}.Row(visitor.Text, strconv.Itoa(len(rows)), data)
			if err != nil {
				return nil, err
			}
			rows = append(rows, row)
		}
	}
	list, _ := pages.ShownLists{}.Update("sheet", rows)
	return server.ReplyWith(list, nil)
}
