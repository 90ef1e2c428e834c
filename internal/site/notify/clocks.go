package notify

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// GameClock is the hook for a warning of low time, and for a holiday that begins,
// changes or ends.
func (h *Hub) GameClock(ctx context.Context, tx *store.Tx, before, after *game.State) error {
	if before.Holidays != after.Holidays {
		if err := h.gameHolidays(ctx, tx, before, after); err != nil {
			return err
		}
	}
	if after.Warned && !before.Warned {
		TellPlayer(ctx, tx, GameTimeLow, after, after.Turn(), h.now())
	}
	return nil
}

// gameHolidays gives both players an event. It is news only to the player to move,
// whose clock has stopped by itself or is running again.
func (h *Hub) gameHolidays(ctx context.Context, tx *store.Tx, before, after *game.State) error {
	now, side := h.now(), after.Turn()
	was, is := before.Holidays[side], after.Holidays[side]
	if was == is || !betweenTwoPeople(after) {
		h.addForPlayers(ctx, tx, GameHoliday, after)
		return nil
	}

	player := after.Seats[side].User
	if err := Retract(ctx, tx, after.ID, []Kind{GameHoliday, GameTimeLow}, now, player); err != nil {
		return err
	}
	event := playersEvent(GameHoliday, after, side, now)
	switch {
	case is == game.Holiday{}:
		event.Detail = "over"
		Tell(ctx, tx, event, player)
	case is.Automatic && before.NeedsHoliday(now):
		event.Detail = "automatic"
		Tell(ctx, tx, event, player)
	default:
		Add(ctx, tx, event, player)
	}
	Add(ctx, tx, event, event.Other)
	return nil
}
