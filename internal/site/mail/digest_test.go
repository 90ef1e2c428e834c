package mail_test

import (
	"net/http"
	"path"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// startGame seats the member as Black in a game of so many days a move.
func startGame(rival, member *sitetest.Client, days int) string {
	return sitetest.StartGame(rival, member, object{"clock": object{"days": days}})
}

func move(player *sitetest.Client, game string, ply int, move string) {
	player.Post(game+"/moves", object{"ply": ply, "move": move}).OK()
}

func (w *world) warnBlack(game string) {
	snapshot, err := w.site.Games.Game(w.Context(), path.Base(game))
	must.Succeed(w, err)
	must.Succeed(w, w.site.DB.Write(w.Context(), func(tx *store.Tx) error {
		notify.TellPlayer(w.Context(), tx, notify.GameTimeLow, &snapshot.State, xiangqi.Black, w.site.Now())
		return nil
	}))
}

func TestAnAbsenceHasOneDigestOfWhatIsStillUnread(t *testing.T) {
	eachWorld(t, func(w *world) {
		member, rival := w.subscribe("TestHorse", "horse@example.org"), w.register("黑車")
		slow, quick, seen := startGame(rival, member, 7), startGame(rival, member, 1), startGame(rival, member, 3)
		for _, game := range []string{quick, slow, seen} {
			move(rival, game, 0, "h2e2")
		}
		rival.Post(slow+"/chat", object{"text": "Hello"}).OK()
		w.expectAfter(30*time.Minute, 0)
		move(member, seen, 1, "h9g7")
		w.expectAfter(59*time.Minute, 0)
		member.Get("/me/waiting-games").OK() // as a tab does by itself

		digest := w.expectAfter(time.Minute, 1)[0]
		w.wantInOrder(digest.Body, "TestHorse, ",
			"It is your turn against 黑車.\nYou have 22 hours left.\n"+siteURL+"/game/"+path.Base(quick),
			"It is your turn against 黑車.\nYou have 6 days left.\n"+siteURL+"/game/"+path.Base(slow),
			"黑車 has sent you a message.")
		if digest.Subject != "It is your turn against 黑車. (and 2 more)" || strings.Contains(digest.Body, path.Base(seen)) {
			w.Errorf("got %+v", digest)
		}

		w.pass(time.Minute)
		move(rival, seen, 2, "h0g2")
		w.warnBlack(quick)
		w.expectAfter(5*time.Hour, 0)

		member.Post("/account/email/settings", object{"language": "ja"}).OK()
		member.Get(w.url + "/").OK()
		w.pass(time.Minute)
		rival.Post(quick+"/resign", object{}).OK()
		w.wantInOrder(w.expectAfter(time.Hour, 1)[0].Body, "TestHorse さん", path.Base(seen), path.Base(slow))
		w.expectAfter(24*time.Hour, 0)
	})
}

func TestNoGameRunsOutOfTimeUnmentioned(t *testing.T) {
	eachWorld(t, func(w *world) {
		member, rival := w.subscribe("TestHorse", "horse@example.org"), w.register("TestRival")
		first, second := startGame(rival, member, 1), startGame(rival, member, 1)
		move(rival, first, 0, "h2e2")
		w.warnBlack(first)
		digest := w.expectAfter(10*time.Minute, 1)[0]
		if digest.Subject != "Your time is running out against TestRival." {
			w.Errorf("got %+v", digest)
		}

		w.pass(time.Minute)
		move(rival, second, 0, "h2e2")
		w.expectAfter(18*time.Hour, 0)
		w.warnBlack(second)
		w.wantInOrder(w.expect(1)[0].Body, "5 hours left", path.Base(first), "6 hours left", path.Base(second))
		w.expectAfter(time.Hour, 0)
	})
}

func TestTwoNodesSendOneDigestThroughAnOutage(t *testing.T) {
	eachWorld(t, func(w *world) {
		member, rival := w.subscribe("TestHorse", "horse@example.org"), w.register("TestRival")
		game := startGame(rival, member, 7)
		move(rival, game, 0, "h2e2")
		w.post.Refuse(451)
		for range 2 {
			w.expectAfter(13*time.Hour, 0)
		}
		w.expectAfter(time.Hour, 0)
		if w.post.Refused() != 2 {
			w.Fatalf("it was tried %d times, and should have been given up after a day", w.post.Refused())
		}

		member.Get(w.url + "/").OK()
		rival.Post(game+"/chat", object{"text": "Hello"}).OK()
		w.expectAfter(time.Hour, 0)
		w.post.Refuse(0)
		w.pass(time.Minute)
		other := w.newNode()
		var nodes sync.WaitGroup
		nodes.Go(func() { w.work(other) })
		nodes.Go(func() { w.work(w.site) })
		nodes.Wait()
		w.expect(1)
	})
}

func TestOnlyAPostUnsubscribes(t *testing.T) {
	eachWorld(t, func(w *world) {
		member, rival := w.subscribe("TestHorse", "horse@example.org"), w.register("TestRival")
		game := startGame(rival, member, 3)
		move(rival, game, 0, "h2e2")
		digest := w.expectAfter(time.Hour, 1)[0]
		link := strings.Trim(digest.Header.Get("List-Unsubscribe"), "<>")
		w.wantInOrder(digest.Body, link)
		w.wantInOrder(digest.Header.Get("List-Unsubscribe-Post"), "List-Unsubscribe=One-Click")

		provider := w.stranger()
		provider.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		oneClick := []byte("List-Unsubscribe=One-Click")
		provider.Get(w.local(link)).OK()
		wrong := provider.Post(w.local(link)+"X", oneClick)
		if wrong.Status != http.StatusGone || !settingsOf(member).Confirmed.Digests {
			w.Fatalf("a GET or a wrong key (status %d) unsubscribed", wrong.Status)
		}
		for range 2 {
			w.wantInOrder(string(provider.Post(w.local(link), oneClick).OK().Body), "is unsubscribed")
		}
		move(member, game, 1, "h9g7")
		w.pass(time.Minute)
		move(rival, game, 2, "h0g2")
		w.expectAfter(24*time.Hour, 0)
		w.requestReset("TestHorse", 1)
	})
}
