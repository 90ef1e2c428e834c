package moment

import (
	"context"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/review"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Each lost game is a set of its own, whose only item is ItemID.
const (
	SourceName = "moment"
	ItemID     = "move"
)

// SetOf returns the ID of a game's set.
func SetOf(game string) string { return SourceName + "." + game }

// Source supplies a game's moment to its loser, once the game is reviewed.
type Source struct{ Reviews *review.Queue }

// Items implements exercise.Source.
func (s Source) Items(ctx context.Context, user int64, set string) ([]string, error) {
	if _, _, err := s.find(ctx, user, set); err != nil {
		return nil, err
	}
	return []string{ItemID}, nil
}

// Item implements exercise.Source.
func (s Source) Item(ctx context.Context, ref exercise.Ref, _ int) (exercise.Item, error) {
	if ref.Item != ItemID {
		return exercise.Item{}, store.ErrNotFound
	}
	reviewed, ply, err := s.find(ctx, ref.User, ref.Set)
	if err != nil {
		return exercise.Item{}, err
	}
	return exercise.Item{
		Kind:  exercise.Find,
		Start: reviewed.Game.Start(),
		Lead:  reviewed.Game.Moves()[:ply],
		Rules: reviewed.Game.Rules(),
		Judge: judge{s.Reviews, ref.User, reviewed.Findings[ply]},
	}, nil
}

func (s Source) find(ctx context.Context, user int64, set string) (reviewed *review.Review, ply int, err error) {
	played, err := store.FindGame(ctx, s.Reviews.DB, strings.TrimPrefix(set, SourceName+"."))
	if err != nil {
		return nil, 0, err
	}
	loser, lost := Loser(played, user)
	if !lost {
		return nil, 0, store.ErrNotFound
	}
	if reviewed, err = s.Reviews.Find(ctx, played.ID); err != nil {
		return nil, 0, err
	}
	if reviewed.Status != review.Done {
		return nil, 0, store.ErrNotFound
	}
	if ply = Find(played, loser, reviewed.Findings).Ply; ply == NoPly {
		return nil, 0, store.ErrNotFound
	}
	return reviewed, ply, nil
}

// judge accepts any move that a review would leave unmarked.
type judge struct {
	reviews *review.Queue
	user    int64
	finding review.Finding
}

func (j judge) Best(context.Context, exercise.State) (xiangqi.Move, error) {
	return j.finding.Best.Moves[0], nil
}

func (j judge) Respond(ctx context.Context, state exercise.State, move xiangqi.Move) (exercise.Response, error) {
	// These two keep the review's word, whatever another search might say.
	switch move {
	case j.finding.Best.Moves[0]:
		return praise("moment.best"), nil
	case j.finding.Played.Moves[0]:
		return slip(j.finding.Played, exercise.Text{Message: "moment.same"}), nil
	}
	var retried review.Finding
	err := j.reviews.Engines.UseFor(ctx, j.user, enginepool.Background, func(e enginepool.Searcher) (err error) {
		retried, err = review.RetryWith(ctx, e, j.reviews.Tables.Folder, state.Game.Clone(), j.finding.Best, move)
		return err
	})
	if err != nil {
		return exercise.Response{}, err
	}
	if retried.Grade() != "" {
		return slip(retried.Played, exercise.Text{}), nil
	}
	return praise("moment.good"), nil
}

func praise(message string) exercise.Response {
	return exercise.Response{Status: exercise.Solved, Note: exercise.Text{Message: message}}
}

func slip(line review.Line, note exercise.Text) exercise.Response {
	response := exercise.Response{Status: exercise.Slipped, Note: note}
	if len(line.Moves) > 1 {
		response.Reply = line.Moves[1]
	}
	return response
}
