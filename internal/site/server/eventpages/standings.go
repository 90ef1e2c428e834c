package eventpages

import (
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
)

const (
	// crosstableRounds is the most rounds that get a column each. The printed
	// crosstable has them all.
	crosstableRounds = 13

	winningPlaces = 3
	maxWinners    = 8
)

// standingsHead names the columns of the standings.
type standingsHead struct {
	Format    tournament.Format
	Rounds    []int
	TieBreaks []crosstable.TieBreak
	Empty     bool
}

// standingRow is one line of the standings.
type standingRow struct {
	Format      tournament.Format
	Player      player
	Rank        int
	Points      float64
	Inactive    bool
	Rounds      []scoreRow
	TieBreaks   []float64
	Games       int
	Performance int
	OnStreak    bool
	Step        int
}

// scoreRow is what one round or board brought a player.
type scoreRow struct {
	Round    int
	Opponent player
	Side     string
	Outcome  crosstable.Outcome
	Points   float64
	Note     tournament.ScoreNote
	Game     string
}

func drawStandings(v *Viewer, page int) {
	event := v.Event
	sharePage(v, "standings", nil, page, event.Standings, func(standings []*tournament.Standing) []Item {
		if len(standings) == 0 {
			return nil
		}
		head := standingsHeadOf(event)
		items := single("event-standings-head", head)
		for _, standing := range standings {
			row := standingRowOf(event, standing)
			row.Rounds = mapAll(standing.Scores[:len(head.Rounds)], scoreRowOf)
			items = append(items, Item{keyOf(row.Player.ID), "event-standing", row})
		}
		return items
	})
	v.Share("legend", nil, func() []Item { return single("event-legend", standingsHeadOf(event)) })
}

func standingsHeadOf(event *Edition) standingsHead {
	head := standingsHead{Format: event.Format, Empty: len(event.Standings()) == 0}
	if event.Format.InRounds() {
		head.TieBreaks = event.TieBreaks
	}
	if event.StartedRounds() <= crosstableRounds {
		head.Rounds = countTo(event.StartedRounds())
	}
	return head
}

func standingRowOf(event *Edition, standing *tournament.Standing) standingRow {
	return standingRow{
		Format:      event.Format,
		Player:      playerOf(standing.Entrant),
		Rank:        standing.Rank,
		Points:      standing.Points,
		Inactive:    standing.Entrant.Withdrawal != "",
		TieBreaks:   standing.TieBreaks,
		Games:       standing.Count(crosstable.Win, crosstable.Draw, crosstable.Loss),
		Performance: standing.Performance,
		OnStreak:    standing.OnStreak && event.Status == tournament.Running,
		Step:        standing.Step,
	}
}

func scoreRowOf(score tournament.Score) scoreRow {
	row := scoreRow{
		Round:    score.Round,
		Opponent: playerOf(score.Opponent),
		Side:     score.Side.String(),
		Outcome:  score.Outcome,
		Points:   score.Points,
		Note:     score.Note,
	}
	if score.Board != nil {
		row.Game = score.Board.Game
	}
	return row
}

// winnerItems waits for the last result, which may come after an event was ended.
func winnerItems(event *Edition) (items []Item) {
	if event.Status != tournament.Finished {
		return nil
	}
	for _, board := range event.index().pending {
		if !board.Online || event.Format.InRounds() {
			return nil
		}
	}
	for _, standing := range event.Standings() {
		if standing.Rank >= 1 && standing.Rank <= winningPlaces && standing.Points > 0 && len(items) < maxWinners {
			items = append(items, Item{keyOf(standing.Entrant.ID), "event-winner", standingRowOf(event, standing)})
		}
	}
	return items
}
