package analysisapi_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/analysisapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

type engineReply struct {
	ID    int
	Lines []struct {
		Score analysisapi.AnalysisScore
		Moves []analysisapi.AnalysisMove
	}
	Problem server.Problem
}

// ask sends a request, and waits for its first reply of the given kind.
func ask(socket *sitetest.Socket, id int, request object, kind string) engineReply {
	request["type"], request["id"] = "analyse", id
	socket.Send(request)
	return await(socket, id, kind)
}

func await(socket *sitetest.Socket, id int, kind string) engineReply {
	return sitetest.Await(socket, kind, func(reply engineReply) bool { return reply.ID == id })
}

func TestEngineLines(t *testing.T) {
	site := sitetest.New(t)
	site.Visitor().Get("/analysis/socket").Refused(401, "sign-in")
	guest := site.Guest()
	socket := guest.Dial("/analysis/socket")

	if reply := ask(socket, 1, object{"lines": 99}, "lines"); len(reply.Lines) != 5 {
		t.Errorf("asking for too many lines gave %d", len(reply.Lines))
	}
	socket.Send(object{"type": "analyse", "id": 2, "fen": "3k5/8r/9/9/9/9/9/9/r8/4K4 b"})
	mate := sitetest.Await(socket, "lines", func(reply engineReply) bool { return reply.ID == 2 && reply.Lines[0].Score.Mate == -1 })
	if score := mate.Lines[0].Score; score.Chance != 0 || score.Kind != "mate" {
		t.Errorf("Black's mate in one leaves Red %+v", mate.Lines[0].Score)
	}
	if reply := ask(socket, 3, object{"moves": []string{"a0a9"}}, "problem"); reply.Problem.Code != "illegal-move" {
		t.Errorf("an illegal line gave %+v", reply.Problem)
	}
	ask(socket, 4, object{"fen": "3k5/R8/9/9/9/9/9/9/9/4K4 b"}, "done")

	// A second window takes the first one's place.
	ask(socket, 5, object{"deeper": true}, "lines")
	second := guest.Dial("/analysis/socket")
	ask(second, 1, object{"deeper": true}, "lines")
	await(socket, 5, "done")
}

func TestEngineStopsWhenNobodyIsLooking(t *testing.T) {
	site := sitetest.New(t)
	socket := site.Guest().Dial("/analysis/socket")
	ask(socket, 1, object{"deeper": true}, "lines")
	socket.Conn.CloseNow()
	// A search that went on would be waiting for an engine while the test holds them all.
	var holdAll func(left int) bool
	holdAll = func(left int) (idle bool) {
		if left == 0 {
			return site.Engines.Waiting() == 0
		}
		err := site.Engines.Use(t.Context(), enginepool.Urgent, func(enginepool.Searcher) error {
			site.Visitor().Get("/stats").OK() // lets a displaced search queue again
			idle = holdAll(left - 1)
			return nil
		})
		return idle && err == nil
	}
	sitetest.Eventually(t, "the search has ended", func() bool { return holdAll(site.Engines.Size()) })
}

func startRated(t *testing.T, site *sitetest.Site, red, black *sitetest.Client) (id string) {
	terms := game.Standard()
	terms.MakeRated()
	terms.Time.Days = 3
	redID, blackID := idOf(red), idOf(black)
	write(t, site, func(tx *store.Tx) (err error) {
		for id, name := range map[int64]string{redID: "red-player", blackID: "black-player"} {
			if err := tx.UpdateUser(t.Context(), &store.User{ID: id, Name: name}); err != nil {
				return err
			}
		}
		id, err = site.Games.Pair(t.Context(), tx, terms, redID, blackID)
		return err
	})
	return id
}

