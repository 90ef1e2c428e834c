package eventpages

import (
	"cmp"
	"maps"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/pairing"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	topBoards = 4

	// maxNotes bounds the warnings above a round, and the players listed beneath it.
	maxNotes = 50
)

// boardRow is one pairing.
type boardRow struct {
	ID            int64
	Round, Number int
	Red, Black    player
	Online, Draft bool
	Game          string
	Result        tournament.Result
	Points        [2]float64           // by colour
	Reports       [2]tournament.Result // by colour
	InCharge      bool
}

func boardRowOf(event *Edition, board *tournament.Board, inCharge bool) boardRow {
	points := func(side xiangqi.Color) float64 { return event.Points.For(board.Result.For(side)) }
	return boardRow{
		ID:       board.ID,
		Round:    board.Round,
		Number:   board.Number,
		Red:      playerOf(event.Entrant(board.Players[xiangqi.Red])),
		Black:    playerOf(event.Entrant(board.Players[xiangqi.Black])),
		Online:   board.Online,
		Draft:    board.Round > event.StartedRounds(),
		Game:     board.Game,
		Result:   board.Result,
		Points:   [2]float64{points(xiangqi.Red), points(xiangqi.Black)},
		Reports:  board.Reports,
		InCharge: inCharge,
	}
}

// boardSelection says which boards the pairings tab lists.
type boardSelection struct {
	Round    int  // 0 before the first, and in an arena or a ladder
	All      bool // an arena's or a ladder's whole history
	InCharge bool
}

// roundHead is what stands above the boards.
type roundHead struct {
	boardSelection
	InRounds bool
	Rounds   []int
	Current  int
	Draft    bool
	Empty    bool
	Breaches []breach
}

type breach struct {
	Kind          pairing.BreachKind
	First, Second player // the same, if it is about one
}

// sitter is somebody with no board in a round. One with no outcome has no bye either.
type sitter struct {
	Player  player
	Outcome crosstable.Outcome
}

func drawPairings(v *Viewer, page int) {
	event := v.Event
	selection := boardSelection{Round: v.number("round"), All: v.Query.Has("all"), InCharge: v.InCharge}
	if selection.Round < 1 || selection.Round > event.Round {
		selection.Round = event.CurrentRound()
	}
	v.Share("round-head", selection, func() []Item { return single("event-round-head", roundHeadOf(event, selection)) })
	all := func() []*tournament.Board { return event.selectBoards(selection) }
	sharePage(v, "boards", selection, page, all, func(boards []*tournament.Board) []Item {
		return mapAll(boards, func(board *tournament.Board) Item {
			return Item{keyOf(board.ID), "event-board", boardRowOf(event, board, selection.InCharge)}
		})
	})
	v.Share("round-foot", selection.Round, func() []Item { return sitterItems(event, selection.Round) })
}

func (e *Edition) selectBoards(selection boardSelection) []*tournament.Board {
	switch {
	case e.Format.InRounds():
		return e.BoardsOfRound(selection.Round)
	case selection.All:
		boards := slices.Clone(e.Boards)
		slices.Reverse(boards)
		return boards
	default:
		return e.atTheTables()
	}
}

// atTheTables lists the boards in play, and at each other table the last that was
// played there. So a result leaves its row, and the rows below it, where they are.
func (e *Edition) atTheTables() []*tournament.Board {
	latest := map[int]*tournament.Board{}
	for _, board := range e.Boards {
		latest[board.Number] = board
	}
	for _, board := range e.index().pending {
		delete(latest, board.Number)
	}
	boards := slices.AppendSeq(slices.Clone(e.index().pending), maps.Values(latest))
	slices.SortStableFunc(boards, func(a, b *tournament.Board) int { return cmp.Compare(a.Number, b.Number) })
	return boards
}

func roundHeadOf(event *Edition, selection boardSelection) roundHead {
	head := roundHead{
		boardSelection: selection,
		InRounds:       event.Format.InRounds(),
		Rounds:         countTo(event.Round),
		Current:        event.CurrentRound(),
		Draft:          selection.Round > event.StartedRounds(),
		Empty:          len(event.selectBoards(selection)) == 0,
	}
	if selection.InCharge {
		breaches := event.Breaches(selection.Round)
		head.Breaches = mapAll(breaches[:min(len(breaches), maxNotes)], func(found tournament.Breach) breach {
			return breach{found.Kind, playerOf(found.Entrants[0]), playerOf(found.Entrants[len(found.Entrants)-1])}
		})
	}
	return head
}

func countTo(last int) (numbers []int) {
	for number := 1; number <= last; number++ {
		numbers = append(numbers, number)
	}
	return numbers
}

func sitterItems(event *Edition, round int) []Item {
	if round == 0 {
		return nil
	}
	var sitters []sitter
	for _, bye := range event.Byes {
		if bye.Round == round {
			sitters = append(sitters, sitter{playerOf(event.Entrant(bye.Entrant)), bye.Outcome})
		}
	}
	for _, entrant := range event.Unseated(round) {
		sitters = append(sitters, sitter{Player: playerOf(entrant)})
	}
	return mapAll(sitters[:min(len(sitters), maxNotes)], func(s sitter) Item {
		return Item{keyOf(s.Player.ID), "event-sitter", s}
	})
}

// topBoardItems are the online games in play of the players who stand highest.
func topBoardItems(event *Edition) (items []Item) {
	shown := map[int64]bool{}
	for _, standing := range event.Standings() {
		for _, board := range event.index().pendingOf[standing.Entrant.ID] {
			if board.Online && board.Game != "" && !shown[board.ID] && len(items) < topBoards {
				shown[board.ID] = true
				items = append(items, Item{keyOf(board.ID), "event-top-board", boardRowOf(event, board, false)})
			}
		}
	}
	return items
}

// loosePlayers lists those who have no board in the latest round of a Swiss and have
// not asked to miss it: latecomers first, and then whoever was left over.
func (e *Edition) loosePlayers() []*tournament.Entrant {
	if e.Format != tournament.Swiss {
		return nil
	}
	loose := e.Unseated(e.Round)
	for _, bye := range e.Byes {
		if holder := e.Entrant(bye.Entrant); bye.Round == e.Round && bye.Outcome == crosstable.PairingBye && holder.Active {
			loose = append(loose, holder)
		}
	}
	return loose
}
