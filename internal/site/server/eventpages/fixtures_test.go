package eventpages_test

import (
	"fmt"
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/eventpages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

type object = sitetest.Object

// hall is a site with an organiser.
type hall struct {
	*sitetest.Site
	t    *testing.T
	host *sitetest.Client
}

func newHall(t *testing.T, site *sitetest.Site) *hall {
	h := &hall{Site: site, t: t}
	h.host = h.member("TestHost")
	must.Succeed(t, site.Club.AsHost().SetAdmin(t.Context(), "TestHost", true))
	return h
}

func (h *hall) member(name string) *sitetest.Client {
	var session struct{ Token string }
	client := h.Visitor()
	client.Post("/accounts", object{"name": name, "password": "across the river"}).Into(&session)
	client.Token = session.Token
	return client
}

// event is one event of a hall.
type event struct {
	*hall
	id string
}

func (h *hall) create(name string, settings object) event {
	var made struct{ ID string }
	settings["name"] = name
	h.host.Post("/tournaments", settings).Into(&made)
	return event{h, made.ID}
}

func (e event) path(format string, values ...any) string {
	return "/tournaments/" + e.id + fmt.Sprintf(format, values...)
}

func (e event) load() *tournament.Snapshot {
	snapshot, err := e.Tournaments.Load(e.t.Context(), e.id)
	must.Succeed(e.t, err)
	return snapshot
}

func (e event) enter(names string) { e.host.Post(e.path("/entrants"), object{"text": names}).OK() }

func (e event) join(name string) (guest *sitetest.Client, entrant int64) {
	var entry struct{ ID int64 }
	guest = e.Guest()
	guest.Post(e.path("/join"), object{"name": name}).Into(&entry)
	return guest, entry.ID
}

func (e event) decideAll(result tournament.Result) {
	for _, board := range e.load().PendingBoards() {
		e.host.Do(http.MethodPut, e.path("/boards/%d/result", board.ID), object{"result": result}).OK()
	}
}

// screen is what a browser makes of an event's socket.
type screen struct {
	t      *testing.T
	socket *sitetest.Socket
	keys   map[string][]string
	rows   map[[2]string]string // by list and key
	sent   int                  // rows in the latest message
}

func (e event) watch(viewer *sitetest.Client) *screen {
	s := newScreen(e.t, viewer.Dial("/pages/events/"+e.id+"/socket"))
	s.awaitUntil(func(eventpages.EventListsMessage) bool { return true })
	return s
}

func newScreen(t *testing.T, socket *sitetest.Socket) *screen {
	return &screen{t: t, socket: socket, keys: map[string][]string{}, rows: map[[2]string]string{}}
}

func (s *screen) awaitUntil(done func(eventpages.EventListsMessage) bool) {
	s.t.Helper()
	sitetest.Await(s.socket, "lists", func(message eventpages.EventListsMessage) bool {
		s.sent = 0
		for _, list := range message.Lists {
			s.keys[list.Name] = list.Keys
			for key, row := range list.HTML {
				s.rows[[2]string{list.Name, key}] = row
				s.sent++
			}
		}
		return done(message)
	})
}

// show asks for a view that differs from the one before.
func (s *screen) show(format string, values ...any) *screen {
	s.t.Helper()
	view := fmt.Sprintf(format, values...)
	s.socket.Send(object{"type": "view", "view": view})
	s.awaitUntil(func(message eventpages.EventListsMessage) bool { return message.View == view })
	return s
}

// await waits until a list says something.
func (s *screen) await(list, words string) {
	s.t.Helper()
	if says := func() bool { return strings.Contains(s.text(list), words) }; !says() {
		s.awaitUntil(func(eventpages.EventListsMessage) bool { return says() })
	}
}

func (s *screen) markup(list string) string {
	var all strings.Builder
	for _, key := range s.keys[list] {
		all.WriteString(s.rows[[2]string{list, key}])
	}
	return all.String()
}

var tags = regexp.MustCompile(`<[^>]*>`)

func (s *screen) text(list string) string {
	return strings.Join(strings.Fields(html.UnescapeString(tags.ReplaceAllString(s.markup(list), " "))), " ")
}
