package analysisapi

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
	"github.com/chuhe-xiangqi/chuhe/internal/text/typed"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// AnalysisLine is a position with the moves that led to it, which the
// repetition rules need.
type AnalysisLine struct {
	FEN   string          `json:"fen,omitempty" maxLength:"200" doc:"The start; the standard one if empty"`
	Rules gameapi.RuleSet `json:"rules,omitempty"`
	Moves []string        `json:"moves,omitempty" doc:"In ICCS or any other notation"`
}

func (l AnalysisLine) replay() (*xiangqi.Game, error) {
	start, err := xiangqi.ParseFEN(cmp.Or(l.FEN, xiangqi.StartFEN))
	if err != nil {
		return nil, err
	}
	// The socket has no schema to refuse an unknown name, which stands for the default.
	rules, _ := xiangqi.ParseRuleSet(string(l.Rules))
	line := xiangqi.NewGame(start, xiangqi.Rules{Set: rules})
	return line, extend(line, l.Moves, typed.ParserFor(notation.ICCS, l.Moves...))
}

func extend(line *xiangqi.Game, texts []string, parse typed.Parser) error {
	if line.Ply()+len(texts) > analysis.MaxPlies {
		return analysis.ErrLineTooLong
	}
	for _, text := range texts {
		move, err := parse(line.Position(), text)
		if err != nil {
			return err
		}
		if err := line.Replay(move); err != nil {
			return err
		}
	}
	return nil
}

// typedParser reads moves that a person typed while looking at the board.
func typedParser(style notation.Style) typed.Parser {
	return func(position xiangqi.Position, text string) (xiangqi.Move, error) {
		return typed.Move(style, position, text)
	}
}

// AnalysisStep asks for the position at the end of a line.
type AnalysisStep struct {
	AnalysisLine
	Add    []string `json:"add,omitempty" doc:"Further moves, which come back described"`
	Typed  bool     `json:"typed,omitempty" doc:"A person typed the further moves, so they count ranks as the visitor's notation does"`
	AsGame bool     `json:"asGame,omitempty" doc:"Allow only the further moves that a game under these rules would, as on a trial board"`
}

// AnalysisMove is a move as a page shows it.
type AnalysisMove struct {
	Move  string `json:"move"`
	Text  string `json:"text" doc:"In the visitor's notation"`
	FEN   string `json:"fen" doc:"The position after it"`
	Check bool   `json:"check,omitempty"`
}

// AnalysisPosition is what the rules say of a position.
type AnalysisPosition struct {
	Added   []AnalysisMove  `json:"added"`
	Check   bool            `json:"check"`
	Legal   []string        `json:"legal" doc:"By the rules of movement, since a record may go on past a verdict; with asGame, by all the rules"`
	Losing  []string        `json:"losing,omitempty" doc:"With asGame, the legal moves that can lose by repetition"`
	Opening gameapi.Opening `json:"opening,omitzero" doc:"Of the whole line, if it begins at the standard start"`
	Result  xiangqi.Result  `json:"result"`
	Verdict string          `json:"verdict,omitempty" doc:"Why the game is over, in words"`
}

// AnalysisSetup is the verdict on a placement of pieces.
type AnalysisSetup struct {
	FEN     string           `json:"fen" doc:"In its usual spelling"`
	Defects []AnalysisDefect `json:"defects" doc:"Empty if the position can arise in a game"`
	Verdict string           `json:"verdict,omitempty" doc:"Why the game is over in this position, in words"`
}

// AnalysisDefect is one reason why a position is impossible.
type AnalysisDefect struct {
	Cause   xiangqi.DefectCause `json:"cause"`
	Text    string              `json:"text"`
	Squares []string            `json:"squares"`
}

// AnalysisScore is an evaluation, always from Red's side.
type AnalysisScore struct {
	Kind       engine.ScoreKind `json:"kind" enum:"estimate,mate,rule,tablebase" doc:"What the score rests on. A mate and a rule are a forced win or loss, and a tablebase may also be a draw"`
	Centipawns int              `json:"centipawns" doc:"Beyond ±29,000 for a forced win"`
	Mate       int              `json:"mate,omitempty" doc:"Moves to a mate; negative when Black gives it"`
	Chance     float64          `json:"chance" doc:"The share of the point that Red can expect"`
}

func viewScore(score engine.Score, mover xiangqi.Color) AnalysisScore {
	if mover == xiangqi.Black {
		score = analysis.Opposite(score)
	}
	return AnalysisScore{Kind: score.Kind(), Centipawns: score.Centipawns, Mate: score.Mate, Chance: analysis.Chance(score)}
}

