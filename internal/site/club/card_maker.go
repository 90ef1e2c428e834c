package club

import (
	"context"
	"errors"

	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// ErrNotSponsored refuses a new card for an account that is not the sponsor's to open.
var ErrNotSponsored = errors.New("only an organiser can give this member a new card")

// A Sponsor is a group, such as a class, for which somebody makes accounts.
type Sponsor interface {
	// RequireRoom refuses so many new accounts if the group cannot take them.
	RequireRoom(ctx context.Context, from store.Querier, accounts int) error

	// HoldsCard reports whether the member's password is still one that the sponsor gave them.
	HoldsCard(ctx context.Context, from store.Querier, member int64) (bool, error)

	// Welcome runs in the transaction that gives the members their cards.
	Welcome(ctx context.Context, tx *store.Tx, members []int64) error
}

// CardMaker makes sign-in cards. The organisers' log says who made each account.
type CardMaker struct {
	club *Club
	user int64

	sponsor         Sponsor // nil for an organiser's own cards
	needsOpenToMake bool    // registration must be open
}

// CardMaker returns the organiser's power to make any account, and to replace any member's card.
func (a *Admin) CardMaker() *CardMaker { return &CardMaker{club: a.club, user: a.user} }

// SponsoredCardMaker returns a member's power to make accounts for a group, as far as
// they could register them anyway, and to replace the cards that they gave out there.
func (c *Club) SponsoredCardMaker(member *store.User, sponsor Sponsor) *CardMaker {
	return &CardMaker{club: c, user: member.ID, sponsor: sponsor, needsOpenToMake: !role.IsOrganiser(member)}
}

// IsSponsored reports whether the cards are for a Sponsor.
func (m *CardMaker) IsSponsored() bool { return m.sponsor != nil }

// powers must be used only for what the checks below have allowed.
func (m *CardMaker) powers() *Admin { return &Admin{club: m.club, user: m.user} }

func (m *CardMaker) requireRoom(ctx context.Context, from store.Querier, accounts int) error {
	if m.sponsor == nil || accounts == 0 {
		return nil
	}
	if m.needsOpenToMake {
		if err := requireOpenRegistration(ctx, from); err != nil {
			return err
		}
	}
	return m.sponsor.RequireRoom(ctx, from, accounts)
}

func (m *CardMaker) requireSponsored(ctx context.Context, from store.Querier, member int64) error {
	if m.sponsor == nil {
		return nil
	}
	holds, err := m.sponsor.HoldsCard(ctx, from, member)
	if err == nil && !holds {
		return ErrNotSponsored
	}
	return err
}
