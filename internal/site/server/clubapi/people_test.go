package clubapi_test

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/clubapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func peopleOf(m member) clubapi.People {
	return sitetest.Read[clubapi.People](m.Get("/account/people"))
}

// noticesOf returns the member's unread notices of one kind, in English.
func noticesOf(t *testing.T, site *sitetest.Site, m member, kind notify.Kind) (texts []string) {
	t.Helper()
	notices, err := notify.Unread(t.Context(), site.DB, m.id)
	must.Succeed(t, err)
	for _, notice := range notices {
		if notice.Kind == kind {
			text, _ := notice.Words(i18n.Match("en", ""))
			texts = append(texts, text)
		}
	}
	return texts
}

func TestAFollowerSeesAMemberComeOnlineAndPlay(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		fan, star := register(nodes[0], "fan"), register(nodes[1], "star")
		page, key := fan.Dial("/pages/people/socket"), strconv.FormatInt(star.id, 10)
		fan.Post("/account/following/STAR", nil).OK()
		fan.Post("/account/following/star", nil).OK()
		expectText(t, awaitList(page, "following", 1).HTML[key], "Offline", "/lobby?challenge=star")

		live := path.Base(sitetest.StartGame(star.Client, nodes[1].Guest(), object{"clock": blitz}))
		sitetest.StartGame(star.Client, nodes[1].Guest(), object{"clock": turnBased})
		star.Post("/games", object{"opponent": "friend", "clock": blitz}).OK() // whose link is private
		star.Dial("/events/socket")
		expectText(t, awaitList(page, "following", 1).HTML[key], "Playing now", "/game/"+live)
		sitetest.Expect(t, "the game in the API", peopleOf(fan).Following[0].Game, live)

		fan.Post("/account/following/fan", nil).Refused(409, "oneself")
		fan.Post("/account/following/nobody", nil).Refused(404, "no-player")
		nodes[0].Guest().Post("/account/blocks/star", nil).Refused(403, "members-only")
		remove(fan.Client, "/account/following/star").OK()
		awaitList(page, "following", 0)
	})
}

func TestABlockEndsOffersRematchesAndChatBothWays(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		me, pest := register(nodes[0], "me"), register(nodes[1], "pest")
		finished, running := startRated(me, pest, turnBased), startRated(me, pest, turnBased)
		finish(finished, me.Client, pest.Client, "1/2-1/2")
		pest.Post(finished+"/rematch", object{}).OK()
		pest.Post(running+"/chat", object{"text": "hurry up"}).OK()
		pest.Post("/account/following/me", nil).OK()
		seek(pest.Client, object{"opponent": "me", "clock": turnBased})
		seek(me.Client, object{"opponent": "pest", "clock": object{"days": 5}})
		open := seek(me.Client, object{"clock": turnBased})
		gamePage, lobbyPage := pest.Dial(running+"/socket"), pest.Dial("/pages/lobby/socket")
		awaitList(lobbyPage, "open-seeks", 1)
		sitetest.Expect(t, "notices of chat before", len(noticesOf(t, nodes[0], me, notify.GameChat)), 1)

		me.Post("/account/blocks/pest", nil).OK()
		awaitList(lobbyPage, "open-seeks", 0)
		sitetest.Await(gamePage, "chat", func(message struct{ Chat gameapi.Chat }) bool { return message.Chat.Closed })
		for _, pair := range [][2]member{{me, pest}, {pest, me}} {
			one, other := pair[0], pair[1]
			sitetest.Expect(t, "offers seen", len(lobbyOf(one.Client).Challenges)+len(lobbyOf(one.Client).Open), 0)
			one.Post("/seeks", object{"opponent": other.name}).Refused(403, "blocked")
			one.Post(finished+"/rematch", object{}).Refused(403, "blocked")
			one.Post(running+"/chat", object{"text": "hello"}).Refused(403, "blocked")
			one.Post("/account/following/"+other.name, nil).Refused(403, "blocked")
			invitation := one.Post("/games", object{"opponent": "friend"}).Game()
			other.Post("/games/"+invitation.ID+"/join", object{}).Refused(403, "blocked")
		}
		for _, kind := range []notify.Kind{notify.GameChat, notify.GameRematchOffer, notify.ChallengeMade} {
			sitetest.Expect(t, "notices of "+string(kind), len(noticesOf(t, nodes[0], me, kind)), 0)
		}
		sitetest.Expect(t, "messages shown", len(sitetest.Read[gameapi.Chat](me.Get(running+"/chat")).Messages), 0)
		sitetest.Expect(t, "followed", len(peopleOf(pest).Following), 0)
		pest.Post("/seeks/"+open.ID+"/accept", nil).Refused(403, "blocked")
		sitetest.Expect(t, "a fitting offer", seek(pest.Client, object{"clock": turnBased}).Status, club.SeekOpen)
		sitetest.Play(running, me.Client, pest.Client, "h2e2 h9g7")

		disguise := nodes[1].Guest()
		seek(disguise, object{"opponent": "me", "clock": turnBased})
		enter(disguise, "/sessions", credentials("pest"))
		sitetest.Expect(t, "a guest's challenge after signing in", len(lobbyOf(me.Client).Challenges), 0)

		remove(pest.Client, "/account/blocks/me").OK()
		sitetest.Expect(t, "who is still blocked", peopleOf(me).Blocked[0].Name, "pest")
		remove(me.Client, "/account/blocks/pest").OK()
		pest.Post(running+"/chat", object{"text": "sorry"}).OK()
		pest.Post("/seeks/"+open.ID+"/accept", nil).OK()
	})
}

