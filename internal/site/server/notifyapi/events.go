package notifyapi

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// StartMessage says where the events that follow it begin.
type StartMessage struct {
	Type   string `json:"type"`
	Cursor string `json:"cursor"`
	Reload bool   `json:"reload" doc:"Events may have been missed, so read afresh whatever you show"`
}

// EventMessage is one event.
type EventMessage struct {
	Type    string    `json:"type"`
	Cursor  string    `json:"cursor" doc:"Reconnect with it to get the events after this one"`
	Kind    EventKind `json:"kind"`
	Subject string    `json:"subject" doc:"The ID of the game, challenge, offer, review or tournament"`
	At      time.Time `json:"at"`
}

// EventKind is a notify.Kind whose schema lists the kinds.
type EventKind notify.Kind

// TransformSchema lists the kinds, which an enum tag could only spell by hand.
func (EventKind) TransformSchema(_ huma.Registry, schema *huma.Schema) *huma.Schema {
	for _, kind := range notify.Kinds() {
		schema.Enum = append(schema.Enum, string(kind))
	}
	return schema
}

// eventFeed sends one user's events down one socket. Every page has one, so it
// also shows that a player is still on the site, unless it is in the background.
type eventFeed struct {
	events *notify.Hub
	user   *store.User
	socket *server.Socket
	visit  *play.Visit
	cursor notify.Cursor

	dispatch   func(task func())
	background bool
}

func (a *area) serveEvents(w http.ResponseWriter, r *http.Request) {
	feed := eventFeed{events: a.Events, dispatch: a.Dispatch, background: r.URL.Query().Get("background") == "true"}
	after := r.URL.Query().Get("after")
	var err error
	if feed.user, err = server.RequireUser(r.Context()); err == nil && after != "" {
		feed.cursor, err = notify.ParseCursor(after)
	}
	if err != nil {
		a.WriteProblem(w, r, err)
		return
	}
	if feed.socket = a.Upgrade(w, r); feed.socket == nil {
		return
	}
	// The request and its large stack are freed while the socket lives on.
	go a.feedEvents(&feed, after != "")
}

func (a *area) feedEvents(feed *eventFeed, resuming bool) {
	defer feed.socket.Close()
	feed.socket.IgnoreInput()
	feed.visit = a.Games.Visit(feed.user.ID)
	defer feed.visit.Close(a.Context())
	defer feed.socket.Drop() // the client must not wait for a database that is away

	err := feed.run(feed.socket.Context(), resuming)
	if errors.Is(err, notify.ErrRevoked) {
		feed.socket.Expel(err.Error())
	}
	a.Log.Debug("a socket of events ended", "cause", err)
}

func (f *eventFeed) run(ctx context.Context, resuming bool) error {
	listen := f.events.Listen
	if f.background {
		listen = f.events.ListenInBackground
	}
	listener := listen(f.user)
	defer listener.Close()
	err := f.onWorker(func() error { return f.start(ctx, resuming) })
	for err == nil {
		if err = f.onWorker(func() error { return f.catchUp(ctx) }); err != nil {
			break
		}
		select {
		case <-listener.Beyond(f.cursor):
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}

// onWorker waits for a step that asks the database. Done on the socket's own
// goroutine, it would leave each of thousands of idle sockets with a large stack.
func (f *eventFeed) onWorker(step func() error) error {
	done := make(chan error, 1)
	f.dispatch(func() { done <- step() })
	return <-done
}

func (f *eventFeed) start(ctx context.Context, resuming bool) error {
	if !resuming {
		return f.startAfresh(ctx)
	}
	switch _, err := f.events.After(ctx, f.user, f.cursor); {
	case errors.Is(err, notify.ErrGap):
		return f.startAfresh(ctx)
	case err != nil:
		return err
	}
	return f.sendStart(ctx, false)
}

func (f *eventFeed) startAfresh(ctx context.Context) (err error) {
	if f.cursor, err = f.events.Latest(ctx, f.user); err != nil {
		return err
	}
	return f.sendStart(ctx, true)
}

// sendStart follows the setting of the cursor, so that no game can start unseen.
func (f *eventFeed) sendStart(ctx context.Context, reload bool) error {
	if err := f.attend(ctx); err != nil {
		return err
	}
	return f.socket.Send(StartMessage{Type: "start", Cursor: f.cursor.String(), Reload: reload})
}

func (f *eventFeed) catchUp(ctx context.Context) error {
	for {
		entries, err := f.events.After(ctx, f.user, f.cursor)
		if errors.Is(err, notify.ErrGap) {
			return f.startAfresh(ctx)
		}
		if err != nil || len(entries) == 0 {
			return err
		}
		if slices.ContainsFunc(entries, startsOrEndsGame) {
			if err := f.attend(ctx); err != nil {
				return err
			}
		}
		for _, entry := range entries {
			f.cursor = entry.Cursor
			err := f.socket.Send(EventMessage{
				Type:    "event",
				Cursor:  entry.Cursor.String(),
				Kind:    EventKind(entry.Kind),
				Subject: entry.Subject,
				At:      entry.At,
			})
			if err != nil {
				return err
			}
		}
	}
}

func (f *eventFeed) attend(ctx context.Context) error {
	if f.background {
		return nil
	}
	return f.visit.Attend(ctx)
}

func startsOrEndsGame(entry notify.Entry) bool {
	return entry.Kind == notify.GameStarted || entry.Kind == notify.GameEnded
}
