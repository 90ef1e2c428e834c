package push

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

const (
	// A notice is not worth showing after its lifetime. One about a live game soon is not.
	liveLifetime  = 15 * time.Minute
	usualLifetime = 3 * 24 * time.Hour

	// maxLines is how many notices a message lists.
	maxLines = 3

	// maxBody is in characters. JSON may spend six bytes on one, and the whole must
	// fit in recordSize.
	maxBody = 220
)

// payload is what web/scripts/worker/pushes.ts shows. A browser may run the worker
// of an earlier release, so its fields stay.
type payload struct {
	Title    string `json:"title"`
	Body     string `json:"body"`
	Language string `json:"lang"`
	Path     string `json:"path"`  // of the page that a tap opens
	Tag      string `json:"tag"`   // a message replaces an earlier one with the same
	Count    int    `json:"count"` // for the app's badge
}

type message struct {
	payload    payload
	notice     int64 // its ID, or 0 for a test
	timeToLive time.Duration
	urgent     bool // worth waking a phone that saves its battery
}

func isLive(notice notify.Notice) bool {
	return notice.Clock.Live() && notice.Kind != notify.GameEnded
}

func timeLeft(notice notify.Notice, now time.Time) time.Duration {
	if isLive(notice) {
		return notice.At.Add(liveLifetime).Sub(now)
	}
	return notice.At.Add(usualLifetime).Sub(now)
}

// nextOwed returns the notice to send after the one numbered done. Only the last
// on each subject is sent, and its message lists the others.
func nextOwed(unread []notify.Notice, done int64, now time.Time) (next notify.Notice, found bool) {
	lastOn := map[string]notify.Notice{}
	for _, notice := range unread {
		if notice.ID > max(done, lastOn[notice.Subject].ID) && timeLeft(notice, now) > 0 {
			lastOn[notice.Subject] = notice
		}
	}
	for _, notice := range lastOn {
		if !found || notice.ID < next.ID {
			next, found = notice, true
		}
	}
	return next, found
}

// noticeMessage also lists the other unread notices on the subject, because it
// replaces their message on the device.
func noticeMessage(language *i18n.Language, notice notify.Notice, unread []notify.Notice, now time.Time) message {
	text, path := notice.Words(language)
	lines := []string{text}
	for _, other := range unread {
		if other.Subject == notice.Subject && other.ID != notice.ID && len(lines) < maxLines {
			text, _ := other.Words(language)
			lines = append(lines, text)
		}
	}
	body := []rune(strings.Join(lines, "\n"))
	if len(body) > maxBody {
		body = append(body[:maxBody-1], '…')
	}
	return message{
		payload:    payload{Body: string(body), Path: path, Tag: notice.Subject},
		notice:     notice.ID,
		timeToLive: timeLeft(notice, now),
		urgent:     isLive(notice) || notice.Kind == notify.GameTimeLow,
	}
}

func testMessage(language *i18n.Language) message {
	return message{
		payload:    payload{Body: language.T("device.push.test_message"), Path: "/", Tag: "test"},
		timeToLive: liveLifetime,
		urgent:     true,
	}
}

// finishPayload fills in what every message has.
func (s *Service) finishPayload(ctx context.Context, p *payload, d device, unread []notify.Notice) (err error) {
	p.Title = cmp.Or(s.options.ClubName(), d.Language.T("site.name"))
	p.Language = d.Language.Tag
	// The badge is the sum of the header's two numbers, which count a turn only once.
	p.Count, err = store.CountWaitingGames(ctx, s.db, d.user)
	for _, notice := range unread {
		if notice.Kind != notify.GameTurn {
			p.Count++
		}
	}
	return err
}
