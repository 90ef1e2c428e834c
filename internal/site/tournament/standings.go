package tournament

import (
	"cmp"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	// An arena gives nothing for an online draw under shortDraw plies, nor for one
	// under repeatedDraw that follows a draw, so that friends cannot farm points.
	shortDraw    = 20
	repeatedDraw = 60

	// A win counts as a performance this far above the opponent's rating.
	performanceMargin = 500

	// unratedStrength stands for an opponent's missing rating in a performance.
	unratedStrength = 1500
)

// Standing is one entrant's place.
type Standing struct {
	Entrant *Entrant
	Rank    int // shared by those who are level; 0 for one who has left a round robin early
	Points  float64
	Scores  []Score // one for each round that has started, or else each board, in order

	TieBreaks   []float64 // in an event in rounds, as in Settings.TieBreaks
	Performance int       // in an arena, where it breaks ties; 0 before a game
	OnStreak    bool      // in an arena, the next game counts double
	Step        int       // on a ladder, from 1
}

// Score is what one round or board brought an entrant.
type Score struct {
	Round    int
	Board    *Board   // nil for a bye
	Opponent *Entrant // nil for a bye
	Side     xiangqi.Color
	Outcome  crosstable.Outcome
	Points   float64
	Note     ScoreNote
}

// ScoreNote says why a game did not bring the usual points.
type ScoreNote string

// The notes.
const (
	Doubled      ScoreNote = "doubled"
	ShortDraw    ScoreNote = "short-draw"
	AfterTheBell ScoreNote = "too-late"      // an online game that outlasted the arena
	OpponentLeft ScoreNote = "opponent-left" // they are out of a round robin's standings
)

// Count returns how many of the entrant's scores have one of the outcomes.
func (s *Standing) Count(outcomes ...crosstable.Outcome) (count int) {
	for _, score := range s.Scores {
		if slices.Contains(outcomes, score.Outcome) {
			count++
		}
	}
	return count
}

// Standings lists the entrants who have a starting number, best first. Callers
// must not change it.
func (s *Snapshot) Standings() []*Standing { return s.standings() }

// Explain shows how each of an entrant's tie-breaks came about, in an event in
// rounds. ByNumber finds the opponents that it names.
func (s *Snapshot) Explain(entrant *Entrant) []crosstable.Working {
	if !s.Format.InRounds() || entrant.Number == 0 {
		return nil
	}
	return s.table(s.StartedRounds()).Explain(entrant.Number, s.TieBreaks)
}

func (s *Snapshot) rank() []*Standing {
	if s.Format.InRounds() {
		return s.rankByRounds()
	}
	standings := s.scoreBoards()
	for _, standing := range standings {
		if s.Format == Arena {
			s.scoreArena(standing)
		} else {
			climb(standing)
		}
	}
	compare := func(a, b *Standing) int {
		return cmp.Or(cmp.Compare(b.Step, a.Step), cmp.Compare(b.Points, a.Points), cmp.Compare(b.Performance, a.Performance))
	}
	slices.SortStableFunc(standings, func(a, b *Standing) int {
		return cmp.Or(compare(a, b), cmp.Compare(b.Entrant.Rating, a.Entrant.Rating))
	})
	for i, standing := range standings {
		standing.Rank = i + 1
		if i > 0 && compare(standings[i-1], standing) == 0 {
			standing.Rank = standings[i-1].Rank
		}
	}
	return standings
}

