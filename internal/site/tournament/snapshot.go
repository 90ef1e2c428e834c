package tournament

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Snapshot is a whole event at one version. It never changes, so any number of
// goroutines may read it.
type Snapshot struct {
	Event
	Entrants []*Entrant // by starting number, with the unnumbered last
	Boards   []*Board   // in the order in which they were made
	Byes     []Bye
	Avoids   [][2]int64 // entrants who must not meet
	Arbiters []Arbiter

	blocks    blocks
	byID      map[int64]*Entrant
	byUser    map[int64]*Entrant
	standings func() []*Standing
}

// Arbiter is a member who is in charge of one event.
type Arbiter struct {
	User int64
	Name string
}

// Entrant returns the entrant with that ID, or nil.
func (s *Snapshot) Entrant(id int64) *Entrant { return s.byID[id] }

// EntrantOf returns the entry of a user, who may be nil, or nil if there is none.
func (s *Snapshot) EntrantOf(user *store.User) *Entrant {
	if user == nil {
		return nil
	}
	return s.byUser[user.ID]
}

// Board returns the board with that ID, or nil.
func (s *Snapshot) Board(id int64) *Board {
	if i, found := findBoard(s.Boards, id); found {
		return s.Boards[i]
	}
	return nil
}

func findBoard(boards []*Board, id int64) (index int, found bool) {
	return slices.BinarySearchFunc(boards, id, func(b *Board, id int64) int { return cmp.Compare(b.ID, id) })
}

// CurrentRound is the latest. Where all were paired at once, it is the first with a
// result to come.
func (s *Snapshot) CurrentRound() int {
	round := s.Round
	if s.AllAtOnce {
		for _, board := range s.Boards {
			if board.Result == Pending {
				round = min(round, board.Round)
			}
		}
	}
	return round
}

// BoardsOfRound lists a round's boards by number.
func (s *Snapshot) BoardsOfRound(round int) []*Board {
	return s.boardsWhere(func(b *Board) bool { return b.Round == round })
}

// PendingBoards lists the boards that have no result, by round and number.
func (s *Snapshot) PendingBoards() []*Board {
	return s.boardsWhere(func(b *Board) bool { return b.Result == Pending })
}

// BoardsOf lists an entrant's boards, by round and then by age.
func (s *Snapshot) BoardsOf(entrant int64) (boards []*Board) {
	for _, board := range s.Boards {
		if _, seated := board.SideOf(entrant); seated {
			boards = append(boards, board)
		}
	}
	slices.SortStableFunc(boards, func(a, b *Board) int { return cmp.Compare(a.Round, b.Round) })
	return boards
}

func (s *Snapshot) boardsWhere(wanted func(*Board) bool) (boards []*Board) {
	for _, board := range s.Boards {
		if wanted(board) {
			boards = append(boards, board)
		}
	}
	slices.SortStableFunc(boards, func(a, b *Board) int {
		return cmp.Or(cmp.Compare(a.Round, b.Round), cmp.Compare(a.Number, b.Number))
	})
	return boards
}

// Unseated lists the active entrants who have neither a board nor a bye in a round.
func (s *Snapshot) Unseated(round int) (entrants []*Entrant) {
	placed := map[int64]bool{}
	for _, board := range s.BoardsOfRound(round) {
		placed[board.Players[0]], placed[board.Players[1]] = true, true
	}
	for _, bye := range s.Byes {
		placed[bye.Entrant] = placed[bye.Entrant] || bye.Round == round
	}
	for _, entrant := range s.Entrants {
		if entrant.Active && !placed[entrant.ID] {
			entrants = append(entrants, entrant)
		}
	}
	return entrants
}

