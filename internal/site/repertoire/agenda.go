package repertoire

import (
	"cmp"
	"context"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Agenda is a repertoire's positions to drill, with its owner's schedule for them.
type Agenda struct {
	Visible
	Due, New, Later int
	NextDue         time.Time // the first of the Later ones

	now   time.Time
	dated []question
}

type question struct {
	*Node
	exercise.Dates
}

func (q question) isNew() bool { return q.Due.IsZero() }

// Agenda reads how a user's drill stands.
func (s *Service) Agenda(ctx context.Context, user int64, side xiangqi.Color) (*Agenda, error) {
	visible, err := s.Visible(ctx, user, side)
	if err != nil {
		return nil, err
	}
	dates, err := exercise.ReadDates(ctx, s.DB, user, SetOf(side))
	if err != nil {
		return nil, err
	}
	agenda := &Agenda{Visible: visible, now: s.Games.Now(), dated: make([]question, 0, len(visible.items))}
	for _, item := range visible.items {
		agenda.add(question{visible.questions[item], dates[item]})
	}
	return agenda, nil
}

func (a *Agenda) add(q question) {
	a.dated = append(a.dated, q)
	switch {
	case q.isNew():
		a.New++
	case q.IsDue(a.now):
		a.Due++
	default:
		if a.Later == 0 || q.Due.Before(a.NextDue) {
			a.NextDue = q.Due
		}
		a.Later++
	}
}

// Sitting says where somebody is in their drill. The zero value begins one.
type Sitting struct {
	// After is the item that was just answered, and Move the answer.
	After string
	Move  xiangqi.Move
	// PractiseSince, if set, asks for every position that has not been tried since
	// then, whether or not it is due.
	PractiseSince time.Time
}

// Choice is what the drill asks next.
type Choice struct {
	Node *Node // nil if nothing is waiting
	Left int   // how many are waiting, this one included
	// Continues says that only the opponent's reply lies between the last answer and this.
	Continues bool
}

// Next keeps to the line that is being played while any position is waiting in it.
// Otherwise it takes the one that is due first, and new ones last.
func (a *Agenda) Next(sitting Sitting) Choice {
	waiting := map[*Node]bool{}
	var first question
	for _, q := range a.dated {
		if !a.waits(q, sitting) {
			continue
		}
		waiting[q.Node] = true
		if first.Node == nil || !q.isNew() && (first.isNew() || q.Due.Before(first.Due)) {
			first = q
		}
	}
	if played := a.played(sitting); played != nil {
		for node := range cmp.Or(played.Joins, played).All() {
			if ahead := cmp.Or(node.Joins, node); waiting[ahead] {
				return Choice{Node: ahead, Left: len(waiting), Continues: ahead.Parent == played}
			}
		}
	}
	return Choice{Node: first.Node, Left: len(waiting)}
}

func (a *Agenda) waits(q question, sitting Sitting) bool {
	if !sitting.PractiseSince.IsZero() {
		return q.TriedAt.Before(sitting.PractiseSince)
	}
	return q.isNew() || q.IsDue(a.now)
}

// played returns the node of the sitting's last answer, or nil.
func (a *Agenda) played(sitting Sitting) *Node {
	asked := a.questions[sitting.After]
	if asked == nil {
		return nil
	}
	_, position := asked.Line()
	after, _ := position.Play(sitting.Move) // an illegal one leads to no child
	for _, child := range asked.Children {
		if child.ID.To == KeyOf(after) {
			return child
		}
	}
	return nil
}
