package clubapi_test

import (
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/clubapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

func awaitLobby(socket *sitetest.Socket, wanted func(clubapi.Lobby) bool) clubapi.Lobby {
	return sitetest.Await(socket, "lobby", wanted)
}

func TestAnAcceptedSeekBecomesItsGame(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		owner, taker := site.Guest(), site.Guest()
		clock := object{"initial": 600, "increment": 5, "moveLimit": 60}
		request := object{"clock": clock, "side": "black", "rules": "casual", "handicap": "chariot", "handicapGiver": "owner"}
		offer := seek(owner, request)
		sitetest.Expect(t, "the same seek again", seek(owner, request).ID, offer.ID)
		sitetest.Expect(t, "listed for its owner", len(lobbyOf(owner).Open), 0)
		sitetest.Expect(t, "listed for a stranger", lobbyOf(site.Visitor()).Open[0].ID, offer.ID)

		path := "/seeks/" + offer.ID
		owner.Post(path+"/accept", nil).Refused(409, "own-seek")
		remove(taker, path).Refused(403, "not-your-seek")
		taker.Post(path+"/decline", nil).Refused(403, "not-your-seek")
		id := sitetest.Read[clubapi.Seek](taker.Post(path+"/accept", nil)).Game
		sitetest.Expect(t, "accepting again", sitetest.Read[clubapi.Seek](taker.Post(path+"/accept", nil)).Game, id)
		sitetest.Expect(t, "what the owner is told", lobbyOf(owner).Mine[0].Game, id)
		remove(owner, path).Refused(409, "seek-gone")

		view := owner.Get("/games/" + id).Game()
		sitetest.Expect(t, "side", view.Players.You, "black")
		sitetest.Expect(t, "rules", view.Rules, "casual")
		sitetest.Expect(t, "clock", *view.TimeControl, gameapi.TimeControl{Initial: 600, Increment: 5, MoveLimit: 60})
		if !strings.HasPrefix(view.FEN, "rnbakabn1/") || view.Turn != "black" {
			t.Errorf("Black should give a chariot and move first: %s", view.FEN)
		}
	})
}

func TestQuickPairingNeedsTheSameGameFromTheOtherSide(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		first, second := register(site, "red-player"), register(site, "black-player")
		seek(first.Client, object{"clock": blitz, "side": "red"})
		seek(first.Client, object{"clock": turnBased, "handicap": "cannon"})
		for _, request := range []object{
			{"clock": blitz, "side": "red"},
			{"clock": blitz, "rated": true},
			{"clock": blitz, "rules": "casual"},
			{"clock": blitz, "handicap": "cannon"},
			{"clock": blitz, "opponent": first.name},
			{"clock": object{"initial": 300, "increment": 1}},
			{"clock": object{"initial": 300, "moveLimit": 30}},
			{"clock": turnBased, "handicap": "cannon"},
			{},
		} {
			if seek(second.Client, request).Status != club.SeekOpen {
				t.Fatalf("%v was paired", request)
			}
		}

		odds := seek(second.Client, object{"clock": turnBased, "handicap": "cannon", "handicapGiver": "owner", "side": "black"})
		view := second.Get("/games/" + odds.Game).Game()
		sitetest.Expect(t, "the second seeker's side, and the giver", view.Players.You+view.Turn, "blackblack")
		sitetest.Expect(t, "open seeks after a turn-based pairing", len(lobbyOf(site.Visitor()).Open), 9)

		live := seek(second.Client, object{"clock": blitz})
		sitetest.Expect(t, "the first seeker's side", first.Get("/games/"+live.Game).Game().Players.You, "red")
		sitetest.Expect(t, "open seeks after a live pairing", len(lobbyOf(site.Visitor()).Open), 1)
	})
}

func TestQuickPairingPrefersTheNearestRating(t *testing.T) {
	site := sitetest.New(t)
	strong, weak := register(site, "strong"), register(site, "weak")
	alsoStrong, alsoWeak := register(site, "also strong"), register(site, "also weak")
	playRated(strong, weak, "1-0")
	playRated(alsoStrong, alsoWeak, "1-0")
	seek(weak.Client, object{"rated": true, "clock": turnBased, "side": "red"})
	seek(strong.Client, object{"rated": true, "clock": turnBased, "side": "red"})
	sitetest.Expect(t, "the opponent", seek(alsoStrong.Client, object{"rated": true, "clock": turnBased}).Owner.Name, "strong")
}

