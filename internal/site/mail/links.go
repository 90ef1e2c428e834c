package mail

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/mail/relay"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// linkJob sends the link whose ID is its subject.
const linkJob jobs.Kind = "mail-link"

// The limits count links of one purpose that nobody has used, so they stop a flood but
// not a family that shares an address. They are listed in docs/notifications.md.
const (
	limitPeriod   = 24 * time.Hour
	maxForMailbox = 5
	maxForMember  = 10

	// A second request within repeatPause is a double press.
	repeatPause = time.Minute

	// linkMemory lets a member see for a while that their link has expired.
	linkMemory = 7 * 24 * time.Hour
)

// Reasons for refusing a link.
var (
	ErrBadLink      = errors.New("the link is used, expired or unknown")
	ErrTooManyLinks = errors.New("too many emails were asked for today")

	errExpired = errors.New("its link has expired")
)

// purpose is what a link does. It also names the link's page and its texts.
type purpose string

const (
	toConfirm purpose = "confirm"
	toReset   purpose = "reset"
)

// lifetimes count from the request. The messages state them in words.
var lifetimes = map[purpose]time.Duration{toConfirm: 24 * time.Hour, toReset: time.Hour}

type linkState string

const (
	sending linkState = "sending"
	sent    linkState = "sent"
	failed  linkState = "failed"
)

type link struct {
	id          int64
	purpose     purpose
	state       linkState
	user        int64
	name        string
	address     string
	language    string
	requestedAt time.Time
}

func (l link) hasExpired(now time.Time) bool { return now.Sub(l.requestedAt) >= lifetimes[l.purpose] }

// endLinks takes a user.
const endLinks = `UPDATE email_links SET state = 'ended', address = '', secret_hash = '' WHERE user_id = ?`

// EndLinks is the hook for a new password: no link from before it lets anyone in.
func EndLinks(ctx context.Context, tx *store.Tx, user int64) error {
	if err := lockMail(ctx, tx, user); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, endLinks, user)
	return err
}

// findLink returns ErrBadLink unless a link that has not ended meets the condition.
func findLink(ctx context.Context, from store.Querier, condition string, args ...any) (l link, err error) {
	err = from.QueryRow(ctx, `SELECT l.id, l.purpose, l.state, l.user_id, u.name, l.address, l.language, l.requested_at
		FROM email_links l JOIN users u ON u.id = l.user_id WHERE l.state <> 'ended' AND NOT u.banned AND `+condition, args...).
		Scan(&l.id, &l.purpose, &l.state, &l.user, &l.name, &l.address, &l.language, store.Time(&l.requestedAt))
	if errors.Is(err, store.ErrNotFound) {
		err = ErrBadLink
	}
	return l, err
}

func (s *Service) validLink(ctx context.Context, from store.Querier, wanted purpose, secret string) (link, error) {
	l, err := findLink(ctx, from, `l.secret_hash = ? AND l.purpose = ?`, hash(secret), string(wanted))
	if err == nil && l.hasExpired(s.Now()) {
		err = ErrBadLink
	}
	return l, err
}

// EmailLink says whom a link that still works is for.
type EmailLink struct {
	Name    string `json:"name" doc:"The member's"`
	Address string `json:"address"`
}

// Describe tells the holder of a secret what they are about to change, and changes nothing.
func (s *Service) Describe(ctx context.Context, secret string) (EmailLink, error) {
	l, err := s.validLink(ctx, s.DB, toConfirm, secret)
	if errors.Is(err, ErrBadLink) {
		l, err = s.validLink(ctx, s.DB, toReset, secret)
	}
	return EmailLink{Name: l.name, Address: l.address}, err
}

// spendLink checks a link again under the member's lock, and ends it with all their others.
func (s *Service) spendLink(ctx context.Context, tx *store.Tx, l link, secret string) error {
	if err := lockMail(ctx, tx, l.user); err != nil {
		return err
	}
	if _, err := s.validLink(ctx, tx, l.purpose, secret); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `DELETE FROM email_links WHERE id = ?`, l.id); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, endLinks, l.user)
	return err
}