// readSnapshot reads an event. Boards that have not changed since an earlier
// snapshot, which may be nil, are taken from there, as an arena has thousands.
//
// Outside a transaction, some rows may be newer than the version that is read
// first. The change that wrote them is announced, and the next read mends that.
func readSnapshot(ctx context.Context, from store.Querier, id string, earlier *Snapshot) (*Snapshot, error) {
	event, err := scanEvent(from.QueryRow(ctx, selectEvents+`WHERE id = ?`, id))
	if err != nil {
		return nil, err
	}
	s := &Snapshot{Event: *event}
	if s.Boards, err = readBoards(ctx, from, id, earlier); err != nil {
		return nil, err
	}
	if err := s.readLists(ctx, from); err != nil {
		return nil, err
	}
	s.index()
	return s, nil
}

func readBoards(ctx context.Context, from store.Querier, id string, earlier *Snapshot) ([]*Board, error) {
	if earlier == nil {
		return store.All(ctx, from, scanBoard, selectBoards+`WHERE tournament_id = ? ORDER BY id`, id)
	}
	changed, err := store.All(ctx, from, scanBoard, selectBoards+`WHERE tournament_id = ? AND version > ?`, id, earlier.Version)
	if err != nil {
		return nil, err
	}
	boards := slices.Clone(earlier.Boards)
	for _, board := range changed {
		if i, found := findBoard(boards, board.ID); found {
			boards[i] = board
		} else {
			boards = slices.Insert(boards, i, board)
		}
	}
	var count int
	err = from.QueryRow(ctx, `SELECT count(*) FROM tournament_boards WHERE tournament_id = ?`, id).Scan(&count)
	if err == nil && count != len(boards) {
		return readBoards(ctx, from, id, nil) // some were deleted
	}
	return boards, err
}

func (s *Snapshot) readLists(ctx context.Context, from store.Querier) (err error) {
	scanBye := func(row store.Scanner) (b Bye, err error) {
		err = row.Scan(&b.Entrant, &b.Round, &b.Outcome)
		return b, err
	}
	s.Byes, err = store.All(ctx, from, scanBye, `SELECT entrant_id, round, outcome FROM tournament_byes
		WHERE tournament_id = ? ORDER BY round, entrant_id`, s.ID)
	if err != nil {
		return err
	}
	scanAvoid := func(row store.Scanner) (pair [2]int64, err error) {
		err = row.Scan(&pair[0], &pair[1])
		return pair, err
	}
	s.Avoids, err = store.All(ctx, from, scanAvoid, `SELECT first_id, second_id FROM tournament_avoids
		WHERE tournament_id = ? ORDER BY first_id, second_id`, s.ID)
	if err != nil {
		return err
	}
	scanArbiter := func(row store.Scanner) (a Arbiter, err error) {
		err = row.Scan(&a.User, &a.Name)
		return a, err
	}
	s.Arbiters, err = store.All(ctx, from, scanArbiter, `SELECT u.id, u.name FROM tournament_arbiters a
		JOIN users u ON u.id = a.user_id WHERE a.tournament_id = ? ORDER BY u.id`, s.ID)
	if err != nil {
		return err
	}
	if s.blocks, err = readBlocks(ctx, from, &s.Event); err != nil {
		return err
	}
	s.Entrants, err = store.All(ctx, from, scanEntrant, selectEntrants+`WHERE e.tournament_id = ? ORDER BY e.id`, s.ID)
	return err
}

// index numbers the entrants, and leaves out rows of any who were deleted during the read.
func (s *Snapshot) index() {
	s.Entrants = s.seed(s.Entrants)
	s.byID = make(map[int64]*Entrant, len(s.Entrants))
	s.byUser = make(map[int64]*Entrant, len(s.Entrants))
	for _, entrant := range s.Entrants {
		s.byID[entrant.ID], s.byUser[entrant.User] = entrant, entrant
	}
	unknown := func(pair [2]int64) bool { return s.byID[pair[0]] == nil || s.byID[pair[1]] == nil }
	s.Boards = slices.DeleteFunc(s.Boards, func(b *Board) bool { return unknown(b.Players) })
	s.Avoids = slices.DeleteFunc(s.Avoids, unknown)
	s.Byes = slices.DeleteFunc(s.Byes, func(b Bye) bool { return s.byID[b.Entrant] == nil })
	s.standings = sync.OnceValue(s.rank)
}
