package match

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/client"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/player"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// table is a pair of engine processes that play one game at a time.
type table struct {
	config  *Config
	engines [2]*client.Engine // nil until needed, and after a failure
}

func (t *table) close() {
	t.dismiss(engineA)
	t.dismiss(engineB)
}

func (t *table) dismiss(index int) {
	if t.engines[index] != nil {
		t.engines[index].Close()
		t.engines[index] = nil
	}
}

// seat starts the engines that are not running.
func (t *table) seat(ctx context.Context) error {
	for index, p := range t.config.Players {
		if t.engines[index] != nil {
			continue
		}
		engine, err := p.Start(ctx)
		if err != nil {
			return err
		}
		t.engines[index] = engine
	}
	return nil
}

// bout is a game in progress.
type bout struct {
	record
	game     *xiangqi.Game
	clocks   [2]client.Clock // by engine
	scoreRun int             // how many of the latest moves came with a score
}

// play plays one game. An engine's failure is its loss; an error means that
// the match cannot go on.
func (t *table) play(ctx context.Context, number int) (record, error) {
	if err := t.seat(ctx); err != nil {
		return record{}, err
	}
	b := &bout{game: t.config.opening(number / 2)}
	start := b.game.Start()
	b.record = record{Number: number, Result: xiangqi.Ongoing, FEN: start.FEN(), OpeningPlies: len(b.game.Moves())}
	b.Red = labels[b.engineOf(xiangqi.Red)]

	for _, color := range []xiangqi.Color{xiangqi.Red, xiangqi.Black} {
		t.prepare(ctx, b, color)
	}
	for b.Result == xiangqi.Ongoing {
		t.playMove(ctx, b)
	}
	b.Moves = b.game.Moves()
	return b.record, ctx.Err()
}

func (t *table) prepare(ctx context.Context, b *bout, color xiangqi.Color) {
	index := b.engineOf(color)
	b.clocks[index] = t.config.Players[index].Limits().Clock
	waiting, cancel := context.WithTimeout(ctx, player.Patience)
	defer cancel()
	if err := t.engines[index].NewGame(waiting); err != nil {
		t.fail(ctx, b, color, err)
	}
}

func (t *table) playMove(ctx context.Context, b *bout) {
	position := b.game.Position()
	mover := position.Turn()
	index := b.engineOf(mover)
	clock := &b.clocks[index]
	limits := t.config.Players[index].Limits()
	limits.Clock, limits.OpponentClock = *clock, b.clocks[1-index]

	onTheClock := clock.Remaining > 0
	allowed := limits.MoveTime + player.Patience
	if onTheClock {
		allowed = clock.Remaining + t.config.TimeMargin
	}
	thinking, cancel := context.WithTimeout(ctx, allowed)
	reply, err := t.engines[index].Search(thinking, b.game, limits)
	cancel()

	if onTheClock && reply.Elapsed >= allowed {
		t.dismiss(index)
		b.forfeit(mover, reasonTime, fmt.Sprintf("no move within the %v left", clock.Remaining.Round(time.Millisecond)))
		return
	}
	if err != nil {
		t.fail(ctx, b, mover, err)
		return
	}
	if onTheClock {
		clock.Remaining = max(clock.Remaining-reply.Elapsed, time.Millisecond) + clock.Increment
	}
	b.Effort[index].add(effortOf(reply))
	b.judge(reply, mover, t.config.Adjudication)
}

// fail forfeits the game of an engine that has exited or hung.
func (t *table) fail(ctx context.Context, b *bout, offender xiangqi.Color, err error) {
	t.dismiss(b.engineOf(offender))
	if errors.Is(err, context.DeadlineExceeded) {
		b.forfeit(offender, reasonHang, "no answer")
		return
	}
	b.forfeit(offender, reasonCrash, err.Error())

	// Ctrl-C reaches the engines too, and may end them before we hear of it.
	// That must not be saved as a crash.
	select {
	case <-ctx.Done():
	case <-time.After(200 * time.Millisecond):
	}
}

// judge plays the reply and ends the game if the rules or the scores say so.
func (b *bout) judge(reply client.Reply, mover xiangqi.Color, adjudication Adjudication) {
	err := reply.Garbled
	if err == nil {
		err = b.game.Play(reply.Move)
	}
	if err != nil {
		b.forfeit(mover, reasonIllegalMove, err.Error())
		return
	}
	b.Scores = append(b.Scores, scoreForRed(reply, mover))
	b.scoreRun++
	if !reply.Scored {
		b.scoreRun = 0
	}

	if verdict := b.game.Verdict(); verdict.Result != xiangqi.Ongoing {
		b.Result, b.Reason = verdict.Result, string(verdict.Reason)
		return
	}
	plies := len(b.Scores)
	if result := adjudication.result(plies, b.Scores[plies-b.scoreRun:]); result != xiangqi.Ongoing {
		b.Result, b.Reason = result, reasonAdjudication
	}
}
