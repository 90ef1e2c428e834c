package play

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func threeDays(terms *game.Terms) { terms.Time.Days = 3 }

func (c *cluster) plan(node *Service, id string, user *store.User, ply int, lines ...string) error {
	plan := Plan{User: user.ID, Ply: ply}
	for _, line := range lines {
		plan.Lines = append(plan.Lines, strings.Fields(line))
	}
	_, _, err := node.SetConditionals(ctx, id, plan)
	return err
}

// expect checks the stored moves, and the text of the game's row of lines.
func (c *cluster) expect(id, moves, lines string) *game.State {
	c.t.Helper()
	state := c.stored(id)
	if played := fmt.Sprint(state.Moves); played != "["+moves+"]" {
		c.t.Errorf("the moves are %s, want %s", played, moves)
	}
	rows, err := store.All(ctx, c.db, store.Column[string], `SELECT lines FROM conditional_moves WHERE game_id = ?`, id)
	c.must(err)
	if stored := strings.Join(rows, ""); stored != lines {
		c.t.Errorf("the stored lines are %q, want %q", stored, lines)
	}
	return state
}

func TestConditionalMoves(t *testing.T) {
	scenes := map[string]func(c *cluster){
		"either node follows the tree, and a repeated move gets no second reply": followsTheTree,
		"an unforeseen move ends the lines, and the players take turns to plan":  playersTakeTurns,
		"lines that race the move are either played or refused":                  savingRacesTheMove,
		"lines saved after the move looked for them are still played":            savingOvertakesTheMove,
		"a takeback ends the lines":                                              takebackEndsLines,
		"the end of the game ends the lines":                                     endingEndsLines,
		"a reply that the rules refuse leaves its author the turn":               refusedReply,
		"a reply answers no offer":                                               offersOutlastAReply,
		"both clocks start afresh, and a late move gets no reply":                clocksAroundAReply,
	}
	eachCluster(t, func(t *testing.T, c *cluster) {
		for name, scene := range scenes {
			t.Run(name, func(t *testing.T) {
				c.t = t
				scene(c)
			})
		}
	})
}

func followsTheTree(c *cluster) {
	id := c.start(threeDays, "h2e2")
	c.must(c.plan(c.a, id, c.red, 1, "h9g7 h0g2 i9h9 i0h0", "h7e7 b0c2", "h9g7 h0g2 g6g5 c3c4 b9c7 b0c2"))
	for _, node := range []*Service{c.b, c.a, c.b} {
		c.must(c.move(node, id, 1, "h9g7"))
		c.expect(id, "h2e2 h9g7 h0g2", "i9h9i0h0 g6g5c3c4b9c7b0c2")
	}
	c.must(c.move(c.a, id, 3, "g6g5"))
	c.must(c.move(c.b, id, 5, "b9c7"))
	c.expect(id, "h2e2 h9g7 h0g2 g6g5 c3c4 b9c7 b0c2", "")
}

func playersTakeTurns(c *cluster) {
	id := c.start(untimed, "h2e2")
	c.must(c.plan(c.a, id, c.red, 1, "h9g7 h0g2"))
	if err := c.plan(c.b, id, c.black, 1, "h0g2 b9c7"); !errors.Is(err, game.ErrYourTurn) {
		c.t.Errorf("planning on one's own turn: %v", err)
	}
	c.must(c.plan(c.b, id, c.black, 1))
	c.expect(id, "h2e2", "h9g7h0g2")

	c.must(c.move(c.b, id, 1, "b9c7"))
	c.expect(id, "h2e2 b9c7", "")
	c.must(c.plan(c.b, id, c.black, 2, "h0g2 h9g7"))
	c.must(c.move(c.a, id, 2, "h0g2"))
	c.expect(id, "h2e2 b9c7 h0g2 h9g7", "")
}

func savingRacesTheMove(c *cluster) {
	for range 8 {
		id := c.start(threeDays, "h2e2")
		var planErr, moveErr error
		var racers sync.WaitGroup
		racers.Go(func() { planErr = c.plan(c.a, id, c.red, 1, "h9g7 h0g2") })
		racers.Go(func() { moveErr = c.move(c.b, id, 1, "h9g7") })
		racers.Wait()
		c.must(moveErr)
		if errors.Is(planErr, game.ErrStalePly) {
			c.expect(id, "h2e2 h9g7", "")
			continue
		}
		c.must(planErr)
		c.expect(id, "h2e2 h9g7 h0g2", "")
	}
}

