package gameapi_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notes"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func TestNotesAndLinesBelongToTheirWriter(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		guest, black := site.Guest(), site.Guest()
		path := sitetest.StartGame(guest, black, nil)
		sitetest.Play(path, guest, black, "h2e2")
		put := func(client *sitetest.Client, edit sitetest.Object) *sitetest.Response {
			return client.Do(http.MethodPut, path+"/notes", edit)
		}
		expect := func(response *sitetest.Response, want string) {
			t.Helper()
			var got gameapi.Notes
			if response.Into(&got); got.Text != want {
				t.Errorf("the notes are %q, want %q", got.Text, want)
			}
		}

		const both = "From a second tab\n<b>小心马</b>"
		put(guest, sitetest.Object{"text": "<b>小心马</b>"}).OK()
		expect(put(guest, sitetest.Object{"text": "From a second tab", "base": ""}), both)
		longest := strings.Repeat("炮", notes.MaxLength)
		put(guest, sitetest.Object{"text": longest + "!"}).Refused(422, "notes-too-long")
		put(guest, sitetest.Object{"text": longest, "base": ""}).Refused(422, "notes-too-long")
		put(guest, sitetest.Object{"text": "a\x00b"}).Refused(422, "bad-text")
		put(site.Guest(), sitetest.Object{"text": "a"}).Refused(403, "not-seated")
		site.Guest().Get(path+"/notes").Refused(403, "not-seated")
		expect(black.Get(path+"/notes"), "")
		expect(put(black, sitetest.Object{"text": longest}), longest)
		expect(put(black, sitetest.Object{"text": "", "base": longest}), "")
		putLines(guest, path, 1, "h9g7 h0g2").OK()

		member := newMember(t, site, "note-taker")
		guestID, memberID := idOf(guest), idOf(member)
		write(t, site, func(tx *store.Tx) error { return tx.MergeUser(t.Context(), guestID, memberID) })
		expect(member.Get(path+"/notes"), both)
		for client, want := range map[*sitetest.Client]string{member: both + "|Conditional moves:\nh9g7 h0g2", black: "|"} {
			exported := string(client.Get("/account/games?format=json").OK().Body)
			var got string
			for entry, err := range format.Read(strings.NewReader(exported), format.ReadOptions{}) {
				must.Succeed(t, err)
				got += entry.Game.Root.Comment + "|" + entry.Game.Root.Next().Comment
			}
			if got != want {
				t.Errorf("the export has the comments %q, want %q", got, want)
			}
		}

		write(t, site, func(tx *store.Tx) error { return tx.EraseUser(t.Context(), memberID) })
		var left int
		must.Succeed(t, site.DB.QueryRow(t.Context(), `SELECT COUNT(*) FROM game_notes`).Scan(&left))
		if left != 0 {
			t.Errorf("%d notes outlive their writer", left)
		}
	})
}
