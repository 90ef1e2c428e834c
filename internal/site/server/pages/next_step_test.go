package pages

import (
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/curriculum"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/ladder"
	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/internal/site/puzzle"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

func TestTheNextStepFollowsALearner(t *testing.T) {
	l := learner{text: i18n.English(), now: time.Unix(1e9, 0), path: curriculum.Progress{}}
	expect := func(when, kind, address string) {
		t.Helper()
		step := l.step()
		if step.Kind != kind || step.Address != address || step.Title == "" || step.Detail == "" {
			t.Errorf("%s, the step is %+v, want %s at %s", when, step, kind, address)
		}
		l.now = l.now.Add(time.Minute)
	}
	solve := func(stage string, items ...string) {
		if l.path[stage] == nil {
			l.path[stage] = map[string]exercise.Progress{}
		}
		for _, item := range items {
			l.path[stage][item] = exercise.Progress{SolvedOnTry: 1, TriedAt: l.now}
		}
	}
	beat := func(rung int) { l.ladder[rung-1] = ladder.Opponent{Rung: rung, Wins: 1} }
	chapters := curriculum.Stages()[0].Chapters
	const month = 30 * 24 * time.Hour

	expect("at first", "start", chapters[0].Address())
	l.puzzles = puzzle.Agenda{DailyDone: true, Streak: puzzle.Streak{Current: 1, Best: 1, SolvedToday: true}}
	expect("after one lucky puzzle", "start", chapters[0].Address())
	l.puzzles = puzzle.Agenda{}
	l.games = make([]myGame, 1)
	played := &l.games[0]
	played.Opponent, played.Status = game.Friend, game.Playing
	expect("for somebody who plays people", "daily", "/puzzles/daily")

	played.ID, played.Opponent, played.Rung, played.Ladder, played.CreatedAt = "first", game.Computer, 1, true, l.now
	expect("during a game", "game", "/game/first")
	played.Status = game.Finished
	expect("after a beginner's loss", "start", chapters[0].Address())
	beat(1)
	expect("after a win", "opponent", "/new?opponent=computer&level=2")
	solve(curriculum.Basics, chapters[0].Items...)
	expect("after a lesson", "path", chapters[1].Address())
	l.puzzles.Streak = puzzle.Streak{Current: 5, Best: 5}
	expect("when a streak would end today", "daily", "/puzzles/daily")
	l.puzzles.DailyDone = true
	expect("after giving up the daily puzzle", "puzzles", "/puzzles")
	l.puzzles.Streak.SolvedToday = true
	expect("when the streak is safe", "path", chapters[1].Address())

	l.now = l.now.Add(month)
	l.puzzles = puzzle.Agenda{}
	l.puzzles.Missed = puzzle.Missed{"one": l.now.Add(time.Hour)}
	expect("a month later", "daily", "/puzzles/daily")
	l.puzzles.DailyDone = true
	expect("for somebody who left off on the path", "path", chapters[1].Address())
	played.CreatedAt = l.now.Add(-month / 2)
	expect("for somebody who left off on the ladder", "opponent", "/new?opponent=computer&level=2")
	played.Rung, played.Status = 2, game.Playing
	expect("with an old game against that opponent", "game", "/game/first")
	played.Status = game.Finished
	l.now = l.now.Add(time.Hour)
	expect("when a missed puzzle is due", "missed", "/puzzles?missed=true")
	l.puzzles.Missed = nil
	beat(game.MaxLevel)
	expect("after the last level", "opponent", "/new?opponent=computer&level=11")
	beat(game.TopRung)
	expect("at the top of the ladder", "path", chapters[1].Address())

	solve(curriculum.Basics, learn.FirstGame)
	for _, stage := range curriculum.Stages() {
		solve(stage.ID, stage.Items()...)
	}
	expect("when all is done", "puzzles", "/puzzles")
}

func TestHomeworkIsDueByTheVisitorsCalendar(t *testing.T) {
	tenAtNight := time.Date(2030, 3, 1, 22, 0, 0, 0, time.FixedZone("east", 9*60*60))
	l := learner{text: i18n.English(), now: tenAtNight}
	for hours, want := range map[time.Duration]string{-1: "Overdue", 1: "Due today", 3: "Due tomorrow", 27: "Due in 2 days"} {
		if got := l.describeDue(tenAtNight.Add(hours * time.Hour).UTC()); got != want {
			t.Errorf("in %d hours: %q, want %q", hours, got, want)
		}
	}
}
