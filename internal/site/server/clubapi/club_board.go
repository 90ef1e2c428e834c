package clubapi

import (
	"context"
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/rating"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

const comingEvents = 6

// clubLists are the IDs of the club page's live lists.
var clubLists = []string{"notices", "coming", "online", "leaders"}

// clubItem is one row of the club page, not yet drawn.
type clubItem struct {
	fragment pages.Fragment
	key      string
	data     any // holds no pointers, so that it prints as it will be drawn
}

// comingEvent is what the club page shows of an event.
type comingEvent struct {
	ID, Name string
	Format   tournament.Format
	Running  bool
	StartsAt time.Time
	Entrants int
}

// clubBoard reads and draws the club page's lists, once for all of this node's visitors.
type clubBoard struct {
	api *api
	watchers
	lists map[string]*pages.SharedList[clubItem]

	reading sync.Mutex // keeps an older reading from replacing a newer one
}

func newClubBoard(a *api) *clubBoard {
	identify := func(item clubItem) any { return fmt.Sprintf("%s %#v", item.key, item.data) }
	b := &clubBoard{api: a, lists: map[string]*pages.SharedList[clubItem]{}}
	for _, name := range clubLists {
		b.lists[name] = &pages.SharedList[clubItem]{Identify: identify}
	}
	return b
}

// loops also find the changes that nobody announces, such as a new rating.
func (b *clubBoard) loops() []jobs.Loop {
	return []jobs.Loop{
		{Name: "reading the club page", Task: b.refresher(b.read), Every: boardPoll, Topic: club.PageTopic},
		{Name: "reading the club page's events", Task: b.refresher(b.read), Every: time.Hour, Topic: tournament.ListTopic},
	}
}

// readUnlessWatched is for a newcomer. While there are watchers, the lists are fresh.
func (b *clubBoard) readUnlessWatched(ctx context.Context) error {
	if b.watched() {
		return nil
	}
	return b.read(ctx)
}

func (b *clubBoard) read(ctx context.Context) error {
	b.reading.Lock()
	defer b.reading.Unlock()
	for name, read := range map[string]func(context.Context) ([]clubItem, error){
		"notices": b.readNotices, "coming": b.readEvents, "online": b.readOnline, "leaders": b.readLeaders,
	} {
		items, err := read(ctx)
		if err != nil {
			return err
		}
		b.lists[name].Set(items)
	}
	return nil
}

func clubFragment(template string) pages.Fragment {
	return pages.Fragment{Page: "club", Template: template}
}

func (b *clubBoard) readNotices(ctx context.Context) (items []clubItem, err error) {
	notices, err := b.api.Club.Notices(ctx)
	for _, notice := range notices {
		items = append(items, clubItem{clubFragment("club-notice"), strconv.FormatInt(notice.ID, 10), notice})
	}
	return items, err
}

func (b *clubBoard) readEvents(ctx context.Context) (items []clubItem, err error) {
	events, err := b.api.Tournaments.Coming(ctx, comingEvents)
	for _, event := range events {
		items = append(items, clubItem{clubFragment("coming-event"), event.ID, comingEvent{
			ID:       event.ID,
			Name:     event.Name,
			Format:   event.Format,
			Running:  event.Status == tournament.Running,
			StartsAt: event.StartsAt,
			Entrants: event.EntrantCount,
		}})
	}
	return items, err
}

func (b *clubBoard) readOnline(ctx context.Context) (items []clubItem, err error) {
	online, err := b.api.Club.Online(ctx)
	for _, name := range online.Names {
		items = append(items, clubItem{clubFragment("online-member"), "member " + name, name})
	}
	if others := online.Count - len(online.Names); others > 0 {
		items = append(items, clubItem{clubFragment("online-others"), "others", others})
	}
	return items, err
}

func (b *clubBoard) readLeaders(ctx context.Context) (items []clubItem, err error) {
	fragment := pages.Fragment{Page: "leaderboard", Template: "speed-board"}
	for _, speed := range rating.Speeds() {
		board, err := b.api.leaderboard(ctx, speed, 0, overviewPlaces)
		if err != nil {
			return nil, err
		}
		if len(board.Leaders) > 0 {
			items = append(items, clubItem{fragment, string(speed), speedBoard{Leaderboard: board, Speed: speed}})
		}
	}
	return items, nil
}

func (b *clubBoard) draw(name string, language *i18n.Language) ([]pages.Row, error) {
	_, rows, err := b.lists[name].Draw(pages.Audience{Language: language.Tag}, func(item clubItem) (pages.Row, error) {
		return item.fragment.Row(language, item.key, item.data)
	})
	return rows, err
}
