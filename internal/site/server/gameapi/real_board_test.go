package gameapi_test

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/rating"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/clubapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const redMates = "h2e2 h7i7 e2e6 a9a8 b2b4 a8a7 b4e4"

func enterResult(t *testing.T, site *sitetest.Site, terms game.Terms, red, black int64, result xiangqi.Result) (id string) {
	write(t, site, func(tx *store.Tx) (err error) {
		id, err = site.Games.EnterResult(t.Context(), tx, play.RealBoardResult{Terms: terms, Red: red, Black: black, Result: result})
		return err
	})
	return id
}

func recordMoves(client *sitetest.Client, id, moves string) *sitetest.Response {
	return client.Do(http.MethodPut, "/games/"+id+"/moves", object{"moves": append([]string{}, strings.Fields(moves)...)})
}

func wantRealBoardRating(t *testing.T, site *sitetest.Site, user int64, value, games int) {
	t.Helper()
	ratings, err := rating.OfUser(t.Context(), site.DB, user)
	must.Succeed(t, err)
	if len(ratings) != 1 || ratings[0].Speed != game.OnRealBoard || ratings[0].Rating != value || ratings[0].Games != games {
		t.Errorf("the ratings are %+v, want %d after %d games", ratings, value, games)
	}
}

func TestAStandInsGamesAreRatedOnceTheyAreAMembers(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		ctx, red := t.Context(), newMember(t, site, "red-player")
		redID, memberID := idOf(red), idOf(newMember(t, site, "black-player"))
		var standIn, unused int64
		write(t, site, func(tx *store.Tx) (err error) {
			if unused, err = tx.CreateStandIn(ctx, "Unused", site.Now()); err != nil {
				return err
			}
			standIn, err = tx.CreateStandIn(ctx, "Visiter", site.Now())
			return err
		})
		id := enterResult(t, site, eventTerms(t, site), redID, standIn, xiangqi.RedWins)
		recordMoves(red, id, "h2e2").OK()
		write(t, site, func(tx *store.Tx) error { return tx.RelabelStandIn(ctx, standIn, "Visitor One") })

		view := red.Get("/games/" + id).Game()
		if black := view.Players.Black; black.Name != "Visitor One" || !black.Guest || view.Rated {
			t.Errorf("Black is %+v, and the game is rated: %v", black, view.Rated)
		}
		if pgn := string(red.Get("/games/" + id + "/download").Body); !strings.Contains(pgn, `[Black "Visitor One"]`) {
			t.Errorf("the download is\n%s", pgn)
		}
		if found := searchLibrary(site, "player=visitor&event=spring"); len(found) != 1 || found[0].Black != "Visitor One" {
			t.Errorf("the library finds %+v", found)
		}

		for range 2 {
			write(t, site, func(tx *store.Tx) error { return tx.MergeUser(ctx, standIn, memberID) })
		}
		wantRealBoardRating(t, site, redID, 1662, 1)
		wantRealBoardRating(t, site, memberID, 1338, 1)
		for _, rated := range []bool{false, true} {
			all := tallyOf(t, site, club.StatisticsFilter{Speed: game.OnRealBoard, Rated: rated})
			own := tallyOf(t, site, club.StatisticsFilter{Player: memberID, Rated: rated})
			if all.Totals != (store.Totals{Red: 1}) || own.Lost != 1 {
				t.Errorf("rated only = %v: the site counts %+v and the member %+v", rated, all, own)
			}
		}
		if found := searchLibrary(site, "player=black-player"); len(found) != 1 {
			t.Errorf("the library finds %+v", found)
		}
		var board clubapi.Leaderboard
		if red.Get("/leaderboard?speed=real-board").Into(&board); len(board.Leaders) != 2 || board.Leaders[0].Name != "red-player" {
			t.Errorf("the leaders are %+v", board.Leaders)
		}

		must.Succeed(t, site.DB.ClearAbandoned(ctx, site.Now().Add(2*store.AbandonedAfter)))
		if user, err := store.FindUser(ctx, site.DB, unused); err != nil || !user.StandIn {
			t.Errorf("after clearing, the unused stand-in is %+v, %v", user, err)
		}
	})
}

func TestAGuestWhoRegistersIsRatedForWhatStillCounts(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		terms, guest := eventTerms(t, site), site.Guest()
		member, guestID := idOf(newMember(t, site, "red-player")), idOf(guest)
		enterResult(t, site, terms, member, guestID, xiangqi.BlackWins)
		enterResult(t, site, terms, idOf(site.Guest()), guestID, xiangqi.RedWins)
		enterResult(t, site, game.Standard(), member, guestID, xiangqi.RedWins)
		voided := enterResult(t, site, terms, member, guestID, xiangqi.RedWins)
		write(t, site, func(tx *store.Tx) error { return site.Games.Overrule(t.Context(), tx, voided, xiangqi.Ongoing) })

		guest.Post("/accounts", object{"name": "black-player", "password": "across the river"}).OK()
		wantRealBoardRating(t, site, guestID, 1662, 1)
	})
}

