package review

import (
	"math"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestPhases(t *testing.T) {
	const (
		standard  = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"
		horseOdds = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKAB1R w"
		developed = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b"
		halfLeft  = "rnbakab2/9/1c7/p1p1p1p1p/9/9/P1P1P1P1P/1C7/9/RNBAKAB2 w"
		moreLeft  = "rnbakabn1/9/1c7/p1p1p1p1p/9/9/P1P1P1P1P/1C7/9/RNBAKAB2 w"
	)
	for _, test := range []struct {
		name, start, now string
		ply              int
		want             Phase
	}{
		{"Black's twelfth move", standard, developed, 23, Opening},
		{"Red's thirteenth move", standard, developed, 24, Middlegame},
		{"a handicap has an opening", horseOdds, horseOdds, 0, Opening},
		{"a set position has none", developed, developed, 0, Middlegame},
		{"a horse more than half", standard, moreLeft, 60, Middlegame},
		{"a chariot, a horse and a cannon each", standard, halfLeft, 60, Endgame},
		{"early exchanges end the opening", standard, halfLeft, 20, Endgame},
	} {
		start, err := xiangqi.ParseFEN(test.start)
		must.Succeed(t, err)
		now, err := xiangqi.ParseFEN(test.now)
		must.Succeed(t, err)
		if got := phaseOf(start, now, test.ply); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

// judge stores a finished review of a record, in which each move loses so many centipawns.
func (q *queueTest) judge(red, black, moves string, drops ...int) *Review {
	q.Helper()
	game := record.New(xiangqi.Start(), parseMoves(q.T, moves)...)
	game.Tags.Set("Red", red)
	game.Tags.Set("Black", black)
	id, err := q.Request(q.Context(), q.user, "", game, "")
	q.must(err)
	review := q.review(id)
	for ply, move := range review.Game.Moves() {
		line := []xiangqi.Move{move}
		review.Findings = append(review.Findings, Finding{Best: Line{Moves: line}, Played: Line{Moves: line, Centipawns: -drops[ply]}})
	}
	review.Status = Done
	q.must(q.save(q.Context(), q.take(), review))
	return review
}

func (q *queueTest) mistakes(user int64, name string) Mistakes {
	q.Helper()
	mistakes, err := q.Mistakes(q.Context(), &store.User{ID: user, Name: name})
	q.must(err)
	return mistakes
}

func TestMistakesAddUpOnlyMyOwnMoves(t *testing.T) {
	eachQueue(t, func(q *queueTest) {
		asRed := q.judge("ME-player (club)", "one", "h2e2 h9g7 h0g2", 600, 2000, 900)
		asBlack := q.judge("two", "me player", "c3c4 g6g5", 2000, 1500)
		q.judge("three", "me player", "c3c4 g6g5", 2000, 1500) // the same game again
		q.judge("one", "two", "g3g4", 2000)

		mine := q.mistakes(q.user, "me-player")
		opening := mine.Phases[0]
		loss := asRed.Findings[0].Loss() + asRed.Findings[2].Loss() + asBlack.Findings[1].Loss()
		if mine.Games != 2 || opening.Moves != 3 || opening.Grades[Blunder] != 3 || math.Abs(opening.Loss-loss) > 1e-9 {
			q.Errorf("my mistakes are %+v", mine)
		}
		worst := opening.Worst
		if len(worst) != 2 || worst[0].Side != "black" || worst[0].Ply != 2 || worst[0].MoveNumber != 1 ||
			worst[1].Review != asRed.ID || worst[1].Ply != 3 || worst[1].Opponent != "one" {
			q.Errorf("the worst moments are %+v", worst)
		}
		if others := q.mistakes(q.newUser(), "one"); others.Games != 0 {
			q.Errorf("somebody who asked for no review has %+v", others)
		}

		q.must(q.DB.Write(q.Context(), func(tx *store.Tx) error { return EraseUser(q.Context(), tx, q.user) }))
		var left int
		q.must(q.DB.QueryRow(q.Context(), `SELECT COUNT(*) FROM review_summaries`).Scan(&left))
		if left != 0 {
			q.Errorf("%d summaries outlive their reviews", left)
		}
	})
}

func TestOlderReviewsAreSummedUpInTheBackground(t *testing.T) {
	eachQueue(t, func(q *queueTest) {
		q.judge("me", "one", "h2e2", 900)
		damaged := q.judge("me", "one", "c3c4", 900)
		q.must(q.DB.Write(q.Context(), func(tx *store.Tx) error {
			if _, err := tx.Exec(q.Context(), `UPDATE reviews SET tree = '' WHERE id = ?`, damaged.ID); err != nil {
				return err
			}
			if _, err := tx.Exec(q.Context(), `DELETE FROM review_summaries`); err != nil {
				return err
			}
			return jobs.Add(q.Context(), tx, SummaryJob, "all")
		}))
		if before := q.mistakes(q.user, "me"); before.Games != 0 || !before.Counting {
			q.Errorf("before the job: %+v", before)
		}
		q.must(q.jobs.Drain(q.Context(), q.SummaryWorker()))
		if after := q.mistakes(q.user, "me"); after.Games != 1 || after.Counting || after.Phases[0].Grades[Blunder] != 1 {
			q.Errorf("after the job: %+v", after)
		}
	})
}
