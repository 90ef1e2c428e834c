package drill

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
)

// Set is the ID of the set that holds the stages of all drills.
const Set = "endgames"

// ErrNotReady says that a drill's tables are missing, or still being built.
var ErrNotReady = errors.New("the drill's endgame tables are not ready")

var standardSet = sync.OnceValue(endgame.StandardSet)

// keptRounds bounds the exercises that are remembered, since every request needs its own again.
const keptRounds = 32

// Source supplies [Set].
type Source struct {
	tables *tablebase.Service
	made   sync.Map // of exercise.Item by itemRound; all users share them
}

type itemRound struct {
	item  string
	round int
}

// NewSource returns the drills that some tables judge.
func NewSource(tables *tablebase.Service) *Source { return &Source{tables: tables} }

// Offers reports whether a drill's table is there or can be had. A large one is
// built only on an organiser's order.
func (s *Source) Offers(d Drill) bool {
	return slices.Contains(standardSet(), d.Class) || s.tables.Has(d.Class)
}

// Items lists the stages of the drills that are offered.
func (s *Source) Items(_ context.Context, _ int64, set string) (items []string, err error) {
	if set != Set {
		return nil, store.ErrNotFound
	}
	for _, d := range All() {
		if s.Offers(d) {
			items = append(items, d.Items()...)
		}
	}
	return items, nil
}

// Item makes a stage's exercise for a round. It asks for tables that are not there yet.
func (s *Source) Item(_ context.Context, ref exercise.Ref, round int) (exercise.Item, error) {
	id, _, _ := strings.Cut(ref.Item, ".")
	d, found := Find(id)
	stage := slices.Index(d.Items(), ref.Item)
	if ref.Set != Set || !found || stage < 0 || !s.Offers(d) {
		return exercise.Item{}, store.ErrNotFound
	}
	if s.tables.Want(d.Class).State != tablebase.Ready {
		return exercise.Item{}, ErrNotReady
	}
	key := itemRound{ref.Item, round}
	if item, found := s.made.Load(key); found {
		return item.(exercise.Item), nil
	}
	item, err := d.exercise(s.tables.Folder, stage, round)
	if err == nil && round < keptRounds {
		s.made.Store(key, item)
	}
	return item, err
}

func (d Drill) exercise(tables *tablebase.Folder, stage, round int) (exercise.Item, error) {
	start, err := d.start(tables, stage, round)
	if err != nil {
		return exercise.Item{}, err
	}
	item := exercise.Item{Start: start.position}
	if d.Book == endgame.Win {
		item.Kind, item.Judge = exercise.Win, winning{tables}
		item.Task = exercise.Text{Message: "endgames.task.win", Count: start.answer.MovesToMate()}
		if start.answer.ByRule {
			item.Task = exercise.Text{Message: "endgames.task.win-by-rule"}
		}
		return item, nil
	}
	moves := d.movesToHold(stage)
	item.Kind, item.Judge = exercise.Hold, holding{tables, moves}
	item.Task = exercise.Text{Message: "endgames.task.hold", Count: moves}
	if d.Dead {
		// As a game it would be over before the first move.
		item.Kind, item.Task.Message = exercise.Find, "endgames.task.dead"
	}
	return item, nil
}
