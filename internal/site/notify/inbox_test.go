package notify_test

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func (f *fixture) notify(user *store.User, kind notify.Kind, subjects ...string) {
	f.write(func(tx *store.Tx) error {
		for _, subject := range subjects {
			notify.Tell(f.Context(), tx, notify.Event{Kind: kind, Subject: subject, At: f.now}, user.ID)
		}
		return nil
	})
}

func (f *fixture) unread(user *store.User) []notify.Notice {
	f.Helper()
	notices, err := notify.Unread(f.Context(), f.db, user.ID)
	must.Succeed(f, err)
	return notices
}

func TestAFullInboxLosesItsOldestNotice(t *testing.T) {
	each(t, func(f *fixture) {
		user := f.newUser()
		var subjects []string
		for i := range notify.MaxNotices + 2 {
			subjects = append(subjects, strconv.Itoa(i))
		}
		f.notify(user, notify.GameChat, subjects...)
		if kept := f.unread(user); len(kept) != notify.MaxNotices || kept[len(kept)-1].Subject != "2" {
			f.Errorf("%d notices are kept, and the oldest is %+v", len(kept), kept[len(kept)-1])
		}
	})
}

func TestTheHookRunsOnceForEachNewNoticeAndWithItsTransaction(t *testing.T) {
	each(t, func(f *fixture) {
		var heard []string
		errFull := errors.New("the outbox is full")
		f.db.OnNotice(func(ctx context.Context, tx *store.Tx, notice store.NewNotice) error {
			if notice.Subject == "refused" {
				return errFull
			}
			found, err := notify.FindNotice(ctx, tx, notice.User, notice.ID)
			heard = append(heard, string(found.Kind))
			return err
		})
		user := f.newUser()
		f.notify(user, notify.GameChat, "game", "game", "game")
		f.notify(user, notify.GameTurn, "game", "game")
		if want := []string{"game-chat", "game-turn", "game-turn"}; !slices.Equal(heard, want) {
			f.Errorf("the hook heard %v, want %v", heard, want)
		}

		err := f.db.Write(f.Context(), func(tx *store.Tx) error {
			notify.Tell(f.Context(), tx, notify.Event{Kind: notify.GameTurn, Subject: "refused", At: f.now}, user.ID)
			return nil
		})
		if kept := f.unread(user); !errors.Is(err, errFull) || len(kept) != 2 {
			f.Errorf("a hook that fails gives %v and leaves %+v", err, kept)
		}
	})
}

func TestNoticesOutliveTheirEventsAndFollowAGuest(t *testing.T) {
	each(t, func(f *fixture) {
		guest, member := f.newUser(), f.newUser()
		f.notify(guest, notify.GameChat, "game", "game")
		f.now = f.now.Add(notify.Lifetime + time.Hour)
		must.Succeed(f, f.hub.Prune(f.Context()))
		f.notify(member, notify.GameTurn, "other")

		f.write(func(tx *store.Tx) error { return notify.MergeUser(f.Context(), tx, guest.ID, member.ID) })
		kept := f.unread(member)
		if len(kept) != 2 || kept[1].Times != 2 || kept[0].ID == kept[1].ID || len(f.unread(guest)) != 0 {
			f.Errorf("the member has %+v and the guest %+v", kept, f.unread(guest))
		}

		f.write(func(tx *store.Tx) error { return notify.EraseUser(f.Context(), tx, member.ID) })
		if kept := f.unread(member); len(kept) != 0 {
			f.Errorf("a closed account has %+v", kept)
		}
	})
}