func TestOnlyItsTargetAnswersAChallenge(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		owner, target, other := register(site, "red-player"), register(site, "black-player"), site.Guest()
		path := "/seeks/" + seek(owner.Client, object{"clock": blitz, "opponent": "BLACK-PLAYER"}).ID
		sitetest.Expect(t, "seen by others", len(lobbyOf(other).Open), 0)
		sitetest.Expect(t, "the challenger", sitetest.Read[clubapi.ChallengeList](target.Get("/lobby/challenges")).Challenges[0].Owner.Name, owner.name)
		other.Post(path+"/accept", nil).Refused(403, "not-your-seek")
		other.Post(path+"/decline", nil).Refused(403, "not-your-seek")

		target.Post(path+"/decline", nil).OK()
		target.Post(path+"/accept", nil).Refused(409, "seek-gone")
		sitetest.Expect(t, "what the owner is told", lobbyOf(owner.Client).Mine[0].Status, club.SeekDeclined)
		remove(owner.Client, path).OK()

		seek(owner.Client, object{"clock": blitz, "opponent": target.name})
		sitetest.Expect(t, "crossing challenges", seek(target.Client, object{"clock": blitz, "opponent": owner.name}).Status, club.SeekMatched)
	})
}

func TestImpossibleSeeksAreRefused(t *testing.T) {
	site := sitetest.New(t)
	owner, guest := register(site, "red-player"), site.Guest()
	owner.Post("/seeks", object{"rated": true}).Refused(422, "rated-untimed")
	owner.Post("/seeks", object{"rated": true, "clock": blitz, "handicap": "cannon"}).Refused(422, "rated-handicap")
	owner.Post("/seeks", object{"clock": object{"initial": 60, "days": 1}}).Refused(422, "bad-clock")
	owner.Post("/seeks", object{"opponent": "nobody"}).Refused(404, "no-player")
	owner.Post("/seeks", object{"opponent": owner.name}).Refused(409, "own-seek")
	guest.Post("/seeks", object{"rated": true, "clock": blitz}).Refused(403, "members-only")
	rated := seek(owner.Client, object{"rated": true, "clock": blitz})
	guest.Post("/seeks/"+rated.ID+"/accept", nil).Refused(403, "members-only")
	for day := range club.MaxOpenSeeks {
		seek(guest, object{"clock": object{"days": day + 1}})
	}
	guest.Post("/seeks", object{"clock": blitz}).Refused(409, "too-many-seeks")
}

func TestALiveSeekLastsWhileItsOwnerWaits(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		owner, other := site.Guest(), site.Guest()
		live := seek(owner, object{"clock": blitz})
		seek(owner, object{"clock": turnBased})
		for range 3 {
			site.Advance(15 * time.Second)
			sitetest.Expect(t, "seeks while waiting", len(lobbyOf(owner).Mine), 2)
		}
		site.Advance(31 * time.Second)
		sitetest.Expect(t, "seeks after leaving", len(lobbyOf(other).Open), 1)
		other.Post("/seeks/"+live.ID+"/accept", nil).Refused(409, "seek-gone")
		sitetest.Expect(t, "pairing with one who left", seek(other, object{"clock": blitz}).Status, club.SeekOpen)
		site.Advance(14 * 24 * time.Hour)
		sitetest.Expect(t, "seeks after two weeks", len(lobbyOf(site.Visitor()).Open), 0)
	})
}

func TestClosingTheLobbyCutsALiveSeekShort(t *testing.T) {
	site := sitetest.New(t)
	owner := site.Guest()
	seek(owner, object{"clock": blitz})
	socket := owner.Dial("/lobby/socket")
	awaitLobby(socket, nil)
	left := make(chan struct{}, 1)
	defer site.DB.Subscribe(club.SeeksTopic(sitetest.Read[server.Identity](owner.Get("/me")).ID), left)()
	socket.Conn.CloseNow()
	<-left
	site.Advance(6 * time.Second)
	sitetest.Expect(t, "seeks", len(lobbyOf(site.Visitor()).Open), 0)
}

func TestTheLobbyIsLiveAcrossNodes(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		owner, taker := nodes[0].Guest(), nodes[1].Guest()
		ownersSocket, takersSocket := owner.Dial("/lobby/socket"), taker.Dial("/lobby/socket")
		seek(owner, object{"clock": blitz})
		offer := awaitLobby(takersSocket, func(l clubapi.Lobby) bool { return len(l.Open) == 1 }).Open[0]
		id := sitetest.Read[clubapi.Seek](taker.Post("/seeks/"+offer.ID+"/accept", nil)).Game
		awaitLobby(ownersSocket, func(l clubapi.Lobby) bool { return len(l.Mine) == 1 && l.Mine[0].Game == id })
		awaitLobby(takersSocket, func(l clubapi.Lobby) bool { return len(l.Open) == 0 })
	})
}

