package learn

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func attempt(t *testing.T, id, played string) (State, error) {
	t.Helper()
	exercise, found := FindExercise(id)
	if !found {
		t.Fatalf("no exercise %q", id)
	}
	return exercise.Attempt(moves(played))
}

func TestEveryExerciseCanBeSolvedInAFewMoves(t *testing.T) {
	seen := map[string]bool{}
	for _, lesson := range Course() {
		for _, exercise := range lesson.Exercises {
			if seen[exercise.ID] {
				t.Errorf("two exercises are called %s", exercise.ID)
			}
			seen[exercise.ID] = true

			start := exercise.Start()
			solution := exercise.Solution(start)
			end, err := exercise.Attempt(solution)
			if err != nil || end.Status != Solved || len(solution) > 3 {
				t.Errorf("%s: %v gives %q, %v", exercise.ID, solution, end.Status, err)
			}
			if start.Position.InCheck() != (lesson.Chapter == "check") {
				t.Errorf("%s: in check at the start: %v", exercise.ID, start.Position.InCheck())
			}
			if goal, ok := exercise.goal.(winWithin); ok {
				want := xiangqi.Checkmate
				if lesson.ID == "stalemate" {
					want = xiangqi.Stalemate
				}
				verdict := xiangqi.NewGame(end.Position, xiangqi.Rules{}).Verdict()
				if verdict.Reason != want || len(solution) != goal.moves {
					t.Errorf("%s: %v ends with %v", exercise.ID, solution, verdict)
				}
			}
		}
	}
}

func TestExactlyTheCorrectFirstMovesAreAccepted(t *testing.T) {
	for id, want := range map[string]string{
		"check-run":        "e0f0",
		"check-block":      "c0e2 f0e1",
		"check-capture":    "c6e5",
		"check-screen":     "e1d0 e1d2 e1f0 e1f2",
		"double-cannon":    "b2e2",
		"horse-cannon":     "b3e3",
		"horse-cannon-two": "h6g8",
		"facing":           "a4d4",
		"facing-two":       "f0e0",
		"smothered":        "b4b9",
		"stalemate":        "c7c8 c7d7",
	} {
		exercise, _ := FindExercise(id)
		var accepted []string
		for _, move := range exercise.Moves(exercise.Start()) {
			if must(exercise.Attempt([]xiangqi.Move{move})).Status != Missed {
				accepted = append(accepted, move.String())
			}
		}
		slices.Sort(accepted)
		if got := strings.Join(accepted, " "); got != want {
			t.Errorf("%s accepts %s, want %s", id, got, want)
		}
	}
}

func TestAttempts(t *testing.T) {
	tests := []struct {
		name, id, played string
		want             Status
	}{
		{"stars in another order", "chariot-move", "b1h1 h1h6 h6b6", Solved},
		{"a detour with a check", "chariot-move", "b1f1 f1h1 h1h6 h6b6", Solved},
		{"passing over a star", "chariot-move", "b1b7 b7h7 h7h6", Playing},
		{"a soldier that has gone too far", "soldier-capture", "g5g6", Missed},
		{"a check that is not mate", "facing", "a4a9", Missed},
		{"the wrong second move", "horse-cannon-two", "h6g8 i2i7", Missed},
		{"too many moves", "chariot-move", strings.Repeat("b1b2 b2b1 ", MaxMoves/2), Missed},
	}
	for _, test := range tests {
		if state, err := attempt(t, test.id, test.played); err != nil || state.Status != test.want {
			t.Errorf("%s: got %q, %v; want %q", test.name, state.Status, err, test.want)
		}
	}
}

func TestRefusedAttempts(t *testing.T) {
	if _, err := attempt(t, "chariot-move", "d0d1"); !errors.Is(err, exercise.ErrOtherPiece) {
		t.Errorf("moving the general: %v", err)
	}
	if _, err := attempt(t, "facing", "a4d4 d4d5"); !errors.Is(err, ErrOver) {
		t.Errorf("moving after mate: %v", err)
	}
	var refusal *xiangqi.MoveError
	if _, err := attempt(t, "horse-leg", "e4f6"); !errors.As(err, &refusal) || !slices.Equal(refusal.Squares, squares("e5")) {
		t.Errorf("moving through the leg: %v", err)
	}
}
