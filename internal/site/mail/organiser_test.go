package mail_test

import (
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func (w *world) noticesOf(name string) []notify.Notice {
	member, err := w.site.Club.Member(w.Context(), name)
	must.Succeed(w, err)
	unread, err := notify.Unread(w.Context(), w.site.DB, member.ID)
	must.Succeed(w, err)
	return unread
}

func TestAnOrganisersPasswordShutsOutWhoeverAddedTheAddress(t *testing.T) {
	eachWorld(t, func(w *world) {
		host := w.site.Club.AsHost()
		reset := func(name string) error { return host.ResetPassword(w.Context(), name, "another password") }
		replaceCard := func(name string) error {
			_, err := host.CardMaker().MakeCards(w.Context(), club.CardOrder{Key: "a key", Members: []string{name}})
			return err
		}
		for name, issue := range map[string]func(string) error{"TestReset": reset, "TestCard": replaceCard} {
			w.subscribe(name, "thief@example.org")
			kept := w.requestReset(name, 1)[0]
			must.Succeed(w, issue(name))
			w.resetWith(kept).Refused(410, "bad-link")
			w.pass(time.Minute)
			w.requestReset(name, 0)
			if got := w.noticesOf(name); len(got) != 1 || got[0].Kind != notify.AccountEmailRemoved {
				w.Errorf("%s was told %+v", name, got)
			}
		}
		w.expectAfter(time.Hour, 0)

		w.register("TestPlain")
		must.Succeed(w, reset("TestPlain"))
		if got := w.noticesOf("TestPlain"); len(got) > 0 {
			w.Errorf("a member with no address was told %+v", got)
		}
	})
}

func TestAFormerNameResetsAPasswordUntilAnotherTakesIt(t *testing.T) {
	eachWorld(t, func(w *world) {
		w.subscribe("TestHorse", "first@example.org")
		_, err := w.site.Club.AsHost().Rename(w.Context(), "TestHorse", "TestCannon")
		must.Succeed(w, err)
		w.wantInOrder(w.requestReset("testhorse", 1)[0].Body, "TestCannon")
		w.wantInOrder(w.expectAfter(time.Hour, 1)[0].Body, "changed your name to TestCannon")

		w.subscribe("TestHorse", "second@example.org")
		w.wantInOrder(w.requestReset("TestHorse", 1)[0].To, "second@example.org")
	})
}

func TestABannedMemberGetsNoMailAndUsesUpNobodysLinks(t *testing.T) {
	eachWorld(t, func(w *world) {
		host := w.site.Club.AsHost()
		for _, name := range []string{"TestFirst", "TestSecond", "TestThird"} {
			startGame(w.stranger().AsGuest(), w.subscribe(name, "family@example.org"), 3)
			must.Succeed(w, host.Ban(w.Context(), name))
		}
		w.subscribe("TestFourth", "family@example.org")
		for range 5 {
			w.requestReset("TestFirst", 0)
			w.pass(time.Hour)
		}
		w.wantInOrder(w.requestReset("family@example.org", 1)[0].Body, "TestFourth")
	})
}

func TestALinkThatABanHeldBackIsSeenToExpire(t *testing.T) {
	eachWorld(t, func(w *world) {
		host, member := w.site.Club.AsHost(), w.register("TestHorse")
		addAddress(member, "horse@example.org").OK()
		must.Succeed(w, host.Ban(w.Context(), "TestHorse"))
		w.expectAfter(24*time.Hour, 0)
		must.Succeed(w, host.Unban(w.Context(), "TestHorse"))
		w.wantInOrder(settingsOf(member).Pending.State, "expired")
	})
}
