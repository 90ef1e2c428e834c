package push_test

import (
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/push"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// node has a clock that stands still, and delivers only when it is told to.
type node struct {
	*testing.T
	app     *app.App
	target  string
	service *pushService
	millis  *atomic.Int64
}

// eachDatabase runs the cases, each with users of its own, on one node for each kind of database.
func eachDatabase(t *testing.T, cases map[string]func(n node)) {
	storetest.EachTarget(t, func(t *testing.T, target string) {
		first := node{T: t, service: newPushService(t), millis: new(atomic.Int64)}
		first.millis.Store(time.Now().UnixMilli())
		first = first.on(target)
		for name, test := range cases {
			t.Run(name, func(t *testing.T) {
				n := first
				n.T = t
				test(n)
			})
		}
	})
}

// on returns another node with the same clock and the same push service.
func (n node) on(target string) node {
	now := func() time.Time { return time.UnixMilli(n.millis.Load()) }
	n.target = target
	n.app = app.New(storetest.Open(n.T, target), app.Options{Now: now, PushTransport: n.service})
	n.Cleanup(n.app.Close)
	return n
}

func (n node) write(work func(tx *store.Tx) error) {
	n.Helper()
	must.Succeed(n, n.app.DB.Write(n.Context(), work))
}

// signIn opens another session of a member, or with nil the first of a new one.
func (n node) signIn(member *store.User) *store.User {
	var secret string
	n.write(func(tx *store.Tx) (err error) {
		if member == nil {
			if member, err = tx.CreateUser(n.Context(), n.app.Now()); err != nil {
				return err
			}
			member.Name = "TestMember"
			if err := tx.UpdateUser(n.Context(), member); err != nil {
				return err
			}
		}
		secret, err = tx.CreateToken(n.Context(), member.ID, store.SessionToken, "", n.app.Now())
		return err
	})
	user, err := n.app.DB.Authenticate(n.Context(), secret, n.app.Now())
	must.Succeed(n, err)
	return user
}

func (n node) subscribe(user *store.User, b *browser) *browser {
	n.Helper()
	must.Succeed(n, n.app.Push.Subscribe(n.Context(), user, push.Subscription{
		Endpoint: b.endpoint, PublicKey: b.publicKey(), AuthSecret: b.authSecret(),
		Language: i18n.English(), SiteHost: "club.example",
	}))
	return b
}

func (n node) newBrowser() *browser { return n.service.newBrowser("push.example") }

func (n node) subscriber() (*store.User, *browser) {
	user := n.signIn(nil)
	return user, n.subscribe(user, n.newBrowser())
}

func (n node) tell(user *store.User, kind notify.Kind, subjects ...string) {
	n.write(func(tx *store.Tx) error {
		for _, subject := range subjects {
			notify.Tell(n.Context(), tx, notify.Event{Kind: kind, Subject: subject, At: n.app.Now()}, user.ID)
		}
		return nil
	})
}

// after lets time pass, and then delivers all that is due.
func (n node) after(wait time.Duration) {
	n.Helper()
	n.millis.Add(wait.Milliseconds())
	must.Succeed(n, n.app.Jobs.Drain(n.Context(), n.app.Push.Worker()))
}

// want checks the subjects of the messages that have come since it was last called.
func (n node) want(b *browser, subjects ...string) []received {
	n.Helper()
	messages := b.take()
	var got []string
	for _, message := range messages {
		got = append(got, message.Tag)
	}
	if !slices.Equal(got, subjects) {
		n.Fatalf("the messages were about %q, want %q", got, subjects)
	}
	return messages
}

func (n node) isSubscribed(user *store.User) bool {
	endpoint, err := n.app.Push.Endpoint(n.Context(), user)
	must.Succeed(n, err)
	return endpoint != ""
}
