package clubapi_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/clubapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

func ratingsIn(players gameapi.Seats) string {
	return fmt.Sprintf("%d%+d %d%+d", players.Red.Rating, players.Red.RatingChange, players.Black.Rating, players.Black.RatingChange)
}

// career is all that the site shows of a member's turn-based rating.
func career(m member) string {
	text := ""
	for _, rating := range m.profile().Ratings {
		text += fmt.Sprintf("%d±%d in %d games:", rating.Rating, rating.Deviation, rating.Games)
	}
	for _, point := range sitetest.Read[clubapi.RatingHistory](m.Get(m.path() + "/ratings?speed=correspondence")).Points {
		text += fmt.Sprintf(" %d±%d", point.Rating, point.Deviation)
	}
	for _, game := range sitetest.Read[gameapi.GameList](m.Get(m.path() + "/games")).Games {
		seat := game.Players.Red
		if game.Players.You == "black" {
			seat = game.Players.Black
		}
		text += fmt.Sprintf(" [%d%+d]", seat.Rating, seat.RatingChange)
	}
	return text
}

func TestOnlyAFinishedRatedGameChangesRatings(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		red, black := register(site, "red-player"), register(site, "black-player")
		red.Post(startRated(red, black, turnBased)+"/abort", object{}).OK()
		finish(sitetest.StartGame(red.Client, black.Client, object{"clock": turnBased}), red.Client, black.Client, "1-0")
		sitetest.Expect(t, "ratings so far", len(red.profile().Ratings), 0)

		first := playRated(red, black, "1-0")
		sitetest.Expect(t, "the first game", ratingsIn(first.Players), "1500+162 1500-162")
		sitetest.Expect(t, "as stored", ratingsIn(red.Get("/games/"+first.ID).Game().Players), "1500+162 1500-162")
		red.Post("/games/"+first.ID+"/rematch", object{}).OK()
		rematch := red.Get("/games/" + black.Post("/games/"+first.ID+"/rematch", object{}).Game().Rematch).Game()
		sitetest.Expect(t, "the rematch", ratingsIn(rematch.Players), "1338+0 1662+0")

		live := startRated(red, black, blitz)
		sitetest.Play(live, red.Client, black.Client, "h2e2 h9g7")
		site.Advance(6 * time.Minute)
		red.Dial(live + "/socket").AwaitEnd()
		sitetest.Expect(t, "a loss on time, at another speed", ratingsIn(red.Get(live).Game().Players), "1500-162 1500+162")
	})
}

func TestRacingResultsAreEachRatedOnce(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		players := []member{register(nodes[0], "horse"), register(nodes[1], "cannon"), register(nodes[0], "chariot")}
		const games = 12
		var paths [games]string
		for i := range paths {
			paths[i] = startRated(players[i%3], players[(i+1)%3], turnBased)
		}
		// Both players of every game resign, on different nodes.
		resignations := atOnce(2*games, func(i int) *sitetest.Response {
			return players[(i/2+i%2)%3].At(nodes[i%2].URL).Post(paths[i/2]+"/resign", object{})
		})
		sitetest.Expect(t, "resignations", successes(resignations), games)

		for _, player := range players {
			rating := 1500
			for _, game := range sitetest.Read[gameapi.GameList](player.Get("/games")).Games {
				for _, seat := range []*gameapi.Player{game.Players.Red, game.Players.Black} {
					if seat.ID == player.id {
						rating += seat.RatingChange
					}
				}
			}
			got := player.profile().Ratings[0]
			sitetest.Expect(t, "rated games", got.Games, 2*games/3)
			sitetest.Expect(t, "the rating, against the sum of its changes", got.Rating, rating)
		}
		expectExactTotals(t, nodes[0])
	})
}

// playSeries plays five games among three new members. The second has the given
// result, or is left out if that is "*".
func playSeries(site *sitetest.Site, name, second string) (a, b, third member, secondID string) {
	a, b, third = register(site, name+" a"), register(site, name+" b"), register(site, name+" c")
	playRated(a, b, "0-1")
	if second != "*" {
		secondID = playRated(a, b, second).ID
	}
	playRated(b, a, "1/2-1/2")
	playRated(third, a, "1-0")
	playRated(a, b, "1-0")
	return a, b, third, secondID
}

func TestACorrectionGivesTheRatingsOfTheRightResult(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		admin := newAdmin(t, site, "organiser")
		a, b, third, id := playSeries(site, "corrected", "1-0")
		thirdsCareer := career(third)
		correct := func(result string) gameapi.GameView {
			return admin.Post("/admin/games/"+id+"/result", object{"result": result}).Game()
		}

		for i, result := range []string{"0-1", "*"} {
			correct(result)
			correct(result)
			rightA, rightB, _, _ := playSeries(site, fmt.Sprint("right ", i), result)
			sitetest.Expect(t, result+" for Red", career(a), career(rightA))
			sitetest.Expect(t, result+" for Black", career(b), career(rightB))
			sitetest.Expect(t, result+" for a later opponent", career(third), thirdsCareer)
			expectExactTotals(t, site)
		}

		before := a.profile().Ratings[0]
		change := correct("1-0").Players.Red.RatingChange
		after := a.profile().Ratings[0]
		if change <= 0 || after.Rating != before.Rating+change || after.Games != before.Games+1 {
			t.Errorf("a void game that counts again, by %+d, led from %+v to %+v", change, before, after)
		}
		expectExactTotals(t, site)
	})
}

func TestVoidingAnOnlyGameLeavesNoRating(t *testing.T) {
	site := sitetest.New(t)
	red, black := register(site, "red-player"), register(site, "black-player")
	id := playRated(red, black, "1-0").ID
	voided := newAdmin(t, site, "organiser").Post("/admin/games/"+id+"/result", object{"result": "*"}).Game()
	sitetest.Expect(t, "the game", ratingsIn(voided.Players), "1500+0 1500+0")
	sitetest.Expect(t, "the careers", career(red)+career(black), "")
}

func TestTheLeaderboardPutsSettledRatingsFirst(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		red, black := register(site, "red-player"), register(site, "black-player")
		for range 14 {
			playRated(red, black, "1/2-1/2")
		}
		playRated(red, black, "0-1")
		playRated(register(site, "lucky"), register(site, "unlucky"), "1-0")

		ranking := ""
		for _, offset := range []int{0, 3} {
			page := sitetest.Read[clubapi.Leaderboard](red.Get(fmt.Sprint("/leaderboard?speed=correspondence&limit=3&offset=", offset)))
			for _, leader := range page.Leaders {
				ranking += fmt.Sprint(leader.Rank, " ", leader.Name, " ", leader.Provisional, ", ")
			}
			sitetest.Expect(t, "the next page", page.NextOffset, 3-offset)
		}
		sitetest.Expect(t, "ranking", ranking, "1 black-player false, 2 red-player false, 3 lucky true, 4 unlucky true, ")
	})
}
