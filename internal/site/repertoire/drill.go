package repertoire

import (
	"cmp"
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// SourceName is the name under which the Service supplies its sets of exercises.
const SourceName = "repertoire"

// SetOf returns the ID of the set that drills a side's repertoire.
func SetOf(side xiangqi.Color) string { return SourceName + "." + side.String() }

func (s *Service) visibleSet(ctx context.Context, user int64, set string) (Visible, error) {
	for _, side := range Sides() {
		if SetOf(side) == set {
			return s.Visible(ctx, user, side)
		}
	}
	return Visible{}, store.ErrNotFound
}

// Item returns the ID of the exercise that asks for a move after n. It changes with
// the answers, so that a new move is not taken for one that has been learnt.
func (n *Node) Item() string {
	var answers Key
	for _, child := range n.Children {
		answers ^= child.ID.To
	}
	return n.ID.To.String() + "-" + answers.String()
}

// Items lists the positions to drill.
func (s *Service) Items(ctx context.Context, user int64, set string) ([]string, error) {
	visible, err := s.visibleSet(ctx, user, set)
	if err != nil {
		return nil, err
	}
	return slices.Clone(visible.items), nil
}

// Item leads to one of them from the start.
func (s *Service) Item(ctx context.Context, ref exercise.Ref, _ int) (exercise.Item, error) {
	visible, err := s.visibleSet(ctx, ref.User, ref.Set)
	if err != nil {
		return exercise.Item{}, err
	}
	node := visible.questions[ref.Item]
	if node == nil {
		return exercise.Item{}, cmp.Or(visible.Refusal, store.ErrNotFound)
	}
	lead, position := node.Line()
	return exercise.Item{
		Kind:       exercise.Find,
		Task:       exercise.Text{Message: "repertoire.drill.task"},
		Start:      xiangqi.Start(),
		Lead:       lead,
		Judge:      answers{visible.Continuations(position), visible.Accepted(position)},
		Spaced:     true,
		OwnAnswers: true,
	}, nil
}

// answers is the exercise.Judge of one position.
type answers struct {
	asAdded, accepted []xiangqi.Move
}

func (a answers) Respond(_ context.Context, _ exercise.State, move xiangqi.Move) (exercise.Response, error) {
	switch {
	case slices.Contains(a.asAdded, move):
		return exercise.Response{Status: exercise.Solved}, nil
	case slices.Contains(a.accepted, move):
		return exercise.Response{Status: exercise.Solved, Note: exercise.Text{Message: "repertoire.drill.mirrored"}}, nil
	default:
		return exercise.Response{Status: exercise.Slipped}, nil
	}
}

func (a answers) Best(context.Context, exercise.State) (xiangqi.Move, error) {
	return a.asAdded[0], nil
}
