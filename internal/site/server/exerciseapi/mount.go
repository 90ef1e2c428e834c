// Package exerciseapi serves the sets of exercises, whatever their source.
package exerciseapi

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// SetPath names a set.
type SetPath struct {
	Set string `path:"set" maxLength:"64" pattern:"^[A-Za-z0-9._-]+$" example:"course"`
}

// ItemPath names an item of a set.
type ItemPath struct {
	SetPath
	Item string `path:"item" maxLength:"64" pattern:"^[A-Za-z0-9._-]+$" example:"horse-leg"`
}

func (p ItemPath) ref(ctx context.Context) exercise.Ref {
	return exercise.Ref{User: server.VisitorFrom(ctx).UserID(), Set: p.Set, Item: p.Item}
}

// ExerciseCommand says which standing a request is meant for.
type ExerciseCommand struct {
	Token string `json:"token" maxLength:"40" doc:"From the latest reply. With an older one nothing changes, so a request is safe to repeat"`
}

// ExerciseMove is a move to try.
type ExerciseMove struct {
	ExerciseCommand
	Move string `json:"move" maxLength:"32" doc:"In any notation"`
}

type openInput struct {
	ItemPath
	server.ViewOptions
}

type commandInput[Body any] struct {
	ItemPath
	server.ViewOptions
	Body Body
}

type itemReply = server.Reply[ExerciseView]

type area struct{ *server.Server }

// Mount adds the routes.
func Mount(s *server.Server) error {
	a := area{s}
	// Strangers are counted by address, which a whole class may share.
	lookups, commands := s.NewLimit(6000, time.Minute), s.NewLimit(600, time.Minute)
	reading := func(operation huma.Operation) huma.Operation { return server.Guarded(operation, lookups.ByUser) }
	writing := func(operation huma.Operation) huma.Operation {
		return server.Guarded(operation, server.NeedsUser, commands.ByUser)
	}

	const item = "/sets/{set}/items/{item}"
	server.Operation(s, reading(server.Get("/sets/{set}", "get-set", "List a set's exercises, with my progress")), a.set)
	server.Operation(s, writing(server.Delete("/sets/{set}/progress", "forget-set", "Forget my progress in a set")), a.forget)
	server.Operation(s, reading(server.Get(item, "open-exercise", "Get my unfinished attempt at an exercise, or a new one")), a.open)
	server.Operation(s, writing(server.Post(item+"/moves", "try-exercise-move", "Try a move")), a.move)
	server.Operation(s, writing(server.Post(item+"/hint", "exercise-hint", "Learn which piece to move, and then where")),
		a.handler(exercise.Hint))
	server.Operation(s, writing(server.Post(item+"/solution", "exercise-solution", "Give up, and see a solution")),
		a.handler(exercise.GiveUp))
	server.Operation(s, writing(server.Post(item+"/restart", "restart-exercise", "Begin a new attempt")),
		a.handler(exercise.Restart))
	server.Operation(s, writing(server.Post(item+"/read", "read-exercise", "Mark an item that is only to be read as done")),
		a.handler(exercise.Finish))
	a.mountExport()

	const refused = http.StatusUnprocessableEntity
	s.Recognise(exercise.ErrOtherPiece, refused, "trainer.other-piece")
	s.Recognise(exercise.ErrOtherKind, refused, "trainer.other-kind")
	s.Recognise(exercise.ErrNoHint, refused, "trainer.no-hint")
	s.Recognise(exercise.ErrTryFirst, http.StatusForbidden, "trainer.try-first")
	s.Recognise(exercise.ErrTooLong, refused, "trainer.too-long", "Limit", exercise.MaxMoves)
	return nil
}

func (a area) set(ctx context.Context, input *SetPath) (*server.Reply[ExerciseSet], error) {
	summary, err := a.Exercises.Summary(ctx, server.VisitorFrom(ctx).UserID(), input.Set)
	return &server.Reply[ExerciseSet]{Body: ViewSet(input.Set, summary)}, err
}

func (a area) forget(ctx context.Context, input *SetPath) (*struct{}, error) {
	return nil, a.Exercises.Forget(ctx, server.VisitorFrom(ctx).UserID(), input.Set)
}

func (a area) open(ctx context.Context, input *openInput) (*itemReply, error) {
	standing, err := a.Exercises.Open(ctx, input.ref(ctx))
	if err != nil {
		return nil, err
	}
	return reply(ctx, input.ItemPath, standing)
}

func (a area) move(ctx context.Context, input *commandInput[ExerciseMove]) (*itemReply, error) {
	parse := func(position xiangqi.Position) (xiangqi.Move, error) {
		return server.VisitorFrom(ctx).Notation.Parse(position, input.Body.Move)
	}
	return a.do(ctx, input.ItemPath, input.Body.Token, exercise.Move(parse))
}

func (a area) handler(command exercise.Command) func(context.Context, *commandInput[ExerciseCommand]) (*itemReply, error) {
	return func(ctx context.Context, input *commandInput[ExerciseCommand]) (*itemReply, error) {
		return a.do(ctx, input.ItemPath, input.Body.Token, command)
	}
}

func (a area) do(ctx context.Context, path ItemPath, token string, command exercise.Command) (*itemReply, error) {
	standing, err := a.Exercises.Do(ctx, path.ref(ctx), token, command)
	if err != nil {
		return nil, err
	}
	return reply(ctx, path, standing)
}

func reply(ctx context.Context, path ItemPath, standing exercise.Standing) (*itemReply, error) {
	view, err := viewItem(server.VisitorFrom(ctx), path, standing)
	return &itemReply{Body: view}, err
}
