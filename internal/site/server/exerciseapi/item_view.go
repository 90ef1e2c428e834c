package exerciseapi

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// ExerciseView is an item as far as the visitor has played it.
type ExerciseView struct {
	Set   string        `json:"set"`
	Item  string        `json:"item"`
	Token string        `json:"token" doc:"Send it with the next request"`
	Kind  exercise.Kind `json:"kind" enum:"find,win,hold,read"`
	Task  string        `json:"task" doc:"What to do, or the text to read; may be empty"`
	Side  string        `json:"side" enum:"red,black" doc:"The learner's"`

	Status exercise.Status `json:"status" enum:"playing,slipped,solved,shown" doc:"After a slip, play goes on from the last step"`
	Note   string          `json:"note,omitempty" doc:"A remark on the latest move"`
	Flawed bool            `json:"flawed" doc:"This attempt has had a slip or help"`

	MustTry     bool   `json:"mustTry,omitempty" doc:"There is no hint or solution until the learner has had a try"`
	Explanation string `json:"explanation,omitempty" doc:"Only once the attempt is over"`

	Steps []ExerciseStep `json:"steps" doc:"The start, and then each right move and reply"`
	Begin int            `json:"begin" doc:"The index of the step at which the learner took over"`
	Legal []string       `json:"legal" doc:"The learner's choices after the last step"`

	Slip   []ExerciseStep `json:"slip,omitempty" doc:"The wrong move, and any reply that shows its flaw"`
	Better *ExerciseStep  `json:"better,omitempty" doc:"A move that would have been right"`

	HintPoint string        `json:"hintPoint,omitempty" doc:"The point of the piece to move"`
	HintMove  *ExerciseStep `json:"hintMove,omitempty" doc:"The move, after a second hint or if only one piece can move"`

	Progress ExerciseProgress `json:"progress"`
}

// ExerciseStep is a position and the move that led to it.
type ExerciseStep struct {
	Move  string   `json:"move,omitempty"`
	Text  string   `json:"text,omitempty" doc:"In the visitor's notation"`
	Own   bool     `json:"own,omitempty" doc:"The move is one of the learner's side"`
	FEN   string   `json:"fen"`
	Check bool     `json:"check"`
	Stars []string `json:"stars,omitempty" doc:"The points still to land on"`

	Remark string `json:"remark,omitempty" doc:"The author's comment on the move"`
}

func viewItem(visitor *server.Visitor, path ItemPath, standing exercise.Standing) (ExerciseView, error) {
	item, attempt := standing.Item, standing.Attempt
	begin, err := item.Begin()
	if err != nil {
		return ExerciseView{}, err
	}
	side := begin.Game.Position().Turn()
	if item.ReadsFromStart {
		side = item.Start.Turn()
	}
	view := ExerciseView{
		Set:      path.Set,
		Item:     path.Item,
		Token:    standing.Token(),
		Kind:     item.Kind,
		Task:     say(visitor.Text, item.Task),
		Side:     side.String(),
		Status:   attempt.Status,
		Note:     say(visitor.Text, attempt.Note),
		Flawed:   attempt.Flawed,
		MustTry:  standing.MustTry(),
		Begin:    len(item.Lead),
		Legal:    []string{},
		Progress: viewProgress(path.Item, standing.Progress),
	}
	if attempt.Status.Over() {
		view.Explanation = say(visitor.Text, item.Explanation)
	} else {
		view.Legal = server.Names(item.Legal(standing.State))
	}
	if view.Note == "" {
		view.Note = ending(visitor, standing)
	}

	end := walk{visitor: visitor, learner: side, position: item.Start, stars: item.Stars}
	view.Steps = []ExerciseStep{end.step()}
	steps, end := end.along(slices.Concat(item.Lead, attempt.Line))
	for i, remark := range item.Remarks {
		steps[i].Remark = say(visitor.Text, remark)
	}
	view.Steps = append(view.Steps, steps...)
	view.Steps[len(view.Steps)-1].FEN = end.position.FEN() // in case the other side has passed
	view.Slip, _ = end.along(attempt.Slip)
	view.Better = end.aside(attempt.Better)
	if attempt.Hint != (xiangqi.Move{}) {
		view.HintPoint = attempt.Hint.From.String()
	}
	if attempt.HintsMove {
		view.HintMove = end.aside(attempt.Hint)
	}
	return view, nil
}

// ending says which rule ended the game of a Win or a Hold, if one has.
func ending(visitor *server.Visitor, standing exercise.Standing) string {
	if kind := standing.Item.Kind; kind != exercise.Win && kind != exercise.Hold {
		return ""
	}
	state, err := standing.State.After(standing.Attempt.Slip...)
	if err != nil {
		return ""
	}
	return visitor.Text.Verdict(state.Game.Verdict())
}

func say(language *i18n.Language, text exercise.Text) string {
	if text.Message == "" {
		return text.Plain
	}
	args := []any{"Count", text.Count}
	for name, value := range text.Values {
		args = append(args, name, value)
	}
	return language.T(text.Message, args...)
}

// A walk is a place in an attempt, from which moves are described. They have all
// been judged, so none is illegal.
type walk struct {
	visitor  *server.Visitor
	learner  xiangqi.Color
	position xiangqi.Position
	stars    []xiangqi.Square
}

func (w walk) step() ExerciseStep {
	return ExerciseStep{FEN: w.position.FEN(), Check: w.position.InCheck(), Stars: server.Names(w.stars)}
}

// along returns a step for each move that is not a pass, and where they end.
func (w walk) along(moves []xiangqi.Move) ([]ExerciseStep, walk) {
	var steps []ExerciseStep
	for _, move := range moves {
		if move == (xiangqi.Move{}) {
			w.position, _ = exercise.Pass(w.position)
			continue
		}
		text, own := w.visitor.Notation.Format(w.position, move), w.position.Turn() == w.learner
		if own {
			w.stars = slices.DeleteFunc(slices.Clone(w.stars), func(star xiangqi.Square) bool { return star == move.To })
		}
		w.position, _ = w.position.Play(move)
		step := w.step()
		step.Move, step.Text, step.Own = move.String(), text, own
		steps = append(steps, step)
	}
	return steps, w
}

// aside describes a move that was not played, or returns nil for the zero Move.
func (w walk) aside(move xiangqi.Move) *ExerciseStep {
	if move == (xiangqi.Move{}) {
		return nil
	}
	steps, _ := w.along([]xiangqi.Move{move})
	return &steps[0]
}
