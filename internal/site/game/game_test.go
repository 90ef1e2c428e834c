package game

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	redUser, blackUser, stranger = 1, 2, 3

	opening = "h2e2 h9g7"
)

// table is a game with a clock of its own.
type table struct {
	*Game
	t   *testing.T
	now time.Time
}

func newTable(t *testing.T, adjust func(*Terms)) *table {
	t.Helper()
	terms := Standard()
	if adjust != nil {
		adjust(&terms)
	}
	seats := [2]Seat{{User: redUser}, {User: blackUser}}
	switch terms.Opponent {
	case Computer:
		terms.Level, seats[xiangqi.Black] = 1, Seat{Computer: true}
	case Self:
		seats[xiangqi.Black].User = redUser
	}
	return seatedTable(t, terms, seats)
}

func seatedTable(t *testing.T, terms Terms, seats [2]Seat) *table {
	t.Helper()
	now := time.UnixMilli(1e12)
	state, err := New("id", terms, seats, now)
	if err != nil {
		t.Fatal(err)
	}
	g, err := Restore(state)
	if err != nil {
		t.Fatal(err)
	}
	return &table{Game: g, t: t, now: now}
}

func (b *table) send(user int64, ply int, move string, lag time.Duration) error {
	read := func(*xiangqi.Position) (xiangqi.Move, error) { return xiangqi.ParseMove(move) }
	return b.Move(MoveRequest{User: user, Ply: ply, Lag: lag, Read: read}, b.now)
}

func (b *table) playAll(moves string) {
	b.t.Helper()
	for text := range strings.FieldsSeq(moves) {
		if move, _ := xiangqi.ParseMove(text); b.ComputerToMove() {
			b.want(b.MoveForComputer(move, b.now), nil)
		} else {
			b.want(b.send(b.UserToMove(), len(b.Moves), text, 0), nil)
		}
	}
}

func (b *table) pass(d time.Duration) { b.now = b.now.Add(d) }

func (b *table) want(got, want error) {
	b.t.Helper()
	if !errors.Is(got, want) {
		b.t.Fatalf("got error %v, want %v", got, want)
	}
}

func (b *table) wantEnd(result xiangqi.Result, reason xiangqi.Reason) {
	b.t.Helper()
	if b.Result != result || b.Reason != reason {
		b.t.Fatalf("the game stands %s %q, want %s %q", b.Result, b.Reason, result, reason)
	}
}

func (b *table) wantPlies(plies int) {
	b.t.Helper()
	replayed, err := b.PositionAt(len(b.Moves))
	if len(b.Moves) != plies || err != nil || replayed.FEN() != b.Position().FEN() {
		b.t.Fatalf("moves %v and position %s, want %d plies that lead to it", b.Moves, b.Position().FEN(), plies)
	}
}

func TestOnlyThePlayerInTheSeatMoves(t *testing.T) {
	b := newTable(t, nil)
	version := b.Version
	b.want(b.send(stranger, 0, "h2e2", 0), ErrNotSeated)
	b.want(b.send(0, 0, "h2e2", 0), ErrNotSeated)
	b.want(b.send(blackUser, 0, "h2e2", 0), ErrNotYourTurn)
	b.want(b.send(redUser, 1, "h2e2", 0), ErrStalePly)
	b.want(b.send(redUser, -1, "h2e2", 0), ErrStalePly)
	if _, ok := errors.AsType[*xiangqi.MoveError](b.send(redUser, 0, "h9g7", 0)); !ok {
		t.Error("Red moved a black piece")
	}
	if b.Version != version {
		t.Error("a refused move changed the game")
	}
}

func TestAMoveSentTwiceIsHarmless(t *testing.T) {
	b := newTable(t, nil)
	b.playAll(opening)
	b.want(b.Resign(blackUser, b.now), nil)
	version := b.Version
	b.want(b.send(redUser, 0, "h2e2", 0), nil)
	b.want(b.send(redUser, 0, "b2e2", 0), ErrOver)
	b.want(b.send(stranger, 0, "h2e2", 0), ErrNotSeated)
	if b.Version != version {
		t.Error("the repeated move changed the game")
	}
}

func TestJoining(t *testing.T) {
	b := seatedTable(t, Standard(), [2]Seat{xiangqi.Black: {User: blackUser}})
	b.want(b.send(blackUser, 0, "h2e2", 0), ErrWaiting)
	b.want(b.Join(Seat{User: blackUser}, b.now), ErrOwnGame)
	b.want(b.Join(Seat{User: redUser}, b.now), nil)
	b.want(b.Join(Seat{User: redUser}, b.now), nil)
	b.want(b.Join(Seat{User: stranger}, b.now), ErrSeatTaken)
	if b.UserToMove() != redUser {
		t.Errorf("user %d is to move", b.UserToMove())
	}
}