// A secret has 128 random bits, so a quick hash is enough.
func hash(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// mailboxOf folds the spellings that big providers deliver to one person, such as
// "r.ed+1@" and "red+2@".
func mailboxOf(address string) string {
	local, domain, _ := strings.Cut(strings.ToLower(address), "@")
	local, _, _ = strings.Cut(local, "+")
	return hash(strings.ReplaceAll(local, ".", "") + "@" + domain)
}

// requestLink stores a link and the job that sends it. The caller holds the member's lock.
func (s *Service) requestLink(ctx context.Context, tx *store.Tx, l link) error {
	now, mailbox := s.Now(), mailboxOf(l.address)
	if err := tx.Lock(ctx, "mailbox:"+mailbox); err != nil {
		return err
	}
	var forMailbox, forMember, justNow int
	err := tx.QueryRow(ctx, `SELECT count(*) FILTER (WHERE mailbox = ?), count(*) FILTER (WHERE user_id = ?),
			count(*) FILTER (WHERE user_id = ? AND address = ? AND state <> 'failed' AND requested_at > ?)
		FROM email_links WHERE (mailbox = ? OR user_id = ?) AND purpose = ? AND requested_at > ?`,
		mailbox, l.user, l.user, l.address, store.Millis(now.Add(-repeatPause)),
		mailbox, l.user, string(l.purpose), store.Millis(now.Add(-limitPeriod))).Scan(&forMailbox, &forMember, &justNow)
	switch {
	case err != nil || justNow > 0:
		return err
	case forMailbox >= maxForMailbox || forMember >= maxForMember:
		return ErrTooManyLinks
	}
	err = tx.QueryRow(ctx, `INSERT INTO email_links (purpose, state, user_id, address, mailbox, language, requested_at)
		VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		string(l.purpose), string(sending), l.user, l.address, mailbox, l.language, store.Millis(now)).Scan(&l.id)
	if err != nil {
		return err
	}
	return jobs.Add(ctx, tx, linkJob, strconv.FormatInt(l.id, 10))
}

// sendLink gives up when the link expires. Each attempt has a new secret, so if a crash
// makes a message go twice, the later one holds the link that works.
func (s *Service) sendLink(ctx context.Context, lease *jobs.Lease) error {
	id, err := strconv.ParseInt(lease.Subject, 10, 64)
	if err != nil {
		return err
	}
	l, err := findLink(ctx, s.DB, `l.id = ? AND l.state = 'sending'`, id)
	if errors.Is(err, ErrBadLink) {
		return nil
	} else if err != nil {
		return err
	}
	if l.hasExpired(s.Now()) {
		s.logLoss(l.user, errExpired)
		return s.settleLink(ctx, id, failed)
	}
	secret := rand.Text()
	err = lease.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, `UPDATE email_links SET secret_hash = ? WHERE id = ? AND state = 'sending'`, hash(secret), id)
		return err
	})
	if err != nil {
		return err
	}
	switch err := s.Server.Send(ctx, s.linkMessage(l, secret)); {
	case err == nil:
		return s.settleLink(ctx, id, sent)
	case ctx.Err() != nil:
		return err
	case errors.Is(err, relay.ErrRefused):
		s.logLoss(l.user, err)
		return s.settleLink(ctx, id, failed)
	default:
		return s.retry(l.user, l.requestedAt, err)
	}
}

// settleLink writes even at a shutdown, or the next node would send the message again.
func (s *Service) settleLink(ctx context.Context, id int64, state linkState) error {
	_, err := s.DB.Exec(context.WithoutCancel(ctx),
		`UPDATE email_links SET state = ? WHERE id = ? AND state = 'sending'`, string(state), id)
	return err
}

// linkMessage puts the secret after "#", which browsers send to no server and so to no log.
func (s *Service) linkMessage(l link, secret string) relay.Message {
	language := i18n.Match(l.language)
	text := func(part string) string {
		return language.T("mail."+string(l.purpose)+"."+part, "Name", l.name, "Site", s.siteName())
	}
	url := s.SiteURL + "/email/" + string(l.purpose) + "?lang=" + language.Tag + "#" + secret
	return s.message(l.address, language, text("subject"), text("request"), url, text("caution"))
}

func (s *Service) pruneLinks(ctx context.Context) error {
	_, err := s.DB.Exec(ctx, `DELETE FROM email_links WHERE requested_at < ?`, store.Millis(s.Now().Add(-linkMemory)))
	return err
}
