package teaching

import (
	"net/http"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type rulesPage struct{ site *server.Server }

type rulesView struct {
	Game     string        // the one that the reader came from, if any
	Results  *store.Totals // nil while the database is away
	Board    string
	Labels   artwork.LabelStyle // of the diagram on notation
	Figures  map[string]figure
	Pieces   []pieceView
	RuleSets []xiangqi.RuleSet
	Opening  [][]string // a row for each move, a column for each notation
	// WithVietnamese gives Opening a first column for that notation.
	WithVietnamese bool
}

type pieceView struct {
	Kind     string
	Name     string
	Faces    []face
	Examples []string
}

// face is how one side writes and reads a piece.
type face struct {
	Art, Side, Characters, Reading string
}

func (p rulesPage) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	visitor := server.VisitorFrom(r.Context())
	view := rulesView{
		Board:          artwork.BoardID(artwork.PieceSet(pages.PreferencesOf(r).Pieces)),
		Labels:         artwork.WXFLabels,
		Figures:        map[string]figure{},
		Pieces:         describePieces(visitor.Text),
		RuleSets:       xiangqi.RuleSets(),
		WithVietnamese: visitor.Notation == notation.Vietnamese || visitor.Text.Notation == notation.Vietnamese,
	}
	view.Opening = opening(visitor.Text, view.WithVietnamese)
	if visitor.Notation == notation.Chinese || visitor.Notation == notation.TraditionalChinese {
		view.Labels = artwork.ChineseLabels
	}
	// The figures have ICCS labels, whatever the notation.
	artist := illustrator{visitor.Text.Writing(notation.ICCS), visitor.Notation}
	for name, example := range learn.Examples() {
		view.Figures[name] = artist.figure(name, example)
	}

	// The rules are worth reading even when these two cannot be had.
	if totals, err := p.site.DB.Totals(r.Context(), store.TotalsFilter{Opponent: game.Friend}); err == nil {
		view.Results = &totals
	}
	if id := r.URL.Query().Get("game"); id != "" {
		if origin, err := gameapi.View(r.Context(), p.site, id); err == nil {
			view.Game = origin.ID
		}
	}
	pages.Render(w, r, "rules", view)
}

// readings gives the Mandarin of each kind of piece, for Red and for Black.
var readings = map[xiangqi.Kind]struct{ pinyin, katakana [2]string }{
	xiangqi.General:  {[2]string{"shuài", "jiàng"}, [2]string{"シゥアィ", "ジャン"}},
	xiangqi.Advisor:  {[2]string{"shì", "shì"}, [2]string{"シー", "シー"}},
	xiangqi.Elephant: {[2]string{"xiàng", "xiàng"}, [2]string{"シャン", "シャン"}},
	xiangqi.Horse:    {[2]string{"mǎ", "mǎ"}, [2]string{"マー", "マー"}},
	xiangqi.Chariot:  {[2]string{"jū", "jū"}, [2]string{"チュ", "チュ"}},
	xiangqi.Cannon:   {[2]string{"pào", "pào"}, [2]string{"パオ", "パオ"}},
	xiangqi.Soldier:  {[2]string{"bīng", "zú"}, [2]string{"ピン", "ツー"}},
}

func describePieces(text *i18n.Language) []pieceView {
	var views []pieceView
	for kind := xiangqi.General; kind <= xiangqi.Soldier; kind++ {
		view := pieceView{Kind: kind.String(), Name: capitalize(text.Kind(kind)), Examples: []string{kind.String()}}
		if kind == xiangqi.Elephant {
			view.Examples = append(view.Examples, "elephant-eye")
		}
		reading := readings[kind].pinyin
		if text.Script == i18n.Japanese {
			reading = readings[kind].katakana
		}
		for _, side := range []xiangqi.Color{xiangqi.Red, xiangqi.Black} {
			piece := xiangqi.NewPiece(side, kind)
			characters := slices.Compact([]string{artwork.Traditional.Character(piece), artwork.Simplified.Character(piece)})
			view.Faces = append(view.Faces, face{pieceArt(piece), text.Side(side), strings.Join(characters, " "), reading[side]})
		}
		views = append(views, view)
	}
	return views
}

func opening(text *i18n.Language, withVietnamese bool) [][]string {
	chinese := notation.Chinese
	if text.ReadsTraditional() {
		chinese = notation.TraditionalChinese
	}
	example := learn.Examples()["notation"]
	rows := make([][]string, len(example.Replay))
	styles := []notation.Style{notation.WXF, chinese, notation.ICCS, notation.Algebraic}
	if withVietnamese {
		styles = slices.Insert(styles, 0, notation.Vietnamese)
	}
	for _, style := range styles {
		for ply, move := range style.FormatLine(example.Position, example.Replay) {
			rows[ply] = append(rows[ply], move)
		}
	}
	return rows
}
