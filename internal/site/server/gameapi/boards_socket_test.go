package gameapi_test

import (
	"net/http"
	"path"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

func TestSmallBoardsFollowSeveralGamesFromAnyNode(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		red, black := nodes[0].Guest(), nodes[0].Guest()
		first, second := sitetest.StartGame(red, black, nil), sitetest.StartGame(red, black, nil)
		sitetest.Play(first, red, black, "h2e2")

		socket := nodes[1].Visitor().Dial("/pages/boards/socket?games=" + path.Base(first) + ",missing," + path.Base(second))
		await := func(game, lastMove string) gameapi.BoardMessage {
			return sitetest.Await(socket, "board", func(board gameapi.BoardMessage) bool {
				return board.Game == path.Base(game) && board.LastMove == lastMove
			})
		}
		await(first, "h2e2")
		played := sitetest.Play(second, red, black, "c3c4 g6g5")
		if board := await(second, "g6g5"); board.FEN != played.FEN {
			t.Errorf("the small board shows %s, and the game %s", board.FEN, played.FEN)
		}

		red.Get("/pages/boards/socket?games="+strings.Repeat("a,", 32)).Refused(http.StatusUnprocessableEntity, "bad-request")
	})
}
