package exercise

import (
	"context"
	"fmt"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Lines is the Judge of an item with fixed answers. Each line alternates the
// learner's moves with the replies. Where several fit, the first gives the reply
// and the hint. Use its String as the item's Edition if the lines can change.
type Lines [][]xiangqi.Move

// Respond accepts a move that keeps to any line.
func (l Lines) Respond(_ context.Context, state State, move xiangqi.Move) (Response, error) {
	rest, found := l.after(append(slices.Clip(state.Line), move))
	switch {
	case !found:
		return Response{Status: Slipped}, nil
	case len(rest) == 0:
		return Response{Status: Solved}, nil
	case len(rest) == 1:
		return Response{Status: Solved, Reply: rest[0]}, nil
	default:
		return Response{Status: Playing, Reply: rest[0]}, nil
	}
}

// Best returns the next move of the first line that fits.
func (l Lines) Best(_ context.Context, state State) (xiangqi.Move, error) {
	if rest, _ := l.after(state.Line); len(rest) > 0 {
		return rest[0], nil
	}
	return xiangqi.Move{}, nil
}

func (l Lines) after(played []xiangqi.Move) (rest []xiangqi.Move, found bool) {
	for _, line := range l {
		if len(line) >= len(played) && slices.Equal(line[:len(played)], played) {
			return line[len(played):], true
		}
	}
	return nil, false
}

func (l Lines) String() string { return fmt.Sprint([][]xiangqi.Move(l)) }
