package game

import (
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestAnExternalEngineNeverLosesOnTime(t *testing.T) {
	for _, clock := range []TimeControl{{Initial: time.Minute}, {Initial: time.Minute, MoveLimit: 5 * time.Second}, {Days: 1}} {
		terms := Standard()
		terms.Opponent, terms.Engine, terms.Time = Computer, "guest", clock
		b := seatedTable(t, terms, [2]Seat{{User: redUser}, {Computer: true}})
		b.playAll("h2e2 h9g7 h0g2")
		before := b.Clocks

		b.pass(2 * day)
		b.Expire(b.now)
		b.RestartEngine("engine-hung", b.now)
		if b.Over() || b.TimeLeft(xiangqi.Black, b.now) != before[xiangqi.Black].Left {
			t.Fatalf("%+v: after a hang the game has the reason %q and the clocks %+v", clock, b.Reason, b.Clocks)
		}

		b.pass(2 * day)
		move, _ := xiangqi.ParseMove("i9h9")
		b.want(b.MoveForEngine(EngineMove{Move: move, Thought: time.Second}, b.now), nil)
		if clock.Live() {
			before[xiangqi.Black].Left -= time.Second
		}
		if b.Over() || b.Clocks != before || b.Trouble.Remedy != Restarted {
			t.Errorf("%+v: the move left %+v, want %+v, and %+v", clock, b.Clocks, before, b.Trouble)
		}

		b.playAll("i0h0")
		move, _ = xiangqi.ParseMove("b9c7")
		b.want(b.MoveForEngine(EngineMove{Move: move}, b.now), nil)
		b.pass(2 * day)
		if b.Expire(b.now); b.Result != xiangqi.BlackWins || b.Trouble != (EngineTrouble{}) {
			t.Errorf("%+v: the person's clock gave %v, and the trouble is still %+v", clock, b.Result, b.Trouble)
		}
	}
}

func TestATakebackForgetsAnExternalEnginesTurn(t *testing.T) {
	terms := Standard()
	terms.Opponent, terms.Engine, terms.Time = Computer, "guest", TimeControl{Initial: time.Minute}
	b := seatedTable(t, terms, [2]Seat{{User: redUser}, {Computer: true}})
	b.playAll("h2e2 h9g7 h0g2")
	before := b.Clocks[xiangqi.Black]

	b.RestartEngine("engine-hung", b.now)
	b.pass(2 * time.Minute)
	b.want(b.Takeback(redUser, false, b.now), nil)
	if len(b.Moves) != 2 || b.Clocks[xiangqi.Black] != before || b.Trouble != (EngineTrouble{}) {
		t.Errorf("after %v its clock is %+v, want %+v, and its trouble %+v", b.Moves, b.Clocks[xiangqi.Black], before, b.Trouble)
	}
}