func TestTheListsAreLimitedAndForgetAClosedAccount(t *testing.T) {
	site := sitetest.New(t)
	me, other := register(site, "me"), register(site, "other")
	for table, route := range map[string]string{"follows": "following", "blocks": "blocks"} {
		var last int64
		must.Succeed(t, site.DB.Write(t.Context(), func(tx *store.Tx) error {
			for range club.MaxFollowed {
				user, err := tx.CreateUser(t.Context(), site.Now())
				if err != nil {
					return err
				}
				if _, err := tx.Exec(t.Context(), `INSERT INTO `+table+` VALUES (?, ?)`, me.id, user.ID); err != nil {
					return err
				}
				last = user.ID
			}
			return nil
		}))
		expectText(t, me.Post("/account/"+route+"/other", nil).Refused(409, map[string]string{
			"follows": "too-many-followed", "blocks": "too-many-blocked",
		}[table]).Detail, "500")
		_, err := site.DB.Exec(t.Context(), `DELETE FROM `+table+` WHERE other_id = ?`, last)
		must.Succeed(t, err)
		me.Post("/account/"+route+"/other", nil).OK()
		remove(me.Client, "/account/"+route+"/other").OK()
	}

	other.Post("/account/blocks/me", nil).OK()
	me.Post("/account/deletion", object{"password": password}).OK()
	var rows int
	must.Succeed(t, site.DB.QueryRow(t.Context(), `SELECT (SELECT count(*) FROM follows) + (SELECT count(*) FROM blocks)`).Scan(&rows))
	sitetest.Expect(t, "rows left", rows, 0)
}

func TestFollowingAndBlockingShareALimitForEachMember(t *testing.T) {
	site := sitetest.New(t)
	restless, other := register(site, "restless"), register(site, "other")
	for range 30 {
		restless.Post("/account/following/other", nil).OK()
		remove(restless.Client, "/account/following/other").OK()
	}
	restless.Post("/account/blocks/other", nil).Refused(429, "too-often")
	other.Post("/account/following/restless", nil).OK()
	site.Advance(time.Minute)
	restless.Post("/account/blocks/other", nil).OK()
}