func savingOvertakesTheMove(c *cluster) {
	id := c.start(threeDays, "h2e2")
	c.must(c.plan(c.a, id, c.red, 1, "h9g7 h0g2"))
	// A hook is asked what it wants between the search for a reply and the transaction.
	replan := sync.OnceFunc(func() { c.must(c.plan(c.a, id, c.red, 1, "h9g7 b0c2 i9h9 h0g2")) })
	c.b.OnMove(MoveHook{Wants: func(*game.State) bool {
		replan()
		return false
	}})
	c.must(c.move(c.b, id, 1, "h9g7"))
	c.expect(id, "h2e2 h9g7 b0c2", "i9h9h0g2")
}

func takebackEndsLines(c *cluster) {
	id := c.start(threeDays, "h2e2")
	c.must(c.plan(c.a, id, c.red, 1, "h9g7 h0g2 i9h9 i0h0"))
	c.must(c.move(c.b, id, 1, "h9g7"))
	for _, user := range []*store.User{c.black, c.red} {
		_, err := c.a.Takeback(ctx, id, user.ID, false)
		c.must(err)
	}
	c.expect(id, "h2e2", "")
	c.must(c.move(c.b, id, 1, "h9g7"))
	c.expect(id, "h2e2 h9g7", "")
}

func endingEndsLines(c *cluster) {
	const opening = "b2e2 a6a5 e2e6 a5a4 h2h4"
	var results []xiangqi.Result
	c.b.OnResult(func(_ context.Context, _ *store.Tx, _, after *game.State) error {
		results = append(results, after.Result)
		return nil
	})
	mated := c.start(threeDays, opening)
	c.must(c.plan(c.a, mated, c.red, 5, "i6i5 h4e4", "a4a3 a0a3"))
	c.must(c.move(c.b, mated, 5, "i6i5"))
	c.expect(mated, opening+" i6i5 h4e4", "")
	if len(results) != 1 || results[0] != xiangqi.RedWins {
		c.t.Errorf("the hooks saw the results %v", results)
	}

	resigned, overruled := c.start(threeDays, "h2e2"), c.start(threeDays, "h2e2")
	c.must(errors.Join(c.plan(c.a, resigned, c.red, 1, "h9g7 h0g2"), c.plan(c.a, overruled, c.red, 1, "h9g7 h0g2")))
	c.must(c.db.Write(ctx, func(tx *store.Tx) error { return c.a.Overrule(ctx, tx, overruled, xiangqi.Draw) }))
	_, err := c.a.Resign(ctx, resigned, c.black.ID)
	c.must(err)
	c.expect(resigned, "h2e2", "")
	c.expect(overruled, "h2e2", "")
}

// refusedReply stores what only an earlier version of the rules could have accepted.
func refusedReply(c *cluster) {
	id := c.start(threeDays, "h2e2")
	_, err := c.db.Exec(ctx, `INSERT INTO conditional_moves (game_id, ply, lines) VALUES (?, 1, 'h9g7h0f1i9h9i0h0')`, id)
	c.must(err)
	c.must(c.move(c.b, id, 1, "h9g7"))
	c.expect(id, "h2e2 h9g7", "")
}

func offersOutlastAReply(c *cluster) {
	id := c.start(threeDays, "h2e2")
	c.must(c.plan(c.a, id, c.red, 1, "h9g7 h0g2"))
	_, err := c.b.Draw(ctx, id, c.black.ID, false)
	c.must(err)
	c.must(c.move(c.b, id, 1, "h9g7"))
	c.expect(id, "h2e2 h9g7 h0g2", "")
	accepted, err := c.a.Draw(ctx, id, c.red.ID, false)
	c.must(err)
	if accepted.Result != xiangqi.Draw {
		c.t.Errorf("accepting the offer gives %s, with the offers %v", accepted.Result, accepted.Offers)
	}
}

func clocksAroundAReply(c *cluster) {
	const day = 24 * time.Hour
	id := c.start(threeDays, "h2e2")
	c.must(c.plan(c.a, id, c.red, 1, "h9g7 h0g2 i9h9 i0h0"))
	c.pass(2 * day)
	c.must(c.move(c.b, id, 1, "h9g7"))
	state := c.expect(id, "h2e2 h9g7 h0g2", "i9h9i0h0")
	if left := state.Deadline().Sub(c.a.Now()); left != 3*day || state.TimeLeft(xiangqi.Red, c.a.Now()) != 3*day {
		c.t.Errorf("Black has %v, and the clocks are %v", left, state.Clocks)
	}
	c.pass(3 * day)
	if err := c.move(c.b, id, 3, "i9h9"); !errors.Is(err, game.ErrOver) {
		c.t.Errorf("a late move: %v", err)
	}
	c.expect(id, "h2e2 h9g7 h0g2", "")
}
