package clubapi_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/clubapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

// awaitClubRow waits until one of the club page's lists gets a row with the text.
func awaitClubRow(socket *sitetest.Socket, name, text string) {
	sitetest.Await(socket, "list", func(message clubapi.ListMessage) bool {
		rows := slices.Collect(maps.Values(message.List.HTML))
		return message.List.Name == name && strings.Contains(strings.Join(rows, ""), text)
	})
}

func TestTheClubPageFollowsAnotherNode(t *testing.T) {
	t.Parallel()
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		host, other := newAdmin(t, nodes[0], "Heron"), register(nodes[0], "Otter")
		page := nodes[1].Visitor().Dial("/pages/club/socket")

		other.Dial("/events/socket")
		awaitClubRow(page, "online", "Otter")
		host.Post("/admin/notices", object{"text": "Bring <boards>"}).OK()
		awaitClubRow(page, "notices", "Bring &lt;boards&gt;")
		host.Post("/tournaments", object{"name": "Spring cup", "format": "swiss"}).OK()
		awaitClubRow(page, "coming", "Spring cup")

		host.Post("/seeks", object{"rated": true, "clock": turnBased}).OK()
		seek := sitetest.Read[clubapi.Seek](other.Post("/seeks", object{"rated": true, "clock": turnBased}))
		other.Post("/games/"+seek.Game+"/resign", object{}).OK()
		awaitClubRow(page, "leaders", "Heron")

		drawn := pageText(nodes[1].Visitor(), "/club")
		for _, text := range []string{"/players/Otter", "Bring &lt;boards&gt;", "Spring cup", "/players/Heron"} {
			if !strings.Contains(drawn, text) {
				t.Errorf("the page lacks %s", text)
			}
		}
	})
}

func TestWhoIsOnline(t *testing.T) {
	t.Parallel()
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		awaitOnline := func(names ...string) {
			t.Helper()
			sitetest.Eventually(t, fmt.Sprint(names, " are online"), func() bool {
				online := sitetest.Read[clubapi.ClubNews](nodes[0].Visitor().Get("/club")).Online
				return slices.Equal(online.Names, names) && online.Count == len(names)
			})
		}
		stayer, leaver := register(nodes[0], "otter"), register(nodes[1], "Yak")
		stayer.Dial("/events/socket")
		stayer.At(nodes[1].URL).Dial("/events/socket")
		nodes[0].Guest().Dial("/events/socket")
		leaving := leaver.Dial("/events/socket")
		awaitOnline("otter", "Yak")

		leaving.Conn.CloseNow()
		sitetest.Eventually(t, "the socket has ended", func() bool {
			return !slices.Contains(nodes[1].Events.ListeningMembers(), leaver.id)
		})
		if nodes[1] != nodes[0] {
			nodes[1].Stop() // and leaves its row behind
		}
		nodes[0].Advance(time.Minute)
		awaitOnline("otter")
	})
}

func TestNotices(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		host := newAdmin(t, site, "Heron")
		post := func(text string) *sitetest.Response { return host.Post("/admin/notices", object{"text": text}) }
		first := sitetest.Read[club.Notice](post(" Six o'clock\r\n六点\x00 "))
		if again := sitetest.Read[club.Notice](post("Six o'clock\n六点")); again != first {
			t.Errorf("sent twice, it gave %v and %v", first, again)
		}
		post(" \n").Refused(422, "notice-length")
		post(strings.Repeat("棋", club.MaxNoticeLength+1)).Refused(422, "notice-length")
		for i := 2; i <= club.MaxNotices; i++ {
			post(fmt.Sprint("Notice ", i)).OK()
		}
		post("One more").Refused(409, "too-many-notices")

		path := fmt.Sprint("/admin/notices/", first.ID)
		site.Guest().Do("DELETE", path, nil).Refused(403, "admins-only")
		site.Guest().Post("/admin/notices", object{"text": "Mine"}).Refused(403, "admins-only")
		host.Do("DELETE", path, nil).OK()
		host.Do("DELETE", path, nil).OK()
		notices := sitetest.Read[clubapi.ClubNews](site.Visitor().Get("/club")).Notices
		if len(notices) != club.MaxNotices-1 || notices[0].Text != "Notice 20" {
			t.Errorf("the notices are %v", notices)
		}
	})
}
