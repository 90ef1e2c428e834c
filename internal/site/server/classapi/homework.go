package classapi

import (
	"context"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/class"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// Homework is a piece of homework.
type Homework struct {
	ID        string    `json:"id"`
	Class     string    `json:"class"`
	ClassName string    `json:"className"`
	Title     string    `json:"title"`
	Exercises string    `json:"exercises" doc:"The set, under /sets, in which pupils work on it"`
	Items     int       `json:"items" doc:"How many exercises it has"`
	Start     time.Time `json:"start"`
	Due       time.Time `json:"due"`
	Status    string    `json:"status" enum:"upcoming,open,overdue" doc:"Pupils can work on it unless it is upcoming"`
}

// ClassHomework is homework for its coach.
type ClassHomework struct {
	Homework
	Set      string `json:"set" doc:"That it was made from"`
	Chapter  string `json:"chapter,omitempty"`
	Finished int    `json:"finished" doc:"How many pupils have solved all of it"`
}

// PupilHomework is homework for a pupil.
type PupilHomework struct {
	Homework
	Solved int `json:"solved" doc:"How many of its exercises I have solved"`
}

// IsDone reports whether the pupil has solved all of it.
func (h PupilHomework) IsDone() bool { return h.Items > 0 && h.Solved == h.Items }

// MyHomework is the homework of all the visitor's classes.
type MyHomework struct {
	Homework []PupilHomework `json:"homework" doc:"What is to do, then what is upcoming, each by due date; then what is done, the latest first"`
}

// HomeworkDates say when homework opens and when it is due.
type HomeworkDates struct {
	Start time.Time `json:"start,omitzero" required:"false" doc:"The default is now for new homework, and otherwise the start that it has"`
	Due   time.Time `json:"due" doc:"A solve after this is marked as late"`
}

// HomeworkRequest sets homework.
type HomeworkRequest struct {
	Set     string `json:"set" maxLength:"64" example:"path.tactics" doc:"coach.ID for one of my sets, or the set of a stage of the path"`
	Chapter string `json:"chapter,omitempty" maxLength:"64" doc:"Only this chapter of the stage"`
	HomeworkDates
}

type assignInput struct {
	ClassPath
	Body HomeworkRequest
}

type datesInput struct {
	HomeworkPath
	Body HomeworkDates
}

type homeworkReply = server.Reply[ClassHomework]

func (a *area) mountHomework() {
	server.Operation(a.Server, a.reading(server.Get("/homework", "list-homework", "List my homework as a pupil")), a.listHomework)
	server.Operation(a.Server, a.writing(server.Created(server.Post("/classes/{id}/homework", "set-homework", "Set homework"))), a.assign)
	server.Operation(a.Server, a.writing(server.Put("/homework/{id}/dates", "reschedule-homework", "Change homework's dates")), a.reschedule)
	server.Operation(a.Server, a.writing(server.Delete("/homework/{id}", "delete-homework", "Delete homework, with the work on it")), a.withdraw)
}

func (a *area) viewHomework(language *i18n.Language, homework class.Homework, material class.Material) Homework {
	status := "open"
	if now := a.Now(); !homework.HasStarted(now) {
		status = "upcoming"
	} else if now.After(homework.Due) {
		status = "overdue"
	}
	return Homework{
		ID:        homework.ID,
		Class:     homework.Class,
		ClassName: homework.ClassName,
		Title:     material.Title(language),
		Exercises: homework.Exercises(),
		Items:     len(material.Items),
		Start:     homework.Start,
		Due:       homework.Due,
		Status:    status,
	}
}

func (a *area) viewForCoach(language *i18n.Language, assignment class.Assignment) ClassHomework {
	homework := a.viewHomework(language, assignment.Homework, assignment.Material)
	return ClassHomework{Homework: homework, Set: assignment.Set, Chapter: assignment.Chapter, Finished: assignment.Finished}
}

func (a *area) viewForPupil(language *i18n.Language, assignment class.Assignment) PupilHomework {
	return PupilHomework{Homework: a.viewHomework(language, assignment.Homework, assignment.Material), Solved: assignment.Solved}
}

func (a *area) listHomework(ctx context.Context, _ *server.ViewOptions) (*server.Reply[MyHomework], error) {
	homework, err := a.myHomework(ctx)
	return server.ReplyWith(MyHomework{Homework: homework}, err)
}

func (a *area) myHomework(ctx context.Context) ([]PupilHomework, error) {
	visitor := server.VisitorFrom(ctx)
	assignments, err := a.Classes.HomeworkOf(ctx, visitor.UserID())
	toDo, upcoming, done := []PupilHomework{}, []PupilHomework{}, []PupilHomework{}
	for _, assignment := range assignments {
		switch view := a.viewForPupil(visitor.Text, assignment); {
		case view.IsDone():
			done = append(done, view)
		case view.Status == "upcoming":
			upcoming = append(upcoming, view)
		default:
			toDo = append(toDo, view)
		}
	}
	slices.Reverse(done)
	return append(toDo, slices.Concat(upcoming, done)...), err
}

func (a *area) assign(ctx context.Context, input *assignInput) (*homeworkReply, error) {
	coach, err := a.asCoach(ctx, input.ID)
	if err != nil {
		return nil, err
	}
	choice := class.Choice{Set: input.Body.Set, Chapter: input.Body.Chapter}
	assigned, err := coach.Assign(ctx, choice, class.Dates(input.Body.HomeworkDates))
	if err != nil {
		return nil, err
	}
	return a.replyWithHomework(ctx, coach, assigned)
}

func (a *area) reschedule(ctx context.Context, input *datesInput) (*homeworkReply, error) {
	coach, homework, err := a.asCoachOfHomework(ctx, input.ID)
	if err == nil {
		homework, err = coach.Reschedule(ctx, homework.ID, class.Dates(input.Body))
	}
	if err != nil {
		return nil, err
	}
	return a.replyWithHomework(ctx, coach, homework)
}

func (a *area) replyWithHomework(ctx context.Context, coach *class.Coach, homework class.Homework) (*homeworkReply, error) {
	language := server.VisitorFrom(ctx).Text
	grid, err := coach.Grid(ctx, homework, language.Tag)
	return server.ReplyWith(a.viewForCoach(language, grid.Assignment()), err)
}

func (a *area) withdraw(ctx context.Context, input *HomeworkPath) (*struct{}, error) {
	coach, homework, err := a.asCoachOfHomework(ctx, input.ID)
	if err != nil {
		return nil, err
	}
	return nil, coach.Withdraw(ctx, homework.ID)
}
