package mail_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/mail"
	"github.com/chuhe-xiangqi/chuhe/internal/site/mail/mailtest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func TestAnAddressCountsOnceItsLinkIsUsed(t *testing.T) {
	eachWorld(t, func(w *world) {
		member := w.register("紅馬")
		member.Header.Set("Accept-Language", "et")
		member.Post("/account/email", object{"address": "horse@example.org", "password": "a guess"}).Refused(403, "wrong-password")
		addAddress(member, "horse@example,org").Refused(422, "bad-address")
		addAddress(w.stranger().AsGuest(), "horse@example.org").Refused(403, "members-only")
		addAddress(member, "slip@example.org").OK()
		slip := w.expect(1)[0]
		addAddress(member, " Horse@Example.org ").OK()
		addAddress(member, "Horse@example.org").OK() // a double press
		message := w.expect(1)[0]
		if message.To != "Horse@example.org" || message.Subject != "Kinnita oma e-posti aadress (Chuhe)" {
			w.Errorf("got %+v", message)
		}

		w.stranger().Get(w.local(message.Links()[0])).OK()
		var link mail.EmailLink
		w.stranger().Post("/email/link", tokenOf(message)).Into(&link)
		w.requestReset("紅馬", 0)
		if got := settingsOf(member); link.Name != "紅馬" || got.Confirmed != nil || got.Pending.State != "sent" {
			w.Errorf("before the press: %+v for %+v", got, link)
		}
		w.resetWith(message).Refused(410, "bad-link")
		w.stranger().Post("/email/confirmation", tokenOf(slip)).Refused(410, "bad-link")
		w.stranger().Post("/email/confirmation", object{"token": ""}).Refused(410, "bad-link")

		w.stranger().Post("/email/confirmation", tokenOf(message)).OK()
		w.stranger().Post("/email/confirmation", tokenOf(message)).Refused(410, "bad-link")
		want := mail.ConfirmedEmail{Address: "Horse@example.org", Digests: true, Language: "et"}
		if got := settingsOf(member); got.Pending != nil || *got.Confirmed != want {
			w.Errorf("after the press: %+v", got)
		}

		addAddress(member, "late@example.org").OK()
		late := w.expect(1)[0]
		w.pass(24 * time.Hour)
		w.stranger().Post("/email/confirmation", tokenOf(late)).Refused(410, "bad-link")
		if got := settingsOf(member); got.Pending.State != "expired" || *got.Confirmed != want {
			w.Errorf("after a day: %+v", got)
		}
	})
}

func (w *world) requestReset(account string, count int) []mailtest.Message {
	w.Helper()
	answer := w.stranger().Post("/email/reset-request", object{"account": account})
	if answer.Status != http.StatusAccepted || len(answer.Body) > 0 {
		w.Fatalf("asking for %q: status %d: %s", account, answer.Status, answer.Body)
	}
	return w.expect(count)
}

func (w *world) resetWith(message mailtest.Message) *sitetest.Response {
	return w.stranger().Post("/email/reset", object{"token": tokenOf(message)["token"], "password": "a new password"})
}

func TestAResetWorksOnceAndEndsEverySession(t *testing.T) {
	eachWorld(t, func(w *world) {
		member := w.subscribe("TestHorse", "horse@example.org")
		addAddress(member, "thief@example.org").OK()
		thiefs := w.expect(1)[0]
		for _, unknown := range []string{"nobody@example.org", "Nobody", "thief@example.org", "a\x00b"} {
			w.requestReset(unknown, 0)
		}
		expired := w.requestReset("testhorse ", 1)[0]
		w.pass(time.Hour)
		w.resetWith(expired).Refused(410, "bad-link")

		first := w.requestReset("HORSE@example.org", 1)[0]
		w.pass(time.Minute)
		second := w.requestReset("TestHorse", 1)[0]
		token := tokenOf(first)["token"]
		var stored bool
		must.Succeed(w, w.site.DB.QueryRow(w.Context(),
			`SELECT EXISTS (SELECT 1 FROM email_links WHERE secret_hash = ?)`, token).Scan(&stored))
		if stored || first.To != "horse@example.org" {
			w.Errorf("stored in the clear: %v; sent to %s", stored, first.To)
		}
		w.stranger().Get(w.local(first.Links()[0])).OK()
		w.stranger().Post("/email/reset", object{"token": token, "password": "short"}).Refused(422, "password-length")
		member.Get("/me").OK()

		w.resetWith(first).OK()
		member.Get("/me").Refused(401, "sign-in")
		w.resetWith(first).Refused(410, "bad-link")
		w.resetWith(second).Refused(410, "bad-link")
		w.stranger().Post("/email/confirmation", tokenOf(thiefs)).Refused(410, "bad-link")
		w.stranger().Post("/sessions", object{"name": "TestHorse", "password": "a new password"}).OK()
	})
}

