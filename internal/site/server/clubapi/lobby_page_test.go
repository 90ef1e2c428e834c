package clubapi_test

import (
	"path"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/clubapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

// awaitList waits until one of the lobby page's lists has so many rows.
func awaitList(socket *sitetest.Socket, name string, rows int) pages.LiveList {
	return sitetest.Await(socket, "list", func(message clubapi.ListMessage) bool {
		return message.List.Name == name && len(message.List.Keys) == rows
	}).List
}

func expectText(t *testing.T, markup string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(markup, part) {
			t.Errorf("%q is not in %s", part, markup)
		}
	}
}

func TestEachViewerGetsTheLobbysRowsInTheirOwnWords(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		owner, viewer := register(nodes[0], "owner"), register(nodes[1], "viewer")
		ownPage := owner.Dial("/pages/lobby/socket")
		membersPage := viewer.Dial("/pages/lobby/socket")
		strangersPage := nodes[1].Visitor().Dial("/pages/lobby/socket?lang=et")

		rated := seek(owner.Client, object{"rated": true, "clock": turnBased, "side": "red"}).ID
		expectText(t, awaitList(ownPage, "my-seeks", 1).HTML[rated], "You play Red", `data-answer="cancel"`)
		expectText(t, awaitList(membersPage, "open-seeks", 1).HTML[rated], "You play Black", "1500?", `data-answer="accept"`)
		expectText(t, awaitList(strangersPage, "open-seeks", 1).HTML[rated], "3 päeva käigule", "/signin")

		odds := seek(owner.Client, object{"clock": turnBased, "handicap": "cannon", "handicapGiver": "owner"}).ID
		expectText(t, awaitList(ownPage, "my-seeks", 2).HTML[odds], "You give up")
		sitetest.Expect(t, "rows sent for one new offer", len(awaitList(membersPage, "open-seeks", 2).HTML), 1)
		sitetest.Expect(t, "others' offers", len(awaitList(owner.Dial("/pages/lobby/socket"), "open-seeks", 0).HTML), 0)

		set := seek(owner.Client, object{"clock": turnBased, "fen": "3k5/9/9/9/9/9/9/9/9/R3K4 b"}).ID
		expectText(t, awaitList(membersPage, "open-seeks", 3).HTML[set], "Sides drawn by lot", "Black to move")
	})
}

func TestTheLobbyPageFollowsWhoseTurnItIs(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		red, black := register(nodes[0], "red-player"), nodes[1].Guest()
		game := sitetest.StartGame(red.Client, black, object{"clock": turnBased})
		page := black.Dial("/pages/lobby/socket")
		expectText(t, awaitList(page, "live-games", 1).HTML[path.Base(game)], "red-player", "Guest")
		awaitList(page, "my-turn", 0)

		sitetest.Play(game, red.Client, black, "h2e2")
		card := awaitList(page, "my-turn", 1).HTML[path.Base(game)]
		expectText(t, card, "red-player", `data-last-move="h2e2"`, `data-below="black"`, "Your turn")
		sitetest.Play(game, red.Client, black, "h9g7")
		awaitList(page, "my-turn", 0)
	})
}
