package mail

import (
	"cmp"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/mail/relay"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// maxItems is how many notices a digest spells out.
const maxItems = 20

// item is a notice in a digest.
type item struct {
	notify.Notice
	rank     int       // of its game among those that wait, or after them all
	deadline time.Time // zero unless it tells of a turn in a game of days
}

// digestItems puts the turns first, the most urgent on top, and tells of each only once.
func digestItems(unread []notify.Notice, waiting []*game.State) []item {
	ranks, runningOut := map[string]int{}, map[string]bool{}
	for rank, state := range waiting {
		ranks[state.ID] = rank
	}
	for _, notice := range unread {
		if notice.Kind == notify.GameTimeLow {
			runningOut[notice.Subject] = true
		}
	}
	var items []item
	for _, notice := range unread {
		if bringsTurn(notice) && runningOut[notice.Subject] {
			continue
		}
		next := item{Notice: notice, rank: len(waiting)}
		if rank, waits := ranks[notice.Subject]; waits && (bringsTurn(notice) || notice.Kind == notify.GameTimeLow) {
			next.rank = rank
			if !waiting[rank].Time.Live() {
				next.deadline = waiting[rank].Deadline()
			}
		}
		items = append(items, next)
	}
	slices.SortStableFunc(items, func(a, b item) int { return cmp.Compare(a.rank, b.rank) })
	return items
}

func (s *Service) digestMessage(member subscriber, unread []notify.Notice, waiting []*game.State) relay.Message {
	language := i18n.Match(member.language)
	items := digestItems(unread, waiting)
	paragraphs := []string{language.T("mail.digest.opening", "Name", member.name)}
	for _, item := range items[:min(len(items), maxItems)] {
		text, path := item.Words(language)
		text = oneLine(text)
		if !item.deadline.IsZero() {
			text += "\n" + timeLeft(language, item.deadline.Sub(s.Now()))
		}
		paragraphs = append(paragraphs, text+"\n"+s.SiteURL+path)
	}
	if more := len(items) - maxItems; more > 0 {
		paragraphs = append(paragraphs, language.T("mail.digest.more", "Count", more)+"\n"+s.SiteURL+"/inbox")
	}
	unsubscribe := s.SiteURL + "/email/unsubscribe?key=" + member.unsubscribeKey
	paragraphs = append(paragraphs, language.T("mail.digest.closing")+"\n"+unsubscribe+"&lang="+language.Tag)

	subject, _ := items[0].Words(language)
	if len(items) > 1 {
		subject = language.T("mail.digest.subject", "First", subject, "Number", len(items)-1)
	}
	message := s.message(member.address, language, subject, paragraphs...)
	message.Unsubscribe = unsubscribe
	return message
}

// timeLeft rounds down, so that nobody counts on time that they do not have.
func timeLeft(language *i18n.Language, left time.Duration) string {
	switch hours := int(left.Hours()); {
	case hours >= 72:
		return language.T("mail.digest.days_left", "Count", hours/24)
	case hours >= 2:
		return language.T("mail.digest.hours_left", "Count", hours)
	default:
		return language.T("mail.digest.minutes_left", "Count", max(int(left.Minutes()), 0))
	}
}
