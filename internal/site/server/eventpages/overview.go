package eventpages

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

// How many events the overview lists.
const (
	shownMine   = 6
	shownComing = 200
	shownPast   = 24
	lastOffset  = 100_000
)

// overview is the data of the list of events.
type overview struct {
	Mine, Running, Coming, Past []summary
	Older                       int // the offset of the next page of past events, or 0
}

func (l loader) loadOverview(r *http.Request) (any, error) {
	ctx := r.Context()
	offset, _ := strconv.Atoi(r.URL.Query().Get("offset"))
	offset = min(max(offset, 0), lastOffset)
	past, err := l.Tournaments.Past(ctx, offset, shownPast+1)
	if err != nil {
		return nil, err
	}
	var page overview
	if len(past) > shownPast {
		past, page.Older = past[:shownPast], offset+shownPast
	}
	if page.Past = mapAll(past, summarise); offset > 0 {
		return page, nil
	}

	mine, err := l.Tournaments.OfUser(ctx, server.VisitorFrom(ctx).UserID(), 0, shownMine)
	if err != nil {
		return nil, err
	}
	page.Mine = mapAll(mine, summarise)
	coming, err := l.Tournaments.Coming(ctx, shownComing)
	for _, event := range coming {
		switch {
		case slices.ContainsFunc(mine, func(own *tournament.Event) bool { return own.ID == event.ID }):
		case event.Status == tournament.Running:
			page.Running = append(page.Running, summarise(event))
		default:
			page.Coming = append(page.Coming, summarise(event))
		}
	}
	return page, err
}
