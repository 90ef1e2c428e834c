// Package mail keeps members' email addresses, and writes to them: a link that
// confirms an address, a link that resets a password, and one digest for each absence.
//
// A request only adds a job. The worker writes the message as it sends it, so the
// database never holds a link's secret, and a digest is never stale.
package mail

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	netmail "net/mail"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/mail/relay"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

const (
	// After a failure a message waits half as long as it has been waiting, within these bounds.
	firstRetry  = 15 * time.Second
	latestRetry = 30 * time.Minute
)

// ErrOff refuses whatever concerns email on a site that sends none.
var ErrOff = errors.New("this site sends no email")

// Options say how mail is sent. With the zero value none is.
type Options struct {
	Server *relay.Server
	From   netmail.Address // without a name, it gets the club's

	// SiteURL starts every link, as in "https://xiangqi.example.org". A request's own
	// Host header would let a stranger have a member's secret sent to another site.
	SiteURL string
}

// Service is one node's access to mail. It is safe for concurrent use.
type Service struct {
	Options
	DB   *store.DB
	Club *club.Club
	Log  *slog.Logger
	Now  func() time.Time

	visits visits
}

// IsOn reports whether the site sends mail.
func (s *Service) IsOn() bool { return s.Server != nil }

// Loops returns the background work. Each kind of job has its own worker, so that a
// link never waits behind the digests.
func (s *Service) Loops(queue *jobs.Queue) []jobs.Loop {
	pruning := jobs.Loop{Name: "pruning email links", Task: s.pruneLinks, Every: time.Hour}
	if !s.IsOn() {
		return []jobs.Loop{pruning}
	}
	return []jobs.Loop{
		pruning,
		{Name: "storing members' visits", Task: s.storeVisits, Every: visitsInterval},
		queue.Loop(jobs.Worker{Kind: resetJob, Do: s.answerResetRequest}),
		queue.Loop(jobs.Worker{Kind: linkJob, Do: s.sendLink}),
		queue.Loop(jobs.Worker{Kind: digestJob, Do: s.sendDigest}),
	}
}

// lockMail keeps other changes to a member's address and links waiting.
func lockMail(ctx context.Context, tx *store.Tx, user int64) error {
	return tx.Lock(ctx, "mail:"+strconv.FormatInt(user, 10))
}

// siteName is what messages call the site.
func (s *Service) siteName() string { return cmp.Or(s.Club.Settings().Name, "Chuhe") }

// message starts a message, whose body is the paragraphs and the site's signature.
func (s *Service) message(to string, language *i18n.Language, subject string, paragraphs ...string) relay.Message {
	from := s.From
	from.Name = cmp.Or(from.Name, s.siteName())
	signature := s.siteName() + "\n" + s.SiteURL + "\n"
	return relay.Message{
		From:     from,
		To:       to,
		Language: language.Tag,
		Subject:  oneLine(subject),
		Body:     strings.Join(append(paragraphs, signature), "\n\n"),
	}
}

// oneLine keeps what users wrote from passing for lines of the site's own.
func oneLine(text string) string {
	isBreak := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return strings.Join(strings.FieldsFunc(text, isBreak), " ")
}

// retry puts off a message that has been waiting since a time.
func (s *Service) retry(user int64, since time.Time, cause error) error {
	wait := min(max(s.Now().Sub(since)/2, firstRetry), latestRetry).Round(time.Second)
	s.Log.Warn("an email could not be sent, and will be tried again", "user", user, "wait", wait, "error", cause)
	return jobs.Later{Wait: wait}
}

func (s *Service) logLoss(user int64, cause error) {
	s.Log.Error("gave up sending an email", "user", user, "error", cause)
}
