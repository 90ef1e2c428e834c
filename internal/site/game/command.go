package game

import (
	"time"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Join gives the user the free seat. Joining twice is harmless.
func (g *Game) Join(player Seat, now time.Time) error {
	_, seated := g.SideOf(player.User)
	switch status := g.Status(); {
	case seated && status == Waiting:
		return ErrOwnGame
	case seated:
		return nil
	case status == Aborted:
		return ErrOver
	case status != Waiting:
		return ErrSeatTaken
	}
	for _, side := range Sides {
		if !g.Seats[side].Taken() {
			g.Seats[side] = player
		}
	}
	if g.Time.Timed() {
		g.TurnStarted = now
	}
	g.changed(now)
	return nil
}

// MoveRequest is a player's wish to move.
type MoveRequest struct {
	User int64
	Ply  int // the number of moves already played
	Lag  time.Duration

	// Read finds the move in the position that it is played from, which it must
	// not change. It is not called unless the user may move there.
	Read func(*xiangqi.Position) (xiangqi.Move, error)
}

// Move plays a user's move. Repeating one that was already played changes
// nothing and is no error.
func (g *Game) Move(request MoveRequest, now time.Time) error {
	if g.alreadyPlayed(request) {
		return nil
	}
	side, err := g.player(request.User, now)
	switch {
	case err != nil:
		return err
	case request.Ply != len(g.Moves):
		return ErrStalePly
	case side != g.Turn():
		return ErrNotYourTurn
	}
	move, err := request.Read(g.position)
	if err != nil {
		return err
	}
	return g.play(move, request.Lag, now)
}

func (g *Game) alreadyPlayed(request MoveRequest) bool {
	ply := request.Ply
	if ply < 0 || ply >= len(g.Moves) || request.User == 0 || g.Seats[g.mover(ply)].User != request.User {
		return false
	}
	position, err := g.PositionAt(ply)
	if err != nil {
		return false
	}
	move, err := request.Read(&position)
	return err == nil && move == g.Moves[ply]
}

// MoveForComputer plays the engine's move.
func (g *Game) MoveForComputer(move xiangqi.Move, now time.Time) error {
	g.Expire(now)
	if !g.ComputerToMove() {
		return ErrNotYourTurn
	}
	return g.play(move, 0, now)
}

func (g *Game) play(move xiangqi.Move, lag time.Duration, now time.Time) error {
	refund := g.lagRefund(lag)
	if deadline := g.Deadline(); !deadline.IsZero() && !now.Before(deadline.Add(refund)) && !g.externalEngineToMove() {
		g.runOutOfTime(now)
		return ErrOver
	}
	if err := g.board.Play(move); err != nil {
		return err
	}
	g.advancePositions()
	g.pressClock(now, refund)
	g.Offers.lapseAfterMove(g.Turn())
	g.Moves = append(g.Moves, move)
	if verdict := g.board.Verdict(); verdict.Result != xiangqi.Ongoing {
		g.end(verdict.Result, verdict.Reason, now)
		return nil
	}
	g.changed(now)
	return nil
}

// Resign loses the game for the user, or aborts it if nobody has joined.
func (g *Game) Resign(user int64, now time.Time) error {
	if g.Status() == Waiting {
		return g.Abort(user, now)
	}
	side, err := g.player(user, now)
	if err != nil {
		return err
	}
	g.end(xiangqi.WinFor(side.Other()), ByResignation, now)
	return nil
}

// Abort ends the game without a result, until both sides have moved.
func (g *Game) Abort(user int64, now time.Time) error {
	if _, err := g.player(user, now); err != nil && err != ErrWaiting {
		return err
	}
	if !g.allowsAbort() {
		return g.Forbidden()
	}
	if !g.opening() {
		return ErrTooLateToAbort
	}
	g.end(xiangqi.Ongoing, ByAbort, now)
	return nil
}

// Withdraw takes a user who can no longer play out of the game. It is aborted
// if it may be, and otherwise lost.
func (g *Game) Withdraw(user int64, now time.Time) error {
	if g.Abort(user, now) == nil {
		return nil
	}
	side, err := g.player(user, now)
	if err != nil {
		return err
	}
	if g.opening() && g.Permissions.NoShow == NoShowForfeits {
		g.forfeit(side, now)
		return nil
	}
	return g.Resign(user, now)
}

// ClaimTime returns when the user may claim the game from an opponent who left
// at the given time, or zero for never. Only time on the opponent's turn counts.
func (s *State) ClaimTime(user int64, left time.Time) time.Time {
	side, seated := s.SideOf(user)
	if !seated || side == s.Turn() || left.IsZero() {
		return time.Time{}
	}
	if s.Opponent != Friend || !s.Time.Live() || !s.ClockRunning() {
		return time.Time{}
	}
	if left.Before(s.TurnStarted) {
		left = s.TurnStarted
	}
	return left.Add(AwayTime)
}

// Claim wins a live game whose other player left at the given time.
func (g *Game) Claim(user int64, left, now time.Time) error {
	side, err := g.player(user, now)
	if err != nil {
		return err
	}
	if from := g.ClaimTime(user, left); from.IsZero() || now.Before(from) {
		return ErrOpponentPresent
	}
	g.end(xiangqi.WinFor(side), ByAbandonment, now)
	return nil
}

// Expire ends the game if the side to move is out of time.
func (g *Game) Expire(now time.Time) {
	if flag := g.flagTime(); !flag.IsZero() && !now.Before(flag) {
		g.runOutOfTime(now)
	}
}

func (g *Game) runOutOfTime(now time.Time) {
	if g.opening() {
		g.endAsNoShow(now)
		return
	}
	g.Clocks[g.Turn()].Left = g.TimeLeft(g.Turn(), now)
	g.TurnStarted = now
	g.end(xiangqi.WinFor(g.Turn().Other()), ByTimeout, now)
}

func (g *Game) endAsNoShow(now time.Time) {
	if g.Permissions.NoShow == NoShowForfeits {
		g.forfeit(g.Turn(), now)
		return
	}
	g.end(xiangqi.Ongoing, ByAbort, now)
}

// forfeit ends a game that was never played, and so says nothing of anyone's strength.
func (g *Game) forfeit(absent xiangqi.Color, now time.Time) {
	g.Rated = false
	g.end(xiangqi.WinFor(absent.Other()), ByNoShow, now)
}

// Adjudicate sets the result by an organiser's decision, during the game or
// after it. xiangqi.Ongoing voids the game, which then has the status Aborted.
func (g *Game) Adjudicate(result xiangqi.Result, now time.Time) error {
	reason := ByAdjudication
	switch result {
	case xiangqi.Ongoing:
		reason = ByVoiding
	case xiangqi.RedWins, xiangqi.BlackWins, xiangqi.Draw:
		if !g.Seats[xiangqi.Red].Taken() || !g.Seats[xiangqi.Black].Taken() {
			return ErrWaiting
		}
		if g.RealBoard {
			reason = realBoardReason(g.board, result)
		}
	default:
		return ErrBadTerms
	}
	if !g.Over() || g.Result != result || g.Reason == ByNoShow {
		g.end(result, reason, now)
	}
	return nil
}

func (s *State) end(result xiangqi.Result, reason xiangqi.Reason, now time.Time) {
	if !s.Over() {
		s.stopClock(now, 0)
		s.EndedAt = now
	}
	s.Result, s.Reason = result, reason
	s.Offers = Offers{}
	s.changed(now)
}

// player returns the user's side in a game that is being played.
func (g *Game) player(user int64, now time.Time) (xiangqi.Color, error) {
	g.Expire(now)
	return g.playing(user)
}

func (s *State) playing(user int64) (xiangqi.Color, error) {
	side, seated := s.SideOf(user)
	switch {
	case !seated:
		return side, ErrNotSeated
	case s.Over():
		return side, ErrOver
	case s.Status() == Waiting:
		return side, ErrWaiting
	default:
		return side, nil
	}
}
