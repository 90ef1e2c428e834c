package classapi

import (
	"context"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// ClassesExport is all that is kept of a user's classes. Their pupils' work is not theirs, and is left out.
type ClassesExport struct {
	Joined   []JoinedClass      `json:"joined"`
	Homework []ExportedHomework `json:"homework"`
	Coached  []ClassDetails     `json:"coached"`
}

// ExportedHomework is homework with the pupil's own work, as their coach sees it.
type ExportedHomework struct {
	PupilHomework
	Cells []GridCell `json:"cells"`
}

func (a *area) mountExport() {
	exports := a.NewLimit(10, 10*time.Minute)
	operation := server.Get("/account/classes", "export-classes", "Export my classes and my homework")
	server.Operation(a.Server, server.Bulky(server.Guarded(operation, server.NeedsUser, exports.ByUser)), a.export)
}

func (a *area) export(ctx context.Context, _ *server.ViewOptions) (*server.Reply[ClassesExport], error) {
	classes, err := a.myClasses(ctx)
	if err != nil {
		return nil, err
	}
	export := ClassesExport{Joined: classes.Joined, Coached: make([]ClassDetails, len(classes.Coached))}
	for i, coached := range classes.Coached {
		coach, err := a.asCoach(ctx, coached.ID)
		if err == nil {
			export.Coached[i], err = a.details(ctx, coach)
		}
		if err != nil {
			return nil, err
		}
	}
	export.Homework, err = a.exportHomework(ctx)
	return server.ReplyWith(export, err)
}

func (a *area) exportHomework(ctx context.Context) ([]ExportedHomework, error) {
	visitor := server.VisitorFrom(ctx)
	assignments, err := a.Classes.HomeworkOf(ctx, visitor.UserID())
	if err != nil {
		return nil, err
	}
	work, err := a.Classes.OwnWork(ctx, visitor.UserID(), assignments)
	exported := make([]ExportedHomework, len(assignments))
	for i, assignment := range assignments {
		exported[i] = ExportedHomework{a.viewForPupil(visitor.Text, assignment), viewCells(visitor, work[i])}
	}
	return exported, err
}
