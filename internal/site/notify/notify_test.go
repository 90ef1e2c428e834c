package notify_test

import (
	"errors"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

type fixture struct {
	*testing.T
	db  *store.DB
	hub *notify.Hub
	now time.Time
}

func newFixture(t *testing.T, db *store.DB) *fixture {
	f := &fixture{T: t, db: db, now: time.UnixMilli(1_800_000_000_000)}
	f.hub = notify.NewHub(db, func() time.Time { return f.now })
	return f
}

func each(t *testing.T, test func(f *fixture)) {
	storetest.Each(t, func(t *testing.T, db *store.DB) { test(newFixture(t, db)) })
}

func (f *fixture) write(work func(tx *store.Tx) error) {
	f.Helper()
	if err := f.db.Write(f.Context(), work); err != nil {
		f.Error(err)
	}
}

func (f *fixture) newUser() *store.User {
	var secret string
	f.write(func(tx *store.Tx) error {
		user, err := tx.CreateUser(f.Context(), f.now)
		if err == nil {
			secret, err = tx.CreateToken(f.Context(), user.ID, store.SessionToken, "", f.now)
		}
		return err
	})
	user, err := f.db.Authenticate(f.Context(), secret, f.now)
	must.Succeed(f, err)
	return user
}

func (f *fixture) add(tx *store.Tx, subject string, users ...int64) {
	notify.Add(f.Context(), tx, notify.Event{Kind: notify.GameTurn, Subject: subject, At: f.now}, users...)
}

func (f *fixture) tell(subject string, users ...int64) {
	f.write(func(tx *store.Tx) error {
		f.add(tx, subject, users...)
		return nil
	})
}

// read returns the subjects of all the events after the cursor, and advances it.
func (f *fixture) read(user *store.User, cursor *notify.Cursor) (subjects []string) {
	f.Helper()
	for {
		entries, err := f.hub.After(f.Context(), user, *cursor)
		must.Succeed(f, err)
		if len(entries) == 0 {
			return subjects
		}
		for _, entry := range entries {
			subjects, *cursor = append(subjects, entry.Subject), entry.Cursor
		}
	}
}

func (f *fixture) expect(user *store.User, cursor *notify.Cursor, want ...string) {
	f.Helper()
	if got := f.read(user, cursor); !slices.Equal(got, want) {
		f.Errorf("read the events %v, want %v", got, want)
	}
}

func (f *fixture) expectGap(user *store.User, cursor notify.Cursor) {
	f.Helper()
	if entries, err := f.hub.After(f.Context(), user, cursor); !errors.Is(err, notify.ErrGap) {
		f.Errorf("after %v came %v and the error %v, want a gap", cursor, entries, err)
	}
}

func TestAnEventIsKeptOnlyWithItsCause(t *testing.T) {
	each(t, func(f *fixture) {
		user, other := f.newUser(), f.newUser()
		failure := errors.New("the cause failed")
		err := f.db.Write(f.Context(), func(tx *store.Tx) error {
			f.add(tx, "undone", user.ID)
			tx.BeforeCommit(other.ID, func() error { return failure })
			return nil
		})
		if !errors.Is(err, failure) {
			f.Errorf("the write gave %v", err)
		}
		f.tell("kept", user.ID)
		f.expect(user, new(notify.Cursor), "kept")
		f.expect(other, new(notify.Cursor))
	})
}

func TestAnEventThatCommitsLateIsNotSkipped(t *testing.T) {
	f := newFixture(t, storetest.Open(t, storetest.Postgres(t)))
	user := f.newUser()
	var cursor notify.Cursor
	f.write(func(tx *store.Tx) error {
		f.add(tx, "began first", user.ID)
		f.tell("committed first", user.ID)
		f.expect(user, &cursor, "committed first")
		return nil
	})
	f.expect(user, &cursor, "began first")
}

func TestAReaderGetsEachEventOfManyWritersOnce(t *testing.T) {
	each(t, func(f *fixture) {
		const writers, rounds = 6, 20 // more than one page
		red, black := f.newUser(), f.newUser()
		listener := f.hub.Listen(red)
		defer listener.Close()
		var writing sync.WaitGroup
		defer writing.Wait()
		for writer := range writers {
			users := []int64{red.ID, black.ID}
			if writer%2 == 0 {
				slices.Reverse(users)
			}
			writing.Go(func() {
				for round := range rounds {
					f.tell(strconv.Itoa(writer*rounds+round), users...)
				}
			})
		}
		var cursor notify.Cursor
		var heard []string
		for len(heard) < writers*rounds {
			<-listener.Beyond(cursor)
			heard = append(heard, f.read(red, &cursor)...)
		}
		f.expect(black, new(notify.Cursor), heard...)
		if distinct := slices.Compact(slices.Sorted(slices.Values(heard))); len(distinct) != writers*rounds {
			f.Errorf("heard %d distinct events", len(distinct))
		}
	})
}

func TestPruningLeavesAGapOnlyForThoseWhoMissedSomething(t *testing.T) {
	each(t, func(f *fixture) {
		user := f.newUser()
		var behind, current notify.Cursor
		f.tell("read", user.ID)
		f.expect(user, &behind, "read")
		f.tell("missed", user.ID)
		f.expect(user, &current, "read", "missed")

		f.now = f.now.Add(notify.Lifetime)
		must.Succeed(f, f.hub.Prune(f.Context()))
		f.expect(user, new(behind), "missed")

		f.now = f.now.Add(time.Second)
		must.Succeed(f, f.hub.Prune(f.Context()))
		f.expectGap(user, behind)
		f.expect(user, &current)
		f.tell("new", user.ID)
		f.expectGap(user, behind)
		f.expect(user, &current, "new")
	})
}

// A restored backup numbers its new events again, just as another account does.
func TestACursorFromAnotherHistoryIsAGap(t *testing.T) {
	each(t, func(f *fixture) {
		user, other := f.newUser(), f.newUser()
		var foreign notify.Cursor
		f.tell("theirs", other.ID)
		f.expect(other, &foreign, "theirs")
		for range 3 { // with the cursor ahead of the user's events, level with them and behind
			f.expectGap(user, foreign)
			f.now = f.now.Add(time.Second)
			f.tell("mine", user.ID)
		}
	})
}

func TestEventsFollowASignInAndEndWithTheAccount(t *testing.T) {
	each(t, func(f *fixture) {
		guest, member := f.newUser(), f.newUser()
		var cursor notify.Cursor
		f.tell("first", guest.ID)
		f.tell("second", guest.ID)
		f.tell("own", member.ID)
		f.expect(member, &cursor, "own")
		f.write(func(tx *store.Tx) error { return notify.MergeUser(f.Context(), tx, guest.ID, member.ID) })
		f.expect(member, &cursor, "first", "second")

		f.write(func(tx *store.Tx) error {
			f.add(tx, "by an earlier hook", member.ID)
			return notify.EraseUser(f.Context(), tx, member.ID)
		})
		var left int
		must.Succeed(f, f.db.QueryRow(f.Context(), `SELECT COUNT(*) FROM events`).Scan(&left))
		if left != 0 {
			f.Errorf("%d events are left", left)
		}
	})
}

func TestParseCursor(t *testing.T) {
	if cursor, err := notify.ParseCursor("12-1800000000000"); err != nil || cursor.String() != "12-1800000000000" {
		t.Errorf("got %v, %v", cursor, err)
	}
	for _, text := range []string{"", "12", "-1-0", "1-2x", " 1-2", "99999999999999999999-0"} {
		if _, err := notify.ParseCursor(text); !errors.Is(err, notify.ErrBadCursor) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}