func TestNoHelpWithOwnRatedGame(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		red, black, spectator := site.Guest(), site.Guest(), site.Guest()
		id := startRated(t, site, red, black)
		socket := red.Dial("/analysis/socket")
		const moves = "h2e2 h9g7 h0g2 i9h9"

		// The game walks into a position that is being analysed.
		ask(socket, 1, object{"moves": strings.Fields(moves), "deeper": true}, "lines")
		fen := sitetest.Play("/games/"+id, red, black, moves).FEN
		if reply := await(socket, 1, "problem"); reply.Problem.Code != "rated-game" {
			t.Errorf("the running search ended with %+v", reply.Problem)
		}

		for name, line := range map[string]object{
			"pasted":            {"fen": fen},
			"one move on":       {"fen": fen, "moves": []string{"i0h0"}},
			"one move back":     {"moves": strings.Fields("h2e2 h9g7 h0g2")},
			"transposed":        {"moves": strings.Fields("h2f2 h9g7 f2g2 i9i8 g2e2 i8h8 h0g2 h8h9")},
			"mirrored":          {"moves": strings.Fields("b2e2 b9c7 b0c2 a9b9")},
			"colours exchanged": {"fen": "rnbakab1r/9/1c2c1n2/p1p1p1p1p/9/9/P1P1P1P1P/1C4NC1/9/RNBAKABR1 b"},
		} {
			if reply := ask(socket, 2, line, "problem"); reply.Problem.Code != "rated-game" {
				t.Errorf("%s: got %+v", name, reply.Problem)
			}
		}
		red.Post("/reviews", object{"game": id}).Refused(403, "rated-game")
		red.Post("/reviews", object{"tree": treeOf(moves + " i0h0")}).Refused(403, "rated-game")
		board := site.URL + "/analysis?game=" + id
		if got := black.Get(board).Status; got != http.StatusForbidden {
			t.Errorf("opening the game gave %d", got)
		}

		spectator.Get(board).OK()
		spectator.Post("/reviews", object{"game": id}).Refused(409, "in-progress")
		var borrowed analysisapi.Review
		spectator.Post("/reviews", object{"tree": treeOf(moves)}).Into(&borrowed)
		red.Get("/reviews/"+borrowed.ID).Refused(403, "rated-game")
		ask(socket, 3, object{"moves": []string{"c3c4"}}, "lines")

		black.Post("/games/"+id+"/resign", object{}).OK()
		ask(socket, 4, object{"fen": fen}, "lines")
		red.Get(board).OK()
	})
}

func TestARatedGameBarsOnlyItsOwnPositionInOtherGames(t *testing.T) {
	site := sitetest.New(t)
	red, black := site.Guest(), site.Guest()
	const moves = "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7"
	finished := sitetest.StartGame(red, black, nil)
	sitetest.Play(finished, red, black, moves)
	earlier := black.Post(finished+"/resign", nil).Game().ID
	rated := startRated(t, site, red, black)
	sitetest.Play("/games/"+rated, red, black, "h2e2")

	socket := red.Dial("/analysis/socket")
	refusal := ask(socket, 1, object{"moves": []string{"h2e2"}}, "problem").Problem
	if refusal.Game != rated || !strings.Contains(refusal.Detail, "black-player") || !strings.Contains(refusal.Detail, rated) {
		t.Errorf("the refusal does not name the game: %+v", refusal)
	}
	ask(socket, 2, object{"moves": strings.Fields(moves)}, "lines")
	socket.Send(object{"type": "stop"})

	red.Post("/reviews", object{"game": earlier}).OK()
	wantWithheld := func(plies int) {
		t.Helper()
		var review analysisapi.Review
		sitetest.Eventually(t, "the review is done", func() bool {
			review = analysisapi.Review{}
			red.Get("/reviews/" + earlier).Into(&review)
			return review.Status == "done"
		})
		for ply, move := range review.Moves {
			withheld := move.Withheld == refusal.Detail && move.Score == nil && move.BestScore == nil && move.Best == nil
			judged := move.Withheld == "" && move.Score != nil && move.Best != nil
			if ply < plies && !withheld || ply >= plies && !judged {
				t.Errorf("with %d plies to withhold, ply %d is %+v", plies, ply, move)
			}
		}
	}
	wantWithheld(3)
	red.Post("/reviews/"+earlier+"/attempts", object{"ply": 1, "move": "b9c7"}).Refused(403, "rated-game")
	red.Post("/reviews/"+earlier+"/attempts", object{"ply": 5, "move": "b9c7"}).OK()
	for _, format := range []string{"pgn", "html"} {
		if file := red.Get("/reviews/" + earlier + "/download?format=" + format).OK(); !strings.Contains(string(file.Body), rated) {
			t.Errorf("the %s file does not say why moves are not judged", format)
		}
	}

	black.Post("/games/"+rated+"/resign", nil).OK()
	wantWithheld(0)
}

func TestTheEnginesSocketEndsWithItsToken(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		guest := nodes[0].Guest()
		searching, asking := guest.Dial("/analysis/socket"), guest.Dial("/analysis/socket")
		ask(searching, 1, object{"deeper": true}, "lines")
		guest.At(nodes[1].URL).Do(http.MethodDelete, "/sessions/current", nil).OK()

		wsjson.Write(t.Context(), asking.Conn, object{"type": "analyse", "id": 1}) // it may be closed already
		if _, message, err := asking.Conn.Read(t.Context()); err == nil {
			t.Errorf("a request was still answered: %s", message)
		}
		if status := searching.AwaitClose(); status != websocket.StatusPolicyViolation {
			t.Errorf("the socket closed with %v", status)
		}
	})
}
