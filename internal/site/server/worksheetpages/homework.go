package worksheetpages

import (
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
)

// loadHomework gives a sheet to whoever may open the homework. Only a coach's own set has a key, for them alone.
func (a area) loadHomework(r *http.Request) (any, error) {
	ctx, visitor := r.Context(), server.VisitorFrom(r.Context())
	homework, err := a.Classes.OpenHomework(ctx, visitor.UserID(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	if !homework.HasWorksheet() {
		return nil, store.ErrNotFound
	}
	view := pageView{Back: homework.Address()}
	isCoach := homework.Coach == visitor.UserID()
	if isCoach {
		view.Back += "/grid"
	}

	set := homework.Material.Questions()
	switch id, isCoachSet := homework.CoachSet(); {
	case !isCoachSet:
		set.Title = homework.Material.Title(visitor.Text)
		set.Items, err = pathQuestions(ctx, homework.Set, homework.Material.Items)
	case isCoach:
		view.Own, view.WithKey = true, r.URL.Query().Get("key") != "no"
		set, err = teach.Load(ctx, a.DB, homework.Coach, id)
	}
	if err != nil {
		return nil, err
	}
	return view.showing(r, set)
}
