package setapi

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/puzzle"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// variety is how many times more puzzles are drawn from than are wanted, so that next week's set is not this week's.
const variety = 4

// difficultyRatings are the puzzles' ratings that each difficulty aims at.
var difficultyRatings = map[string]float64{"beginner": 600, "easy": 1100, "medium": 1500, "hard": 2000}

// CoachPuzzleChoice names one puzzle, or describes several.
type CoachPuzzleChoice struct {
	Puzzle     string       `json:"puzzle,omitempty" maxLength:"64" doc:"The ID of one puzzle, in place of the other fields"`
	Theme      puzzle.Theme `json:"theme,omitempty" maxLength:"64" doc:"Any, if left out"`
	Difficulty string       `json:"difficulty,omitempty" enum:"beginner,easy,medium,hard" default:"easy"`
	Count      int          `json:"count,omitempty" minimum:"1" maximum:"50" default:"5"`
}

func (a *area) addPuzzles(ctx context.Context, in *additionInput[CoachPuzzleChoice]) (*addedReply, error) {
	set, err := teach.Load(ctx, a.DB, userOf(ctx), in.Set)
	if err != nil {
		return nil, err
	}
	chosen, err := a.choosePuzzles(ctx, set, in.Body)
	if err != nil {
		return nil, err
	}
	barred, err := a.Games.Barred(ctx, userOf(ctx))
	if err != nil {
		return nil, err
	}
	var items []teach.Item
	for _, entry := range chosen {
		for _, position := range entry.Positions() {
			if err := barred.Check(position); err != nil {
				return nil, err
			}
		}
		items = append(items, itemOfPuzzle(server.VisitorFrom(ctx).Text, entry.Puzzle))
	}
	if id := in.Body.Puzzle; id != "" {
		if err := a.forgoRating(ctx, id); err != nil {
			return nil, err
		}
	}
	return a.add(ctx, in.Set, items)
}

// forgoRating keeps an author who picks a puzzle, and so sees its answer, from a rated first try at it.
func (a *area) forgoRating(ctx context.Context, id string) error {
	_, err := a.Puzzles.AttemptAt(ctx, userOf(ctx), id)
	if errors.Is(err, store.ErrNotFound) {
		return a.Puzzles.Record(ctx, puzzle.Try{User: userOf(ctx), Puzzle: id, Outcome: puzzle.Hinted, At: a.Now()})
	}
	return err
}

// choosePuzzles draws puzzles that the set does not have, and returns the easiest first.
func (a *area) choosePuzzles(ctx context.Context, set teach.Set, choice CoachPuzzleChoice) ([]puzzle.Entry, error) {
	if choice.Puzzle != "" {
		entry, err := a.Puzzles.Find(ctx, choice.Puzzle)
		return []puzzle.Entry{entry}, err
	}
	near, err := a.Puzzles.Near(ctx, choice.Theme, difficultyRatings[choice.Difficulty], variety*choice.Count+len(set.Items))
	if err != nil {
		return nil, err
	}
	had := map[uint64]bool{}
	for _, item := range set.Items {
		had[item.Diagram().Hash()] = true
	}
	near = slices.DeleteFunc(near, func(entry puzzle.Entry) bool { return had[entry.Start.Hash()] })
	if len(near) == 0 {
		return nil, server.Refuse(http.StatusUnprocessableEntity, "sets.problem.no-puzzles")
	}
	near = near[:poolSize(near, choice)]
	rand.Shuffle(len(near), func(i, j int) { near[i], near[j] = near[j], near[i] })
	near = near[:min(len(near), choice.Count)]
	slices.SortFunc(near, func(a, b puzzle.Entry) int { return cmp.Compare(a.Rating.Value, b.Rating.Value) })
	return near, nil
}

// poolSize says how many of the nearest puzzles to draw from. In a small theme, variety must not cost the difficulty.
func poolSize(near []puzzle.Entry, choice CoachPuzzleChoice) int {
	const band = 150
	distance := func(entry puzzle.Entry) float64 {
		return math.Abs(entry.Rating.Value - difficultyRatings[choice.Difficulty])
	}
	size := min(len(near), choice.Count)
	for size < min(len(near), variety*choice.Count) && distance(near[size]) <= distance(near[0])+band {
		size++
	}
	return size
}

// itemOfPuzzle names the themes in the explanation, since a title would be a hint.
func itemOfPuzzle(text *i18n.Language, p puzzle.Puzzle) teach.Item {
	var themes []string
	for _, theme := range p.Themes() {
		message := "puzzles.themes." + string(theme)
		themes = append(themes, text.T("sets.puzzles.theme-note", "Name", text.T(message+".name"), "About", text.T(message+".about")))
	}
	return teach.Item{Kind: exercise.Find, Start: p.Start, Lines: [][]xiangqi.Move{p.Solution}, Explanation: strings.Join(themes, "\n")}
}
