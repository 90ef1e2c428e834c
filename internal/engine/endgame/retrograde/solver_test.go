package retrograde

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// solve keeps the smaller tables in memory. The package endgame checks the values.
func solve(t *testing.T, name string, crew Crew) (s *Solver, err error) {
	solved := map[material.Class]*Solver{}
	lookup := func(class material.Class, _ Measure, turn board.Color) ([]Value, error) {
		return solved[class].Values(turn), nil
	}
	for _, class := range material.WithSuccessors(material.MustParse(name)) {
		if s, err = NewSolver(t.Context(), material.NewLayout(class), crew); err != nil {
			return nil, err
		}
		if err = s.Solve(t.Context(), ToMate, lookup); err != nil {
			return nil, err
		}
		solved[class] = s
	}
	return s, nil
}

func TestThreadsDoNotChangeTheValues(t *testing.T) {
	alone, err := solve(t, "KR-KN", Crew{Threads: 1})
	must.Succeed(t, err)
	together, err := solve(t, "KR-KN", Crew{Threads: 4})
	must.Succeed(t, err)
	for _, turn := range board.Colors {
		if !slices.Equal(alone.Values(turn), together.Values(turn)) {
			t.Errorf("the values differ with side %d to move", turn)
		}
	}
}

func TestAFailedPauseStopsTheWork(t *testing.T) {
	refusal := errors.New("no more time")
	_, err := solve(t, "KR-KN", Crew{Threads: 2, Pause: func(context.Context) error { return refusal }})
	if !errors.Is(err, refusal) {
		t.Errorf("got %v", err)
	}
}

func TestACaptureCountsOnlyIfTheRestFitsTheMoveLimit(t *testing.T) {
	for after, want := range map[Value]Value{
		Loss(MoveLimit): Win(1), Win(3): Loss(1), Loss(MoveLimit + 1): 0, Win(MoveLimit + 1): 0, 0: 0,
	} {
		if got := after.BeforeCapture(ToCapture); got != want {
			t.Errorf("a capture that leads to %d is worth %d, want %d", after, got, want)
		}
	}
}
