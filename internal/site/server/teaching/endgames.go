package teaching

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/internal/site/drill"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type endgamePages struct{ *server.Server }

func mountEndgames(s *server.Server) {
	p := endgamePages{s}
	s.Handle("GET /endgames", pages.Loading(s, "endgames", p.loadList))
	s.Handle("GET /endgames/{id}", pages.Loading(s, "endgame", p.loadDrill))
	s.Recognise(drill.ErrNotReady, http.StatusServiceUnavailable, "endgames.not-ready")
}

type drillListView struct {
	Chapters    []drillChapterView
	Done, Total int
	Started     bool
	Next        string // the ID of the first drill that is not done
}

type drillChapterView struct {
	Piece  string
	Drills []drillView
}

// drillView is a drill with the visitor's progress.
type drillView struct {
	ID, Name, Book string
	// Chinese is the books' name, for readers of other languages.
	Chinese, ChineseTag string
	Red, Black          []string // the pieces' pictures
	Items, Solved       []string
}

func (d drillView) IsDone() bool { return len(d.Solved) == len(d.Items) }

type drillPageView struct {
	drillView
	Class    string
	Table    tablebase.Status
	Next     string // the address that follows the drill
	Board    string
	Diagrams []diagramView
	Figures  map[string]figure
}

type diagramView struct{ Name, Result string }

func (p endgamePages) loadList(r *http.Request) (any, error) {
	// Any standard table sets off the building of them all, and the first drill's is the smallest.
	p.Tables.Want(drill.All()[0].Class)

	visitor := server.VisitorFrom(r.Context())
	progress, err := exercise.ReadProgress(r.Context(), p.DB, visitor.UserID(), drill.Set)
	var list drillListView
	for _, chapter := range drill.Chapters() {
		shown := drillChapterView{Piece: chapter.Piece.String()}
		for _, d := range chapter.Drills {
			if !p.Drills.Offers(d) {
				continue
			}
			view := describeDrill(visitor.Text, d, progress)
			shown.Drills = append(shown.Drills, view)
			list.count(view)
		}
		list.Chapters = append(list.Chapters, shown)
	}
	list.Started = len(progress) > 0
	return list, err
}

func (list *drillListView) count(view drillView) {
	list.Total++
	if view.IsDone() {
		list.Done++
	} else if list.Next == "" {
		list.Next = view.ID
	}
}

func (p endgamePages) loadDrill(r *http.Request) (any, error) {
	offered := slices.DeleteFunc(drill.All(), func(d drill.Drill) bool { return !p.Drills.Offers(d) })
	index := slices.IndexFunc(offered, func(d drill.Drill) bool { return d.ID == r.PathValue("id") })
	if index < 0 {
		return nil, store.ErrNotFound
	}
	d, visitor := offered[index], server.VisitorFrom(r.Context())
	progress, err := exercise.ReadProgress(r.Context(), p.DB, visitor.UserID(), drill.Set)
	page := drillPageView{
		drillView: describeDrill(visitor.Text, d, progress),
		Class:     d.Class.String(),
		Table:     p.Tables.Want(d.Class),
		Next:      "/endgames",
		Board:     artwork.BoardID(artwork.PieceSet(pages.PreferencesOf(r).Pieces)),
		Figures:   map[string]figure{},
	}
	if index+1 < len(offered) {
		page.Next = "/endgames/" + offered[index+1].ID
	}
	artist := illustrator{visitor.Text.Writing(notation.ICCS), visitor.Notation}
	for i, diagram := range d.Diagrams {
		name := d.ID + "-" + strconv.Itoa(i+1)
		page.Diagrams = append(page.Diagrams, diagramView{name, diagram.Result.String()})
		page.Figures[name] = artist.figure(name, diagram.Example)
	}
	return page, err
}

func describeDrill(text *i18n.Language, d drill.Drill, progress map[string]exercise.Progress) drillView {
	name := "endgames.names." + d.ID
	view := drillView{ID: d.ID, Name: text.T(name), Book: d.Book.String(), Items: d.Items(), Solved: []string{}}
	if text.Script != i18n.SimplifiedHan && text.Script != i18n.TraditionalHan {
		chinese := i18n.Match("zh-Hans")
		if text.ReadsTraditional() {
			chinese = i18n.Match("zh-Hant")
		}
		view.Chinese, view.ChineseTag = chinese.T(name), chinese.Tag
	}
	view.Red, view.Black = pictures(d.Pieces(xiangqi.Red)), pictures(d.Pieces(xiangqi.Black))
	for _, item := range view.Items {
		if progress[item].Solved() {
			view.Solved = append(view.Solved, item)
		}
	}
	return view
}

// pictures shows a black general for a side that has nothing else.
func pictures(pieces []xiangqi.Piece) (names []string) {
	if len(pieces) == 0 {
		pieces = []xiangqi.Piece{xiangqi.NewPiece(xiangqi.Black, xiangqi.General)}
	}
	for _, piece := range pieces {
		names = append(names, pieceArt(piece))
	}
	return names
}
