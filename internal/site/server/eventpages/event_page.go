package eventpages

import (
	"slices"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

// pageSize is how many rows of a long list are sent at a time.
const pageSize = 50

// The tabs of an event's page.
const (
	pairingsTab  = "pairings"
	standingsTab = "standings"
	playersTab   = "players"
)

// tabLists are the lists beneath the tabs. Those of the other tabs are emptied.
var tabLists = []string{"round-head", "boards", "round-foot", "standings", "legend", "entrants", "pager"}

// drawEventPage draws all of web/templates/pages/event.html. The view's parameters
// are tab, round, all, page, and those of drawCard.
func drawEventPage(v *Viewer) {
	v.Share("event-head", nil, func() []Item { return single("event-heading", summarise(&v.Event.Event)) })
	v.Share("winners", nil, func() []Item { return winnerItems(v.Event) })
	v.Own("me", myItems(v)...)
	v.Share("desk", v.InCharge, func() []Item {
		if !v.InCharge {
			return nil
		}
		return single("event-next-step", nextStepOf(v.Event))
	})
	// They come and go with the games, which would move the rows that an arbiter taps.
	watching := !v.InCharge || v.Event.Venue == tournament.Online
	v.Share("top-boards", watching, func() []Item {
		if !watching {
			return nil
		}
		return topBoardItems(v.Event)
	})
	drawTab(v)
	drawCard(v)
}

func drawTab(v *Viewer) {
	tab := chosenTab(v)
	v.Share("event-tabs", tab, func() []Item { return single("event-tabs", tab) })
	switch page := max(v.number("page"), 1); tab {
	case pairingsTab:
		drawPairings(v, page)
	case standingsTab:
		drawStandings(v, page)
	default:
		drawEntrants(v, page)
	}
	for _, name := range tabLists {
		if !slices.ContainsFunc(v.drawn, func(list drawnList) bool { return list.name == name }) {
			v.Own(name)
		}
	}
}

// chosenTab follows the event's progress, unless the viewer has picked one.
func chosenTab(v *Viewer) string {
	entersResults := v.InCharge && v.Event.Venue != tournament.Online
	switch tab := v.Query.Get("tab"); {
	case tab == pairingsTab, tab == standingsTab, tab == playersTab:
		return tab
	case v.Event.Status == tournament.Open:
		return playersTab
	case entersResults && len(v.Event.index().pending) > 0:
		return pairingsTab
	case v.Event.Status == tournament.Running && (v.Event.Format.InRounds() || entersResults):
		return pairingsTab
	default:
		return standingsTab
	}
}

// number returns a parameter of the view, or 0.
func (v *Viewer) number(name string) int {
	number, _ := strconv.ParseInt(v.Query.Get(name), 10, 32)
	return int(number)
}

// id returns a parameter of the view that names an entrant or a board, or 0.
func (v *Viewer) id(name string) int64 {
	id, _ := strconv.ParseInt(v.Query.Get(name), 10, 64)
	return id
}

// single returns a list of one row, which is patched in place when it changes.
func single(template string, dot any) []Item {
	return []Item{{Key: template, Template: template, Dot: dot}}
}

func keyOf(id int64) string { return strconv.FormatInt(id, 10) }

// pager is the dot of the buttons beneath a long list. A page that does not exist is 0.
type pager struct {
	First, Last, Total int
	Previous, Next     int
}

// pageOf returns a page of a list, or its last if there are fewer, and the pager's row.
func pageOf[T any](all []T, page int) (shown []T, pagerItems []Item) {
	if len(all) <= pageSize {
		return all, nil
	}
	page = min(page, (len(all)+pageSize-1)/pageSize)
	p := pager{First: (page-1)*pageSize + 1, Last: min(page*pageSize, len(all)), Total: len(all), Previous: page - 1}
	if p.Last < p.Total {
		p.Next = page + 1
	}
	return all[p.First-1 : p.Last], single("event-pager", p)
}

// sharePage draws one page of a list, and its pager.
func sharePage[T any](v *Viewer, name string, variant any, page int, all func() []T, rows func([]T) []Item) {
	type paged struct {
		name    string
		variant any
		page    int
	}
	v.Share(name, paged{name, variant, page}, func() []Item {
		shown, _ := pageOf(all(), page)
		return rows(shown)
	})
	v.Share("pager", paged{name, variant, page}, func() []Item {
		_, items := pageOf(all(), page)
		return items
	})
}