func TestARenamedMemberKeepsEverything(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		host, fox := newAdmin(t, site, "Heron"), register(site, "Fxo")
		played := startRated(fox, host, turnBased)
		sitetest.Play(played, fox.Client, host.Client, "h2e2 h9g7")
		finish(played, fox.Client, host.Client, "1-0")
		watcher := host.Dial(startRated(fox, host, turnBased) + "/socket")
		rename := func(from, to string) *sitetest.Response {
			return host.Post("/admin/players/"+from+"/name", object{"name": to})
		}
		fox.Post("/admin/players/Fxo/name", object{"name": "Fox"}).Refused(403, "admins-only")
		rename("Fxo", "Her0n").Refused(409, "name-taken")
		rename("Fxo", "Guest").Refused(409, "name-taken")
		rename("Fxo", "<Fox>").Refused(422, "name-character")
		rename("Fxo", " ").Refused(422, "name-length")
		rename("Heron", "Crane").Refused(403, "other-admin")
		rename("Fxo", "fox").OK()
		sitetest.Expect(t, "the new name", sitetest.Read[clubapi.MemberName](rename("fox", " Ｆox ")).Name, "Fox")
		rename("Fox", "Fox").OK()

		fox.name = "Fox"
		sitetest.Expect(t, "the session's name", sitetest.Read[struct{ Name string }](fox.Get("/me")).Name, "Fox")
		sitetest.Expect(t, "the game's player", host.Get(played).Game().Players.Red.Name, "Fox")
		sitetest.Expect(t, "rated games", fox.profile().Ratings[0].Games, 1)
		sitetest.Expect(t, "games in the library", sitetest.Read[struct{ Games int }](host.Get("/library/games?player=Fox")).Games, 1)
		expectText(t, strings.Join(noticesOf(t, site, fox, notify.AccountRenamed), "|")+"$", "name to Fox. Sign in", "password.$")
		host.Get("/players/Fxo").Refused(404, "no-player")
		sitetest.Await(watcher, "update", func(update gameapi.GameUpdate) bool {
			return update.Players != nil && update.Players.Red.Name == "Fox"
		})

		// The old name lets the member in until somebody else takes it.
		sitetest.Expect(t, "who signs in by the old name", signIn(site, "Fxo").id, fox.id)
		namesake := object{"name": "Fxo", "password": "another password"}
		newcomer := enter(site.Visitor(), "/accounts", namesake)
		site.Visitor().Post("/sessions", credentials("Fxo")).Refused(403, "wrong-credentials")
		sitetest.Expect(t, "who signs in by the new name", signIn(site, "Fox").id, fox.id)
		sitetest.Expect(t, "who signs in as the namesake", enter(site.Visitor(), "/sessions", namesake).id, newcomer.id)

		formerNames := func() string {
			log := sitetest.Read[clubapi.AdminLog](host.Get("/admin/log")).Actions
			log = slices.DeleteFunc(log, func(done club.AdminAction) bool { return done.Action != "rename" })
			return fmt.Sprintf("%d %s %s", len(log), log[0].FormerName, log[1].FormerName)
		}
		sitetest.Expect(t, "the log", formerNames(), "2 fox Fxo")
		fox.Post("/account/deletion", object{"password": password}).OK()
		sitetest.Expect(t, "the log after the account is closed", formerNames(), "2  ")
		var kept int
		must.Succeed(t, site.DB.QueryRow(t.Context(), `SELECT count(*) FROM former_names`).Scan(&kept))
		sitetest.Expect(t, "former names after the account is closed", kept, 0)
	})
}

func TestAPrintedCardOutlastsARename(t *testing.T) {
	site := sitetest.New(t)
	host := newAdmin(t, site, "Heron")
	order := object{"key": firstKey, "names": []string{"Pupil 0"}}
	printed := cardsOf(host.Post("/admin/cards", order))[0]
	typed := object{"name": printed.Name, "password": printed.Password}
	for i := range 4 {
		if i == 3 {
			sitetest.Expect(t, "the name after three renames", enter(site.Visitor(), "/sessions", typed).name, "Pupil 3")
		}
		host.Post(fmt.Sprintf("/admin/players/Pupil%%20%d/name", i), object{"name": fmt.Sprint("Pupil ", i+1)}).OK()
	}
	site.Visitor().Post("/sessions", typed).Refused(403, "wrong-credentials")
	reprinted := cardsOf(host.Post("/admin/cards", order))[0]
	sitetest.Expect(t, "the reprinted card", reprinted.Name+reprinted.Password, "Pupil 4"+printed.Password)
}
