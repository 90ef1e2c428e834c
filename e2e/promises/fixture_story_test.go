package promises

import (
	"fmt"
	"net/http"
	"path"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/mail/mailtest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/puzzle"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

const (
	cannonMate = "b2e2 a6a5 e2e6 a5a4 h2h4 i6i5 h4e4"

	annotatedGame = `[Event "楚河 test event"]
[Date "1990.05.??"]
[Red "紅方"]
[Black "Đen"]
[Result "1/2-1/2"]

1. h2e2 {The central cannon.} h9g7 (1... h7e7 $1 2. h0g2) 2. h0g2 i9h9 1/2-1/2
`
	overlookedMate = "[FEN \"3ak4/4a4/9/9/9/9/r8/8r/1C7/5K3 b\"]\n\n1... a3a4 2. b1b9\n"
	minedPuzzle    = "3ak4/4a4/9/9/9/r8/9/8r/1C7/5K3 w; a3a4; b1b9"
)

// story uses a site as people would, until it has stored one of everything.
type story struct {
	contents
	t        *testing.T
	database string
	site     *sitetest.Site
	post     *mailtest.Server

	host, member, guest *sitetest.Client
}

// tellStory returns the stopped site's database, and the requests that read it all.
func tellStory(t *testing.T) (database string, told contents) {
	s := &story{t: t, database: storetest.SQLite(t)}
	s.Passwords, s.Tokens = map[string]string{}, map[string]string{}
	s.site = sitetest.Start(t, s.database, server.Options{App: app.Options{Mail: s.startMailServer()}, NoRateLimits: true})
	s.suffersAnOutage()
	s.gathersPeople()
	s.confirmsAnAddress()
	s.asksForPushes()
	s.fillsTheLibrary()
	s.solvesPuzzles()
	s.takesLessons()
	s.studies(s.finishesGames())
	s.makesASet()
	s.holdsAnEvent()
	s.leavesGamesUnfinished()
	s.offersGames()
	s.knowsPeople()
	s.takesAHoliday()
	s.ordersEndgameTables()
	s.coachesAClass()
	s.getsTheRoomIn()
	s.stops()
	return s.database, s.contents
}

// reads notes paths whose replies later releases must give again.
func (s *story) reads(token string, paths ...string) {
	for _, path := range paths {
		s.Readings = append(s.Readings, reading{Token: token, Path: path})
	}
}

func (s *story) command(args ...string) {
	mustRun(s.t, "", append(args, "--db", s.database)...)
}

func (s *story) suffersAnOutage() {
	s.site.Sleep(time.Minute)
	sitetest.Eventually(s.t, "the outage is noted", func() bool {
		var noted bool
		must.Succeed(s.t, s.site.DB.QueryRow(s.t.Context(), `SELECT EXISTS (SELECT 1 FROM outages)`).Scan(&noted))
		return noted
	})
}

// ordersEndgameTables stores the order alone, since this site has no folder for them.
func (s *story) ordersEndgameTables() {
	must.Succeed(s.t, s.site.Tables.OrderStandard(s.t.Context(), s.site.Club.AsHost()))
}

func (s *story) register(name string) (client *sitetest.Client, password string) {
	client, password = s.site.Visitor(), name+" crosses the river"
	var account struct{ Token string }
	client.Post("/accounts", object{"name": name, "password": password}).Into(&account)
	client.Token = account.Token
	return client, password
}

// join registers a member whose password and two kinds of token must keep working.
func (s *story) join(role, name string) *sitetest.Client {
	client, password := s.register(name)
	var script struct{ Token string }
	client.Post("/account/tokens", object{"label": "a script", "password": password}).Into(&script)
	s.Passwords[name] = password
	s.Tokens[role+"'s session"], s.Tokens[role+"'s script"] = client.Token, script.Token
	s.reads(role+"'s script", "/me")
	s.reads(role+"'s session", "/me", "/account/tokens", "/games", "/players/"+name, "/players/"+name+"/games",
		"/players/"+name+"/ratings?speed=correspondence")
	return client
}

func (s *story) gathersPeople() {
	s.host, s.member, s.guest = s.join("host", "TestHost"), s.join("member", "測試棋手"), s.site.Guest()
	s.Tokens["guest"] = s.guest.Token
	s.command("admin", "grant", "TestHost")
	s.register("TestBanned")
	s.command("admin", "ban", "TestBanned")

	leaver, password := s.register("TestLeaver")
	game := sitetest.StartGame(leaver, s.guest, nil)
	sitetest.Play(game, leaver, s.guest, cannonMate)
	leaver.Post("/account/deletion", object{"password": password}).OK()
	s.reads("guest", "/me", "/games", game, "/players/TestBanned")
}

func (s *story) fillsTheLibrary() {
	s.host.Post("/library/imports", []byte(annotatedGame+"\n"+overlookedMate)).OK()
	s.reads("guest", "/library/games", "/library/games?player=红方", "/explorer",
		"/library/games/1", "/library/games/2", "/library/games/3")
}

func (s *story) solvesPuzzles() {
	s.host.Post("/puzzles/mining", object{"running": true}).OK()
	sitetest.Eventually(s.t, "the mining ends", func() bool {
		var mining struct{ Running bool }
		s.host.Get("/puzzles/mining").Into(&mining)
		return !mining.Running
	})
	mined, err := puzzle.Parse(minedPuzzle)
	must.Succeed(s.t, err)
	path := "/puzzles/" + mined.ID()
	const zone = "?zone=UTC" // so that the streak does not depend on where the test runs
	s.member.Post(path+"/moves"+zone, object{"moves": []string{"b1b9"}}).OK()
	s.guest.Post(path+"/solution"+zone, object{}).OK()
	s.guest.Get("/puzzles/daily" + zone).OK()
	s.reads("member's session", path+zone)
	s.reads("guest", path+zone)
	s.reads("host's session", "/puzzles/mining")
}

// rated pairs the host, as Red, with the member.
func (s *story) rated(clock object, moves string) string {
	s.host.Post("/seeks", object{"rated": true, "clock": clock, "side": "red"}).OK()
	var seek struct{ Game string }
	s.member.Post("/seeks", object{"rated": true, "clock": clock}).Into(&seek)
	game := "/games/" + seek.Game
	sitetest.Play(game, s.host, s.member, moves)
	s.reads("host's session", game)
	return game
}

func (s *story) finishesGames() (mated string) {
	mated = s.rated(object{"days": 3}, cannonMate)
	s.host.Post(mated+"/chat", object{"text": "好棋! <b>Good game</b> 🙂"}).OK()
	s.member.Post(mated+"/chat", object{"text": "Cảm ơn"}).OK()
	s.member.Post(mated+"/mute", object{"muted": true}).OK()
	s.reads("host's session", mated+"/chat")
	s.reads("member's session", mated+"/chat")

	drawn := s.rated(object{"initial": 300, "increment": 3}, "c3c4 g6g5")
	s.host.Post(drawn+"/draw", object{}).OK()
	s.member.Post(drawn+"/draw", object{}).OK()
	s.member.Post(drawn+"/rematch", object{}).OK()

	computer := s.create(s.guest, object{"opponent": "computer", "level": 2, "side": "black", "handicap": "left-horse"})
	sitetest.Eventually(s.t, "the computer moves", func() bool { return s.guest.Get(computer).Game().Ply == 1 })
	s.guest.Post(computer+"/resign", object{}).OK()
	aborted := s.create(s.guest, object{"opponent": "friend"})
	s.guest.Post(aborted+"/abort", object{}).OK()
	s.reads("guest", "/stats", "/stats?opponent=computer", "/stats/breakdown", "/stats/breakdown?player=TestHost")
	return mated
}

func (s *story) create(player *sitetest.Client, terms object) string {
	game := "/games/" + player.Post("/games", terms).Game().ID
	s.reads("guest", game)
	return game
}

func (s *story) studies(game string) {
	var imported struct{ Tree object }
	s.member.Post("/analysis/import", []byte(annotatedGame)).Into(&imported)
	var saved struct{ ID string }
	s.member.Post("/analyses", imported.Tree).Into(&saved)
	s.reads("member's session", "/analyses", "/analyses/"+saved.ID)
	s.member.Post("/repertoire/black/lines", imported.Tree).OK()
	s.reads("member's session", "/repertoire/black/lines")

	for _, request := range []object{{"game": path.Base(game)}, {"tree": imported.Tree}} {
		var review struct{ ID, Status string }
		s.member.Post("/reviews", request).Into(&review)
		sitetest.Eventually(s.t, "the review ends", func() bool {
			s.member.Get("/reviews/" + review.ID).Into(&review)
			return review.Status != "pending"
		})
		s.reads("member's session", "/reviews/"+review.ID)
	}
}

// makesASet leaves an item with the engine's warning of a second solution.
func (s *story) makesASet() {
	var set struct {
		ID    string
		Items []struct{ Check string }
	}
	s.member.Post("/coach/sets", object{"title": "Ladders", "shared": true}).Into(&set)
	item := object{"kind": "find", "fen": "4k4/9/1R7/R8/8p/9/9/9/9/3K5 w", "lines": [][]string{{"a6a8", "e9f9", "b7b9"}}}
	s.member.Post("/coach/sets/"+set.ID+"/items", object{"items": []object{item}}).OK()
	sitetest.Eventually(s.t, "the item is checked", func() bool {
		s.member.Get("/coach/sets/" + set.ID).Into(&set)
		return set.Items[0].Check == "done"
	})
	s.reads("member's session", "/coach/sets", "/coach/sets/"+set.ID)
}

// holdsAnEvent leaves a Swiss in its first round, with one result and one report.
func (s *story) holdsAnEvent() {
	var made struct{ ID string }
	s.host.Post("/tournaments", object{"name": "楚河 test evening", "rounds": 3, "halfByes": 1}).Into(&made)
	event := "/tournaments/" + made.ID
	s.host.Do(http.MethodPut, event+"/arbiters/測試棋手", nil).OK()
	s.member.Post(event+"/entrants", object{"text": "Test Entrant 1900\n紅方 1800\nĐen 1700\nTestHost 1600"}).OK()
	var guest struct{ ID int64 }
	s.guest.Post(event+"/join", object{"name": "Test Guest"}).Into(&guest)
	entry := fmt.Sprint(event, "/entrants/", guest.ID)
	s.guest.Do(http.MethodPut, entry+"/byes/2", object{"outcome": "half-bye"}).OK()

	var round struct {
		Boards []struct {
			ID  int64
			Red struct{ ID int64 }
		}
	}
	s.member.Post(event+"/rounds/1/pair", object{"start": true}).Into(&round)
	top, hosts := round.Boards[0], round.Boards[1]
	s.member.Do(http.MethodPut, fmt.Sprint(event, "/boards/", top.ID, "/result"), object{"result": "red"}).OK()
	s.host.Do(http.MethodPut, fmt.Sprint(event, "/boards/", hosts.ID, "/report"), object{"result": "draw"}).OK()
	s.member.Do(http.MethodPut, fmt.Sprint(event, "/avoids/", top.Red.ID, "/", guest.ID), nil).OK()
	s.reads("member's session", event)
	s.reads("guest", "/tournaments", event, event+"/entrants", entry, event+"/rounds/1", event+"/avoids", event+"/standings")
}

func (s *story) leavesGamesUnfinished() {
	live := s.rated(object{"initial": 3600, "increment": 10, "moveLimit": 1800}, "g3g4 h9g7 h0g2")
	s.host.Post(live+"/draw", object{}).OK()
	s.member.Dial(live + "/socket").AwaitPly(3)
	turnBased := s.rated(object{"days": 7}, "g0e2 b7e7")
	lines := [][]string{{"b0c2", "b9c7", "a0b0", "a9b9"}, {"c3c4", "h9g7"}}
	s.member.Do(http.MethodPut, turnBased+"/conditionals", object{"ply": 2, "lines": lines}).OK()
	s.member.Do(http.MethodPut, turnBased+"/notes", object{"text": "小心马\n<b>Watch the horse</b>"}).OK()
	s.reads("member's session", turnBased+"/conditionals", turnBased+"/notes")
	casual := sitetest.StartGame(s.member, s.guest, object{"rules": "casual"})
	sitetest.Play(casual, s.member, s.guest, "b0c2 c6c5")
	s.guest.Post(casual+"/takeback", object{}).OK()
	s.reads("guest", casual)
	s.NextMoves = []nextMove{{"member", live, 3, "i9h9"}, {"host", turnBased, 2, "h0g2"}, {"member", casual, 2, "g3g4"}}

	s.create(s.guest, object{"opponent": "friend", "clock": object{"days": 1}})
	alone := s.create(s.guest, object{"opponent": "self", "fen": "4k4/8R/9/9/9/9/9/9/9/3K5 w", "rules": "checks-only"})
	sitetest.Play(alone, s.guest, s.guest, "i8i9 e9e8")
}

func (s *story) takesAHoliday() {
	traveller, _ := s.register("TestTraveller")
	traveller.Do(http.MethodPut, "/account/holiday/automatic", object{"automatic": true}).OK()
	traveller.Do(http.MethodPut, "/account/holiday", object{"days": 7}).OK()
	traveller.Do(http.MethodDelete, "/account/holiday", nil).OK()
}

func (s *story) offersGames() {
	s.member.Post("/seeks", object{"clock": object{"days": 5}, "handicap": "cannon", "handicapGiver": "owner"}).OK()
	s.host.Post("/seeks", object{"clock": object{"days": 2}, "opponent": "測試棋手", "rated": true}).OK()
	s.reads("member's session", "/lobby")
}

func (s *story) knowsPeople() {
	_, password := s.register("TestMisspelt")
	s.command("admin", "rename", "TestMisspelt", "TestRenamed")
	s.Passwords["TestRenamed"] = password
	s.host.Post("/account/following/TestRenamed", nil).OK()
	s.host.Post("/account/blocks/TestBanned", nil).OK()
	s.host.Post("/seeks", object{"clock": object{"days": 9}, "minRating": 1400, "maxRating": 1900,
		"fen": "3k5/9/9/9/9/9/9/9/9/R3K4 w"}).OK()
	s.reads("host's session", "/account/people")
}

func (s *story) getsTheRoomIn() {
	s.host.Post("/admin/name", object{"name": "楚河 test club"}).OK()
	s.host.Post("/admin/notices", object{"text": "Boards are set up at six.\n<b>六点</b>"}).OK()
	var made struct {
		Cards []struct{ Name, Password string }
	}
	s.host.Post("/admin/cards", object{"key": "the key of the test's cards", "names": []string{"TestPupil"}}).Into(&made)
	s.Passwords[made.Cards[0].Name] = made.Cards[0].Password

	s.member.Dial("/events/socket")
	sitetest.Eventually(s.t, "the member is online", func() bool {
		online, err := s.site.Club.Online(s.t.Context())
		return err == nil && online.Count > 0
	})
}

// stops the site, and then corrects a result, which leaves a job for the library.
func (s *story) stops() {
	corrected := s.rated(object{"days": 1}, "b2e2 b9c7")
	s.member.Post(corrected+"/resign", object{}).OK()
	s.host.Post("/admin/registration", object{"open": false}).OK()
	s.reads("host's session", "/admin/log", "/leaderboard?speed=correspondence")
	s.site.Stop()
	s.Stopped = s.site.Now().UTC().Truncate(time.Millisecond)
	s.command("admin", "result", path.Base(corrected), "0-1")
}
