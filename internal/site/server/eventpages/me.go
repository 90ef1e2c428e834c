package eventpages

import (
	"cmp"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// suggestedOpponents is how many a ladder offers. The others are challenged from their cards.
const suggestedOpponents = 6

// invitation is the dot of the form by which a visitor joins.
type invitation struct {
	Event     string
	NeedsName bool
	MaxName   int
	Listed    bool // the arbiter has entered people by name, and perhaps this one
}

// myBoard is one of the viewer's boards that has no result.
type myBoard struct {
	boardRow
	Side          string
	Opponent      player
	Prepare       string // the opponent's name in the library
	Choices       []reportChoice
	Mine, Theirs  tournament.Result // the reports
	TheirsMeans   crosstable.Outcome
	Challenged    bool // and must accept before there is a game
	Challenging   bool
	MayBeDeclined bool
}

type reportChoice struct {
	Result  tournament.Result
	Outcome crosstable.Outcome
}

// myEntry is how the viewer stands in the event.
type myEntry struct {
	entrantRow
	State     string // the ID of a message under events.me.state, or empty
	Round     int
	Standing  *standingRow
	Last      *scoreRow
	Changes   bool // the viewer may still withdraw and so on
	Removable bool
	Byes      []byeChoice
}

// byeChoice is a coming round that a player can ask to miss, and what that would score.
type byeChoice struct {
	Round  int
	Asked  bool
	Points float64
}

// myItems are the rows about the viewer, the most pressing first.
func myItems(v *Viewer) (items []Item) {
	event := v.Event
	me := event.EntrantOf(v.Visitor.User)
	if me == nil {
		if v.InCharge || !event.OpenEntry || !event.takesNewcomers() {
			return nil
		}
		guest := v.Visitor.User == nil || v.Visitor.User.Guest()
		return single("event-invitation", invitation{event.ID, guest, tournament.MaxNameLength, event.index().standIns > 0})
	}
	for _, board := range event.index().pendingOf[me.ID] {
		row := myBoardOf(event, board, me)
		// With the opponent's report in its key, a button never changes its meaning.
		items = append(items, Item{keyOf(board.ID) + string(row.Theirs), "event-my-board", row})
	}
	if event.Format == tournament.Ladder && event.Status == tournament.Running && me.Active {
		items = append(items, opponentItems(v, me)...)
	}
	entry := myEntryOf(event, me)
	if entry.State == "" && len(items) == 0 && event.Format == tournament.Ladder && entry.Changes {
		entry.State = "no-opponent"
	}
	return append(items, single("event-my-entry", entry)...)
}

func myBoardOf(event *Edition, board *tournament.Board, me *tournament.Entrant) myBoard {
	side, _ := board.SideOf(me.ID)
	win, loss := tournament.RedWins, tournament.BlackWins
	if side == xiangqi.Black {
		win, loss = loss, win
	}
	awaitsAnswer := board.Challenger != 0 && board.Online && board.Game == ""
	return myBoard{
		boardRow:      boardRowOf(event, board, false),
		Side:          side.String(),
		Opponent:      playerOf(event.Entrant(board.Players[side.Other()])),
		Prepare:       libraryName(event.Entrant(board.Players[side.Other()])),
		Choices:       []reportChoice{{win, crosstable.Win}, {tournament.Draw, crosstable.Draw}, {loss, crosstable.Loss}},
		Mine:          board.Reports[side],
		Theirs:        board.Reports[side.Other()],
		TheirsMeans:   board.Reports[side.Other()].For(side),
		Challenged:    awaitsAnswer && board.Challenger != me.ID,
		Challenging:   awaitsAnswer && board.Challenger == me.ID,
		MayBeDeclined: board.Declinable(),
	}
}

// libraryName prefers the account's name, since a member may have entered under another.
func libraryName(entrant *tournament.Entrant) string {
	if entrant == nil {
		return ""
	}
	return cmp.Or(entrant.Member, entrant.Name)
}

func myEntryOf(event *Edition, me *tournament.Entrant) myEntry {
	entry := myEntry{
		entrantRow: entrantRowOf(event, me, false),
		State:      myState(event, me),
		Round:      event.Round,
		Changes:    event.Status != tournament.Finished && me.Withdrawal != tournament.ByArbiter,
		Removable:  event.Status == tournament.Open,
	}
	if standing := event.StandingOf(me.ID); hasResults(standing) {
		entry.Standing = new(standingRowOf(event, standing))
		if last := standing.Scores[len(standing.Scores)-1]; last.Opponent != nil && len(event.index().pendingOf[me.ID]) == 0 {
			entry.Last = new(scoreRowOf(last))
		}
	}
	if event.Format == tournament.Swiss && entry.Changes && me.Withdrawal == "" {
		entry.Byes = byeChoices(event, me)
	}
	return entry
}

func myState(event *Edition, me *tournament.Entrant) string {
	switch {
	case event.Status == tournament.Finished:
		return ""
	case me.Withdrawal == tournament.ByChoice && !event.Format.InRounds():
		return "paused"
	case me.Withdrawal != "":
		return "withdrawn-" + string(me.Withdrawal)
	case event.CheckIn && !me.CheckedIn:
		return "check-in"
	case len(event.index().pendingOf[me.ID]) > 0:
		return ""
	case event.Status == tournament.Open:
		return "entered"
	case event.Format == tournament.Arena:
		return "arena"
	case event.Format == tournament.Ladder:
		return ""
	case !hasPlayedIn(event.StandingOf(me.ID), event.Round):
		return "no-game"
	case event.Round < event.Rounds:
		return "between-rounds"
	default:
		return ""
	}
}

// hasResults reports whether a standing, which may be nil, says anything yet.
func hasResults(standing *tournament.Standing) bool {
	return standing != nil && len(standing.Scores) > standing.Count(crosstable.Pending)
}

func hasPlayedIn(standing *tournament.Standing, round int) bool {
	return standing != nil && round >= 1 && round <= len(standing.Scores) && standing.Scores[round-1].Opponent != nil
}

func byeChoices(event *Edition, me *tournament.Entrant) (choices []byeChoice) {
	own := event.index().byesOf[me.ID]
	// The rule looks through all the byes that it is given, and needs only the player's.
	alone := tournament.Snapshot{Event: event.Event, Byes: own}
	for round := event.Round + 1; round <= event.Rounds; round++ {
		choice := byeChoice{Round: round}
		if i := slices.IndexFunc(own, func(bye tournament.Bye) bool { return bye.Round == round }); i >= 0 {
			choice.Asked, choice.Points = true, event.Points.For(own[i].Outcome)
		} else if alone.MayTakeHalfBye(me.ID, round) {
			choice.Points = event.Points.For(crosstable.HalfBye)
		}
		choices = append(choices, choice)
	}
	return choices
}

// opponentItems are those on a ladder whom the viewer can challenge, the nearest first.
func opponentItems(v *Viewer, me *tournament.Entrant) []Item {
	obstacle, mine := v.Event.Challenges(me, v.Now), v.Event.StandingOf(me.ID)
	open := slices.DeleteFunc(slices.Clone(v.Event.Standings()), func(standing *tournament.Standing) bool {
		return obstacle(standing.Entrant) != nil
	})
	distance := func(other *tournament.Standing) int { return max(other.Step-mine.Step, mine.Step-other.Step) }
	slices.SortStableFunc(open, func(a, b *tournament.Standing) int { return cmp.Compare(distance(a), distance(b)) })
	return mapAll(open[:min(len(open), suggestedOpponents)], func(standing *tournament.Standing) Item {
		return Item{"opponent-" + keyOf(standing.Entrant.ID), "event-opponent", standingRowOf(v.Event, standing)}
	})
}
