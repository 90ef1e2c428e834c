package repertoireapi

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/repertoire"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// GameAgainstRepertoire compares a game with its player's repertoire.
type GameAgainstRepertoire struct {
	Departure *RepertoireDeparture `json:"departure,omitempty" doc:"Only for a player of a finished game who has lines for that side"`
}

// RepertoireDeparture is the last position of a game that is in the visitor's repertoire.
type RepertoireDeparture struct {
	Side     string           `json:"side" enum:"red,black" doc:"The visitor's"`
	Cause    repertoire.Cause `json:"cause" enum:"own-move,opponents-move,line-ended,game-ended"`
	Ply      int              `json:"ply" doc:"The number of moves before the position"`
	Number   int              `json:"number" doc:"The number of the full move that follows it"`
	FEN      string           `json:"fen"`
	Expected []RepertoireMove `json:"expected" doc:"The repertoire's moves there"`
	Sequel   []RepertoireMove `json:"sequel" doc:"What was played from there, up to and including the visitor's next move"`
}

type gamePath struct {
	ID string `path:"id" maxLength:"64"`
}

func (a *area) mountDeparture() {
	compare := server.Get("/games/{id}/repertoire", "compare-with-repertoire", "Find where a finished game of mine left my repertoire")
	server.Operation(a.Server, server.Guarded(compare, a.lookups.ByUser), func(ctx context.Context, in *gamePath) (*server.Reply[GameAgainstRepertoire], error) {
		state, err := store.FindGame(ctx, a.DB, in.ID)
		if err != nil {
			return nil, err
		}
		departure, err := a.departureOf(ctx, state)
		return &server.Reply[GameAgainstRepertoire]{Body: GameAgainstRepertoire{departure}}, err
	})
}

// departureOf returns nil if there is nothing to show the visitor.
func (a *area) departureOf(ctx context.Context, state *game.State) (*RepertoireDeparture, error) {
	side, seated := state.SideOf(server.VisitorFrom(ctx).UserID())
	if !seated || state.Status() != game.Finished || len(state.Moves) == 0 {
		return nil, nil
	}
	own, err := a.load(ctx, side)
	if err != nil {
		return nil, err
	}
	start, err := state.PositionAt(0)
	if err != nil {
		return nil, err
	}
	left, found := own.Departure(start, state.Moves)
	if !found {
		return nil, nil
	}
	if barred, err := a.barred(ctx); err != nil || barred.Check(left.Position) != nil {
		return nil, err
	}
	return &RepertoireDeparture{
		Side:     side.String(),
		Cause:    left.Cause,
		Ply:      left.Ply,
		Number:   left.Position.MoveNumber(),
		FEN:      left.Position.FEN(),
		Expected: viewChoices(ctx, left.Position, left.Expected),
		Sequel:   viewSequence(ctx, left.Position, left.Sequel),
	}, nil
}
