package mail

import (
	"context"
	"errors"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/mail/relay"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// resetJob answers a request whose subject is an address in lower case, or a name's key.
const resetJob jobs.Kind = "mail-reset"

// maxSharers is how many of the members who share an address get a link when it is
// typed. Any other can type their name.
const maxSharers = 3

// RequestReset sends a link to the member with that name or confirmed address. It only
// notes the request, so neither its answer nor its time tells whether there is one.
func (s *Service) RequestReset(ctx context.Context, typed string) error {
	wanted := club.NameKey(typed)
	if strings.Contains(wanted, "@") {
		address, err := relay.ParseAddress(typed)
		if err != nil {
			return err
		}
		wanted = strings.ToLower(address)
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error { return jobs.Add(ctx, tx, resetJob, oneLine(wanted)) })
}

func (s *Service) answerResetRequest(ctx context.Context, lease *jobs.Lease) error {
	members, err := s.membersMeant(ctx, lease.Subject)
	if err != nil {
		return err
	}
	for _, member := range members {
		err := lease.Write(ctx, func(tx *store.Tx) error { return s.requestResetLink(ctx, tx, member) })
		if err != nil && !errors.Is(err, store.ErrNotFound) && !errors.Is(err, ErrTooManyLinks) {
			return err
		}
	}
	return nil
}

// membersMeant reads a name as signing in does, since a member who has forgotten their
// password may not know that they were renamed.
func (s *Service) membersMeant(ctx context.Context, wanted string) ([]int64, error) {
	if strings.Contains(wanted, "@") {
		return store.All(ctx, s.DB, store.Column[int64], `SELECT u.id FROM email_addresses e JOIN users u ON u.id = e.user_id
			WHERE e.address_key = ? AND NOT u.banned ORDER BY u.id LIMIT ?`, wanted, maxSharers)
	}
	member, err := s.Club.HolderOfName(ctx, wanted)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return []int64{member}, err
}

func (s *Service) requestResetLink(ctx context.Context, tx *store.Tx, member int64) error {
	if err := lockMail(ctx, tx, member); err != nil {
		return err
	}
	l := link{purpose: toReset, user: member}
	err := tx.QueryRow(ctx, `SELECT e.address, e.language FROM email_addresses e JOIN users u ON u.id = e.user_id
		WHERE u.id = ? AND NOT u.banned`, member).Scan(&l.address, &l.language)
	if err != nil {
		return err
	}
	return s.requestLink(ctx, tx, l)
}

// ResetPassword sets the password of a link's member, and ends all their sessions.
func (s *Service) ResetPassword(ctx context.Context, secret, password string) error {
	l, err := s.validLink(ctx, s.DB, toReset, secret)
	if err != nil {
		return err
	}
	return s.Club.RecoverAccount(ctx, l.user, password, func(tx *store.Tx) error { return s.spendLink(ctx, tx, l, secret) })
}
