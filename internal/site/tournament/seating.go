package tournament

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Seating is a pairing that an arbiter makes by hand.
type Seating struct {
	Round      int   // one that is paired; 0 in an arena or a ladder
	Red, Black int64 // entrants
	Online     *bool // nil leaves it to the event's venue
}

// Seat puts two entrants at a board. In a Swiss, the opponents whom they leave
// meet each other, or whoever had the bye. Seating the same two again changes
// their colours or their kind of board, or restarts a game that was voided. A
// game that is under way is voided, but a result is never discarded.
func (s *Service) Seat(ctx context.Context, by *store.User, id string, seating Seating) error {
	return s.manage(ctx, by, id, func(e *edit) error {
		players, err := e.twoEntrants(seating.Red, seating.Black)
		if err != nil {
			return err
		}
		board := e.newBoard(seating.Round, 0, players[xiangqi.Red], players[xiangqi.Black])
		if seating.Online != nil {
			board.Online = *seating.Online
		}
		if err := e.maySeat(board, players); err != nil {
			return err
		}
		if done, err := e.hasBoardLike(ctx, board); done || err != nil {
			return err
		}
		if e.Format.InRounds() {
			return e.seatInRound(ctx, board)
		}
		return e.seatFreely(ctx, board)
	})
}

func (e *edit) maySeat(board *Board, players [2]*Entrant) error {
	red, black := players[xiangqi.Red], players[xiangqi.Black]
	switch {
	case e.closed():
		return ErrFinished
	case e.Format.InRounds() && (board.Round < 1 || board.Round > e.Round), !e.Format.InRounds() && board.Round != 0:
		return ErrWrongRound
	case !e.Format.InRounds() && e.Status != Running:
		return ErrNotRunning
	case !red.Active || !black.Active:
		return ErrNotPlaying
	case board.Online && (red.StandIn || black.StandIn):
		return ErrNeedsAccount
	case board.Online && !e.Time.Timed():
		return &SettingError{"clock"}
	default:
		return nil
	}
}

// hasBoardLike reports whether such a board awaits its result already, so that a
// second tap does not void the game that the first one started.
func (e *edit) hasBoardLike(ctx context.Context, wanted *Board) (bool, error) {
	for _, board := range e.PendingBoards() {
		if board.Round != wanted.Round || board.Players != wanted.Players || board.Online != wanted.Online {
			continue
		}
		if !board.Online || board.Game == "" {
			return e.Format != Ladder || !board.Online, nil // the arbiter may start a challenge
		}
		state, err := store.FindGame(ctx, e.tx, board.Game)
		return err == nil && !state.Over(), err
	}
	return false, nil
}

func (e *edit) seatInRound(ctx context.Context, board *Board) error {
	if err := e.fixNumbers(ctx); err != nil {
		return err
	}
	loose, err := e.unseat(ctx, board.Round, board.Players[:]...)
	if err != nil {
		return err
	}
	if e.Format == RoundRobin && len(loose) > 0 {
		return ErrFixedPairing
	}
	if err := e.addBoard(ctx, board); err != nil {
		return err
	}
	return e.pairLoose(ctx, board.Round, loose)
}

// seatFreely adds a board to an arena or a ladder, in place of any that the two
// have together.
func (e *edit) seatFreely(ctx context.Context, board *Board) error {
	for _, other := range e.PendingBoards() {
		_, hasRed := other.SideOf(board.Players[xiangqi.Red])
		_, hasBlack := other.SideOf(board.Players[xiangqi.Black])
		switch {
		case hasRed && hasBlack:
			if err := e.deleteBoard(ctx, other); err != nil {
				return err
			}
		case (hasRed || hasBlack) && e.Format == Arena:
			return ErrBusy
		}
	}
	return e.addBoard(ctx, board)
}

// standAside takes an entrant out of a paired round of a Swiss.
func (e *edit) standAside(ctx context.Context, entrant *Entrant, round int) error {
	loose, err := e.unseat(ctx, round, entrant.ID)
	if err != nil {
		return err
	}
	return e.pairLoose(ctx, round, loose)
}

// unseat takes away the entrants' boards and byes in a round, and returns who else
// has lost their opponent.
func (e *edit) unseat(ctx context.Context, round int, entrants ...int64) (loose []*Entrant, err error) {
	leaves := func(entrant int64) bool { return slices.Contains(entrants, entrant) }
	for _, board := range e.BoardsOfRound(round) {
		if !slices.ContainsFunc(board.Players[:], leaves) {
			continue
		}
		if board.Result != Pending {
			return nil, ErrHasResults
		}
		if err := e.deleteBoard(ctx, board); err != nil {
			return nil, err
		}
		for _, player := range board.Players {
			if !leaves(player) {
				loose = append(loose, e.Entrant(player))
			}
		}
	}
	for _, entrant := range entrants {
		if err := e.storeBye(ctx, entrant, round, ""); err != nil {
			return nil, err
		}
	}
	return loose, e.refresh(ctx)
}

