package mail

import (
	"context"
	"crypto/rand"
	"errors"
	"strconv"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/mail/relay"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// ErrNoAddress refuses a choice about an address that the member does not have.
var ErrNoAddress = errors.New("the member has confirmed no email address")

// EmailSettings is what the site keeps of a member's email.
type EmailSettings struct {
	Confirmed *ConfirmedEmail `json:"confirmed,omitempty"`
	Pending   *PendingEmail   `json:"pending,omitempty" doc:"It replaces the confirmed address once its link is used"`
}

// ConfirmedEmail is an address whose link has been used.
type ConfirmedEmail struct {
	Address  string `json:"address"`
	Digests  bool   `json:"digests"`
	Language string `json:"language"`
}

// PendingEmail is an address that waits to be confirmed.
type PendingEmail struct {
	Address string `json:"address"`
	State   string `json:"state" enum:"sending,sent,failed,expired" doc:"What has become of its link"`
}

// Settings returns a member's addresses.
func (s *Service) Settings(ctx context.Context, user int64) (settings EmailSettings, err error) {
	var confirmed ConfirmedEmail
	err = s.DB.QueryRow(ctx, `SELECT address, digests, language FROM email_addresses WHERE user_id = ?`, user).
		Scan(&confirmed.Address, &confirmed.Digests, &confirmed.Language)
	if err == nil {
		settings.Confirmed = &confirmed
	} else if !errors.Is(err, store.ErrNotFound) {
		return settings, err
	}
	latest, err := findLink(ctx, s.DB, `l.user_id = ? AND l.purpose = ? ORDER BY l.id DESC LIMIT 1`, user, string(toConfirm))
	if errors.Is(err, ErrBadLink) {
		return settings, nil
	}
	settings.Pending = &PendingEmail{Address: latest.address, State: string(latest.state)}
	if latest.state != failed && latest.hasExpired(s.Now()) {
		settings.Pending.State = "expired"
	}
	return settings, err
}

// AddAddress sends a link that confirms an address. It asks for the password, because
// whoever sets the address can reset that.
func (s *Service) AddAddress(ctx context.Context, user *store.User, password, typed string, language *i18n.Language) error {
	address, err := relay.ParseAddress(typed)
	if err != nil {
		return err
	}
	return s.Club.WithPassword(ctx, user, password, func(tx *store.Tx) error {
		if err := lockMail(ctx, tx, user.ID); err != nil {
			return err
		}
		// The address before may have been a slip, and so a stranger's.
		_, err := tx.Exec(ctx, endLinks+` AND purpose = ? AND address <> ?`, user.ID, string(toConfirm), address)
		if err != nil {
			return err
		}
		return s.requestLink(ctx, tx, link{purpose: toConfirm, user: user.ID, address: address, language: language.Tag})
	})
}

// Confirm makes the address of a link the member's own. Digests start, unless the
// member had stopped them.
func (s *Service) Confirm(ctx context.Context, secret string) error {
	l, err := s.validLink(ctx, s.DB, toConfirm, secret)
	if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		if err := s.spendLink(ctx, tx, l, secret); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `INSERT INTO email_addresses
			(user_id, address, address_key, language, digests, unsubscribe_key, visited_at) VALUES (?, ?, ?, ?, TRUE, ?, ?)
			ON CONFLICT (user_id) DO UPDATE SET address = excluded.address, address_key = excluded.address_key,
				language = excluded.language, unsubscribe_key = excluded.unsubscribe_key, visited_at = excluded.visited_at`,
			l.user, l.address, strings.ToLower(l.address), l.language, rand.Text(), store.Millis(s.Now()))
		if err != nil {
			return err
		}
		return addDigestJob(ctx, tx, l.user) // for what is unread already
	})
}

// Choose changes whether a member gets digests, and the language of their mail. What
// is nil stays as it is.
func (s *Service) Choose(ctx context.Context, user int64, digests *bool, language *i18n.Language) error {
	var tag *string
	if language != nil {
		tag = &language.Tag
	}
	changed, err := s.DB.Exec(ctx, `UPDATE email_addresses
		SET digests = COALESCE(?, digests), language = COALESCE(?, language) WHERE user_id = ?`, digests, tag, user)
	if err == nil && changed == 0 {
		return ErrNoAddress
	}
	return err
}

// Subscription returns the member whom a digest's key belongs to, and whether they
// still get digests.
func (s *Service) Subscription(ctx context.Context, key string) (name string, digests bool, err error) {
	err = s.DB.QueryRow(ctx, `SELECT u.name, e.digests FROM email_addresses e JOIN users u ON u.id = e.user_id
		WHERE e.unsubscribe_key = ?`, key).Scan(&name, &digests)
	if errors.Is(err, store.ErrNotFound) {
		err = ErrBadLink
	}
	return name, digests, err
}

// Unsubscribe stops the digests that carry a key. The address stays, for resets.
func (s *Service) Unsubscribe(ctx context.Context, key string) error {
	if _, digests, err := s.Subscription(ctx, key); err != nil || !digests {
		return err
	}
	_, err := s.DB.Exec(ctx, `UPDATE email_addresses SET digests = FALSE WHERE unsubscribe_key = ?`, key)
	return err
}

// DropPending forgets the address that waits to be confirmed.
func (s *Service) DropPending(ctx context.Context, user int64) error {
	_, err := s.DB.Exec(ctx, endLinks+` AND purpose = ?`, user, string(toConfirm))
	return err
}

// RemoveAddresses forgets all of a member's addresses.
func (s *Service) RemoveAddresses(ctx context.Context, user int64) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error { return EraseUser(ctx, tx, user) })
}

// DistrustAddress is the hook for a password that an organiser has issued. Whoever took
// the account over may have added the address, and would reset the password by it. The
// member is told, or they would go on counting on digests.
func (s *Service) DistrustAddress(ctx context.Context, tx *store.Tx, user int64) error {
	if err := lockMail(ctx, tx, user); err != nil {
		return err
	}
	removed, err := tx.Exec(ctx, `DELETE FROM email_addresses WHERE user_id = ?`, user)
	if removed > 0 {
		notify.Tell(ctx, tx, notify.Event{Kind: notify.AccountEmailRemoved, Subject: strconv.FormatInt(user, 10), At: s.Now()}, user)
	}
	return err
}

// EraseUser is the hook for a member who closes their account.
func EraseUser(ctx context.Context, tx *store.Tx, user int64) error {
	if err := EndLinks(ctx, tx, user); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `DELETE FROM email_addresses WHERE user_id = ?`, user)
	return err
}
