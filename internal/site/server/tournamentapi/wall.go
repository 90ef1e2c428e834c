package tournamentapi

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/eventpages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// How much the wall shows. Nobody would wait for it to turn through more.
const (
	wallBoards      = 6
	wallWinners     = 6
	wallResults     = 8   // the latest of an arena or a ladder
	wallOnlineGames = 60  // of those that an arena or a ladder has in play
	wallStandings   = 300 // from the top
)

// wallStanding is a line of the standings or of the winners.
type wallStanding struct {
	Name     string
	Rank     int
	Figures  []float64 // as standingColumns names them
	OnStreak bool
	Points   float64
	Step     int
}

func (a *api) mountWall() {
	a.Handle("GET /events/{id}/wall", pages.Loading(a.Server, "wall", func(r *http.Request) (any, error) {
		return a.Tournaments.Load(r.Context(), r.PathValue("id"))
	}))
	eventpages.HandleLists(a.Server, "/api/v1/pages/events/{id}/wall/socket", "wall", drawWall)
}

func drawWall(v *eventpages.Viewer) {
	event, text := v.Event.Snapshot, v.Visitor.Text
	stage := stageOf(event)
	during := func(name string, items func() []eventpages.Item, stages ...wallStage) {
		v.Share(name, text.Tag, func() []eventpages.Item {
			if !slices.Contains(stages, stage) {
				return nil
			}
			return items()
		})
	}
	v.Share("wall-status", nil, func() []eventpages.Item { return oneItem("wall-status", statusOf(event, stage)) })
	during("wall-entrants", func() []eventpages.Item { return entrantItems(event, text) }, beforeStart)
	during("wall-pairings", func() []eventpages.Item { return pairingItems(event) }, inPlay, betweenRounds)
	during("wall-names", func() []eventpages.Item { return nameItems(event, text) }, inPlay)
	during("wall-boards", func() []eventpages.Item { return boardItems(v.Event) }, inPlay)
	during("wall-winners", func() []eventpages.Item { return winnerItems(event) }, atTheEnd)
	v.Share("wall-columns", nil, func() []eventpages.Item { return oneItem("wall-columns", standingColumns(event)) })
	during("wall-standings", func() []eventpages.Item {
		return standingItems(event, "wall-standing", event.Standings()[:min(len(event.Standings()), wallStandings)])
	}, inPlay, betweenRounds, atTheEnd)
}

func oneItem(template string, dot any) []eventpages.Item {
	return []eventpages.Item{{Key: template, Template: template, Dot: dot}}
}

func entrantItems(event *tournament.Snapshot, text *i18n.Language) []eventpages.Item {
	entrants := slices.DeleteFunc(slices.Clone(event.Entrants), func(e *tournament.Entrant) bool { return e.Withdrawal != "" || e.Gone })
	compare := nameOrder(text)
	slices.SortStableFunc(entrants, func(a, b *tournament.Entrant) int { return compare(a.Name, b.Name) })
	return viewAll(entrants, func(entrant *tournament.Entrant) eventpages.Item {
		dot := map[string]any{"Name": entrant.Name, "CheckIn": event.CheckIn, "Present": entrant.CheckedIn}
		return eventpages.Item{Key: fmt.Sprint(entrant.ID), Template: "wall-entrant", Dot: dot}
	})
}

// currentBoards leaves out most of a large arena's online games, whose players need no table.
func currentBoards(event *tournament.Snapshot) []*tournament.Board {
	boards := boardsToList(event, event.CurrentRound())
	if event.Format.InRounds() {
		return boards
	}
	online := 0
	return slices.DeleteFunc(boards, func(board *tournament.Board) bool {
		if board.Online {
			online++
		}
		return board.Online && online > wallOnlineGames
	})
}

func latestResults(event *tournament.Snapshot) []*tournament.Board {
	ended := slices.DeleteFunc(slices.Clone(event.Boards), func(board *tournament.Board) bool {
		return board.Result == tournament.Pending || board.Result == tournament.Cancelled
	})
	slices.SortFunc(ended, func(a, b *tournament.Board) int { return cmp.Or(b.EndedAt.Compare(a.EndedAt), cmp.Compare(b.ID, a.ID)) })
	return ended[:min(len(ended), wallResults)]
}