func TestResigningBeforeAnyoneJoinsAborts(t *testing.T) {
	b := seatedTable(t, Standard(), [2]Seat{{User: redUser}})
	b.want(b.Resign(stranger, b.now), ErrNotSeated)
	b.want(b.Resign(redUser, b.now), nil)
	b.wantEnd(xiangqi.Ongoing, ByAbort)
	b.want(b.Join(Seat{User: blackUser}, b.now), ErrOver)
}

func TestAbortOnlyUntilBothHaveMoved(t *testing.T) {
	b := newTable(t, nil)
	b.playAll(opening)
	b.want(b.Abort(redUser, b.now), ErrTooLateToAbort)

	b = newTable(t, nil)
	b.playAll("h2e2")
	b.want(b.Abort(blackUser, b.now), nil)
	b.wantEnd(xiangqi.Ongoing, ByAbort)
}

func TestTheRulesEndAGame(t *testing.T) {
	b := newTable(t, func(terms *Terms) { terms.Start, _ = xiangqi.ParseFEN("4k4/8R/9/9/9/9/9/9/9/3K5 w") })
	b.playAll("i8i9 e9e8 i9i8 e8e9 i8i9 e9e8")
	if snapshot := b.Snapshot(); snapshot.Warning.Reason != xiangqi.PerpetualCheck || len(snapshot.Losing) != 1 {
		t.Errorf("warning %q and losing moves %v", snapshot.Warning.Reason, snapshot.Losing)
	}
	b.playAll("i9i8 e8e9")
	b.wantEnd(xiangqi.BlackWins, xiangqi.PerpetualCheck)
}

func TestADrawOfferStandsUntilTheOpponentMoves(t *testing.T) {
	b := newTable(t, nil)
	b.want(b.Draw(redUser, false, b.now), nil)
	b.want(b.Draw(redUser, false, b.now), nil)
	b.playAll("h2e2")
	if b.Offers.Draw != "red" || b.Over() {
		t.Fatalf("after Red offered twice and moved: offer %q, reason %q", b.Offers.Draw, b.Reason)
	}
	b.playAll("h9g7")
	b.want(b.Draw(blackUser, false, b.now), nil)
	b.wantEnd(xiangqi.Ongoing, "")
	b.want(b.Draw(redUser, true, b.now), nil)
	b.want(b.Draw(redUser, false, b.now), nil)
	b.wantEnd(xiangqi.Ongoing, "")
	b.want(b.Draw(blackUser, false, b.now), nil)
	b.wantEnd(xiangqi.Draw, ByAgreement)
}

func TestADeclinedOfferIsKeptUntilItsMakerMoves(t *testing.T) {
	b := newTable(t, nil)
	want := func(wantOpen, wantDeclined Offers) {
		t.Helper()
		if open, declined := b.Offers.Split(); open != wantOpen || declined != wantDeclined {
			t.Fatalf("open %+v and declined %+v, want %+v and %+v", open, declined, wantOpen, wantDeclined)
		}
	}
	b.playAll("h2e2")
	b.want(b.Draw(redUser, false, b.now), nil)
	b.want(b.Takeback(redUser, false, b.now), nil)
	for range 2 {
		b.want(b.Draw(blackUser, true, b.now), nil)
		want(Offers{Takeback: "red"}, Offers{Draw: "red"})
	}
	b.playAll("h9g7")
	want(Offers{}, Offers{Draw: "red", Takeback: "red"})
	b.playAll("h0g2")
	want(Offers{}, Offers{})

	b.want(b.Draw(redUser, false, b.now), nil)
	b.want(b.Draw(redUser, true, b.now), nil) // withdrawn, not declined
	want(Offers{}, Offers{})

	b.want(b.Resign(redUser, b.now), nil)
	b.want(b.OfferRematch(redUser, false, "next", b.now), nil)
	b.want(b.OfferRematch(blackUser, true, "next", b.now), nil)
	want(Offers{}, Offers{Rematch: "red"})
	b.want(b.OfferRematch(blackUser, false, "next", b.now), nil) // a new offer, which accepts nothing
	want(Offers{Rematch: "black"}, Offers{})
}

func TestATakebackReturnsToTheAskersTurn(t *testing.T) {
	for asker, plies := range map[int64]int{redUser: 2, blackUser: 1} {
		b := newTable(t, nil)
		b.playAll(opening + " h0g2")
		b.want(b.Takeback(asker, false, b.now), nil)
		b.wantPlies(3)
		b.want(b.Takeback(redUser+blackUser-asker, false, b.now), nil)
		b.wantPlies(plies)
	}
}

