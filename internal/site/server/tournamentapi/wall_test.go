package tournamentapi_test

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/eventpages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

// wall returns the words of each of the wall's lists that has rows.
func (h *hall) wall(path string) map[string]string {
	socket := h.Visitor().Dial(strings.Replace(path, "tournaments", "pages/events", 1) + "/wall/socket")
	lists := map[string]string{}
	for _, list := range sitetest.Await[eventpages.EventListsMessage](socket, "lists", nil).Lists {
		var rows []string
		for _, key := range list.Keys {
			rows = append(rows, words(list.HTML[key]))
		}
		if name := strings.TrimPrefix(list.Name, "wall-"); len(rows) > 0 && name != "columns" {
			lists[name] = strings.Join(rows, " | ")
		}
	}
	return lists
}

func TestTheWallAtEachStageOfASwiss(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	path := h.upload(threePlayers)
	h.host.Patch(path, object{"automatic": true, "break": 3600}).OK()
	sitetest.Expect(t, "between rounds", h.wall(path), map[string]string{
		"status":    "Spring cup Round 1 of 3 · All results are in Until the next round:",
		"pairings":  "1 Cannon 0.5 : 0.5 楚河 | Horse Bye",
		"standings": "1 Horse 1 0.5 | 2 楚河 0.5 0.5 | 3 Cannon 0.5 0.5",
	})

	second := h.startRound(path, 2)
	playing := h.wall(path)
	sitetest.Expect(t, "status", playing["status"], "Spring cup Round 2 of 3 · 1 game in play")
	sitetest.Expect(t, "names", playing["names"], "Cannon 1 | Horse 1 | 楚河 Bye")

	h.host.Post(path+"/finish", nil).OK()
	sitetest.Expect(t, "status", h.wall(path)["status"], "Spring cup Round 2 of 3 · Waiting for the last results")
	h.setResult(path, second.Boards[0], "red")
	sitetest.Expect(t, "winners", h.wall(path)["winners"], "1 Horse Points: 2 | 2 楚河 Points: 1.5 | 3 Cannon Points: 0.5")
}

func TestTheWallOfALadderAsksForPlayersUntilItHasTwo(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	path := h.create(object{"format": "ladder"})
	h.host.Post(path+"/start", nil).OK()
	h.enter(path, "Horse")
	sitetest.Expect(t, "entrants", h.wall(path)["entrants"], "Horse")
	h.enter(path, "Cannon")
	sitetest.Expect(t, "standings", h.wall(path)["standings"], "1 Horse 1 0 | 1 Cannon 1 0")
}

func TestTheWallOfAnArena(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	path := h.create(object{"format": "arena", "venue": "online", "clock": object{"initial": 600}, "startsAt": "2099-01-01T19:00:00Z"})
	_, horse := h.join(path, "Horse")
	h.join(path, "Cannon")
	sitetest.Expect(t, "before the start", h.wall(path), map[string]string{
		"status":   "Test event 1 Arena · 2 players Until the start:",
		"entrants": "Cannon | Horse",
	})

	h.host.Post(path+"/start", nil).OK()
	var boards struct{ Boards []board }
	sitetest.Eventually(t, "the two are paired", func() bool {
		h.Visitor().Get(path + "/boards").Into(&boards)
		return len(boards.Boards) > 0
	})
	paired := boards.Boards[0]
	playing := h.wall(path)
	sitetest.Expect(t, "status", playing["status"], "Test event 1 Arena · 1 game in play Time left:")
	sitetest.Expect(t, "live board", playing["boards"], paired.Black.Name+" "+paired.Red.Name)

	h.host.Patch(at(path, "entrants", horse), object{"withdrawn": true}).OK() // so that there is no second game
	h.setResult(path, paired, "red")
	sitetest.Expect(t, "latest results", h.wall(path)["pairings"], paired.Red.Name+" 2 : 0 "+paired.Black.Name)
	h.host.Post(path+"/finish", nil).OK()
	sitetest.Expect(t, "winners", h.wall(path)["winners"], "1 "+paired.Red.Name+" Points: 2")
}
