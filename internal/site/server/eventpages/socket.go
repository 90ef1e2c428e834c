package eventpages

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// EventListsMessage brings all of a page's lists up to date at once.
type EventListsMessage struct {
	Type  string           `json:"type"`
	View  string           `json:"view" doc:"The view that the lists are for"`
	Lists []pages.LiveList `json:"lists" doc:"Those that have changed"`
	Now   time.Time        `json:"now" doc:"The server's time, for countdowns"`
}

// EventGoneMessage says that there is no such event, and is the last message.
type EventGoneMessage struct {
	Type string `json:"type"`
}

// EventViewMessage replaces the view, which the socket's parameter "view" first gave.
type EventViewMessage struct {
	Type string `json:"type"`
	View string `json:"view" doc:"A query string that says what the page wants to see"`
}

// HandleLists adds the socket of a page that shows an event's lists, at a path that
// holds {id}. It calls draw at once, after each change to the event, and when the
// page asks for another view. Rows come from the templates of that page.
// web/scripts/events/lists.ts is the other end.
func HandleLists(s *server.Server, path, page string, draw func(*Viewer)) {
	protocol := server.SocketProtocol{
		Path:     path,
		Received: map[string]any{"view": EventViewMessage{}},
		Sent:     map[string]any{"lists": EventListsMessage{}, "gone": EventGoneMessage{}},
	}
	all := &feeds{Server: s, byID: map[string]*feed{}}
	s.HandleSocket(protocol, func(w http.ResponseWriter, r *http.Request) {
		event, err := s.Tournaments.Load(r.Context(), r.PathValue("id"))
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			s.WriteProblem(w, r, err)
			return
		}
		socket := s.Upgrade(w, r)
		if socket == nil {
			return
		}
		defer socket.Close()
		if event == nil {
			// A browser cannot read a refusal, and would keep trying.
			_ = socket.Send(EventGoneMessage{Type: "gone"})
			return
		}
		changed := make(chan struct{}, 1)
		followed, leave := all.join(event, changed)
		defer leave()
		followed.publish(event)

		visit := &visit{Server: s, socket: socket, draw: draw, shown: pages.ShownLists{}}
		visit.viewer = &Viewer{
			Visitor: server.VisitorFrom(socket.Context()),
			page:    page,
			feed:    followed,
			own:     map[string]*pages.SharedList[identified]{},
		}
		err = visit.run(socket.Context(), r.URL.Query().Get("view"), changed)
		s.Log.Debug("an event's socket ended", "cause", err)
	})
}

// visit is one socket's stay at an event.
type visit struct {
	*server.Server
	socket *server.Socket
	viewer *Viewer
	draw   func(*Viewer)
	shown  pages.ShownLists
}

func (v *visit) run(ctx context.Context, view string, changed <-chan struct{}) error {
	views := make(chan string)
	go v.receiveViews(ctx, views)
	for asked := true; ; {
		event := v.viewer.feed.edition()
		if event == nil {
			return v.socket.Send(EventGoneMessage{Type: "gone"})
		}
		lists, err := v.update(ctx, event, view)
		if err == nil && (asked || len(lists) > 0) {
			err = v.socket.Send(EventListsMessage{Type: "lists", View: view, Lists: lists, Now: v.Now()})
		}
		if err != nil {
			return err
		}
		select {
		case <-changed:
			asked = false
		case view = <-views:
			asked = true
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (v *visit) receiveViews(ctx context.Context, views chan<- string) {
	allowed := server.NewIdleLimiter()
	for message := (EventViewMessage{}); v.socket.Receive(&message) == nil; {
		if !allowed.Allow() {
			v.socket.Expel("too many messages")
		}
		select {
		case views <- message.View:
		case <-ctx.Done():
		}
	}
}

// update draws the page's lists, and returns those that the page does not have.
func (v *visit) update(ctx context.Context, event *Edition, view string) (lists []pages.LiveList, err error) {
	viewer := v.viewer
	if viewer.Event == nil || !slices.Equal(viewer.Event.Arbiters, event.Arbiters) {
		if viewer.InCharge, err = v.Tournaments.InCharge(ctx, viewer.Visitor.User, event.ID); err != nil {
			return nil, err
		}
	}
	viewer.Event, viewer.Now, viewer.drawn = event, v.Now(), viewer.drawn[:0]
	viewer.Query, _ = url.ParseQuery(view) // what cannot be read is left at its default
	if v.draw(viewer); viewer.err != nil {
		v.Log.Error("drawing an event's lists", "page", viewer.page, "error", viewer.err)
		return nil, viewer.err
	}
	lists = []pages.LiveList{}
	for _, drawn := range viewer.drawn {
		if list, changed := v.shown.Update(drawn.name, drawn.rows); changed {
			lists = append(lists, list)
		}
	}
	return lists, nil
}
