package push_test

import (
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/push"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func TestWhatIsSent(t *testing.T) {
	eachDatabase(t, map[string]func(node){
		"each new notice once, in order, to each device": func(n node) {
			user := n.signIn(nil)
			n.tell(user, notify.GameTurn, "earlier")
			phone, laptop := n.subscribe(user, n.newBrowser()), n.subscribe(n.signIn(user), n.newBrowser())
			_, strangers := n.subscriber()
			n.tell(user, notify.GameTurn, "b", "a")
			n.after(time.Minute)
			n.after(time.Hour)
			n.want(phone, "b", "a")
			n.want(laptop, "b", "a")
			n.want(strangers)
		},
		"nothing that an open page reads in time": func(n node) {
			user, phone := n.subscriber()
			n.tell(user, notify.GameTurn, "read", "unread")
			n.after(time.Second)
			must.Succeed(n, n.app.Events.MarkRead(n.Context(), user.ID, notify.Selection{Subject: "read"}))
			n.after(time.Second)
			n.want(phone, "unread")
		},
		"one message for a game, which replaces the last": func(n node) {
			user, phone := n.subscriber()
			n.tell(user, notify.GameTurn, "a")
			n.tell(user, notify.GameTimeLow, "a")
			n.after(time.Minute)
			first := n.want(phone, "a")[0]
			if want := "Your time is running out against Guest.\nIt is your turn against Guest."; first.Body != want {
				n.Errorf("the message is %q, want %q", first.Body, want)
			}
			n.tell(user, notify.GameTurn, "a", "b")
			n.after(time.Minute)
			later, topic := n.want(phone, "a", "b"), first.header.Get("Topic")
			if len(topic) != 32 || later[0].header.Get("Topic") != topic || later[1].header.Get("Topic") == topic {
				n.Errorf("the topics are %q, then %q and %q", topic, later[0].header.Get("Topic"), later[1].header.Get("Topic"))
			}
		},
		"a test, which loses no notice": func(n node) {
			user, phone := n.subscriber()
			n.tell(user, notify.GameTurn, "a")
			must.Succeed(n, n.app.Push.QueueTest(n.Context(), user))
			n.after(time.Minute)
			n.want(phone, "test", "a")
		},
		"what was waiting in a backup, under the same key": func(n node) {
			user, phone := n.subscriber()
			key, err := n.app.Push.PublicKey(n.Context())
			must.Succeed(n, err)
			n.tell(user, notify.GameTurn, "a")
			backup := filepath.Join(n.TempDir(), "backup.db")
			must.Succeed(n, store.Backup(n.Context(), n.target, backup, nil))
			n.on(backup).after(time.Minute)
			if got := n.want(phone, "a")[0].claims.key; got != key {
				n.Errorf("the copy signs with %s, and not %s", got, key)
			}
		},
	})
}

