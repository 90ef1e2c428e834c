package clubapi

import (
	"html/template"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
)

type clubPage struct {
	AwaitsSetup bool
	Lists       map[string][]template.HTML // the rows as they stand, until the socket sends them
}

func (a *api) mountClubPage() {
	a.Handle("GET /club", pages.Loading(a.Server, "club", a.loadClub))
	a.HandleSocket(server.SocketProtocol{
		Path: "/api/v1/pages/club/socket",
		Sent: map[string]any{"list": ListMessage{}},
	}, a.feedClubPage)
	for _, loop := range a.clubBoard.loops() {
		a.AddLoop(loop)
	}
}

func (a *api) loadClub(r *http.Request) (any, error) {
	ctx := r.Context()
	if err := a.clubBoard.readUnlessWatched(ctx); err != nil {
		return nil, err
	}
	page := clubPage{Lists: map[string][]template.HTML{}}
	for _, name := range clubLists {
		rows, err := a.clubBoard.draw(name, server.VisitorFrom(ctx).Text)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			page.Lists[name] = append(page.Lists[name], template.HTML(row.HTML))
		}
	}
	var err error
	page.AwaitsSetup, err = a.AwaitsSetup(ctx)
	return page, err
}

func (a *api) feedClubPage(w http.ResponseWriter, r *http.Request) {
	if err := a.clubBoard.readUnlessWatched(r.Context()); err != nil {
		a.WriteProblem(w, r, err)
		return
	}
	socket := a.Upgrade(w, r)
	if socket == nil {
		return
	}
	defer socket.Close()
	socket.IgnoreInput()
	changed := make(chan struct{}, 1)
	defer a.clubBoard.watch(changed)()

	shown := pages.ShownLists{}
	for {
		if err := a.sendClubLists(socket, shown); err != nil {
			a.Log.Debug("a socket of the club page ended", "cause", err)
			return
		}
		select {
		case <-changed:
		case <-socket.Context().Done():
			return
		}
	}
}

func (a *api) sendClubLists(socket *server.Socket, shown pages.ShownLists) error {
	for _, name := range clubLists {
		rows, err := a.clubBoard.draw(name, server.VisitorFrom(socket.Context()).Text)
		if err != nil {
			return err
		}
		if err := sendList(socket, shown, name, rows); err != nil {
			return err
		}
	}
	return nil
}
