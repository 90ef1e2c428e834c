package classapi

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/class"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
)

// JoinRequest makes the visitor a pupil.
type JoinRequest struct {
	Code string `json:"code" maxLength:"300" doc:"With or without gaps, or the class's link"`
	Name string `json:"name,omitempty" doc:"For the coach alone, of up to 60 characters. A guest needs one"`
}

type codeInput struct {
	Code string `path:"code" maxLength:"300"`
}

// joinPage asks for a code until it has a class.
type joinPage struct {
	Typed, Problem string

	Class     *ClassSummary
	Code      string
	IsCoach   bool
	PupilName string // empty unless the visitor has joined
}

func (a *area) mountJoining() {
	server.Operation(a.Server, server.Get("/class-codes/{code}", "find-class", "See which class a code opens"), a.findClass)
	server.Operation(a.Server, a.writing(server.Post("/account/classes", "join-class", "Join a class by its code")), a.join)
	server.Operation(a.Server, a.writing(server.Delete("/account/classes/{id}", "leave-class", "Leave a class")), a.leave)
	a.Handle("GET /join", http.HandlerFunc(a.serveJoinPage))
	a.Handle("GET /join/{code}", http.HandlerFunc(a.serveJoinPage))
}

// tryCode is the only way to look a code up. A wrong one counts against the visitor's
// address, which a whole class may share, and more strictly against their user.
func (a *area) tryCode(ctx context.Context, typed string, use func(code string) (class.Class, error)) (class.Class, error) {
	code, err := class.ReadCode(typed)
	if err != nil {
		return class.Class{}, err
	}
	visitor := server.VisitorFrom(ctx)
	isWrong := false
	if visitor.User != nil {
		if err := a.guessesOfUser.ByUser(ctx); err != nil {
			return class.Class{}, err
		}
		defer func() {
			if !isWrong {
				a.guessesOfUser.Refund(visitor.Key())
			}
		}()
	}
	if err := a.guessesOfPlace.ByAddress(ctx); err != nil {
		return class.Class{}, err
	}
	found, err := use(code)
	if isWrong = errors.Is(err, class.ErrNoCode); !isWrong {
		a.guessesOfPlace.Refund(visitor.Network().String())
	}
	return found, err
}

func (a *area) classWithCode(ctx context.Context, typed string) (class.Class, error) {
	return a.tryCode(ctx, typed, func(code string) (class.Class, error) { return a.Classes.WithCode(ctx, code) })
}

func (a *area) findClass(ctx context.Context, input *codeInput) (*server.Reply[ClassSummary], error) {
	found, err := a.classWithCode(ctx, input.Code)
	return server.ReplyWith(viewSummary(found), err)
}

func (a *area) join(ctx context.Context, input *struct{ Body JoinRequest }) (*server.Reply[ClassSummary], error) {
	joined, err := a.tryCode(ctx, input.Body.Code, func(code string) (class.Class, error) {
		return a.Classes.Join(ctx, server.VisitorFrom(ctx).User, code, input.Body.Name)
	})
	return server.ReplyWith(viewSummary(joined), err)
}

func (a *area) leave(ctx context.Context, input *ClassPath) (*struct{}, error) {
	return nil, a.Classes.Leave(ctx, server.VisitorFrom(ctx).UserID(), input.ID)
}

func (a *area) serveJoinPage(w http.ResponseWriter, r *http.Request) {
	page, status := joinPage{Typed: cmp.Or(r.PathValue("code"), r.URL.Query().Get("code"))}, http.StatusOK
	if page.Typed != "" {
		if err := a.fillJoinPage(r.Context(), &page); err != nil {
			problem := a.Explain(r.Context(), err)
			page.Problem, status = problem.Detail, problem.Status
		}
	}
	pages.RenderStatus(w, r, status, "join", page)
}

func (a *area) fillJoinPage(ctx context.Context, page *joinPage) error {
	found, err := a.classWithCode(ctx, page.Typed)
	if err != nil {
		return err
	}
	user := server.VisitorFrom(ctx).UserID()
	joined, err := a.Classes.JoinedBy(ctx, user)
	if err != nil {
		return err
	}
	page.Class, page.Code, page.IsCoach = new(viewSummary(found)), found.Code, found.Coach == user
	for _, own := range joined {
		if own.ID == found.ID {
			page.PupilName = own.PupilName
		}
	}
	return nil
}