func pairingItems(event *tournament.Snapshot) []eventpages.Item {
	rows := tableRows(event, currentBoards(event))
	if !event.Format.InRounds() {
		for _, row := range tableRows(event, latestResults(event)) {
			row.Table = 0 // others may be sitting there now
			rows = append(rows, row)
		}
	}
	items := viewAll(rows, func(row tableRow) eventpages.Item {
		return eventpages.Item{Key: fmt.Sprint(row.ID), Template: "wall-pairing", Dot: row}
	})
	for _, idle := range idleRows(event, event.CurrentRound()) {
		if idle.Bye != crosstable.Absent {
			items = append(items, eventpages.Item{Key: fmt.Sprint("idle-", idle.ID), Template: "wall-idle", Dot: idle})
		}
	}
	return items
}

func nameItems(event *tournament.Snapshot, text *i18n.Language) []eventpages.Item {
	return viewAll(seatRows(event, event.CurrentRound(), currentBoards(event), text), func(row seatRow) eventpages.Item {
		return eventpages.Item{Key: fmt.Sprint(row.ID, "-", row.Table), Template: "wall-seat", Dot: row}
	})
}

// boardItems chooses the online games of the leaders.
func boardItems(event *eventpages.Edition) []eventpages.Item {
	boards := slices.DeleteFunc(event.PendingBoards(), func(board *tournament.Board) bool { return !board.Online || board.Game == "" })
	if !event.Format.InRounds() {
		bestRank := func(board *tournament.Board) int {
			return min(event.StandingOf(board.Players[0]).Rank, event.StandingOf(board.Players[1]).Rank)
		}
		slices.SortStableFunc(boards, func(a, b *tournament.Board) int { return cmp.Compare(bestRank(a), bestRank(b)) })
	}
	boards = boards[:min(len(boards), wallBoards)]
	// A board should not jump about as the standings change.
	slices.SortFunc(boards, func(a, b *tournament.Board) int { return cmp.Compare(a.ID, b.ID) })
	return viewAll(tableRows(event.Snapshot, boards), func(row tableRow) eventpages.Item {
		return eventpages.Item{Key: row.Game, Template: "wall-board", Dot: row}
	})
}

func winnerItems(event *tournament.Snapshot) []eventpages.Item {
	var winners []*tournament.Standing
	for _, standing := range event.Standings() {
		if standing.Rank >= 1 && standing.Rank <= 3 && standing.Points > 0 && len(winners) < wallWinners {
			winners = append(winners, standing)
		}
	}
	return standingItems(event, "wall-winner", winners)
}

// standingColumns returns the messages that name a wallStanding's figures. The first
// figure decides the order.
func standingColumns(event *tournament.Snapshot) []string {
	switch {
	case event.Format == tournament.Ladder:
		return []string{"events.column.step", "events.column.points"}
	case event.Format == tournament.Arena:
		return []string{"events.column.points", "events.column.games"}
	case len(event.TieBreaks) > 0:
		return []string{"events.column.points", "events.tie_break_short." + string(event.TieBreaks[0])}
	default:
		return []string{"events.column.points"}
	}
}

func standingFigures(event *tournament.Snapshot, standing *tournament.Standing) []float64 {
	switch {
	case event.Format == tournament.Ladder:
		return []float64{float64(standing.Step), standing.Points}
	case event.Format == tournament.Arena:
		return []float64{standing.Points, float64(len(standing.Scores) - standing.Count(crosstable.Pending))}
	case len(event.TieBreaks) > 0:
		return []float64{standing.Points, standing.TieBreaks[0]}
	default:
		return []float64{standing.Points}
	}
}

func standingItems(event *tournament.Snapshot, template string, standings []*tournament.Standing) []eventpages.Item {
	return viewAll(standings, func(standing *tournament.Standing) eventpages.Item {
		return eventpages.Item{Key: fmt.Sprint(standing.Entrant.ID), Template: template, Dot: wallStanding{
			Name:     standing.Entrant.Name,
			Rank:     standing.Rank,
			Figures:  standingFigures(event, standing),
			OnStreak: standing.OnStreak && event.Status == tournament.Running,
			Points:   standing.Points,
			Step:     standing.Step,
		}}
	})
}
