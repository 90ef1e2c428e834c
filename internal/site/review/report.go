package review

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var (
	//go:embed report.html
	reportHTML string
	//go:embed report.css
	reportCSS string
)

type report struct {
	out      io.Writer
	wording  Wording
	pieces   artwork.PieceSet
	template *template.Template
	games    int
}

// NewReport returns a Writer of one HTML page that needs no other file and no script.
func NewReport(out io.Writer, wording Wording, pieces artwork.PieceSet) Writer {
	functions := template.FuncMap{"t": wording.Language.T, "percent": percent, "grades": Grades}
	page := template.Must(template.New("").Funcs(functions).Parse(reportHTML))
	return &report{out: out, wording: wording, pieces: pieces, template: page}
}

func (r *report) Add(game *record.Game, findings []Finding) ([]error, error) {
	if len(findings) == 0 {
		return nil, nil
	}
	section, err := r.describe(game, findings)
	if err != nil {
		return nil, err
	}
	if r.games++; r.games == 1 {
		err := r.template.ExecuteTemplate(r.out, "head", map[string]any{
			"Language": r.wording.Language.Tag,
			"Title":    section.Title,
			"Style":    template.CSS(reportCSS),
			"Sprite":   template.HTML(artwork.Sprite()),
		})
		if err != nil {
			return nil, err
		}
	}
	return nil, r.template.ExecuteTemplate(r.out, "game", section)
}

func (r *report) Close() error {
	if r.games == 0 {
		return nil
	}
	return r.template.ExecuteTemplate(r.out, "foot", nil)
}

type reportedGame struct {
	Title    string
	Facts    string
	Withheld []string // why some moves are not judged
	Sides    []reportedSide
	Curve    string // the points of the graph's line
	Moves    []reportedMove
	Faults   []reportedFault
}

type reportedSide struct {
	Color, Name string
	Tally
}

type reportedMove struct {
	Number, Text, Anchor string
	Grade                Grade
	X, Y                 string // on the graph
}

type reportedFault struct {
	reportedMove
	Finding
	Grade                      Grade // settles which of the two embedded ones is meant
	Reason, Better, Refutation string
	Board                      reportedBoard
}

// The size of the graph in report.html.
const graphWidth, graphHeight = 800, 160

func (r *report) describe(game *record.Game, findings []Finding) (*reportedGame, error) {
	position, err := game.Start.Position()
	if err != nil {
		return nil, err
	}
	text := r.wording.Language
	facts := []string{game.Tags.Get("Event"), game.Tags.Get("Date"), ""}
	if game.Result != xiangqi.Ongoing {
		facts[2] = text.Result(game.Result)
	}
	facts = append(facts, text.T("engines.reviewed_by", "Name", cmp.Or(r.wording.Engine, text.T("site.name"))))
	section := &reportedGame{
		Title: cmp.Or(analysis.Title(game.Tags), text.T("review.title")),
		Facts: strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), " · "),
	}
	for i, tally := range Tallies(position.Turn(), findings) {
		side := xiangqi.Color(i)
		name := cmp.Or(game.Tags.Get([]string{"Red", "Black"}[side]), text.Side(side))
		section.Sides = append(section.Sides, reportedSide{side.String(), name, tally})
	}

	curve := []string{"0," + graphY(findings[0].Best, position.Turn())}
	for ply, finding := range findings {
		played := finding.Played.Moves[0]
		move := reportedMove{
			Text:   r.wording.Notation.Format(position, played),
			Anchor: fmt.Sprintf("game%d-ply%d", r.games+1, ply+1),
			Grade:  finding.Grade(),
			X:      fmt.Sprintf("%.1f", float64(graphWidth*(ply+1))/float64(len(findings))),
			Y:      graphY(finding.Played, position.Turn()),
		}
		if position.Turn() == xiangqi.Red || ply == 0 {
			move.Number = moveNumber(position)
		}
		section.Moves = append(section.Moves, move)
		curve = append(curve, move.X+","+move.Y)
		if finding.Withheld != "" {
			section.Withheld = append(section.Withheld, moveNumber(position)+" "+move.Text+": "+finding.Withheld)
		}
		if move.Grade != "" {
			section.Faults = append(section.Faults, r.describeFault(position, move, finding))
		}
		if position, err = position.Play(played); err != nil {
			return nil, err
		}
	}
	section.Curve = strings.Join(curve, " ")
	return section, nil
}

func (r *report) describeFault(position xiangqi.Position, move reportedMove, finding Finding) reportedFault {
	move.Number = moveNumber(position)
	return reportedFault{
		reportedMove: move,
		Finding:      finding,
		Grade:        move.Grade,
		Reason:       finding.Reason(position).Text(r.wording.Language),
		Better:       r.writeLine(position, finding.Best.Shown()),
		Refutation:   r.writeLine(position, finding.Played.Shown()),
		Board:        r.drawBoard(position, finding),
	}
}

func (r *report) writeLine(position xiangqi.Position, moves []xiangqi.Move) string {
	var words []string
	for i, move := range moves {
		word := r.wording.Notation.Format(position, move)
		if position.Turn() == xiangqi.Red || i == 0 {
			word = moveNumber(position) + "\u00a0" + word
		}
		words = append(words, word)
		position, _ = position.Play(move) // the engine's lines are legal
	}
	return strings.Join(words, " ")
}

func moveNumber(position xiangqi.Position) string {
	if position.Turn() == xiangqi.Black {
		return fmt.Sprintf("%d…", position.MoveNumber())
	}
	return fmt.Sprintf("%d.", position.MoveNumber())
}

// graphY is high on the page where Red stands well.
func graphY(line Line, mover xiangqi.Color) string {
	blackChance := line.Chance()
	if mover == xiangqi.Red {
		blackChance = 1 - blackChance
	}
	return fmt.Sprintf("%.1f", graphHeight*blackChance)
}