func TestALateResultCallsNobodyToTheBoard(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		ctx, terms := t.Context(), eventTerms(t, site)
		red, banned, gone := idOf(newMember(t, site, "red-player")), idOf(site.Guest()), idOf(newMember(t, site, "leaver"))
		write(t, site, func(tx *store.Tx) error {
			return tx.UpdateUser(ctx, &store.User{ID: banned, Name: "outcast", Banned: true})
		})
		write(t, site, func(tx *store.Tx) error { return tx.EraseUser(ctx, gone) })
		enterResult(t, site, terms, red, banned, xiangqi.RedWins)
		enterResult(t, site, terms, red, gone, xiangqi.RedWins)

		wantRealBoardRating(t, site, red, 1662, 1)
		kinds, err := store.All(ctx, site.DB, store.Column[notify.Kind], `SELECT kind FROM events WHERE user_id = ?`, red)
		if err != nil || !slices.Equal(kinds, []notify.Kind{notify.GameEnded, notify.GameEnded}) {
			t.Errorf("the player is told %v, %v", kinds, err)
		}
	})
}

func TestWhoMayRecordWhichMoves(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		terms, red, black, arbiter := eventTerms(t, site), site.Guest(), site.Guest(), newMember(t, site, "arbiter")
		must.Succeed(t, site.Tournaments.SetArbiter(t.Context(), &store.User{Admin: true}, terms.Event, idOf(arbiter), true))
		id := enterResult(t, site, terms, idOf(red), idOf(black), xiangqi.Draw)
		for _, format := range []string{"pgn", "xqf", "dhtmlxq", "wxf", "text", "json", "svg"} {
			red.Get("/games/" + id + "/download?format=" + format).OK()
		}

		stranger := site.Guest()
		recordMoves(stranger, id, "h2e2").Refused(403, "not-your-game")
		if stranger.Get("/games/"+id).Game().MayRecord || !arbiter.Get("/games/"+id).Game().MayRecord {
			t.Error("the game does not say who may record its moves")
		}
		if status := stranger.Get(site.URL + "/game/" + id + "/moves").Status; status != http.StatusForbidden {
			t.Errorf("a stranger opens the page with status %d", status)
		}
		elsewhere := enterResult(t, site, game.Standard(), idOf(red), idOf(black), xiangqi.Draw)
		recordMoves(arbiter, elsewhere, "h2e2").Refused(403, "not-your-game")
		online := red.Post(sitetest.StartGame(red, black, nil)+"/resign", object{}).Game().ID
		recordMoves(red, online, "h2e2").Refused(409, "moves-fixed")

		// Only M8.7 shows that C5.1 is a soldier's step, for the cannon could go to file 1 too.
		if view := recordMoves(arbiter, id, "P2-5 M8.7 C5.1").Game(); strings.Join(view.Moves, " ") != "h2e2 h9g7 e3e4" {
			t.Errorf("the Vietnamese moves are %v", view.Moves)
		}
		if view := recordMoves(arbiter, id, "炮二平五 H8+7 h0g2").Game(); strings.Join(view.Moves, " ") != "h2e2 h9g7 h0g2" {
			t.Errorf("the moves are %v", view.Moves)
		}
		recordMoves(red, id, redMates).Refused(422, "contradicts-result")
		if problem := recordMoves(red, id, "h2e2 a9a0").Refused(422, "illegal-move"); !strings.HasPrefix(problem.Detail, "Move 2 ") {
			t.Errorf("the refusal is %q", problem.Detail)
		}
		if view := black.Get("/games/" + id).Game(); view.Ply != 3 || view.Result != xiangqi.Draw {
			t.Errorf("refusals left %+v", view.GameProgress)
		}
	})
}

func TestTheLibraryAndReviewsFollowCorrectedMoves(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		red, black := newMember(t, site, "red-player"), newMember(t, site, "black-player")
		id := enterResult(t, site, eventTerms(t, site), idOf(red), idOf(black), xiangqi.RedWins)
		red.Post("/reviews", object{"game": id}).Refused(422, "no-moves")
		reaching := func(fen string) int { return len(searchLibrary(site, "fen="+url.QueryEscape(fen))) }

		first := recordMoves(red, id, "h2e2").Game().FEN
		if reaching(first) != 1 {
			t.Error("the library lacks the added move")
		}
		red.Post("/reviews", object{"game": id}).OK()
		second := recordMoves(black, id, "c3c4").Game().FEN
		red.Get("/reviews/"+id).Refused(404, "not-found")
		if reaching(first) != 0 || reaching(second) != 1 {
			t.Error("the library does not follow a correction")
		}

		recordMoves(red, id, "").OK()
		if found := searchLibrary(site, ""); len(found) != 0 || !site.Library.IsEmpty() {
			t.Errorf("a game with no moves is in the library: %+v", found)
		}
		mated := recordMoves(red, id, redMates).Game()
		if mated.Reason != xiangqi.Checkmate || reaching(mated.FEN) != 1 || site.Library.IsEmpty() {
			t.Errorf("the whole game ends by %q, or is not in the library", mated.Reason)
		}
		var stats club.Statistics
		if red.Get("/stats/breakdown?speed=real-board").Into(&stats); len(stats.ByReason) != 1 || stats.ByReason[0].Name != "checkmate" {
			t.Errorf("the endings are %+v", stats.ByReason)
		}
		wantRealBoardRating(t, site, idOf(red), 1662, 1)
	})
}