func TestAnswersOfThePushService(t *testing.T) {
	eachDatabase(t, map[string]func(node){
		"a failure is tried again later, by any node": func(n node) {
			user, phone := n.subscriber()
			phone.answerBy(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
			n.tell(user, notify.GameTurn, "a", "b")
			n.after(time.Minute)
			n.want(phone, "a")
			phone.answerWith(http.StatusCreated)
			n.after(4 * time.Second)
			n.want(phone)
			n.on(n.target).after(time.Second)
			n.want(phone, "a", "b")
		},
		"Retry-After holds for newer notices too": func(n node) {
			user, phone := n.subscriber()
			phone.answerWith(http.StatusTooManyRequests, "Retry-After", "600")
			n.tell(user, notify.GameTurn, "a")
			n.after(time.Minute)
			n.want(phone, "a")
			phone.answerWith(http.StatusCreated)
			n.tell(user, notify.GameTurn, "b")
			n.after(599 * time.Second)
			n.want(phone)
			n.after(time.Second)
			n.want(phone, "a", "b")
		},
		"a new address does not wait for the old one's pause": func(n node) {
			user, old := n.subscriber()
			old.answerWith(http.StatusTooManyRequests, "Retry-After", "86400")
			n.tell(user, notify.GameTurn, "a")
			n.after(time.Minute)
			n.want(old, "a")
			n.subscribe(user, old)
			n.after(time.Minute)
			n.want(old)

			renewed := n.subscribe(user, n.newBrowser())
			renewed.answerWith(http.StatusTooManyRequests, "Retry-After", "86400")
			n.after(0)
			n.want(renewed, "a")

			must.Succeed(n, n.app.Push.Unsubscribe(n.Context(), user))
			latest := n.subscribe(user, n.newBrowser())
			must.Succeed(n, n.app.Push.QueueTest(n.Context(), user))
			n.after(0)
			n.want(latest, "test")
		},
		"twelve failures give a notice up, but not the device": func(n node) {
			user, phone := n.subscriber()
			phone.answerWith(http.StatusServiceUnavailable)
			n.tell(user, notify.GameTurn, "a")
			for range 15 {
				n.after(2 * time.Hour)
			}
			if attempts := len(phone.take()); attempts != 12 {
				n.Errorf("there were %d attempts", attempts)
			}
			phone.answerWith(http.StatusCreated)
			n.tell(user, notify.GameTurn, "b")
			n.after(time.Minute)
			n.want(phone, "b")
		},
		"404 and 410 end the subscription": func(n node) {
			for _, status := range []int{http.StatusNotFound, http.StatusGone} {
				user, phone := n.subscriber()
				phone.answerWith(status)
				n.tell(user, notify.GameTurn, "a", "b")
				n.after(time.Minute)
				n.want(phone, "a")
				if n.isSubscribed(user) {
					n.Errorf("the device outlived status %d", status)
				}
			}
		},
		"a refusal is not repeated, and a redirect not followed": func(n node) {
			for _, status := range []int{http.StatusForbidden, http.StatusFound, http.StatusTemporaryRedirect} {
				user, phone := n.subscriber()
				elsewhere := n.newBrowser()
				phone.answerWith(status, "Location", elsewhere.endpoint)
				n.tell(user, notify.GameTurn, "a", "b")
				n.after(time.Minute)
				n.after(time.Hour)
				n.want(phone, "a", "b")
				n.want(elsewhere)
			}
		},
		"an endless reply is cut off": func(n node) {
			user, phone := n.subscriber()
			written := make(chan int, 1)
			phone.answerBy(func(w http.ResponseWriter, _ *http.Request) {
				megabytes := 0
				for chunk := make([]byte, 1<<20); megabytes < 100; megabytes++ {
					if _, err := w.Write(chunk); err != nil {
						break
					}
				}
				written <- megabytes
			})
			n.tell(user, notify.GameTurn, "a")
			n.after(time.Minute)
			n.want(phone, "a")
			if <-written == 100 {
				n.Error("the whole reply was read")
			}
		},
		"a silent service holds up no other": func(n node) {
			otherReached := make(chan struct{})
			var stuck []*browser
			for range n.app.Push.Worker().SideBySide.PerOwner + 2 {
				user := n.signIn(nil)
				b := n.subscribe(user, n.service.newBrowser("silent.example"))
				b.answerBy(func(http.ResponseWriter, *http.Request) { <-otherReached })
				n.tell(user, notify.GameTurn, "a")
				stuck = append(stuck, b)
			}
			user, phone := n.subscriber()
			phone.answerBy(func(http.ResponseWriter, *http.Request) { close(otherReached) })
			n.tell(user, notify.GameTurn, "b")

			// With room for just one more, the last job is reached only by passing the others.
			worker := n.app.Push.Worker()
			worker.SideBySide.InAll = worker.SideBySide.PerOwner + 1
			n.millis.Add(time.Minute.Milliseconds())
			must.Succeed(n, n.app.Jobs.Drain(n.Context(), worker))
			n.after(time.Hour) // a request that had timed out would now be repeated
			n.want(phone, "b")
			for _, b := range stuck {
				n.want(b, "a")
			}
		},
	})
}

func TestWhenADeviceEnds(t *testing.T) {
	// Each case ends the device while a notice is waiting for it.
	ending := func(end func(n node, tx *store.Tx, user *store.User) error) func(node) {
		return func(n node) {
			user, phone := n.subscriber()
			n.tell(user, notify.GameTurn, "a")
			n.write(func(tx *store.Tx) error { return end(n, tx, user) })
			n.after(time.Minute)
			n.want(phone)
		}
	}
	eachDatabase(t, map[string]func(node){
		"its session is revoked": ending(func(n node, tx *store.Tx, user *store.User) error {
			return tx.RevokeToken(n.Context(), user.ID, user.Token)
		}),
		"the account is closed": ending(func(n node, tx *store.Tx, user *store.User) error {
			return tx.EraseUser(n.Context(), user.ID)
		}),
		"the member is banned": ending(func(n node, tx *store.Tx, user *store.User) error {
			user.Banned = true
			return tx.UpdateUser(n.Context(), user)
		}),
		"its session is forgotten": func(n node) {
			user, phone := n.subscriber()
			n.after(200 * 24 * time.Hour)
			n.tell(user, notify.GameTurn, "a")
			n.after(time.Minute)
			n.want(phone)
		},
		"somebody else subscribes in the same browser": func(n node) {
			first, phone := n.subscriber()
			second := n.signIn(nil)
			n.subscribe(second, phone)
			n.tell(first, notify.GameTurn, "first's")
			n.tell(second, notify.GameTurn, "second's")
			n.after(time.Minute)
			n.want(phone, "second's")
		},
		"it is the idlest of too many": func(n node) {
			idlest, _ := n.subscriber()
			var others []*store.User
			for range push.MaxDevices {
				if !n.isSubscribed(idlest) {
					n.Fatalf("it ended beside only %d others", len(others))
				}
				n.millis.Add(1)
				others = append(others, n.signIn(idlest))
				n.subscribe(others[len(others)-1], n.newBrowser())
			}
			if n.isSubscribed(idlest) || !n.isSubscribed(others[0]) {
				n.Error("the idlest device was not the one to go")
			}
		},
	})
}
