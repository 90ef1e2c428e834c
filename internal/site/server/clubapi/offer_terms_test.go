package clubapi_test

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/clubapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

func TestARatingRangeHoldsBothWays(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		strong, weak, guest := register(site, "strong"), register(site, "weak"), site.Guest()
		playRated(strong, weak, "1-0") // they become 1662.3 and 1337.7

		for i, c := range []struct {
			first, second   *sitetest.Client
			lowest, highest int // of the first's range
			meet            bool
		}{
			{strong.Client, weak.Client, 1338, 1338, true},
			{strong.Client, weak.Client, 1339, 0, false},
			{weak.Client, strong.Client, 0, 1662, true},
			{weak.Client, strong.Client, 0, 1661, false},
			{strong.Client, guest, 1500, 1500, true},
			{strong.Client, guest, 1501, 0, false},
		} {
			// Each case has clocks of its own, so that it meets no earlier offer.
			ranged := func(days int) clubapi.Seek {
				return seek(c.first, object{"clock": object{"days": days}, "minRating": c.lowest, "maxRating": c.highest})
			}
			plain := func(days int) clubapi.Seek { return seek(c.second, object{"clock": object{"days": days}}) }
			ranged(3*i + 1)
			sitetest.Expect(t, "pairing with a waiting range", plain(3*i+1).Status == club.SeekMatched, c.meet)
			plain(3*i + 2)
			sitetest.Expect(t, "pairing with an arriving range", ranged(3*i+2).Status == club.SeekMatched, c.meet)
			if answer := c.second.Post("/seeks/"+ranged(3*i+3).ID+"/accept", nil); c.meet {
				answer.OK()
			} else {
				answer.Refused(403, "out-of-range")
			}
		}

		near := seek(strong.Client, object{"clock": object{"days": 30}, "ratingWithin": 100})
		sitetest.Expect(t, "the range around a rating", [2]int{near.MinRating, near.MaxRating}, [2]int{1562, 1762})
		row := awaitList(weak.Dial("/pages/lobby/socket"), "open-seeks", len(lobbyOf(weak.Client).Open)).HTML[near.ID]
		expectText(t, row, "For ratings 1562–1762", "Not for your rating")

		guest.Post("/seeks", object{"clock": blitz, "minRating": 1600, "maxRating": 1400}).Refused(422, "range-reversed")
		guest.Post("/seeks", object{"minRating": 1600}).Refused(422, "range-untimed")
		guest.Post("/seeks", object{"clock": blitz, "minRating": 1600, "opponent": "weak"}).Refused(422, "range-challenge")
	})
}

func TestAChallengeFromASetPosition(t *testing.T) {
	const ending = "3k5/9/9/9/9/9/9/9/9/R3K4 b - - 0 1"
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		coach, pupil := register(site, "coach"), register(site, "pupil")
		offer := func(terms object) *sitetest.Response {
			terms["opponent"], terms["clock"] = "pupil", turnBased
			return coach.Post("/seeks", terms)
		}
		offer(object{"fen": ending, "rated": true}).Refused(422, "rated-position")
		offer(object{"fen": ending, "handicap": "cannon"}).Refused(422, "position-and-handicap")
		offer(object{"fen": "not a position"}).Refused(422, "bad-position")
		facing := offer(object{"fen": "4k4/9/9/9/9/9/9/9/9/R3K4 w"}).Refused(422, "bad-position")
		expectText(t, facing.Detail, "generals")
		mated := offer(object{"fen": "3k5/9/9/9/9/9/9/9/9/3RK4 b"}).Refused(422, "position-over")
		sitetest.Expect(t, "why it is over", mated.Cause, "checkmate")
		expectText(t, strings.ToLower(mated.Detail), "checkmate")

		made := sitetest.Read[clubapi.Seek](offer(object{"fen": " 3k5/9/9/9/9/9/9/9/9/R3K4 b\n", "side": "red"}))
		sitetest.Expect(t, "the same offer again", sitetest.Read[clubapi.Seek](offer(object{"fen": ending, "side": "red"})).ID, made.ID)
		row := awaitList(pupil.Dial("/pages/lobby/socket"), "challenges", 1).HTML[made.ID]
		expectText(t, row, `data-position="`+ending+`"`, `data-below="black"`, "Black to move")
		sitetest.Expect(t, "a challenge from the usual start", seek(pupil.Client, object{"opponent": "coach", "clock": turnBased}).Status, club.SeekOpen)

		started := "/games/" + sitetest.Read[clubapi.Seek](pupil.Post("/seeks/"+made.ID+"/accept", nil)).Game
		view := pupil.Post(started+"/moves", object{"move": "d9d8", "ply": 0}).Game()
		sitetest.Expect(t, "rated", view.Rated, false)
	})
}
