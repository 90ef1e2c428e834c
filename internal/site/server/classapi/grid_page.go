package classapi

import (
	"context"
	"net/http"
	"strconv"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/class"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

const (
	// tableColumns is how many items fit across a sheet of paper. More begin another table.
	tableColumns = 30

	// roomyColumns is how many leave room for wrong moves in the cells.
	roomyColumns = 10

	// movesInCell is how many of a cell's wrong moves it shows. Its description has them all.
	movesInCell = 2
)

// gridPage is the grid as its templates draw it.
type gridPage struct {
	ClassHomework
	Frame        string
	Roomy        bool
	HasWorksheet bool
	Tables       []gridTable
	Mistakes     []numberedItem // the items that have any
}

type numberedItem struct {
	GridItem
	Number int
}

type gridTable struct {
	Name  string // of its live list
	Items []numberedItem
	Rows  []tableRow
}

type tableRow struct {
	Pupil         ClassPupil
	Solved, Items int // in all the tables
	Cells         []tableCell
}

type tableCell struct {
	GridCell
	Description string
	Moves       []string // the wrong ones that there is room for
}

func (a *area) mountGridPage() {
	a.Handle("GET /homework/{id}/grid", pages.ForUsers(pages.Loading(a.Server, "homework-grid", func(r *http.Request) (any, error) {
		return a.loadGridPage(r.Context(), r.PathValue("id"))
	})))
	a.handleFeed("/api/v1/pages/homework/{id}/socket", a.drawGrid)
}

func (a *area) loadGridPage(ctx context.Context, id string) (gridPage, error) {
	grid, err := a.loadGrid(ctx, id)
	if err != nil {
		return gridPage{}, err
	}
	page := gridPage{ClassHomework: grid.Homework, Roomy: len(grid.Items) <= roomyColumns}
	page.HasWorksheet = class.Choice{Set: page.Set}.HasWorksheet()
	frame := []any{page.Title, page.ClassName, page.Start, page.Due, len(grid.Rows) == 0}
	items := make([]numberedItem, len(grid.Items))
	for i, item := range grid.Items {
		items[i], frame = numberedItem{item, i + 1}, append(frame, item.ID, item.Title)
		if len(item.Mistakes) > 0 {
			page.Mistakes = append(page.Mistakes, items[i])
		}
	}
	page.Frame = frameOf(frame...)

	if len(grid.Rows) == 0 {
		return page, nil
	}
	tables := (len(items) + tableColumns - 1) / tableColumns
	for i := range tables {
		from, to := i*len(items)/tables, (i+1)*len(items)/tables
		table := gridTable{Name: "grid-" + strconv.Itoa(i), Items: items[from:to]}
		for _, row := range grid.Rows {
			cells := viewAll(row.Cells[from:to], func(cell GridCell) tableCell {
				return layCellOut(server.VisitorFrom(ctx).Text, cell, page.Roomy)
			})
			table.Rows = append(table.Rows, tableRow{Pupil: row.Pupil, Solved: row.Solved, Items: len(items), Cells: cells})
		}
		page.Tables = append(page.Tables, table)
	}
	return page, nil
}

func layCellOut(language *i18n.Language, cell GridCell, isRoomy bool) tableCell {
	sentences := []string{language.T("classes.cell."+cell.State, "Number", cell.SolvedOnTry)}
	if cell.Helped {
		sentences = append(sentences, language.T("classes.cell.helped"))
	}
	if cell.Late {
		sentences = append(sentences, language.T("classes.cell.late"))
	}
	if cell.Outdated {
		sentences = append(sentences, language.T("classes.cell.outdated"))
	}
	moves := viewAll(cell.Wrong, func(wrong WrongTry) string { return wrong.Text })
	if len(moves) > 0 {
		sentences = append(sentences, language.T("classes.cell.wrong", "Moves", strings.Join(moves, ", ")))
	}
	laidOut := tableCell{GridCell: cell, Description: strings.Join(sentences, " ")}
	if isRoomy {
		laidOut.Moves = moves[:min(len(moves), movesInCell)]
	}
	if isRoomy && len(moves) > movesInCell {
		laidOut.Moves[movesInCell-1] += "…"
	}
	return laidOut
}

func (a *area) drawGrid(ctx context.Context, id string) (drawing, error) {
	page, err := a.loadGridPage(ctx, id)
	if err != nil {
		return drawing{}, err
	}
	drawn := drawing{frame: page.Frame, lists: map[string][]pages.Row{}, topics: []string{class.Topic(page.Class), class.WorkTopic(id)}}
	if set, isCoachSet := (class.Choice{Set: page.Set}).CoachSet(); isCoachSet {
		drawn.topics = append(drawn.topics, teach.Topic(set))
	}
	fragment := func(template string) pages.Fragment { return pages.Fragment{Page: "homework-grid", Template: template} }
	for _, table := range page.Tables {
		rows, err := drawRows(ctx, fragment("grid-row"), table.Rows, func(row tableRow) any { return row.Pupil.ID })
		if err != nil {
			return drawing{}, err
		}
		totals, err := fragment("grid-totals").Row(server.VisitorFrom(ctx).Text, "totals", table)
		if err != nil {
			return drawing{}, err
		}
		drawn.lists[table.Name] = append(rows, totals)
	}
	drawn.lists["mistakes"], err = drawRows(ctx, fragment("grid-mistakes"), page.Mistakes, func(item numberedItem) any { return item.ID })
	return drawn, err
}
