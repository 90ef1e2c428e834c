package game

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestEachPermissionGovernsItsOwnAction(t *testing.T) {
	actions := map[Action]struct {
		forbid func(*Permissions)
		try    func(*table) error
		user   int64
	}{
		CanHint: {
			func(p *Permissions) { p.Hints = false },
			func(b *table) error { return b.MayHint(blackUser) }, blackUser,
		},
		CanTakeback: {
			func(p *Permissions) { p.Takebacks = false },
			func(b *table) error { return b.Takeback(redUser, false, b.now) }, redUser,
		},
		CanAbort: {
			func(p *Permissions) { p.Abort = false },
			func(b *table) error { return b.Abort(redUser, b.now) }, redUser,
		},
	}
	for forbidden, rule := range actions {
		for name, action := range actions {
			b := newTable(t, func(terms *Terms) { rule.forbid(&terms.Permissions) })
			b.playAll("h2e2")
			var want error
			if name == forbidden {
				want = ErrNotAllowed
			}
			offered := slices.Contains(b.Actions(action.user), name)
			if err := action.try(b); err != want || offered != (want == nil) {
				t.Errorf("with %s forbidden, %s gave %v, and offered = %v", forbidden, name, err, offered)
			}
		}
	}
}

func TestEngineHelpIsBarredByItsPermissionUntilTheEnd(t *testing.T) {
	for _, allowed := range []bool{true, false} {
		b := newTable(t, func(terms *Terms) { terms.Permissions.EngineHelp = allowed })
		b.playAll("h2e2 h9g7")
		during := b.BarsEngineHelp()
		b.want(b.Resign(redUser, b.now), nil)
		if during == allowed || b.BarsEngineHelp() {
			t.Errorf("allowed = %v: barred during the game = %v, and after it = %v", allowed, during, b.BarsEngineHelp())
		}
	}
}

func TestAGameThatNobodyJoinedCanAlwaysBeAborted(t *testing.T) {
	terms := Standard()
	terms.Permissions.Abort = false
	b := seatedTable(t, terms, [2]Seat{{User: redUser}})
	b.want(b.Resign(redUser, b.now), nil)
	b.wantEnd(xiangqi.Ongoing, ByAbort)
}

func eventTable(t *testing.T, control TimeControl) *table {
	return newTable(t, func(terms *Terms) {
		terms.Time, terms.Permissions = control, Permissions{NoShow: NoShowForfeits}
	})
}

func TestANoShowForfeitsWhereTheTermsSaySo(t *testing.T) {
	for control, allowed := range map[TimeControl]time.Duration{
		{Initial: time.Minute}:      time.Minute,
		{Initial: 5 * time.Minute}:  time.Minute,
		{Initial: 15 * time.Minute}: 2 * time.Minute,
		{Initial: time.Hour}:        5 * time.Minute,
		{Days: 3}:                   3 * day,
	} {
		for moves, want := range map[string]xiangqi.Result{"": xiangqi.BlackWins, "h2e2": xiangqi.RedWins} {
			b := eventTable(t, control)
			b.playAll(moves)
			b.pass(allowed - time.Second)
			if b.Expire(b.now); b.Over() {
				t.Errorf("%+v: the game ended before %v", control, allowed)
			}
			b.pass(2 * time.Second)
			b.Expire(b.now)
			b.wantEnd(want, ByNoShow)
		}
	}
}

func TestAWithdrawnPlayerLosesAGameThatCannotBeAborted(t *testing.T) {
	for moves, want := range map[string]xiangqi.Reason{"": ByNoShow, "h2e2 h9g7": ByResignation} {
		b := eventTable(t, TimeControl{Initial: time.Hour})
		b.playAll(moves)
		b.want(b.Withdraw(blackUser, b.now), nil)
		b.wantEnd(xiangqi.RedWins, want)
	}
}

func TestTermsThatContradictThemselvesAreRefused(t *testing.T) {
	for name, spoil := range map[string]func(*Terms){
		"no origin":              func(terms *Terms) { terms.Origin = "" },
		"no cost of a no-show":   func(terms *Terms) { terms.Permissions.NoShow = "" },
		"rated with hints":       func(terms *Terms) { terms.Permissions.Hints = true },
		"rated with takebacks":   func(terms *Terms) { terms.Permissions.Takebacks = true },
		"rated with engine help": func(terms *Terms) { terms.Permissions.EngineHelp = true },
	} {
		terms := Standard()
		terms.MakeRated()
		must.Succeed(t, terms.Validate())
		if spoil(&terms); terms.Validate() != ErrBadTerms {
			t.Errorf("%s: got %v", name, terms.Validate())
		}
	}
}

func TestResultsFromARealBoard(t *testing.T) {
	const mate = "h2e2 h7i7 e2e6 a9a8 b2b4 a8a7 b4e4"
	seats := [2]Seat{{User: redUser}, {User: blackUser}}
	enter := func(moves string, result xiangqi.Result) (*State, error) {
		var written []xiangqi.Move
		for text := range strings.FieldsSeq(moves) {
			move, err := xiangqi.ParseMove(text)
			must.Succeed(t, err)
			written = append(written, move)
		}
		terms := Standard()
		terms.Time.Initial = time.Hour
		return NewRealBoardResult("id", terms, seats, written, result, time.UnixMilli(1e12))
	}
	for _, test := range []struct {
		moves  string
		result xiangqi.Result
		reason xiangqi.Reason
	}{
		{"", xiangqi.Draw, ByReport},
		{opening, xiangqi.BlackWins, ByReport},
		{mate, xiangqi.RedWins, xiangqi.Checkmate},
		{mate, xiangqi.BlackWins, ByReport},
	} {
		state, err := enter(test.moves, test.result)
		must.Succeed(t, err)
		if !state.RealBoard || state.Result != test.result || state.Reason != test.reason || !state.Wake.IsZero() {
			t.Errorf("%+v became %+v", test, state)
		}
		if slices.Contains(state.Actions(redUser), CanRematch) {
			t.Errorf("%+v offers a rematch", test)
		}
	}
	if _, err := enter("", xiangqi.Ongoing); err != ErrBadTerms {
		t.Errorf("no result gave %v", err)
	}
	_, err := enter("a0a5", xiangqi.Draw)
	if _, illegal := errors.AsType[*xiangqi.MoveError](err); !illegal {
		t.Errorf("an illegal move gave %v", err)
	}
}