func (s *Snapshot) rankByRounds() (standings []*Standing) {
	type seat struct {
		entrant int64
		round   int
	}
	boards := make(map[seat]*Board, 2*len(s.Boards))
	for _, board := range s.Boards {
		for _, entrant := range board.Players {
			boards[seat{entrant, board.Round}] = board
		}
	}
	table := s.table(s.StartedRounds())
	lines := table.Standings(s.TieBreaks)
	left := map[int]bool{}
	for _, line := range lines {
		left[line.Number] = line.Rank == 0
	}
	for _, line := range lines {
		standing := &Standing{Entrant: s.ByNumber(line.Number), Rank: line.Rank, Points: line.Points, TieBreaks: line.TieBreaks}
		for i, entry := range table.Players[line.Number-1].Rounds {
			score := Score{
				Round:    i + 1,
				Board:    boards[seat{standing.Entrant.ID, i + 1}],
				Opponent: s.ByNumber(entry.Opponent),
				Side:     entry.Side,
				Outcome:  entry.Outcome,
				Points:   s.Points.For(entry.Outcome),
			}
			if left[entry.Opponent] {
				score.Points, score.Note = 0, OpponentLeft
			}
			standing.Scores = append(standing.Scores, score)
		}
		standings = append(standings, standing)
	}
	return standings
}

// scoreBoards gives each entrant, by starting number, the plain score of each of their boards.
func (s *Snapshot) scoreBoards() []*Standing {
	standings := make([]*Standing, len(s.Entrants))
	for i, entrant := range s.Entrants {
		standings[i] = &Standing{Entrant: entrant}
	}
	for _, board := range s.Boards {
		if board.Result == Cancelled {
			continue
		}
		for _, side := range game.Sides {
			standing, outcome := standings[s.byID[board.Players[side]].Number-1], board.Result.For(side)
			standing.Scores = append(standing.Scores, Score{
				Board:    board,
				Opponent: s.byID[board.Players[side.Other()]],
				Side:     side,
				Outcome:  outcome,
				Points:   s.Points.For(outcome),
			})
		}
	}
	return standings
}

func (s *Snapshot) scoreArena(standing *Standing) {
	end := cmp.Or(s.ClosedAt, s.EndsAt())
	var winsInARow, games, performances int
	var afterDraw bool // the latest game that was not lost was drawn
	for i := range standing.Scores {
		score := &standing.Scores[i]
		board := score.Board
		switch {
		case score.Outcome == crosstable.Pending:
			continue
		case board.Online && board.EndedAt.After(end):
			score.Points, score.Note = 0, AfterTheBell
			continue
		case board.Online && score.Outcome == crosstable.Draw && (board.Plies < shortDraw || afterDraw && board.Plies < repeatedDraw):
			score.Points, score.Note = 0, ShortDraw
		case s.Streaks && winsInARow >= 2 && score.Points > 0:
			score.Points, score.Note = 2*score.Points, Doubled
		}
		standing.Points += score.Points

		performance := cmp.Or(score.Opponent.Rating, unratedStrength)
		switch score.Outcome {
		case crosstable.Win, crosstable.ForfeitWin:
			winsInARow, afterDraw = winsInARow+1, false
			performance += performanceMargin
		case crosstable.Draw:
			winsInARow, afterDraw = 0, true
		default:
			winsInARow = 0
			performance -= performanceMargin
		}
		if score.Outcome.Played() {
			games, performances = games+1, performances+performance
		}
	}
	standing.OnStreak = s.Streaks && winsInARow >= 2
	standing.Performance = performances / max(games, 1)
}

// climb goes up a step for each win and down one for each loss, in the order in
// which the games ended. Nobody falls below the first.
func climb(standing *Standing) {
	pending := func(score Score) int {
		if score.Outcome == crosstable.Pending {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(standing.Scores, func(a, b Score) int {
		return cmp.Or(cmp.Compare(pending(a), pending(b)), a.Board.EndedAt.Compare(b.Board.EndedAt))
	})
	standing.Step = 1
	for _, score := range standing.Scores {
		standing.Points += score.Points
		switch score.Outcome {
		case crosstable.Win, crosstable.ForfeitWin:
			standing.Step++
		case crosstable.Loss, crosstable.ForfeitLoss:
			standing.Step = max(standing.Step-1, 1)
		}
	}
}
