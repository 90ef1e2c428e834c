package teaching

import (
	"context"
	"fmt"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type attemptInput struct {
	ID    string   `path:"id" example:"horse-leg"`
	Moves []string `query:"moves" maxItems:"100" doc:"All the learner's moves so far, without Black's replies"`
}

// ExerciseStanding is how an attempt at an exercise stands.
type ExerciseStanding struct {
	Status      learn.Status `json:"status" enum:"playing,solved,missed" doc:"missed means that the goal is out of reach"`
	FEN         string       `json:"fen"`
	Check       bool         `json:"check"`
	Legal       []string     `json:"legal" doc:"The moves that the learner may make"`
	Stars       []string     `json:"stars" doc:"The points still to land on"`
	Reply       string       `json:"reply,omitempty" doc:"Black's answer to the last move"`
	Hint        string       `json:"hint,omitempty" doc:"The first move of a shortest solution from here"`
	FewestMoves int          `json:"fewestMoves" doc:"The length of a shortest solution from the start"`
}

func attempt(_ context.Context, input *attemptInput) (*server.Reply[ExerciseStanding], error) {
	exercise, found := learn.FindExercise(input.ID)
	if !found {
		return nil, server.Refuse(http.StatusNotFound, "lessons.unknown")
	}
	var moves []xiangqi.Move
	for _, text := range input.Moves {
		move, err := xiangqi.ParseMove(text)
		if err != nil {
			return nil, server.Refuse(http.StatusUnprocessableEntity, "problem.unreadable-move", "Text", text)
		}
		moves = append(moves, move)
	}
	state, err := exercise.Attempt(moves)
	if err != nil {
		return nil, err
	}

	standing := ExerciseStanding{
		Status:      state.Status,
		FEN:         state.Position.FEN(),
		Check:       state.Position.InCheck(),
		Legal:       texts(exercise.Moves(state)),
		Stars:       texts(state.Stars),
		FewestMoves: len(exercise.Solution(exercise.Start())),
	}
	if state.Reply != (xiangqi.Move{}) {
		standing.Reply = state.Reply.String()
	}
	if solution := exercise.Solution(state); solution != nil {
		standing.Hint = solution[0].String()
	}
	return &server.Reply[ExerciseStanding]{Body: standing}, nil
}

func texts[T fmt.Stringer](values []T) []string {
	list := []string{}
	for _, value := range values {
		list = append(list, value.String())
	}
	return list
}
