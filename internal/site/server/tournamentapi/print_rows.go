package tournamentapi

import (
	"cmp"
	"slices"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// tableRow is a board, as the wall and the printed sheets list it.
type tableRow struct {
	ID         int64
	Table      int
	Red, Black tablePlayer
	Result     tournament.Result
	Online     bool
	Game       string
}

type tablePlayer struct {
	Name    string
	Outcome crosstable.Outcome
	Points  float64 // from this board
}

// seatRow tells one entrant where to sit, or why they have no board.
type seatRow struct {
	ID       int64 // the entrant's
	Name     string
	Table    int // 0 with no board
	Side     string
	Opponent string
	Online   bool
	Bye      crosstable.Outcome // empty with a board, and for somebody who rests or came late
}

// boardsToList returns a round's boards, or those in play where there are no rounds.
func boardsToList(event *tournament.Snapshot, round int) []*tournament.Board {
	if event.Format.InRounds() {
		return event.BoardsOfRound(round)
	}
	return event.PendingBoards()
}

func tableRows(event *tournament.Snapshot, boards []*tournament.Board) []tableRow {
	return viewAll(boards, func(board *tournament.Board) tableRow {
		player := func(side xiangqi.Color) tablePlayer {
			outcome := board.Result.For(side)
			return tablePlayer{Name: event.Entrant(board.Players[side]).Name, Outcome: outcome, Points: event.Points.For(outcome)}
		}
		return tableRow{
			ID:     board.ID,
			Table:  board.Number,
			Red:    player(xiangqi.Red),
			Black:  player(xiangqi.Black),
			Result: board.Result,
			Online: board.Online,
			Game:   board.Game,
		}
	})
}

// idleRows lists those who have no board in a round that is paired.
func idleRows(event *tournament.Snapshot, round int) (rows []seatRow) {
	if round == 0 {
		return nil
	}
	for _, bye := range event.Byes {
		if bye.Round == round {
			rows = append(rows, seatRow{ID: bye.Entrant, Name: event.Entrant(bye.Entrant).Name, Bye: bye.Outcome})
		}
	}
	for _, entrant := range event.Unseated(round) {
		rows = append(rows, seatRow{ID: entrant.ID, Name: entrant.Name})
	}
	return rows
}

// seatRows lists the boards' players and the round's idle ones by name.
func seatRows(event *tournament.Snapshot, round int, boards []*tournament.Board, text *i18n.Language) []seatRow {
	rows := idleRows(event, round)
	for _, board := range boards {
		for _, side := range game.Sides {
			rows = append(rows, seatRow{
				ID:       board.Players[side],
				Name:     event.Entrant(board.Players[side]).Name,
				Table:    board.Number,
				Side:     side.String(),
				Opponent: event.Entrant(board.Players[side.Other()]).Name,
				Online:   board.Online,
			})
		}
	}
	compare := nameOrder(text)
	slices.SortFunc(rows, func(a, b seatRow) int { return cmp.Or(compare(a.Name, b.Name), cmp.Compare(a.Table, b.Table)) })
	return rows
}

// nameOrder compares names as readers of a language look them up, which in
// Chinese is by pinyin or by strokes. The function is for one goroutine.
func nameOrder(text *i18n.Language) func(a, b string) int {
	return collate.New(language.Make(text.Tag), collate.Numeric).CompareString
}