// viewMoves describes a line that is known to be legal.
func viewMoves(style notation.Style, position xiangqi.Position, moves []xiangqi.Move) []AnalysisMove {
	views := make([]AnalysisMove, len(moves))
	for i, move := range moves {
		text := style.Format(position, move)
		position, _ = position.Play(move)
		views[i] = AnalysisMove{Move: move.String(), Text: text, FEN: position.FEN(), Check: position.InCheck()}
	}
	return views
}

func (a *area) mountPositions() {
	step := server.Post("/analysis/position", "analyse-position", "Play a line, and get the legal moves at its end")
	step.MaxBodyBytes = maxLineBytes
	server.Operation(a.Server, step, a.describePosition)
	server.Operation(a.Server, server.Get("/analysis/setup", "check-setup", "Find what makes a position impossible"), checkSetup)
}

func (a *area) describePosition(ctx context.Context, in *struct{ Body AnalysisStep }) (*server.Reply[AnalysisPosition], error) {
	visitor := server.VisitorFrom(ctx)
	line, err := in.Body.replay()
	if err != nil {
		return nil, err
	}
	before, known := line.Position(), line.Ply()
	parse := typed.ParserFor(visitor.Notation, in.Body.Add...)
	if in.Body.Typed {
		parse = typedParser(visitor.Notation)
	}
	trial := line.Clone()
	if err := extend(line, in.Body.Add, parse); err != nil {
		return nil, err
	}
	position, added := line.Position(), line.Moves()[known:]
	view := AnalysisPosition{
		Added: viewMoves(visitor.Notation, before, added),
		Check: position.InCheck(),
		Legal: server.Names(position.LegalMoves()),

		Opening: gameapi.OpeningOf(visitor.Text, ecco.Classify(line.Start(), line.Moves())),
	}
	err = a.judging(ctx, line, known-before.Setup().QuietPlies, func() error {
		if in.Body.AsGame {
			for _, move := range added {
				if err := trial.Play(move); err != nil {
					return err
				}
			}
			view.Legal, view.Losing = server.Names(line.LegalMoves()), server.Names(line.LosingMoves())
		}
		verdict := line.Verdict()
		view.Result, view.Verdict = verdict.Result, visitor.Text.Verdict(verdict)
		return nil
	})
	return &server.Reply[AnalysisPosition]{Body: view}, err
}

// judging runs work that judges a line. The Chinese rules search each move of a
// repetition, so there it waits for a CPU slot if one ends at or after a ply.
func (a *area) judging(ctx context.Context, line *xiangqi.Game, fromPly int, work func() error) error {
	if line.Rules().Set == xiangqi.CXA {
		if repetition, found := analysis.LastRepetition(line); found && repetition.LastPly >= fromPly {
			return a.CPU.RunFor(ctx, server.VisitorFrom(ctx).UserID(), enginepool.Background, work)
		}
	}
	return work()
}

type setupQuery struct {
	FEN string `query:"fen" required:"true" maxLength:"4000" doc:"A FEN, which may be in a link or after a label, and be followed by moves"`
}

// readSetup finds a position in pasted text, and plays any moves after it.
func readSetup(text string) (xiangqi.Setup, error) {
	setup, notFEN := xiangqi.ParseSetup(text)
	if notFEN == nil && !strings.Contains(text, "moves") {
		return setup, nil
	}
	for entry, err := range format.Read(strings.NewReader(text), format.ReadOptions{}) {
		if err != nil || entry.Game.Omitted > 0 {
			break
		}
		if entry.Game.Root.Next() == nil {
			return entry.Game.Start, nil
		}
		if line, err := entry.Game.Replay(xiangqi.Rules{}); err == nil {
			return line.Position().Setup(), nil
		}
	}
	position, err := xiangqi.ParseFEN(text) // its error names the field or the move
	return position.Setup(), err
}

func checkSetup(ctx context.Context, in *setupQuery) (*server.Reply[AnalysisSetup], error) {
	text := server.VisitorFrom(ctx).Text
	setup, err := readSetup(in.FEN)
	if err != nil {
		return nil, err
	}
	view := AnalysisSetup{FEN: setup.FEN(), Defects: []AnalysisDefect{}}
	position, err := setup.Position()
	if impossible, ok := errors.AsType[*xiangqi.SetupError](err); ok {
		for _, defect := range impossible.Defects {
			described := AnalysisDefect{Cause: defect.Cause, Text: text.Defect(defect), Squares: []string{}}
			for _, square := range defect.Squares {
				described.Squares = append(described.Squares, square.String())
			}
			view.Defects = append(view.Defects, described)
		}
	} else if err != nil {
		return nil, err
	} else if verdict := xiangqi.NewGame(position, xiangqi.Rules{}).Verdict(); verdict.Result != xiangqi.Ongoing {
		view.Verdict = text.Verdict(verdict)
	}
	return &server.Reply[AnalysisSetup]{Body: view}, nil
}
