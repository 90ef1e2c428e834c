package gameapi

import (
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/text/typed"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// maxScoreSheetBytes has room for the most moves, each in the longest notation.
const maxScoreSheetBytes = 64 << 10

var errNotYourScoreSheet = server.Refuse(http.StatusForbidden, "sheet.problem.not-your-game")

// ScoreSheet is the moves of a game from a real board.
type ScoreSheet struct {
	Moves []string `json:"moves" maxItems:"1000" doc:"From the first move on, in ICCS or any other notation. They replace those that the game has"`
}

type scoreSheetInput struct {
	GamePath
	Body ScoreSheet
}

func (a *area) mountScoreSheet() {
	operation := server.Post("/games/{id}/moves", "record-moves", "Add or correct the moves of a game from a real board")
	operation.Method, operation.MaxBodyBytes = http.MethodPut, maxScoreSheetBytes
	server.Operation(a.Server, server.Guarded(operation, server.NeedsUser, a.limits.games.ByUser), a.recordMoves)
}

func (a *area) recordMoves(ctx context.Context, input *scoreSheetInput) (*server.Reply[GameView], error) {
	snapshot, err := gameToRecord(ctx, a.Server, input.ID)
	if err != nil {
		return nil, err
	}
	moves, err := a.readMoves(ctx, snapshot.Start, input.Body.Moves)
	if err != nil {
		return nil, err
	}
	snapshot, err = a.Games.RecordMoves(ctx, input.ID, moves)
	return a.replyWithGame(ctx, snapshot, err)
}

func (a *area) readMoves(ctx context.Context, position xiangqi.Position, texts []string) ([]xiangqi.Move, error) {
	moves := make([]xiangqi.Move, len(texts))
	parse := typed.ParserFor(server.VisitorFrom(ctx).Notation, texts...)
	for ply, text := range texts {
		move, err := parse(position, text)
		if err == nil {
			position, err = position.Play(move)
		}
		if err != nil {
			problem := *a.Explain(ctx, err)
			problem.Detail = server.VisitorFrom(ctx).Text.T("sheet.at_move", "Number", ply+1, "Cause", problem.Detail)
			return nil, &problem
		}
		moves[ply] = move
	}
	return moves, nil
}

// ViewToRecord is View for a visitor who means to change the game's moves, and
// refuses one who may not.
func ViewToRecord(ctx context.Context, s *server.Server, id string) (GameView, error) {
	snapshot, err := gameToRecord(ctx, s, id)
	if err != nil {
		return GameView{}, err
	}
	return viewGame(ctx, s, snapshot)
}

func gameToRecord(ctx context.Context, s *server.Server, id string) (*game.Snapshot, error) {
	snapshot, err := s.Games.Game(ctx, id)
	if err != nil {
		return nil, err
	}
	if !snapshot.TakesScoreSheet() {
		return nil, game.ErrMovesFixed
	}
	allowed, err := mayRecord(ctx, s, &snapshot.State)
	if err == nil && !allowed {
		err = errNotYourScoreSheet
	}
	return snapshot, err
}

// mayRecord reports whether the visitor may change the game's moves.
func mayRecord(ctx context.Context, s *server.Server, state *game.State) (bool, error) {
	if !state.TakesScoreSheet() {
		return false, nil
	}
	if _, seated := state.SideOf(server.VisitorFrom(ctx).UserID()); seated {
		return true, nil
	}
	if state.Event == "" {
		return s.InCharge(ctx, role.Site{})
	}
	return s.InCharge(ctx, role.Event{ID: state.Event})
}
