package gameapi

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func viewGame(ctx context.Context, s *server.Server, g *game.Snapshot) (view GameView, err error) {
	v := server.VisitorFrom(ctx)
	view = GameView{
		GameHeader: viewHeader(v, &g.State),
		GameState:  viewState(v, g, s.Now(), moveNames(g.Legal)),
		StartFEN:   g.Start.FEN(),
		Moves:      moveNames(g.Moves),
		Plies:      viewPlies(v, g, 0),
	}
	view.MayRecord, err = mayRecord(ctx, s, &g.State)
	return view, err
}

// Summarise returns a stored game as the visitor sees it in a list.
func Summarise(v *server.Visitor, state *game.State) (GameSummary, error) {
	position, err := state.PositionAt(len(state.Moves))
	if err != nil {
		return GameSummary{}, fmt.Errorf("game %s is damaged: %v", state.ID, err)
	}
	summary := GameSummary{
		GameHeader:   viewHeader(v, state),
		GameProgress: viewProgress(v, state, position.FEN()),
		MyTurn:       isToMove(v, state),
		Deadline:     state.Deadline(),
	}
	if len(state.Moves) > 0 {
		summary.LastMove = state.Moves[len(state.Moves)-1].String()
	}
	return summary, nil
}

func isToMove(v *server.Visitor, state *game.State) bool {
	return v.User != nil && state.UserToMove() == v.User.ID
}

func viewHeader(v *server.Visitor, state *game.State) GameHeader {
	return GameHeader{
		ID:           state.ID,
		Opponent:     state.Opponent,
		Level:        state.Level,
		FullStrength: state.FullStrength(),
		Engine:       state.Engine,
		Rung:         state.Rung(),
		Ladder:       state.CountsOnLadder(),
		Rules:        state.Rules,
		Handicap:     state.Handicap,
		Rated:        state.Rated,
		Origin:       state.Origin,
		Permissions:  GamePermissions(state.Permissions),
		RealBoard:    state.RealBoard,
		Event:        viewEvent(state),
		TimeControl:  TimeControlOf(state.Time),
		Speed:        state.Time.Speed(),
		CreatedAt:    state.CreatedAt,
		Players:      viewSeats(v, state),
	}
}

func viewEvent(state *game.State) *GameEvent {
	if state.EventName == "" {
		return nil
	}
	return &GameEvent{ID: state.Event, Name: state.EventName, Round: state.Round}
}

func viewSeats(v *server.Visitor, state *game.State) Seats {
	seats := Seats{Red: viewPlayer(v, state, xiangqi.Red), Black: viewPlayer(v, state, xiangqi.Black)}
	if side, seated := state.SideOf(v.UserID()); seated {
		seats.You = side.String()
		if state.Opponent == game.Self {
			seats.You = "both"
		}
	}
	return seats
}

func viewPlayer(v *server.Visitor, state *game.State, side xiangqi.Color) *Player {
	seat := state.Seats[side]
	player := &Player{ID: seat.User, Name: seat.Name, Rating: seat.Rating, RatingChange: seat.RatingChange}
	switch {
	case !seat.Taken():
		return nil
	case seat.Computer:
		player.Computer, player.Name = true, computerName(v, &state.Terms)
	case seat.Label != "":
		player.Guest, player.Name = true, seat.Label
	case seat.Name == "":
		player.Guest, player.Name = true, v.Text.T("play.guest")
	}
	return player
}

func viewProgress(v *server.Visitor, state *game.State, fen string) GameProgress {
	return GameProgress{
		Status: state.Status(),
		Ply:    len(state.Moves),
		FEN:    fen,
		Turn:   state.Turn().String(),
		Result: state.Result,
		Reason: state.Reason,

		Opening:  OpeningOf(v.Text, ecco.Classify(state.Start, state.Moves)),
		Holidays: viewHolidays(state),
	}
}

// viewState takes the legal moves' names, so that a feed can use one list again and again.
func viewState(v *server.Visitor, g *game.Snapshot, now time.Time, legal []string) GameState {
	state := GameState{
		Version:      g.Version,
		GameProgress: viewProgress(v, &g.State, g.FEN),
		Check:        g.Position.InCheck(),
		Legal:        legal,
		Can:          g.Actions(v.UserID()),
		Ending:       viewEnding(v, g),
		Rematch:      g.Rematch,
		Clocks:       viewClocks(&g.State, now),

		EngineTrouble: viewTrouble(v, &g.State),
	}
	if isToMove(v, &g.State) {
		state.Losing = moveNames(g.Losing)
	}
	if g.Warning.Result != xiangqi.Ongoing {
		state.Warning = viewVerdict(g.Warning, v.Text.Warning(g.Warning))
	}
	// Not for spectators either, whom a player can be in another window.
	if v.Threats && !g.BarsEngineHelp() {
		state.Threats = viewThreats(g.Position)
	}
	open, declined := g.Offers.Split()
	state.Offers, state.Declined = viewOffers(open), viewOffers(declined)
	return state
}

