package notify

import (
	"cmp"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// Words returns the notice as a plain sentence, and its Path. The sentence is the
// message inbox.notice.KIND, or for a kind that has several, inbox.notice.KIND.DETAIL.
func (n Notice) Words(language *i18n.Language) (text, path string) {
	id := "inbox.notice." + string(n.Kind)
	if !language.Has(id) {
		id += "." + n.variant()
	}
	return language.T(id,
		"Name", cmp.Or(n.OtherName, language.T("play.guest")),
		"Event", n.TournamentName,
		"Round", n.Round,
		"Count", n.Times,
		"Time", describeClock(language, n.Clock),
	), n.Path()
}

func (n Notice) variant() string {
	switch {
	case n.Kind != GameStarted:
		return n.Detail
	case n.Round > 0:
		return "round"
	case n.TournamentName != "":
		return "event"
	default:
		return "accepted"
	}
}

// Path returns the address, within the site, of the page where the notice can be acted on.
func (n Notice) Path() string {
	switch about, _, _ := strings.Cut(string(n.Kind), "-"); about {
	case "game":
		return "/game/" + n.Subject
	case "account":
		return "/account"
	case "tournament":
		return "/events/" + n.Subject
	case "homework":
		return "/homework/" + n.Subject
	case "class":
		if n.Kind == ClassEnded {
			return "/classes"
		}
		return "/classes/" + n.Subject
	default:
		return "/lobby"
	}
}

func describeClock(language *i18n.Language, clock game.TimeControl) string {
	switch {
	case !clock.Timed():
		return language.T("table.time.untimed")
	case !clock.Live():
		return language.T("table.time.days", "Count", clock.Days)
	}
	parts := []string{language.T("table.time.minutes", "Minutes", language.Number(clock.Initial.Minutes()))}
	if clock.Increment > 0 {
		parts = append(parts, language.T("table.time.increment", "Seconds", clock.Increment.Seconds()))
	}
	if clock.MoveLimit > 0 {
		parts = append(parts, language.T("table.time.move_limit", "Seconds", clock.MoveLimit.Seconds()))
	}
	return strings.Join(parts, " ")
}
