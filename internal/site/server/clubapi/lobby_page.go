package clubapi

import (
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	maxMyTurn = 100

	// liveTurnCheck is how often the lobby looks whose turn it is while its
	// visitor has a live game, whose moves are not events.
	liveTurnCheck = 5 * time.Second
)

// ListMessage brings one of the lobby page's lists up to date.
type ListMessage struct {
	Type string         `json:"type"`
	List pages.LiveList `json:"list"`
}

// sendList sends what a page lacks of a list, if anything.
func sendList(socket *server.Socket, shown pages.ShownLists, name string, rows []pages.Row) error {
	if list, changed := shown.Update(name, rows); changed {
		return socket.Send(ListMessage{Type: "list", List: list})
	}
	return nil
}

// OwnSeeksMessage is what the lobby page's script acts on. The first one follows
// the first of every list.
type OwnSeeksMessage struct {
	Type       string `json:"type"`
	Challenges []Seek `json:"challenges"`
	Mine       []Seek `json:"mine"`
}

// seekRow is the dot of the templates that draw a seek.
type seekRow struct {
	Seek
	Own          bool
	Member       bool // the viewer
	UnusualRules bool
}

// ToMove returns the side that moves first from a set position.
func (r seekRow) ToMove() (string, error) {
	start, err := xiangqi.ParseFEN(r.FEN)
	return start.Turn().String(), err
}

// ViewersSide returns the side that the viewer would play, or "" if lots decide.
func (r seekRow) ViewersSide() string {
	switch {
	case r.Side == "random":
		return ""
	case (r.Side == "red") == r.Own:
		return "red"
	default:
		return "black"
	}
}

// lobbyPageFeed sends the lobby as rows from the page's templates.
type lobbyPageFeed struct {
	*lobbyVisit
	audience  pages.Audience
	shown     pages.ShownLists
	sentOwn   OwnSeeksMessage
	beyond    map[pages.Row]pages.Row // offers whose range leaves the visitor out, by their shared rows
	liveTurns <-chan time.Time        // nil unless the visitor has a live game
}

func feedLobbyPage(ctx context.Context, visit *lobbyVisit) error {
	f := &lobbyPageFeed{lobbyVisit: visit, shown: pages.ShownLists{}}
	f.audience.Language = server.VisitorFrom(ctx).Text.Tag
	newEvent := make(chan struct{}, 1)
	if f.user != nil {
		f.audience.Member = !f.user.Guest()
		defer f.DB.Subscribe(notify.Topic(f.user.ID), newEvent)()
	}
	if err := f.readStanding(ctx); err != nil {
		return err
	}
	for _, show := range []func(context.Context) error{f.showBoard, f.showMyTurn, f.showOwnSeeks} {
		if err := show(ctx); err != nil {
			return err
		}
	}
	var err error
	for err == nil {
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case <-f.boardChanged:
			err = f.showBoard(ctx)
		case <-f.ownChanged:
			if err = f.showOwnSeeks(ctx); err == nil {
				err = f.showBoard(ctx) // a block hides offers
			}
		case <-newEvent:
			err = f.showMyTurn(ctx)
		case <-f.liveTurns:
			err = f.showMyTurn(ctx)
		case <-f.attend:
			// This also covers an event whose announcement was lost.
			if err = f.showOwnSeeks(ctx); err == nil {
				err = f.showMyTurn(ctx)
			}
		}
	}
	return err
}

func (f *lobbyPageFeed) send(name string, rows []pages.Row) error {
	return sendList(f.socket, f.shown, name, rows)
}

func lobbyFragment(template string) pages.Fragment {
	return pages.Fragment{Page: "lobby", Template: template}
}

func seekDrawer(ctx context.Context, template string, own bool) func(Seek) (pages.Row, error) {
	visitor := server.VisitorFrom(ctx)
	member := visitor.User != nil && !visitor.User.Guest()
	return func(seek Seek) (pages.Row, error) {
		if seek.OrUnrated && !member {
			seek.Rated = false // as a guest would play it
		}
		row := seekRow{Seek: seek, Own: own, Member: member, UnusualRules: seek.Rules != game.Standard().Rules}
		return lobbyFragment(template).Row(visitor.Text, seek.ID, row)
	}
}