func TestLinksEndWithThePasswordTheAddressOrTheAccount(t *testing.T) {
	eachWorld(t, func(w *world) {
		for name, end := range map[string]func(*sitetest.Client){
			"TestChanger": func(c *sitetest.Client) {
				c.Post("/account/password", object{"password": password, "newPassword": "another password"}).OK()
			},
			"TestRemover": func(c *sitetest.Client) { c.Do(http.MethodDelete, "/account/email", nil).OK() },
			"TestLeaver":  func(c *sitetest.Client) { c.Post("/account/deletion", object{"password": password}).OK() },
			"TestBanned":  func(*sitetest.Client) { must.Succeed(w, w.site.Club.AsHost().Ban(w.Context(), "TestBanned")) },
		} {
			member := w.subscribe(name, name+"@example.org")
			message := w.requestReset(name, 1)[0]
			end(member)
			w.resetWith(message).Refused(410, "bad-link")
		}
		var kept int
		must.Succeed(w, w.site.DB.QueryRow(w.Context(), `SELECT count(*) FROM
			(SELECT address FROM email_links UNION ALL SELECT address FROM email_addresses) AS kept
			WHERE address IN ('TestRemover@example.org', 'TestLeaver@example.org')`).Scan(&kept))
		if kept > 0 {
			w.Errorf("%d rows still hold a removed address", kept)
		}
	})
}

func TestNoMailboxCanBeFlooded(t *testing.T) {
	eachWorld(t, func(w *world) {
		first, second := w.register("TestFirst"), w.register("TestSecond")
		for i := range 5 {
			addAddress(first, fmt.Sprintf("vic.tim+%d@example.org", i)).OK()
			w.expect(1)
		}
		first.Post("/account/deletion", object{"password": password}).OK()
		addAddress(second, "VICTIM@example.org").Refused(429, "too-many-emails")
		w.pass(24 * time.Hour)

		w.subscribe("TestParent", "family@example.org")
		w.subscribe("TestChild", "family@example.org")
		w.requestReset("family@example.org", 2)
		for _, count := range []int{1, 1, 1, 0} {
			w.pass(time.Minute)
			w.requestReset("TestChild", count)
		}
		w.pass(24 * time.Hour)
		w.requestReset("TestChild", 1)
		addAddress(second, "victim@example.org").OK()
	})
}

func TestALinkIsTriedUntilItExpiresOrIsRefused(t *testing.T) {
	eachWorld(t, func(w *world) {
		member := w.register("TestHorse")
		wantState := func(want string, refusals int) {
			w.Helper()
			if got := settingsOf(member).Pending.State; got != want || w.post.Refused() != refusals {
				w.Fatalf("the link is %s after %d refusals, want %s after %d", got, w.post.Refused(), want, refusals)
			}
		}
		w.post.Refuse(550)
		addAddress(member, "unknown@example.org").OK()
		w.expectAfter(time.Hour, 0)
		wantState("failed", 1)

		w.post.Refuse(451)
		addAddress(member, "full@example.org").OK()
		w.expectAfter(23*time.Hour, 0)
		wantState("sending", 3)
		w.expectAfter(time.Hour, 0)
		wantState("failed", 3)

		addAddress(member, "horse@example.org").OK()
		w.expect(0)
		w.post.Refuse(0)
		w.stranger().Post("/email/confirmation", tokenOf(w.expectAfter(15*time.Second, 1)[0])).OK()
	})
}

func TestWithoutAMailServerNothingOfItShows(t *testing.T) {
	site := sitetest.New(t)
	member := (&world{T: t, url: site.URL}).register("TestHorse")
	addAddress(member, "horse@example.org").Refused(404, "no-mail")
	member.Post("/email/reset-request", object{"account": "TestHorse"}).Refused(404, "no-mail")
	for page, mark := range map[string]string{"/account": `id="email"`, "/signin": "/signin/forgotten"} {
		if strings.Contains(string(member.Get(site.URL+page).OK().Body), mark) {
			t.Errorf("%s has %s", page, mark)
		}
	}
	if status := member.Get(site.URL + "/signin/forgotten").Status; status != http.StatusNotFound {
		t.Errorf("the page for a forgotten password has status %d", status)
	}
}