// pairLoose finds a place for the one or two who have lost their opponents.
func (e *edit) pairLoose(ctx context.Context, round int, loose []*Entrant) error {
	loose = slices.DeleteFunc(loose, func(entrant *Entrant) bool { return !entrant.Active })
	if holder := e.pairingByeOf(round); len(loose) == 1 && holder != nil && holder.Active {
		if err := e.storeBye(ctx, holder.ID, round, ""); err != nil {
			return err
		}
		loose = append(loose, holder)
	}
	switch len(loose) {
	case 0:
		return nil
	case 1:
		e.tellOfBye(ctx, loose[0], round)
		return e.storeBye(ctx, loose[0].ID, round, crosstable.PairingBye)
	default:
		return e.addBoard(ctx, e.newEvenBoard(round, loose[0], loose[1]))
	}
}

func (s *Snapshot) newBoard(round, number int, red, black *Entrant) *Board {
	return &Board{
		Round:   round,
		Number:  number,
		Players: [2]int64{xiangqi.Red: red.ID, xiangqi.Black: black.ID},
		Online:  s.meetOnline(red, black),
	}
}

// meetOnline reports whether the event's venue puts two entrants' game on the site.
func (e *Event) meetOnline(red, black *Entrant) bool {
	wanted := e.Venue == Online || e.Venue == Mixed && (red.ByPhone || black.ByPhone)
	return wanted && !red.StandIn && !black.StandIn
}

// newEvenBoard gives Red to whoever has had it less, and otherwise to the first.
func (s *Snapshot) newEvenBoard(round int, first, second *Entrant) *Board {
	if balances := s.colourBalances(); balances[first.ID] > balances[second.ID] {
		first, second = second, first
	}
	return s.newBoard(round, 0, first, second)
}

// colourBalances returns each entrant's games as Red less their games as Black.
func (s *Snapshot) colourBalances() map[int64]int {
	balances := map[int64]int{}
	for _, board := range s.Boards {
		if board.Result.Played() {
			balances[board.Players[xiangqi.Red]]++
			balances[board.Players[xiangqi.Black]]--
		}
	}
	return balances
}

// addBoard stores a board at the first free table, and starts it unless its round is a draft.
func (e *edit) addBoard(ctx context.Context, board *Board) error {
	if err := e.refresh(ctx); err != nil {
		return err
	}
	board.Number = e.freeTables(board.Round, 1)[0]
	if err := insertBoard(ctx, e.tx, &e.Event, board); err != nil {
		return err
	}
	if board.Round > e.StartedRounds() {
		return nil
	}
	e.tellOfNewBoard(ctx, board)
	if board.Challenger != 0 && e.Time.Live() {
		return nil // a live game waits for Accept
	}
	return e.launch(ctx, board)
}

// freeTables returns the lowest numbers that no board of a round has. In an arena
// or a ladder, a table is free again once it has a result.
func (s *Snapshot) freeTables(round, count int) (numbers []int) {
	taken := map[int]bool{}
	for _, board := range s.Boards {
		if board.Round == round && (round > 0 || board.Result == Pending) {
			taken[board.Number] = true
		}
	}
	for number := 1; len(numbers) < count; number++ {
		if !taken[number] {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// launch starts a stored board: an online one gets its game, and one whose player
// has left is forfeited.
func (e *edit) launch(ctx context.Context, board *Board) (err error) {
	red, black := e.Entrant(board.Players[xiangqi.Red]), e.Entrant(board.Players[xiangqi.Black])
	switch {
	case !red.Active && !black.Active:
		board.end(BothAbsent, e.now)
	case !red.Active:
		board.end(BlackByForfeit, e.now)
	case !black.Active:
		board.end(RedByForfeit, e.now)
	case board.Online:
		if board.Game, err = e.games.Pair(ctx, e.tx, e.terms(board.Round), red.User, black.User); err != nil {
			return err
		}
	default:
		return nil
	}
	return updateBoard(ctx, e.tx, e.Version, board)
}

// deleteBoard removes a board and voids its game.
func (e *edit) deleteBoard(ctx context.Context, board *Board) error {
	if err := excuseNoShow(ctx, e.tx, board, Pending); err != nil {
		return err
	}
	if err := e.exec(ctx, `DELETE FROM tournament_boards WHERE id = ?`, board.ID); err != nil || board.Game == "" {
		return err
	}
	return e.games.Overrule(ctx, e.tx, board.Game, xiangqi.Ongoing)
}
