package review

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// CountedReviews is how many of a user's latest reviews Mistakes adds up.
const CountedReviews = 500

const momentsPerPhase = 3

// Mistakes says where a user's reviewed games go wrong.
type Mistakes struct {
	Games  int
	Phases []PhaseTotal // in the order of a game
	// Counting is true while SummaryJob has yet to reach some reviews.
	Counting bool
}

// PhaseTotal adds up a user's own moves in one phase of their games.
type PhaseTotal struct {
	Phase  Phase
	Moves  int
	Grades map[Grade]int
	Loss   float64  // of winning chances, where a whole game's are 1
	Worst  []Moment // the worst first, and no two from one game
}

// Moment is a slip, with the game that it was made in.
type Moment struct {
	Slip
	ReviewedSide
}

// ReviewedSide is one side of a reviewed game.
type ReviewedSide struct {
	Review   string
	Side     string
	SiteGame string // empty unless it was played here
	Opponent string // empty if it was
}

type sideSummary struct {
	ReviewedSide
	movesKey int64
	phases   map[Phase]phaseSummary
}

// Mistakes adds up the reviews of the games that a user played here, whoever asked
// for them, and of the records that they asked for and that name them as a player.
func (q *Queue) Mistakes(ctx context.Context, user *store.User) (Mistakes, error) {
	counting, err := jobs.Pending(ctx, q.DB, SummaryJob)
	if err != nil {
		return Mistakes{}, err
	}
	games, err := q.summariesOf(ctx, user)
	if err != nil {
		return Mistakes{}, err
	}
	games = withoutRepeats(games)
	mistakes := Mistakes{Games: len(games), Counting: counting}
	for _, phase := range Phases() {
		mistakes.Phases = append(mistakes.Phases, addUp(phase, games))
	}
	return mistakes, nil
}

// summariesOf returns the latest first.
func (q *Queue) summariesOf(ctx context.Context, user *store.User) ([]sideSummary, error) {
	scan := func(row store.Scanner) (s sideSummary, err error) {
		var phases []byte
		err = row.Scan(&s.Review, &s.Side, &s.SiteGame, &s.Opponent, new(int64), &s.movesKey, &phases)
		if err == nil {
			err = json.Unmarshal(phases, &s.phases)
		}
		return s, err
	}
	const columns = `s.review_id, s.side, COALESCE(s.game_id, ''), s.opponent, s.requested_at, s.moves_key, s.phases`
	// CROSS JOIN makes SQLite start from the user's own rows. Nobody knows which side they had on one screen.
	return store.All(ctx, q.DB, scan, `
		SELECT `+columns+` FROM games g CROSS JOIN review_summaries s
			WHERE g.red_id = ? AND s.game_id = g.id AND s.side = 'red' AND g.opponent <> 'self'
		UNION ALL SELECT `+columns+` FROM games g CROSS JOIN review_summaries s
			WHERE g.black_id = ? AND s.game_id = g.id AND s.side = 'black' AND g.opponent <> 'self'
		UNION ALL SELECT `+columns+` FROM review_requests r CROSS JOIN review_summaries s
			WHERE r.user_id = ? AND s.review_id = r.review_id AND s.player = ? AND s.player <> ''
		ORDER BY requested_at DESC, review_id LIMIT ?`, user.ID, user.ID, user.ID, library.PersonKey(user.Name), CountedReviews)
}

// withoutRepeats keeps one review of each game. The same moves may have been
// reviewed as a site game, and again as a record with any number of different tags.
func withoutRepeats(summaries []sideSummary) (kept []sideSummary) {
	type played struct {
		siteGame string
		side     string
		movesKey int64
	}
	playedHere := map[played]bool{}
	for _, s := range summaries {
		if s.SiteGame != "" {
			playedHere[played{side: s.Side, movesKey: s.movesKey}] = true
		}
	}
	seen := map[played]bool{}
	for _, s := range summaries {
		if game := (played{s.SiteGame, s.Side, s.movesKey}); !seen[game] && !playedHere[game] {
			seen[game], kept = true, append(kept, s)
		}
	}
	return kept
}

func addUp(phase Phase, games []sideSummary) PhaseTotal {
	total := PhaseTotal{Phase: phase, Grades: map[Grade]int{}}
	for _, game := range games {
		part := game.phases[phase]
		total.Moves += part.Moves
		total.Loss += part.Loss
		for grade, count := range part.Grades {
			total.Grades[grade] += count
		}
		if part.Worst.Grade != "" {
			total.Worst = append(total.Worst, Moment{part.Worst, game.ReviewedSide})
		}
	}
	slices.SortStableFunc(total.Worst, func(a, b Moment) int { return cmp.Compare(b.Loss, a.Loss) })
	total.Worst = total.Worst[:min(len(total.Worst), momentsPerPhase)]
	return total
}