// showBoard sends the lists that everyone shares.
func (f *lobbyPageFeed) showBoard(ctx context.Context) error {
	draw := seekDrawer(ctx, "open-seek", false)
	seeks, rows, err := f.board.seeks.Draw(f.audience, func(seek club.Seek) (pages.Row, error) {
		return draw(viewSeek(ctx, seek))
	})
	if err != nil {
		return err
	}
	others, err := f.rowsForVisitor(ctx, seeks, rows)
	if err != nil {
		return err
	}
	if err := f.send("open-seeks", others); err != nil {
		return err
	}
	if _, rows, err = f.board.games.Draw(f.audience, pages.GameDrawer(ctx, lobbyFragment("watch-card"))); err != nil {
		return err
	}
	return f.send("live-games", rows)
}

// rowsForVisitor leaves out the offers that the visitor is not to see, and draws those
// whose range leaves them out again, without the button.
func (f *lobbyPageFeed) rowsForVisitor(ctx context.Context, seeks []club.Seek, shared []pages.Row) (rows []pages.Row, err error) {
	beyond := map[pages.Row]pages.Row{}
	for i, seek := range seeks {
		switch {
		case f.hidden[seek.Owner]:
		case seek.Range.Holds(f.ratings.At(seek.Time.Speed())):
			rows = append(rows, shared[i])
		default:
			row, drawn := f.beyond[shared[i]]
			if !drawn {
				if row, err = seekDrawer(ctx, "seek-beyond-range", false)(viewSeek(ctx, seek)); err != nil {
					return nil, err
				}
			}
			beyond[shared[i]], rows = row, append(rows, row)
		}
	}
	f.beyond = beyond
	return rows, nil
}

func (f *lobbyPageFeed) showOwnSeeks(ctx context.Context) error {
	if err := f.readOwnSeeks(ctx); err != nil {
		return err
	}
	own := OwnSeeksMessage{Type: "own", Challenges: f.lobby.Challenges, Mine: f.lobby.Mine}
	if reflect.DeepEqual(own, f.sentOwn) {
		return nil
	}
	f.sentOwn = own
	waiting := slices.DeleteFunc(slices.Clone(own.Mine), func(seek Seek) bool { return seek.Status == club.SeekMatched })
	if err := f.sendSeeks("my-seeks", waiting, seekDrawer(ctx, "own-seek", true)); err != nil {
		return err
	}
	if err := f.sendSeeks("challenges", own.Challenges, seekDrawer(ctx, "challenge", false)); err != nil {
		return err
	}
	return f.socket.Send(own)
}

func (f *lobbyPageFeed) sendSeeks(name string, seeks []Seek, draw func(Seek) (pages.Row, error)) error {
	rows, err := pages.Rows(seeks, draw)
	if err != nil {
		return err
	}
	return f.send(name, rows)
}

// showMyTurn sends the games in which a person waits for the visitor, the most urgent first.
func (f *lobbyPageFeed) showMyTurn(ctx context.Context) error {
	if f.user == nil {
		return f.send("my-turn", nil)
	}
	games, err := store.WaitingGames(ctx, f.DB, f.user.ID)
	if err != nil {
		return err
	}
	f.liveTurns = nil
	if slices.ContainsFunc(games, func(state *game.State) bool { return state.Time.Live() }) {
		f.liveTurns = time.After(liveTurnCheck)
	}
	games = slices.DeleteFunc(games, func(state *game.State) bool { return state.UserToMove() != f.user.ID })
	games = games[:min(len(games), maxMyTurn)]
	rows, err := pages.Rows(games, pages.GameDrawer(ctx, lobbyFragment("game-card")))
	if err != nil {
		return err
	}
	return f.send("my-turn", rows)
}
