package classapi

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"net/http"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	// feedPause gathers the moves of a whole class into one drawing.
	feedPause = 500 * time.Millisecond

	// feedCheck finds what is not announced, such as a due date that passes or a renamed pupil.
	feedCheck = 15 * time.Second
)

// CoachListsMessage brings one of a coach's pages up to date.
type CoachListsMessage struct {
	Type  string           `json:"type"`
	Frame string           `json:"frame" doc:"Changes with all that is in no list. If it is not the page's own, the page loads again"`
	Lists []pages.LiveList `json:"lists"`
}

// drawing is a coach's page as it now stands.
type drawing struct {
	frame  string
	lists  map[string][]pages.Row
	topics []string // on which a change is announced
}

// frameOf sums up what a page shows outside its lists.
func frameOf(values ...any) string {
	hash := fnv.New64a()
	fmt.Fprintln(hash, values...)
	return fmt.Sprintf("%x", hash.Sum64())
}

// handleFeed adds a socket that sends what draw returns for the path's ID, at once and whenever
// it changes. Draw must check each time that the visitor is the coach.
func (a *area) handleFeed(path string, draw func(ctx context.Context, id string) (drawing, error)) {
	protocol := server.SocketProtocol{Path: path, Sent: map[string]any{"lists": CoachListsMessage{}}}
	a.HandleSocket(protocol, func(w http.ResponseWriter, r *http.Request) {
		id := r.PathValue("id")
		err := a.lookups.ByUser(r.Context())
		var first drawing
		if err == nil {
			first, err = draw(r.Context(), id)
		}
		if err != nil {
			a.WriteProblem(w, r, err)
			return
		}
		changed := make(chan struct{}, 1)
		changed <- struct{}{} // in case of a change since the first drawing
		for _, topic := range first.topics {
			defer a.DB.Subscribe(topic, changed)()
		}
		socket := a.Upgrade(w, r)
		if socket == nil {
			return
		}
		defer socket.Close()
		socket.IgnoreInput()
		a.feed(socket, first, changed, func(ctx context.Context) (drawing, error) { return draw(ctx, id) })
	})
}

func (a *area) feed(socket *server.Socket, latest drawing, changed <-chan struct{}, draw func(context.Context) (drawing, error)) {
	ctx, shown, sentFrame := socket.Context(), pages.ShownLists{}, ""
	for {
		message := CoachListsMessage{Type: "lists", Frame: latest.frame, Lists: []pages.LiveList{}}
		for name, rows := range latest.lists {
			if list, differs := shown.Update(name, rows); differs {
				message.Lists = append(message.Lists, list)
			}
		}
		if (len(message.Lists) > 0 || latest.frame != sentFrame) && socket.Send(message) != nil {
			return
		}
		sentFrame = latest.frame

		jobs.Pause(ctx, feedPause)
		select {
		case <-changed:
		case <-time.After(feedCheck):
		case <-ctx.Done():
			return
		}
		err := a.Reidentify(ctx, server.VisitorFrom(ctx))
		if err == nil {
			latest, err = draw(ctx)
		}
		if errors.Is(err, store.ErrNotFound) {
			socket.Send(CoachListsMessage{Type: "lists", Lists: []pages.LiveList{}}) // no page has that frame
		}
		if err != nil {
			return
		}
	}
}

// drawRows draws a list with one of a page's templates.
func drawRows[Item any](ctx context.Context, fragment pages.Fragment, items []Item, key func(Item) any) ([]pages.Row, error) {
	return pages.Rows(items, func(item Item) (pages.Row, error) {
		return fragment.Row(server.VisitorFrom(ctx).Text, fmt.Sprint(key(item)), item)
	})
}
