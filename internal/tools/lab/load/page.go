package load

import (
	"context"
	"net/http"
	"net/url"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// page is what a browser does at a game besides playing it. It loads the page and
// the player's notes, holds the player's own socket of events, and after each
// event fetches the news for the header. web/scripts/inbox/news.ts is the model.
type page struct {
	*run
	browser client // a copy, since a client changes nodes
	game    string
	cursor  string
	leave   func()
}

// turnPages takes both players to the present game's page. They have stayed at the
// last one until now, and so have heard of its end and of this one's start.
func (t *table) turnPages(ctx context.Context) error {
	for side, shown := range t.shown {
		if shown != nil && shown.game == t.game.id {
			continue
		}
		if shown != nil {
			shown.leave()
		}
		var err error
		if t.shown[side], err = t.openPage(ctx, t.players[side], t.game.id); err != nil {
			return err
		}
	}
	return nil
}

// openPage returns once the socket is open. The page lasts until it is left or ctx ends.
func (r *run) openPage(ctx context.Context, player *client, game string) (*page, error) {
	if _, err := player.fetch(ctx, http.MethodGet, "/game/"+game, nil); err != nil {
		return nil, err
	}
	if err := player.call(ctx, "/games/"+game+"/notes", nil, nil); err != nil {
		return nil, err
	}
	socket, err := player.dial(ctx, "/events/socket")
	if err != nil {
		return nil, err
	}
	stay, leave := context.WithCancel(ctx)
	p := &page{run: r, browser: *player, game: game, leave: leave}
	r.pages.Go(func() {
		for stay.Err() == nil {
			r.backOff(stay, p.listen(ctx, stay, socket))
			socket = nil
		}
		if socket != nil {
			socket.CloseNow()
		}
	})
	return p, nil
}

// listen follows the events until the stay ends or the socket breaks. Given no
// socket, it reconnects. A request outlasts the stay, or its connection would be lost.
func (p *page) listen(ctx, stay context.Context, socket *websocket.Conn) (err error) {
	if socket == nil {
		if socket, err = p.browser.dial(stay, "/events/socket?after="+url.QueryEscape(p.cursor)); err != nil {
			return err
		}
	}
	defer socket.CloseNow()
	p.eventSockets.Add(1)
	defer p.eventSockets.Add(-1)
	for {
		var heard notice
		if err := wsjson.Read(stay, socket, &heard); err != nil {
			return err
		}
		p.cursor = heard.Cursor
		if err := p.readNews(ctx); err != nil {
			return err
		}
	}
}

// readNews also marks as read the notices that lead to this page.
func (p *page) readNews(ctx context.Context) error {
	var news struct{ Here []struct{ ID int64 } }
	if err := p.browser.call(ctx, "/pages/news?path=/game/"+p.game, nil, &news); err != nil {
		return err
	}
	p.newsRead.Add(1)
	var ids []int64
	for _, notice := range news.Here {
		ids = append(ids, notice.ID)
	}
	if len(ids) == 0 {
		return nil
	}
	return p.browser.call(ctx, "/inbox/read", object{"ids": ids}, nil)
}
