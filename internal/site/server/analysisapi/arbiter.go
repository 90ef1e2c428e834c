package analysisapi

import (
	"context"
	"net/http"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// ArbiterQuestion is a line whose last repetition is to be judged.
type ArbiterQuestion struct {
	FEN   string   `json:"fen,omitempty" maxLength:"200" doc:"The start; the standard one if empty"`
	Moves []string `json:"moves,omitempty" doc:"In ICCS or any other notation"`
	Text  string   `json:"text,omitempty" doc:"Instead of moves: what a person typed or pasted. A whole game or a FEN in it replaces the start"`
}

// ArbiterAnswer is a line, and what each rule set makes of its last repetition.
type ArbiterAnswer struct {
	FEN      string          `json:"fen" doc:"The start"`
	Check    bool            `json:"check" doc:"Whether the side to move is in check at the start"`
	Moves    []AnalysisMove  `json:"moves"`
	Legal    []string        `json:"legal" doc:"At the end of the line, by the rules of movement"`
	Rulings  []ArbiterRuling `json:"rulings" doc:"Under wxf and cxa, or none if no position has come back"`
	Warnings []string        `json:"warnings,omitempty" doc:"What could not be read of the text"`
}

// ArbiterRuling is one rule set's verdict on a repetition.
type ArbiterRuling struct {
	Rules    xiangqi.RuleSet `json:"rules"`
	Result   xiangqi.Result  `json:"result"`
	Reason   xiangqi.Reason  `json:"reason"`
	Foreseen bool            `json:"foreseen" doc:"The position has stood only twice, and this is what one more lap would bring"`
	Text     string          `json:"text" doc:"The verdict in words"`
	Cycle    []ArbiterMove   `json:"cycle" doc:"The moves that were judged"`
}

// ArbiterMove is one move of a repetition, with what it threatens.
type ArbiterMove struct {
	Ply    int               `json:"ply" doc:"Its place in the line, from 1"`
	Class  xiangqi.MoveClass `json:"class" enum:"check,mate-threat,chase,idle"`
	Joint  bool              `json:"joint,omitempty" doc:"The chase needs several pieces"`
	Victim string            `json:"victim,omitempty" doc:"The point of the piece that a chase would win"`
	Text   string            `json:"text" doc:"The threat in words"`
	Proof  []string          `json:"proof" doc:"What would follow if the same side could move again. For a check, the capture of the general"`
	Line   []AnalysisMove    `json:"line" doc:"The proof of a mate threat or a chase, described"`
}

func (a *area) mountArbiter() {
	a.Handle("GET /arbiter", a.InTurn(pages.Loading(a.Server, "arbiter", a.loadArbiter)))
	judge := server.Post("/analysis/repetition", "judge-repetition", "Judge a repetition by the world and the Chinese rules")
	judge.MaxBodyBytes = maxLineBytes
	server.Operation(a.Server, judge, a.judgeRepetition)
}

// loadArbiter finds the game or the example that the address names. Any other line is in the
// address itself, where the script reads it.
func (a *area) loadArbiter(r *http.Request) (any, error) {
	query := r.URL.Query()
	if example, found := learn.Examples()[query.Get("example")]; found {
		return ArbiterQuestion{FEN: example.Position.FEN(), Moves: server.Names(example.Replay)}, nil
	}
	if !query.Has("game") && !query.Has("library") {
		return nil, nil
	}
	found, err := a.open(r.Context(), query)
	if err != nil {
		return nil, err
	}
	return ArbiterQuestion{FEN: found.record.Start.FEN(), Moves: server.Names(found.record.MainLine())}, nil
}

func (a *area) judgeRepetition(ctx context.Context, in *struct{ Body ArbiterQuestion }) (*server.Reply[ArbiterAnswer], error) {
	line, warnings, err := a.readQuestion(ctx, in.Body)
	if err != nil {
		return nil, err
	}
	answer := ArbiterAnswer{
		FEN:      line.Start().FEN(),
		Check:    line.Start().InCheck(),
		Moves:    viewMoves(server.VisitorFrom(ctx).Notation, line.Start(), line.Moves()),
		Legal:    server.Names(line.Position().LegalMoves()),
		Rulings:  []ArbiterRuling{},
		Warnings: warnings,
	}
	if repetition, found := analysis.LastRepetition(line); found {
		answer.Rulings, err = a.rule(ctx, repetition)
	}
	return &server.Reply[ArbiterAnswer]{Body: answer}, err
}

func (a *area) readQuestion(ctx context.Context, question ArbiterQuestion) (line *xiangqi.Game, warnings []string, err error) {
	line, err = AnalysisLine{FEN: question.FEN, Moves: question.Moves}.replay()
	if err != nil || question.Text == "" {
		return line, nil, err
	}
	if line.Ply() > 0 {
		return nil, nil, server.Refuse(http.StatusUnprocessableEntity, "arbiter.problem.moves-and-text")
	}
	if err := a.files.ByUser(ctx); err != nil {
		return nil, nil, err
	}
	read := a.readPasted(ctx, line.Start(), question.Text)
	return read.line, read.warnings, read.fault
}

func (a *area) rule(ctx context.Context, repetition analysis.Repetition) (rulings []ArbiterRuling, err error) {
	if err := a.mayJudge(ctx, repetition); err != nil {
		return nil, err
	}
	if err := a.rulings.ByUser(ctx); err != nil {
		return nil, err
	}
	visitor := server.VisitorFrom(ctx)
	err = a.CPU.RunFor(ctx, visitor.UserID(), enginepool.Background, func() error {
		for _, set := range []xiangqi.RuleSet{xiangqi.WXF, xiangqi.CXA} {
			verdict, foreseen, err := repetition.Judge(set)
			if err != nil {
				return err
			}
			ruling := ArbiterRuling{set, verdict.Result, verdict.Reason, foreseen, "", []ArbiterMove{}}
			ruling.Text = explainRuling(visitor.Text, repetition, verdict, foreseen)
			for _, move := range verdict.Cycle {
				ruling.Cycle = append(ruling.Cycle, viewClassed(visitor, repetition.After(move.Ply), move))
			}
			rulings = append(rulings, ruling)
		}
		return nil
	})
	return rulings, err
}

// explainRuling adds to a verdict's usual words what the labels beside it leave
// a reader to wonder: why a side that never idled has not lost.
func explainRuling(text *i18n.Language, repetition analysis.Repetition, verdict xiangqi.Verdict, foreseen bool) string {
	sentence := text.Verdict(verdict)
	if foreseen {
		sentence = text.Warning(verdict)
	}
	neverIdles := func(side xiangqi.Color) bool {
		return len(verdict.Cycle) > 0 && !slices.ContainsFunc(verdict.Cycle, func(move xiangqi.ClassedMove) bool {
			return move.Class == xiangqi.IdleMove && repetition.After(move.Ply).Turn() != side
		})
	}
	var remark string
	winner, won := verdict.Result.Winner()
	red, black := neverIdles(xiangqi.Red), neverIdles(xiangqi.Black)
	switch {
	case red && black && won:
		remark = text.T("arbiter.why.graver", "Winner", text.Side(winner), "Loser", text.Side(verdict.Offender))
	case red && black:
		remark = text.T("arbiter.why.equal")
	case (red || black) && !won:
		remark = text.T("arbiter.why.varied")
	default:
		return sentence
	}
	return text.T("rules.sentences", "First", sentence, "Second", remark)
}

func viewClassed(visitor *server.Visitor, after xiangqi.Position, move xiangqi.ClassedMove) ArbiterMove {
	view := ArbiterMove{
		Ply:   move.Ply,
		Class: move.Class,
		Joint: move.Joint,
		Text:  visitor.Text.Threat(move),
		Proof: server.Names(move.Proof),
		Line:  []AnalysisMove{},
	}
	if move.Class == xiangqi.ChaseMove {
		view.Victim = move.Victim.Square.String()
	}
	if passed, possible := analysis.Pass(after); possible {
		view.Line = viewMoves(visitor.Notation, passed, move.Proof)
	}
	return view
}