func TestTakebacksThatNeedNoConsentOrAreRefused(t *testing.T) {
	b := newTable(t, func(terms *Terms) { terms.Opponent = Computer })
	b.want(b.Takeback(redUser, false, b.now), ErrNoMoveToUndo)
	b.playAll(opening)
	b.want(b.Takeback(redUser, false, b.now), nil)
	b.wantPlies(0)

	b = newTable(t, func(terms *Terms) { terms.Opponent = Self })
	b.playAll(opening)
	b.want(b.Takeback(redUser, false, b.now), nil)
	b.wantPlies(1)

	b = newTable(t, (*Terms).MakeRated)
	b.playAll(opening)
	b.want(b.Takeback(redUser, false, b.now), ErrRated)
	b.want(b.MayHint(redUser), ErrRated)
}

func TestASnapshotSurvivesATakeback(t *testing.T) {
	b := newTable(t, func(terms *Terms) { terms.Opponent = Self })
	b.playAll(opening)
	snapshot := b.Snapshot()
	b.want(b.Takeback(redUser, false, b.now), nil)
	b.playAll("b9c7")
	if got := snapshot.Moves[1].String(); got != "h9g7" {
		t.Errorf("the snapshot's second move became %s", got)
	}
}

func TestARematchSwapsSidesExceptAtOdds(t *testing.T) {
	for handicap, nextRed := range map[Handicap]int64{"": blackUser, "cannon": redUser} {
		b := newTable(t, func(terms *Terms) {
			if handicap != "" {
				terms.Start, _ = handicap.Position(xiangqi.Red)
			}
		})
		b.want(b.OfferRematch(redUser, false, "early", b.now), ErrNotOver)
		b.want(b.Resign(redUser, b.now), nil)
		b.want(b.OfferRematch(redUser, false, "offered", b.now), nil)
		b.want(b.OfferRematch(blackUser, false, "agreed", b.now), nil)
		b.want(b.OfferRematch(redUser, false, "again", b.now), nil)
		next, err := b.NextGame(b.now)
		if err != nil || next.ID != "agreed" || next.UserToMove() != nextRed {
			t.Errorf("handicap %q: next game %+v, %v", handicap, next, err)
		}
	}
}

func TestHandicapPositions(t *testing.T) {
	const black, red = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/", "P1P1P1P1P/1C5C1/9/"
	want := map[Handicap]string{
		"left-horse":         red + "R1BAKABNR",
		"right-horse":        red + "RNBAKAB1R",
		"both-horses":        red + "R1BAKAB1R",
		"both-advisors":      red + "RNB1K1BNR",
		"both-elephants":     red + "RN1AKA1NR",
		"advisors-elephants": red + "RN2K2NR",
		"five-soldiers":      "9/1C5C1/9/RNBAKABNR",
		"nine-pieces":        "9/1C5C1/9/RN2K2NR",
		"cannon":             "P1P1P1P1P/7C1/9/RNBAKABNR",
		"chariot":            red + "1NBAKABNR",
	}
	for _, handicap := range Handicaps() {
		if got, err := handicap.Position(xiangqi.Red); err != nil || got.FEN() != black+want[handicap]+" w - - 0 1" {
			t.Errorf("%s: %s, %v", handicap, got.FEN(), err)
		}
	}
	got, _ := Handicap("left-horse").Position(xiangqi.Black)
	if want := "rnbakab1r/9/1c5c1/p1p1p1p1p/9/9/" + red + "RNBAKABNR b - - 0 1"; got.FEN() != want {
		t.Errorf("Black gives the left horse: %s", got.FEN())
	}
}

func TestActionsFollowTheVisitor(t *testing.T) {
	b := newTable(t, nil)
	b.playAll("h2e2")
	for user, want := range map[int64][]Action{
		redUser:   {CanResign, CanAbort, CanDraw, CanTakeback, CanChat},
		blackUser: {CanMove, CanResign, CanAbort, CanDraw, CanHint, CanChat},
		stranger:  {},
		0:         {},
	} {
		if got := b.Actions(user); !slices.Equal(got, want) {
			t.Errorf("user %d may %v, want %v", user, got, want)
		}
	}
}

func TestARecordKeepsTheMoveLimitAndTheHandicap(t *testing.T) {
	tags := newTable(t, func(terms *Terms) {
		terms.Time = TimeControl{Initial: 10 * time.Minute, MoveLimit: time.Minute}
		terms.Handicap = "left-horse"
		terms.Start, _ = terms.Handicap.Position(xiangqi.Black)
	}).Record().Tags
	for name, want := range map[string]string{"TimeControl": "600+0", "MoveTimeLimit": "60", "Handicap": "left-horse"} {
		if got := tags.Get(name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}
