package setapi

import (
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/puzzle"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
)

func (a *area) mountAuthorPages() {
	a.Handle("GET /sets", pages.Loading(a.Server, "sets", a.setsPage))
	a.Handle("GET /sets/compose", pages.ForMembers(pages.Loading(a.Server, "set-compose", a.newItemPage)))
	a.Handle("GET /sets/{set}/edit", pages.ForMembers(pages.Loading(a.Server, "set-edit", a.editPage)))
	a.Handle("GET /sets/{set}/edit/{item}", pages.ForMembers(pages.Loading(a.Server, "set-compose", a.editItemPage)))

	rows := server.Get("/pages/sets/{set}/items", "get-coach-set-rows", "Draw the items of one of my sets")
	rows.Description = "For the site's own pages. The markup may change with any release."
	forAuthor(a, a.lookups, server.Bulky(rows), a.drawItems)
	a.HandleSocket(server.SocketProtocol{
		Path: "/api/v1/coach/sets/{set}/socket",
		Sent: map[string]any{"changed": CoachSetNews{}},
	}, a.followSet)
}

// limits are those that the author's forms keep to.
var limits = map[string]int{
	"Title": teach.MaxTitle, "Text": teach.MaxText, "Remark": teach.MaxRemark, "Moves": teach.MaxMoves, "FileMegabytes": maxFileBytes >> 20,
}

func (a *area) setsPage(r *http.Request) (any, error) {
	ctx := r.Context()
	own, err := teach.List(ctx, a.DB, userOf(ctx))
	if err != nil {
		return nil, err
	}
	tried, err := a.CoachSets.Tried(ctx, userOf(ctx))
	return map[string]any{"Own": own, "Tried": tried, "Limits": limits}, err
}

func (a *area) editPage(r *http.Request) (any, error) {
	ctx := r.Context()
	set, err := teach.FindOwn(ctx, a.DB, userOf(ctx), r.PathValue("set"))
	if err != nil {
		return nil, err
	}
	counts, err := a.Puzzles.CountByTheme(ctx)
	var themes []puzzle.Theme
	for _, theme := range puzzle.AllThemes() {
		if counts[theme] > 0 {
			themes = append(themes, theme)
		}
	}
	return map[string]any{"Set": set, "Themes": themes, "Limits": limits}, err
}

type composerData struct {
	Sets   []teach.Set // to choose from, for a new item
	Set    string
	Item   *CoachItem
	Limits map[string]int
}

func (a *area) newItemPage(r *http.Request) (any, error) {
	sets, err := teach.List(r.Context(), a.DB, userOf(r.Context()))
	return composerData{Sets: sets, Set: r.URL.Query().Get("set"), Limits: limits}, err
}

func (a *area) editItemPage(r *http.Request) (any, error) {
	path := CoachItemPath{CoachSetPath{r.PathValue("set")}, r.PathValue("item")}
	item, err := a.loadItem(r.Context(), path)
	if err != nil {
		return nil, err
	}
	return composerData{Set: path.Set, Item: &item.Body, Limits: limits}, nil
}

// itemRow is an item in the author's list.
type itemRow struct {
	CoachQuestion
	Set     string
	IsLast  bool
	Answer  string // the main one
	Others  int    // lines
	Opinion CoachItem
}

func (a *area) drawItems(ctx context.Context, in *setInput) (*server.Reply[pages.LiveList], error) {
	visitor := server.VisitorFrom(ctx)
	set, err := teach.Load(ctx, a.DB, userOf(ctx), in.Set)
	if err != nil {
		return nil, err
	}
	views, err := a.viewItems(ctx, set.Items...)
	if err != nil {
		return nil, err
	}
	rows := make([]pages.Row, len(set.Items))
	for i, item := range set.Items {
		row := itemRow{CoachQuestion: viewQuestion(visitor.Text, item, i), Set: set.ID, IsLast: i == len(rows)-1, Opinion: views[i]}
		if item.Kind == exercise.Find {
			row.Answer, row.Others = spellLine(visitor, item.Diagram(), item.Lines[0]), len(item.Lines)-1
		}
		if rows[i], err = (pages.Fragment{Page: "set-edit", Template: "item-row"}).Row(visitor.Text, item.ID, row); err != nil {
			return nil, err
		}
	}
	list, _ := pages.ShownLists{}.Update("items", rows)
	return &server.Reply[pages.LiveList]{Body: list}, nil
}

// CoachSetNews is sent whenever a set changes, or the engine has checked one more of its items.
type CoachSetNews struct {
	Type      string `json:"type"`
	UpdatedAt int64  `json:"updatedAt" doc:"In Unix milliseconds"`
	Unchecked int    `json:"unchecked" doc:"How many items the engine has yet to check"`

	Title       string `json:"title"`
	Description string `json:"description"`
	Shared      bool   `json:"shared"`
}

func (a *area) followSet(w http.ResponseWriter, r *http.Request) {
	id, owner := r.PathValue("set"), userOf(r.Context())
	server.Follow(a.Server, w, r, teach.Topic(id), func(ctx context.Context) (CoachSetNews, error) {
		set, err := teach.FindOwn(ctx, a.DB, owner, id)
		if err != nil {
			return CoachSetNews{}, err
		}
		unchecked, err := teach.Unchecked(ctx, a.DB, id)
		return CoachSetNews{
			Type:        "changed",
			UpdatedAt:   set.UpdatedAt.UnixMilli(),
			Unchecked:   unchecked,
			Title:       set.Title,
			Description: set.Description,
			Shared:      set.Shared,
		}, err
	})
}
