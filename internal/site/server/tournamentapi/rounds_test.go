package tournamentapi_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/tournamentapi"
)

func TestASwissIsPairedScoredAndExplained(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	path := h.create(object{"rounds": 4, "halfByes": 1, "tieBreaks": []string{"buchholz"}})
	ids := h.enter(path, "Player A 2000\nPlayer B 1900\nPlayer C 1800\nPlayer D 1700")
	// The better-rated player always wins.
	for number := 1; number <= 3; number++ {
		paired := h.startRound(path, number)
		h.host.Post(at(path, "rounds", number+1, "pair"), nil).Refused(http.StatusConflict, "round-unfinished")
		for _, board := range paired.Boards {
			winner := map[bool]string{true: "red", false: "black"}[board.Red.Rating > board.Black.Rating]
			h.host.Put(at(path, "boards", board.ID, "result"), object{"result": winner}).OK()
		}
	}

	first := sitetest.Read[tournamentapi.TournamentStandings](h.Visitor().Get(path + "/standings?limit=3"))
	last := sitetest.Read[tournamentapi.TournamentStandings](h.Visitor().Get(path + "/standings?limit=3&before=" + first.Next))
	sitetest.Expect(t, "the pages", []any{len(first.Standings), len(last.Standings), last.Next}, []any{3, 1, ""})
	for i, line := range append(first.Standings, last.Standings...) {
		points := float64(6 - 2*i)
		sitetest.Expect(t, line.Entrant.Name, []any{line.Entrant.ID, line.Rank, line.Wins, line.Losses, line.Points, line.TieBreaks},
			[]any{ids[i], i + 1, 3 - i, i, points, []float64{12 - points}})
	}
	leader := sitetest.Read[card](h.Visitor().Get(at(path, "entrants", ids[0])))
	values := map[string]float64{}
	for _, part := range leader.Workings[0].Parts {
		values[part.Opponent.Name] = part.Value
	}
	sitetest.Expect(t, "the working", values, map[string]float64{"Player B": 4, "Player C": 2, "Player D": 0})
	sitetest.Expect(t, "the first game", h.Visitor().Get("/games/"+leader.Scores[0].Game).Game().RealBoard, true)

	stuck := h.host.Post(path+"/rounds/4/pair", nil).Refused(http.StatusConflict, "no-pairing")
	if !strings.Contains(stuck.Detail, "by hand") {
		t.Errorf("%q offers no way on", stuck.Detail)
	}
	nearest := sitetest.Read[round](h.host.Post(path+"/rounds/4/pair", object{"method": "nearest"}))
	if nearest.Status != "draft" || len(nearest.Boards) != 2 || len(nearest.Breaches) < 2 {
		t.Errorf("the nearest pairing is %+v", nearest)
	}
	h.host.Post(path+"/rounds/4/undo", nil).OK()
	sitetest.Expect(t, "the unseated", len(sitetest.Read[round](h.host.Post(path+"/rounds/4/pair", object{"method": "by-hand"})).Unseated), 4)
	h.host.Post(path+"/rounds/4/start", nil).Refused(http.StatusConflict, "too-few-players")
	h.host.Post(path+"/rounds/4/undo", nil).OK()
	h.host.Post(path+"/rounds/3/undo", nil).Refused(http.StatusConflict, "has-results")
	h.host.Delete(path).Refused(http.StatusConflict, "has-boards")
	for _, missing := range []string{"/rounds/5", "/boards/999", "/entrants/999"} {
		h.Visitor().Get(path+missing).Refused(http.StatusNotFound, "not-found")
	}
}

func TestPlayersAskForByesAndAgreeOnAResult(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	path := h.create(object{"halfByes": 1})
	first, id := h.join(path, "Player A")
	second, _ := h.join(path, "Player B")
	for number, want := range []float64{1, 0} {
		bye := sitetest.Read[tournamentapi.TournamentBye](first.Put(at(path, "entrants", id, "byes", number+2), object{"outcome": "half-bye"}))
		sitetest.Expect(t, "the points of a bye", bye.Points, want)
	}
	sitetest.Expect(t, "the byes on the card", len(sitetest.Read[card](first.Get(at(path, "entrants", id))).Byes), 2)

	h.startRound(path, 1)
	report := at(path, "boards", sitetest.Read[event](first.Get(path)).MyBoards[0].ID, "report")
	first.Put(report, object{"result": "red-by-forfeit"}).Refused(http.StatusUnprocessableEntity, "bad-request")
	first.Put(report, object{"result": "red"}).OK()
	if disputed := sitetest.Read[board](second.Put(report, object{"result": "draw"})); disputed.Result != "" || disputed.RedReport == disputed.BlackReport {
		t.Errorf("the disputed board is %+v", disputed)
	}
	sitetest.Expect(t, "the agreed result", sitetest.Read[board](second.Put(report, object{"result": "red"})).Result, "red")
	second.Put(report, object{"result": "black"}).Refused(http.StatusConflict, "has-results")
	sitetest.Expect(t, "the boards still to play", len(sitetest.Read[event](first.Get(path)).MyBoards), 0)
}

func TestBoardsComePageByPageAndBelongToTheirEvent(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	path, other := h.create(object{"format": "ladder"}), h.create(object{})
	ids := h.enter(path, "Player A\nPlayer B")
	h.host.Post(path+"/start", nil).OK()
	var made []int64
	for i := range 3 {
		made = append(made, sitetest.Read[board](h.host.Post(path+"/boards", object{"red": ids[0], "black": ids[1]})).ID)
		if i < 2 {
			h.host.Put(at(path, "boards", made[i], "result"), object{"result": "red"}).OK()
		}
	}
	list := func(query string) (ids []int64, next string) {
		page := sitetest.Read[tournamentapi.TournamentBoards](h.Visitor().Get(path + "/boards?" + query))
		for _, board := range page.Boards {
			ids = append(ids, board.ID)
		}
		return ids, page.Next
	}
	newest, next := list("limit=2")
	oldest, end := list("limit=2&before=" + next)
	pending, _ := list("pending=true")
	sitetest.Expect(t, "the pages", []any{newest, oldest, end, pending}, []any{[]int64{made[2], made[1]}, made[:1], "", made[2:]})
	sitetest.Expect(t, "the winner's step", sitetest.Read[card](h.Visitor().Get(at(path, "entrants", ids[0]))).Standing.Step, 3)

	h.host.Put(at(other, "boards", made[2], "result"), object{"result": "red"}).Refused(http.StatusNotFound, "not-found")
	h.host.Patch(at(other, "entrants", ids[0]), object{"withdrawn": true}).Refused(http.StatusNotFound, "not-found")
}
