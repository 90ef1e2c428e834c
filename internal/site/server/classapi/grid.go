package classapi

import (
	"context"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/class"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// HomeworkGrid is what each pupil has done at each item.
type HomeworkGrid struct {
	Homework ClassHomework `json:"homework"`
	Items    []GridItem    `json:"items"`
	Rows     []GridRow     `json:"rows" doc:"By the pupils' names"`
}

// GridItem is one exercise, and how the class has fared.
type GridItem struct {
	ID       string        `json:"id"`
	Title    string        `json:"title,omitempty"`
	Solvers  int           `json:"solvers"`
	Mistakes []GridMistake `json:"mistakes" doc:"The commonest first"`
}

// GridMistake is a wrong move, and who tried it.
type GridMistake struct {
	WrongTry
	Pupils []string `json:"pupils" doc:"Their names"`
}

// WrongTry is a wrong move.
type WrongTry struct {
	Move string `json:"move"`
	Text string `json:"text" doc:"In the visitor's notation"`
	FEN  string `json:"fen" doc:"Before the move"`
}

// GridRow is one pupil's work.
type GridRow struct {
	Pupil  ClassPupil `json:"pupil"`
	Solved int        `json:"solved"`
	Cells  []GridCell `json:"cells" doc:"One for each item"`
}

// GridCell is one pupil's work at one item.
type GridCell struct {
	State       string     `json:"state" enum:"new,started,unsolved,solved" doc:"It is unsolved after a wrong move or giving up"`
	Tries       int        `json:"tries" doc:"Each wrong move, giving up and solve is one"`
	SolvedOnTry int        `json:"solvedOnTry,omitempty"`
	SolvedAt    time.Time  `json:"solvedAt,omitzero"`
	Helped      bool       `json:"helped,omitempty" doc:"A hint or the solution came before the first solve"`
	Late        bool       `json:"late,omitempty"`
	Outdated    bool       `json:"outdated,omitempty" doc:"The exercise's position or answers have changed since this work"`
	Wrong       []WrongTry `json:"wrong" doc:"The first 20 different ones"`
}

type gridInput struct {
	HomeworkPath
	server.ViewOptions
}

func (a *area) mountGrid() {
	operation := server.Get("/homework/{id}/grid", "get-homework-grid", "See my pupils' work on a piece of homework")
	server.Operation(a.Server, server.Bulky(a.reading(operation)),
		func(ctx context.Context, input *gridInput) (*server.Reply[HomeworkGrid], error) {
			return server.ReplyWith(a.loadGrid(ctx, input.ID))
		})
}

func (a *area) loadGrid(ctx context.Context, id string) (HomeworkGrid, error) {
	coach, homework, err := a.asCoachOfHomework(ctx, id)
	if err != nil {
		return HomeworkGrid{}, err
	}
	visitor := server.VisitorFrom(ctx)
	grid, err := coach.Grid(ctx, homework, visitor.Text.Tag)
	if err != nil {
		return HomeworkGrid{}, err
	}
	view := HomeworkGrid{Homework: a.viewForCoach(visitor.Text, grid.Assignment()), Items: []GridItem{}}
	for i, caption := range grid.Material.Captions(visitor.Text) {
		mistakes := viewAll(grid.Mistakes(i), func(mistake class.Mistake) GridMistake {
			names := viewAll(mistake.Pupils, func(pupil class.Pupil) string { return pupil.Name })
			return GridMistake{WrongTry: viewWrong(visitor, mistake.WrongMove), Pupils: names}
		})
		item := GridItem{ID: grid.Material.Items[i], Title: caption.Title, Solvers: grid.Solvers(i), Mistakes: mistakes}
		view.Items = append(view.Items, item)
	}
	view.Rows = viewAll(grid.Rows, func(row class.Row) GridRow {
		return GridRow{Pupil: viewPupil(row.Pupil), Solved: row.Solved(), Cells: viewCells(visitor, row.Cells)}
	})
	return view, nil
}

func viewWrong(visitor *server.Visitor, wrong exercise.WrongMove) WrongTry {
	return WrongTry{Move: wrong.Move.String(), Text: visitor.Notation.Format(wrong.Position, wrong.Move), FEN: wrong.Position.FEN()}
}

func viewCells(visitor *server.Visitor, cells []class.Cell) []GridCell {
	return viewAll(cells, func(cell class.Cell) GridCell {
		return GridCell{
			State:       stateOf(cell),
			Tries:       cell.Tries,
			SolvedOnTry: cell.SolvedOnTry,
			SolvedAt:    cell.SolvedAt,
			Helped:      cell.Helped,
			Late:        cell.Late,
			Outdated:    cell.Outdated,
			Wrong:       viewAll(cell.Wrong, func(wrong exercise.WrongMove) WrongTry { return viewWrong(visitor, wrong) }),
		}
	})
}

func stateOf(cell class.Cell) string {
	switch {
	case cell.Solved():
		return "solved"
	case cell.Tries > 0:
		return "unsolved"
	case !cell.TriedAt.IsZero():
		return "started"
	default:
		return "new"
	}
}
