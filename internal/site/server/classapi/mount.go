// Package classapi is the API and the pages of classes, homework and the coach's grid.
// Pupils work on homework through the routes of package exerciseapi, and their sign-in
// cards are made by package clubapi.
package classapi

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/site/class"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

type area struct {
	*server.Server

	// The limits are listed in docs/coaching.md.
	lookups, changes              *server.Limit
	guessesOfUser, guessesOfPlace *server.Limit // count only wrong codes
}

// Mount adds the area to the site.
func Mount(s *server.Server) error {
	a := &area{
		Server:         s,
		lookups:        s.NewLimit(600, time.Minute),
		changes:        s.NewLimit(120, time.Minute),
		guessesOfUser:  s.NewLimit(10, 10*time.Minute),
		guessesOfPlace: s.NewLimit(360, 3*time.Hour), // thirty pupils may each use up their own
	}
	a.recogniseErrors()
	a.mountClasses()
	a.mountJoining()
	a.mountHomework()
	a.mountGrid()
	a.mountExport()
	a.mountClassesPage()
	a.mountClassPage()
	a.mountHomeworkPage()
	a.mountGridPage()
	return nil
}

func (a *area) recogniseErrors() {
	const conflict, refused = http.StatusConflict, http.StatusUnprocessableEntity
	a.Recognise(class.ErrTooManyClasses, conflict, "classes.problem.too-many-classes", "Limit", class.MaxClasses)
	a.Recognise(class.ErrNameLength, refused, "classes.problem.name-length", "Limit", class.MaxNameLength)
	a.Recognise(class.ErrNameInUse, conflict, "classes.problem.class-name-in-use")

	a.Recognise(class.ErrCodeShape, refused, "classes.problem.code-shape", "Limit", class.CodeDigits)
	a.Recognise(class.ErrNoCode, http.StatusNotFound, "classes.problem.unknown-code")
	a.Recognise(class.ErrFull, conflict, "classes.problem.class-full", "Limit", class.MaxPupils)
	a.Recognise(class.ErrTooManyJoined, conflict, "classes.problem.too-many-joined", "Limit", class.MaxJoined)
	a.Recognise(class.ErrOwnClass, conflict, "classes.problem.own-class")
	a.Recognise(class.ErrNoName, refused, "classes.problem.name-needed")

	a.Recognise(class.ErrTooMuchHomework, conflict, "classes.problem.too-much-homework", "Limit", class.MaxHomework)
	a.Recognise(class.ErrDueBeforeStart, refused, "classes.problem.due-before-start")
	a.Recognise(class.ErrDuePast, refused, "classes.problem.due-in-past")
	a.Recognise(class.ErrDueFar, refused, "classes.problem.due-too-far", "Limit", class.MaxYearsAhead)
	a.Recognise(class.ErrNoMaterial, refused, "classes.problem.unknown-set")
	a.Recognise(class.ErrEmptyMaterial, refused, "classes.problem.empty-set")
	a.Recognise(class.ErrNotStarted, http.StatusForbidden, "classes.problem.not-started")
	a.Recognise(exercise.ErrWatched, http.StatusForbidden, "classes.problem.homework-kept")
}

func (a *area) reading(operation huma.Operation) huma.Operation {
	return server.Guarded(operation, server.NeedsUser, a.lookups.ByUser)
}

func (a *area) writing(operation huma.Operation) huma.Operation {
	return server.Guarded(operation, server.NeedsUser, a.changes.ByUser)
}

// ClassPath names a class.
type ClassPath struct {
	ID string `path:"id" maxLength:"32"`
}

// HomeworkPath names a piece of homework.
type HomeworkPath struct {
	ID string `path:"id" maxLength:"32"`
}

func (a *area) asCoach(ctx context.Context, id string) (*class.Coach, error) {
	return a.Classes.AsCoach(ctx, server.VisitorFrom(ctx).User, id)
}

func (a *area) asCoachOfHomework(ctx context.Context, id string) (*class.Coach, class.Homework, error) {
	return a.Classes.AsCoachOfHomework(ctx, server.VisitorFrom(ctx).User, id)
}

// viewAll never returns nil, which would be sent as null.
func viewAll[From, To any](values []From, view func(From) To) []To {
	views := make([]To, len(values))
	for i, value := range values {
		views[i] = view(value)
	}
	return views
}