func TestRacesInTheLobbyHaveOneOutcome(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		guests := make([]*sitetest.Client, 16)
		for i := range guests {
			guests[i] = nodes[i%2].Guest()
		}

		atOnce(len(guests), func(i int) *sitetest.Response { return guests[i].Post("/seeks", object{"clock": blitz}) })
		for _, guest := range guests {
			sitetest.Expect(t, "games after all sought at once", len(sitetest.Read[gameapi.GameList](guest.Get("/games")).Games), 1)
		}

		path := "/seeks/" + seek(guests[0], object{"clock": turnBased}).ID
		answers := atOnce(len(guests), func(i int) *sitetest.Response {
			if i == 0 {
				return remove(guests[0], path)
			}
			return guests[i].Post(path+"/accept", nil)
		})
		sitetest.Expect(t, "acceptances and withdrawals that won", successes(answers), 1)

		offers := []clubapi.Seek{seek(guests[0], object{"clock": blitz}), seek(guests[0], object{})}
		answers = atOnce(2, func(i int) *sitetest.Response { return guests[i+1].Post("/seeks/"+offers[i].ID+"/accept", nil) })
		sitetest.Expect(t, "live games begun at once by one owner", successes(answers), 1)
	})
}

func TestGamesToWatchAreBetweenTwoPeopleAndInPlay(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		red, black := register(site, "red-player"), register(site, "black-player")
		want := []string{
			startRated(red, black, blitz),
			sitetest.StartGame(red.Client, black.Client, object{"clock": blitz}),
			startRated(red, black, turnBased),
			sitetest.StartGame(red.Client, black.Client, nil),
		}
		finish(startRated(red, black, blitz), red.Client, black.Client, "1-0")
		invitation := red.Post("/games", object{"opponent": "friend", "clock": blitz}).Game().ID
		red.Post("/games", object{"opponent": "self", "clock": blitz}).OK()

		var got []string
		for _, game := range sitetest.Read[gameapi.GameList](site.Visitor().Get("/lobby/games")).Games {
			got = append(got, "/games/"+game.ID)
		}
		sitetest.Expect(t, "games", strings.Join(got, " "), strings.Join(want, " "))
		if profile := black.Get(red.path() + "/games?status=playing").OK().Body; strings.Contains(string(profile), invitation) {
			t.Error("a profile gives away the link to a free seat")
		}
	})
}

func TestARatingGivesWayOnlyIfItsOwnerSaysSo(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		owner, other, guest := register(site, "red-player").Client, register(site, "black-player").Client, site.Guest()
		either := object{"clock": turnBased, "rated": true, "orUnrated": true}
		rated, unrated := object{"clock": turnBased, "rated": true}, object{"clock": turnBased}
		outcome := func(answer clubapi.Seek) string {
			if answer.Status != club.SeekMatched || answer.Rated != owner.Get("/games/"+answer.Game).Game().Rated {
				t.Fatalf("the answer is %+v", answer)
			}
			return map[bool]string{true: "rated", false: "unrated"}[answer.Rated]
		}
		for name, test := range map[string]struct {
			opponent *sitetest.Client
			request  object
			want     string
		}{
			"a guest":                   {guest, unrated, "unrated"},
			"a guest who would be":      {guest, either, "unrated"},
			"a member who does not ask": {other, unrated, "unrated"},
			"a member who asks":         {other, either, "rated"},
			"a member who insists":      {other, rated, "rated"},
		} {
			seek(owner, either)
			sitetest.Expect(t, name+", second", outcome(seek(test.opponent, test.request)), test.want)
			seek(test.opponent, test.request)
			sitetest.Expect(t, name+", first", outcome(seek(owner, either)), test.want)
		}
		path := "/seeks/" + seek(owner, either).ID + "/accept"
		sitetest.Expect(t, "a guest who accepts", outcome(sitetest.Read[clubapi.Seek](guest.Post(path, nil))), "unrated")

		seek(guest, unrated)
		sitetest.Expect(t, "one who insists, and a guest", seek(other, rated).Status, club.SeekOpen)
		sitetest.Expect(t, "with both waiting", outcome(seek(owner, either)), "rated")
	})
}
