package clubapi

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// peopleCheck finds what is not announced to followers: a rename, a ban or a closed account.
const peopleCheck = 10 * time.Second

type peoplePage struct {
	MaxFollowed, MaxBlocked int
}

func (a *api) mountPeoplePage() {
	a.Handle("GET /people", pages.Loading(a.Server, "people", func(*http.Request) (any, error) {
		return peoplePage{MaxFollowed: club.MaxFollowed, MaxBlocked: club.MaxBlocked}, nil
	}))
	a.HandleSocket(server.SocketProtocol{
		Path: "/api/v1/pages/people/socket",
		Sent: map[string]any{"list": ListMessage{}},
	}, a.feedPeoplePage)
	a.AddLoop(a.peopleBoard.loop())
}

// peopleFeed sends one member their lists, as rows from the page's templates.
type peopleFeed struct {
	*api
	socket *server.Socket
	user   *store.User
	shown  pages.ShownLists

	followed []club.Member
	drawn    []FollowedMember // nil until the first drawing
}

func (a *api) feedPeoplePage(w http.ResponseWriter, r *http.Request) {
	user, err := server.RequireMember(r.Context())
	if err == nil {
		err = a.peopleBoard.readUnlessWatched(r.Context())
	}
	if err != nil {
		a.WriteProblem(w, r, err)
		return
	}
	socket := a.Upgrade(w, r)
	if socket == nil {
		return
	}
	defer socket.Close()
	socket.IgnoreInput()
	feed := &peopleFeed{api: a, socket: socket, user: user, shown: pages.ShownLists{}}
	a.Log.Debug("a socket of the people page ended", "cause", feed.run(socket.Context()))
}

func (f *peopleFeed) run(ctx context.Context) error {
	boardChanged, listsChanged := make(chan struct{}, 1), make(chan struct{}, 1)
	defer f.peopleBoard.watch(boardChanged)()
	defer f.DB.Subscribe(club.PeopleTopic(f.user.ID), listsChanged)()
	check := time.NewTicker(peopleCheck)
	defer check.Stop()

	err := f.showLists(ctx)
	for err == nil {
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case <-boardChanged:
			err = f.showFollowed(ctx)
		case <-listsChanged:
			err = f.showLists(ctx)
		case <-check.C:
			err = f.showLists(ctx)
		}
	}
	return err
}

// showLists fails once the socket's session has been revoked.
func (f *peopleFeed) showLists(ctx context.Context) (err error) {
	if err := f.Club.ConfirmToken(ctx, f.user); err != nil {
		return err
	}
	if f.followed, err = f.Club.Followed(ctx, f.user.ID); err != nil {
		return err
	}
	if err := f.showFollowed(ctx); err != nil {
		return err
	}
	blocked, err := f.Club.Blocked(ctx, f.user.ID)
	if err != nil {
		return err
	}
	rows, err := pages.Rows(blocked, func(member club.Member) (pages.Row, error) {
		return memberRow(ctx, "blocked-member", member.ID, member)
	})
	if err != nil {
		return err
	}
	return sendList(f.socket, f.shown, "blocked", rows)
}

func (f *peopleFeed) showFollowed(ctx context.Context) error {
	located := f.peopleBoard.locate(f.followed)
	if f.drawn != nil && slices.Equal(located, f.drawn) {
		return nil
	}
	rows, err := pages.Rows(located, func(member FollowedMember) (pages.Row, error) {
		return memberRow(ctx, "followed-member", member.ID, member)
	})
	if err != nil {
		return err
	}
	f.drawn = located
	return sendList(f.socket, f.shown, "following", rows)
}

func memberRow(ctx context.Context, template string, id int64, data any) (pages.Row, error) {
	return pages.Fragment{Page: "people", Template: template}.Row(server.VisitorFrom(ctx).Text, strconv.FormatInt(id, 10), data)
}
