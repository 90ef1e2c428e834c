package tournament

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// blocks holds, for each entrant's ID, the entrants whom they block or who block them.
//
// Only arenas and ladders heed them. A Swiss or a round robin would not be fair if its
// players could choose whom not to meet.
type blocks map[int64]map[int64]bool

func readBlocks(ctx context.Context, from store.Querier, event *Event) (blocks, error) {
	if event.Format.InRounds() {
		return nil, nil
	}
	found := blocks{}
	note := func(row store.Scanner) (struct{}, error) {
		var pair [2]int64
		err := row.Scan(&pair[0], &pair[1])
		for i, entrant := range pair {
			if found[entrant] == nil {
				found[entrant] = map[int64]bool{}
			}
			found[entrant][pair[1-i]] = true
		}
		return struct{}{}, err
	}
	_, err := store.All(ctx, from, note, `SELECT e.id, o.id FROM tournament_entrants e
		JOIN blocks b ON b.user_id = e.user_id
		JOIN tournament_entrants o ON o.user_id = b.other_id AND o.tournament_id = e.tournament_id
		WHERE e.tournament_id = ?`, event.ID)
	return found, err
}

// arenaChoices counts, for each active entrant, the others whom no block keeps from them.
func (s *Snapshot) arenaChoices() map[int64]int {
	choices := map[int64]int{}
	for _, entrant := range s.Entrants {
		if entrant.Active {
			choices[entrant.ID] = 0
		}
	}
	for id := range choices {
		choices[id] = len(choices) - 1
		for other := range s.blocks[id] {
			if _, active := choices[other]; active {
				choices[id]--
			}
		}
	}
	return choices
}

// keptApart reports whether a block stops two of an arena's entrants from meeting. It
// gives way only if neither has anybody else to play.
func (s *Snapshot) keptApart(one, other int64, choices map[int64]int) bool {
	return s.blocks[one][other] && choices[one]+choices[other] > 0
}

// hasUnblockedInReach reports whether a ladder has anybody for the challenger whom no
// block keeps away.
func (s *Snapshot) hasUnblockedInReach(challenger *Entrant, steps map[int64]int) bool {
	for _, other := range s.Entrants {
		gap := steps[challenger.ID] - steps[other.ID]
		if other.Active && other.ID != challenger.ID && max(gap, -gap) <= LadderReach && !s.blocks[challenger.ID][other.ID] {
			return true
		}
	}
	return false
}

// FollowBlock is the hook for a block that begins or ends. Snapshots hold blocks, so
// each event that the two share needs a new version. Their open challenge is dropped.
func (s *Service) FollowBlock(ctx context.Context, tx *store.Tx, user, other int64) error {
	events, err := store.All(ctx, tx, store.Column[string], `SELECT t.id FROM tournament_entrants e
		JOIN tournament_entrants o ON o.tournament_id = e.tournament_id JOIN tournaments t ON t.id = e.tournament_id
		WHERE e.user_id = ? AND o.user_id = ? AND t.format IN (?, ?) ORDER BY t.id`, user, other, string(Arena), string(Ladder))
	if err != nil {
		return err
	}
	for _, id := range events {
		err := s.changeIn(ctx, tx, id, func(e *edit) error { return e.dropBlockedChallenge(ctx, e.byUser[user], e.byUser[other]) })
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *edit) dropBlockedChallenge(ctx context.Context, one, other *Entrant) error {
	if one == nil || other == nil || !e.blocks[one.ID][other.ID] {
		return nil
	}
	for _, board := range e.BoardsOf(one.ID) {
		if side, seated := board.SideOf(other.ID); seated && board.Declinable() {
			e.tellOfBoard(ctx, board, side, boardDropped)
			return e.deleteBoard(ctx, board)
		}
	}
	return nil
}
