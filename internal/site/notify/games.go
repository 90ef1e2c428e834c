package notify

import (
	"context"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// TellPlayer tells one side of a game between two people, in a notice that names the other.
func TellPlayer(ctx context.Context, tx *store.Tx, kind Kind, state *game.State, side xiangqi.Color, now time.Time) {
	Tell(ctx, tx, playersEvent(kind, state, side, now), state.Seats[side].User)
}

func playersEvent(kind Kind, state *game.State, side xiangqi.Color, now time.Time) Event {
	return Event{Kind: kind, Subject: state.ID, At: now, Other: state.Seats[side.Other()].User}
}

// addForPlayers gives the players an event that leaves no notice.
func (h *Hub) addForPlayers(ctx context.Context, tx *store.Tx, kind Kind, state *game.State) {
	event := Event{Kind: kind, Subject: state.ID, At: h.now()}
	red, black := state.Seats[xiangqi.Red].User, state.Seats[xiangqi.Black].User
	if red != 0 {
		Add(ctx, tx, event, red)
	}
	if black != 0 && black != red {
		Add(ctx, tx, event, black)
	}
}

func betweenTwoPeople(state *game.State) bool {
	return state.Opponent == game.Friend && state.Seats[xiangqi.Red].Taken() && state.Seats[xiangqi.Black].Taken()
}

// GameStart is the hook for a game that starts.
func (h *Hub) GameStart(ctx context.Context, tx *store.Tx, state *game.State) error {
	if !betweenTwoPeople(state) {
		h.addForPlayers(ctx, tx, GameStarted, state)
		return nil
	}
	for _, side := range game.Sides {
		TellPlayer(ctx, tx, GameStarted, state, side, h.now())
	}
	return nil
}

// IsTurnBased reports whether a game's turns are events. Those of a live game
// are not, so that its moves need no transaction: its players are at the board.
func IsTurnBased(state *game.State) bool {
	return state.Opponent == game.Friend && state.Time.Initial == 0 && !state.Over()
}

// GameMove is the hook for a move or a takeback in a game that IsTurnBased.
func (h *Hub) GameMove(ctx context.Context, tx *store.Tx, state *game.State) error {
	// It was the opponent who moved, even if by a conditional move in the user's own request.
	TellPlayer(WithActor(ctx, 0), tx, GameTurn, state, state.Turn(), h.now())
	Add(ctx, tx, Event{Kind: GameTurn, Subject: state.ID, At: h.now()}, state.Seats[state.Turn().Other()].User)
	return nil
}

// GameResult is the hook for a game that ends, or whose result is corrected. The
// result from a real board is no news to those who sat at it, but its correction is.
func (h *Hub) GameResult(ctx context.Context, tx *store.Tx, before, after *game.State) error {
	isNews := !after.RealBoard
	if before.Over() {
		isNews = before.Result != after.Result
	}
	if !isNews || !betweenTwoPeople(after) {
		h.addForPlayers(ctx, tx, GameEnded, after)
		return nil
	}
	// A request can also bring in an end that its sender did not choose.
	byConditionalMove := len(after.Moves) > len(before.Moves)+1
	if byConditionalMove || after.Reason == game.ByTimeout {
		ctx = WithActor(ctx, 0)
	}
	for _, side := range game.Sides {
		event := playersEvent(GameEnded, after, side, h.now())
		event.Detail = outcome(after, side)
		Tell(ctx, tx, event, after.Seats[side].User)
	}
	return nil
}

// outcome names the message that tells one side of a game's end.
func outcome(state *game.State, side xiangqi.Color) string {
	won := state.Result == xiangqi.WinFor(side)
	switch {
	case state.Result == xiangqi.Ongoing:
		return "void"
	case state.Result == xiangqi.Draw:
		return "drawn"
	case won && state.Reason == game.ByResignation:
		return "won-by-resignation"
	case won && state.Reason == game.ByTimeout:
		return "won-by-timeout"
	case won:
		return "won"
	case state.Reason == game.ByTimeout:
		return "lost-by-timeout"
	default:
		return "lost"
	}
}

// GameOffers is the hook for a change to a game's offers.
func (h *Hub) GameOffers(ctx context.Context, tx *store.Tx, before, after *game.State) error {
	was, is := before.Offers, after.Offers
	for _, offer := range []struct {
		name    string
		kind    Kind
		was, is game.Offer
	}{
		{"draw", GameDrawOffer, was.Draw, is.Draw},
		{"takeback", GameTakebackOffer, was.Takeback, is.Takeback},
		{"rematch", GameRematchOffer, was.Rematch, is.Rematch},
	} {
		maker, declined, exists := offer.is.Maker()
		switch {
		case offer.is == offer.was:
		case declined:
			event := playersEvent(GameOfferDeclined, after, maker, h.now())
			event.Detail = offer.name
			Tell(WithActor(ctx, 0), tx, event, after.Seats[maker].User) // as in GameMove
			Add(ctx, tx, event, event.Other)
		case exists:
			event := playersEvent(offer.kind, after, maker.Other(), h.now())
			event.Detail = string(offer.is) // for selectNotices to see whether it stands
			Tell(ctx, tx, event, after.Seats[maker.Other()].User)
			Add(ctx, tx, event, event.Other)
		case len(before.Moves) == len(after.Moves):
			h.addForPlayers(ctx, tx, GameOfferWithdrawn, after)
		}
	}
	return nil
}

// GameChat tells the opponent of a line that the user has written, unless they have muted it.
func (h *Hub) GameChat(ctx context.Context, tx *store.Tx, state *game.State, writer int64) error {
	side, _ := state.SideOf(writer)
	reader := state.Seats[side.Other()].User
	if reader == 0 {
		return nil
	}
	muted, err := tx.ChatMuted(ctx, state.ID, reader)
	if err == nil && !muted {
		TellPlayer(ctx, tx, GameChat, state, side.Other(), h.now())
	}
	return err
}