func viewOffers(offers game.Offers) *Offers {
	if offers == (game.Offers{}) {
		return nil
	}
	return new(Offers(offers))
}

// viewPlies returns the moves after the first so many.
func viewPlies(v *server.Visitor, g *game.Snapshot, from int) []Ply {
	// The usual updates need nothing replayed.
	switch len(g.Moves) - from {
	case 0:
		return []Ply{}
	case 1:
		return []Ply{viewPly(v, g.Moves[from], g.Previous, g.Position, g.FEN)}
	}
	plies := make([]Ply, 0, len(g.Moves)-from)
	// Errors are impossible here: the snapshot's moves have all been replayed.
	before, _ := g.PositionAt(from)
	for _, move := range g.Moves[from:] {
		after, _ := before.Play(move)
		plies = append(plies, viewPly(v, move, &before, &after, after.FEN()))
		before = after
	}
	return plies
}

func viewPly(v *server.Visitor, move xiangqi.Move, before, after *xiangqi.Position, afterFEN string) Ply {
	return Ply{
		Move:     allMoveNames()[move.From][move.To],
		Text:     v.Notation.Format(*before, move),
		FEN:      afterFEN,
		Piece:    server.PieceLetter(before.At(move.From)),
		Captured: server.PieceLetter(before.At(move.To)),
		Check:    after.InCheck(),
	}
}

func viewEnding(v *server.Visitor, g *game.Snapshot) *Explanation {
	if !g.Over() {
		return nil
	}
	if g.Reason == g.Verdict.Reason && g.Result == g.Verdict.Result {
		return viewVerdict(g.Verdict, v.Text.Verdict(g.Verdict))
	}
	ending := &Explanation{Reason: g.Reason}
	outcome := "draw"
	if winner, won := g.Result.Winner(); won {
		ending.Offender, outcome = winner.Other().String(), winner.String()
	}
	if id := "play.ending." + string(g.Reason) + "." + outcome; v.Text.Has(id) {
		ending.Text = v.Text.T(id)
	} else if g.Reason == game.ByVoiding {
		ending.Text = v.Text.T("play.voided")
	} else if g.Status() == game.Aborted {
		ending.Text = v.Text.T("play.aborted")
	} else {
		ending.Text = v.Text.Result(g.Result) // judged by an older version of the rules
	}
	return ending
}

func viewVerdict(verdict xiangqi.Verdict, text string) *Explanation {
	view := &Explanation{Reason: verdict.Reason, Text: text, FirstPly: verdict.FirstPly, LastPly: verdict.LastPly}
	if _, won := verdict.Result.Winner(); won {
		view.Offender = verdict.Offender.String()
	}
	for _, attacker := range verdict.Attackers {
		view.Attackers = append(view.Attackers, attacker.Square.String())
	}
	if verdict.Victim.Piece != xiangqi.NoPiece {
		view.Victim = verdict.Victim.Square.String()
	}
	return view
}

func viewThreats(position *xiangqi.Position) (threats []Threat) {
	for _, side := range game.Sides {
		for _, threat := range position.Threats(side) {
			threats = append(threats, Threat{threat.Attacker.String(), threat.Victim.String(), threat.Protected})
		}
	}
	return threats
}

func viewClocks(state *game.State, now time.Time) *Clocks {
	if !state.Time.Timed() {
		return nil
	}
	clocks := &Clocks{
		Red:   state.TimeLeft(xiangqi.Red, now).Milliseconds(),
		Black: state.TimeLeft(xiangqi.Black, now).Milliseconds(),
	}
	if state.ClockRunning() && !state.Paused(now) {
		clocks.Running = state.Turn().String()
	}
	if deadline := state.Deadline(); !deadline.IsZero() {
		clocks.Deadline = max(deadline.Sub(now).Milliseconds(), 1)
	}
	return clocks
}

// allMoveNames spares each update an allocation for every legal move.
var allMoveNames = sync.OnceValue(func() *[xiangqi.Squares][xiangqi.Squares]string {
	var table [xiangqi.Squares][xiangqi.Squares]string
	for from := range xiangqi.Square(xiangqi.Squares) {
		for to := range xiangqi.Square(xiangqi.Squares) {
			table[from][to] = xiangqi.Move{From: from, To: to}.String()
		}
	}
	return &table
})

// moveNames returns moves as text, in a slice that is never nil.
func moveNames(moves []xiangqi.Move) []string {
	return appendMoveNames(make([]string, 0, len(moves)), moves)
}

func appendMoveNames(texts []string, moves []xiangqi.Move) []string {
	table := allMoveNames()
	for _, move := range moves {
		texts = append(texts, table[move.From][move.To])
	}
	return texts
}
