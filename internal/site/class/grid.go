package class

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
)

// Grid is what each pupil has done at each item of one piece of homework.
type Grid struct {
	Homework
	Material Material
	Rows     []Row
}

// Row is one pupil's work, with a cell for each of the material's items.
type Row struct {
	Pupil Pupil
	Cells []Cell
}

// Cell is one pupil's work at one item.
type Cell struct {
	exercise.Progress
	Late     bool // first solved after the due date
	Outdated bool // the item's position or answers have changed since; only a Grid says so
}

// Mistake is a wrong move at an item, and the pupils who tried it.
type Mistake struct {
	exercise.WrongMove
	Pupils []Pupil
}

// WorkTopic is announced whenever a pupil does anything at a piece of homework.
func WorkTopic(homework string) string { return "homework:" + homework }

// Grid reads the work on some of the class's homework. It takes the same few queries
// for any number of pupils and items. The language orders the pupils.
func (c *Coach) Grid(ctx context.Context, homework Homework, languageTag string) (Grid, error) {
	material, err := c.answeredMaterial(ctx, homework)
	if err != nil {
		return Grid{}, err
	}
	pupils, err := c.Roster(ctx, languageTag)
	if err != nil {
		return Grid{}, err
	}
	work, err := exercise.ReadGroupProgress(ctx, c.service.DB, usersOf(pupils), []string{homework.Exercises()})
	grid := Grid{Homework: homework, Material: material}
	for _, pupil := range pupils {
		own := work[exercise.Learner{User: pupil.User, Set: homework.Exercises()}]
		cells := homework.cells(material, own)
		for i, item := range material.set.Items {
			cells[i].Progress, cells[i].Outdated = c.service.Sets.Review(item, own[item.ID])
		}
		grid.Rows = append(grid.Rows, Row{pupil, cells})
	}
	return grid, err
}

// OwnWork returns a pupil's own cells for each assignment.
func (s *Service) OwnWork(ctx context.Context, user int64, assignments []Assignment) ([][]Cell, error) {
	sets := make([]string, len(assignments))
	for i, assignment := range assignments {
		sets[i] = assignment.Exercises()
	}
	work, err := exercise.ReadGroupProgress(ctx, s.DB, []int64{user}, sets)
	cells := make([][]Cell, len(assignments))
	for i, assignment := range assignments {
		cells[i] = assignment.cells(assignment.Material, work[exercise.Learner{User: user, Set: sets[i]}])
	}
	return cells, err
}

func (h Homework) cells(material Material, work map[string]exercise.Work) []Cell {
	cells := make([]Cell, len(material.Items))
	for i, item := range material.Items {
		cells[i] = Cell{Progress: work[item].Progress, Late: work[item].SolvedAt.After(h.Due)}
	}
	return cells
}

// Solved counts the items that the pupil has solved.
func (r Row) Solved() (count int) {
	for _, cell := range r.Cells {
		if cell.Solved() {
			count++
		}
	}
	return count
}

// Solvers counts the pupils who have solved the item with that index.
func (g Grid) Solvers(item int) (count int) {
	for _, row := range g.Rows {
		if row.Cells[item].Solved() {
			count++
		}
	}
	return count
}

// Mistakes returns the wrong moves at the item with that index, the commonest first. The
// same move from another position is another mistake.
func (g Grid) Mistakes(item int) (mistakes []Mistake) {
	type identity struct {
		position uint64
		move     string
	}
	places := map[identity]int{}
	for _, row := range g.Rows {
		for _, wrong := range row.Cells[item].Wrong {
			key := identity{wrong.Position.Hash(), wrong.Move.String()}
			place, isKnown := places[key]
			if !isKnown {
				place, places[key] = len(mistakes), len(mistakes)
				mistakes = append(mistakes, Mistake{WrongMove: wrong})
			}
			mistakes[place].Pupils = append(mistakes[place].Pupils, row.Pupil)
		}
	}
	slices.SortStableFunc(mistakes, func(a, b Mistake) int { return len(b.Pupils) - len(a.Pupils) })
	return mistakes
}

// Assignment sums the grid up.
func (g Grid) Assignment() Assignment {
	assignment := Assignment{Homework: g.Homework, Material: g.Material}
	for _, row := range g.Rows {
		if len(row.Cells) > 0 && row.Solved() == len(row.Cells) {
			assignment.Finished++
		}
	}
	return assignment
}
