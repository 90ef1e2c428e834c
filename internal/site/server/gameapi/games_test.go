package gameapi_test

import (
	"bytes"
	"image"
	_ "image/gif"
	_ "image/png"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type object = sitetest.Object

// doubleCannonMate is won by Red.
const doubleCannonMate = "h2e2 h7i7 e2e6 a9a8 b2b4 a8a7 b4e4"

// table is a game between two guests.
type table struct {
	red, black *sitetest.Client
	path       string
}

func newTable(site *sitetest.Site, settings object) table {
	red, black := site.Guest(), site.Guest()
	return table{red, black, sitetest.StartGame(red, black, settings)}
}

func (b table) play(moves string) gameapi.GameView {
	return sitetest.Play(b.path, b.red, b.black, moves)
}

func TestOnlyTypedCoordinatesFollowAlgebraicRanks(t *testing.T) {
	b := newTable(sitetest.New(t), nil)
	moves := b.path + "/moves?notation=algebraic"
	b.red.Post(moves, object{"ply": 0, "move": "h2e2", "typed": true}).Refused(422, "illegal-move")
	for range 2 {
		b.red.Post(moves, object{"ply": 0, "move": "h3e3", "typed": true}).OK()
	}
	if got := b.black.Post(moves, object{"ply": 1, "move": "h7e7"}).Game().Moves; strings.Join(got, " ") != "h2e2 h7e7" {
		t.Errorf("the moves are %v", got)
	}
}

func TestTwoFriendsPlayToMateAndAgain(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		b := newTable(site, nil)
		end := b.play(doubleCannonMate)
		if end.Result != "1-0" || end.Reason != "checkmate" || len(end.Legal) != 0 || end.Ending.Victim != "e9" {
			t.Errorf("the game ended as %+v, %+v", end.GameState, end.Ending)
		}
		if got := strings.Join(end.Moves, " "); got != doubleCannonMate || end.Plies[2].Captured != "p" || !end.Plies[6].Check {
			t.Errorf("moves %s, plies %+v", got, end.Plies)
		}
		b.black.Post(b.path+"/moves", object{"ply": 7, "move": "a7a8"}).Refused(409, "game-over")

		var totals store.Totals
		site.Visitor().Get("/stats").Into(&totals)
		if totals != (store.Totals{Red: 1}) {
			t.Errorf("totals %+v", totals)
		}

		b.red.Post(b.path+"/rematch", object{}).OK()
		next := b.black.Post(b.path+"/rematch", nil).Game().Rematch
		var mine, page gameapi.GameList
		b.black.Get("/games?status=my-turn").Into(&mine)
		if len(mine.Games) != 1 || mine.Games[0].ID != next || mine.Games[0].Players.You != "red" {
			t.Errorf("Black's turn in %+v, want in %s as Red", mine, next)
		}
		b.black.Get("/games?limit=1").Into(&mine)
		b.black.Get("/games?limit=1&before=" + mine.Next).Into(&page)
		if len(page.Games) != 1 || page.Games[0].FEN != end.FEN || page.Next != "" {
			t.Errorf("the second page is %+v", page)
		}
	})
}

func TestEveryActionChecksWhoAsks(t *testing.T) {
	site := sitetest.New(t)
	b, stranger := newTable(site, nil), site.Guest()
	before := b.play("h2e2 h9g7").Version
	for action, body := range map[string]object{
		"moves": {"ply": 2, "move": "h0g2"}, "chat": {"text": "hello"}, "mute": {"muted": true},
		"resign": {}, "abort": {}, "claim": {}, "draw": {}, "takeback": {}, "rematch": {}, "hint": {},
	} {
		site.Visitor().Post(b.path+"/"+action, body).Refused(401, "sign-in")
		stranger.Post(b.path+"/"+action, body).Refused(403, "not-seated")
		stranger.Post("/games/unknown/"+action, body).Refused(404, "not-found")
	}
	stranger.Get(b.path+"/chat").Refused(403, "not-seated")
	stranger.Post(b.path+"/join", object{}).Refused(409, "seat-taken")
	b.black.Post(b.path+"/moves", object{"ply": 2, "move": "h0g2"}).Refused(409, "not-your-turn")
	b.red.Post(b.path+"/moves", object{"ply": 0, "move": "b2e2"}).Refused(409, "stale-ply")
	if view := b.red.Post(b.path+"/moves", object{"ply": 0, "move": "h2e2"}).Game(); view.Version != before {
		t.Errorf("the version went from %d to %d", before, view.Version)
	}
}

func TestMovesInAnyNotationAndRefusalsInAnyLanguage(t *testing.T) {
	b := newTable(sitetest.New(t), nil)
	move := func(text string) *sitetest.Response {
		return b.red.Post(b.path+"/moves", object{"ply": 0, "move": text})
	}
	english := move("h0f1").Refused(422, "illegal-move")
	if english.Cause != "horse-leg" || !slices.Equal(english.Squares, []string{"g0"}) || english.Piece != "N" {
		t.Errorf("the problem is %+v", english)
	}
	move("hello").Refused(422, "unreadable-move")
	move("").Refused(422, "unreadable-move")
	move("R5+1").Refused(422, "illegal-move")
	b.red.Header.Set("Accept-Language", "zh-CN")
	if chinese := move("h0f1").Refused(422, "illegal-move"); !strings.Contains(chinese.Detail, "马") {
		t.Errorf("in Chinese: %s", chinese.Detail)
	}

	view := b.play("炮二平五 H8+7 H0-G2")
	if !slices.Equal(view.Moves, []string{"h2e2", "h9g7", "h0g2"}) || view.Plies[0].Text != "炮二平五" {
		t.Errorf("moves %v, shown as %+v", view.Moves, view.Plies)
	}
	if text := b.red.Get(b.path + "?notation=wxf").Game().Plies[0].Text; text != "C2=5" {
		t.Errorf("in WXF: %s", text)
	}
}

func TestAWarningComesBeforePerpetualCheckLoses(t *testing.T) {
	b := newTable(sitetest.New(t), object{"fen": "4k4/8R/9/9/9/9/9/9/9/3K5 w"})
	b.play("i8i9 e9e8 i9i8 e8e9 i8i9 e9e8")
	view := b.red.Get(b.path).Game()
	if !slices.Equal(view.Losing, []string{"i9i8"}) || view.Warning == nil || view.Warning.Offender != "red" {
		t.Fatalf("losing moves %v and warning %+v", view.Losing, view.Warning)
	}
	if end := b.play("i9i8 e8e9"); end.Result != "0-1" || !strings.Contains(end.Ending.Text, "perpetual check") {
		t.Errorf("the end is %s: %+v", end.Result, end.Ending)
	}
}

func TestNewGamesAreChecked(t *testing.T) {
	guest := sitetest.New(t).Guest()
	for _, test := range []struct {
		code     string
		settings object
	}{
		{"bad-request", object{"opponent": "cat"}},
		{"bad-request", object{"opponent": "computer", "level": 0}},
		{"bad-request", object{"opponent": "computer", "level": 11}},
		{"bad-request", object{"opponent": "self", "rules": "chess"}},
		{"bad-request", object{"opponent": "friend", "rated": true}},
		{"bad-clock", object{"opponent": "self", "clock": object{"initial": 60, "days": 1}}},
		{"bad-position", object{"opponent": "self", "fen": "foobar"}},
		{"bad-position", object{"opponent": "self", "fen": "4k4/9/9/9/9/9/9/9/9/R3K4 w"}},
		{"position-over", object{"opponent": "self", "fen": "3k5/R8/9/9/9/9/9/9/9/4K4 b"}},
		{"position-and-handicap", object{"opponent": "self", "fen": xiangqi.StartFEN, "handicap": "cannon"}},
	} {
		guest.Post("/games", test.settings).Refused(422, test.code)
	}
	for _, handicap := range game.Handicaps() {
		view := guest.Post("/games", object{"opponent": "friend", "side": "red", "handicap": handicap}).Game()
		if view.Turn != "black" || !strings.HasSuffix(view.FEN, "/RNBAKABNR b - - 0 1") {
			t.Errorf("%s: the opponent should give the odds: %s", handicap, view.FEN)
		}
	}
}

func TestAGameAgainstTheComputer(t *testing.T) {
	site := sitetest.New(t)
	guest := site.Guest()
	request := object{"opponent": "computer", "side": "black", "level": 1, "fen": "3k5/r8/r8/9/9/9/8P/9/9/4K4 w"}
	path := "/games/" + guest.Post("/games", request).Game().ID
	socket := guest.Dial(path + "/socket")
	legal := socket.AwaitPly(1).State.Legal

	var hint gameapi.Hint
	guest.Post(path+"/hint", object{}).Into(&hint)
	if hint.Ply != 1 || !slices.Contains(legal, hint.Move) {
		t.Errorf("hint %+v is not among %v", hint, legal)
	}
	guest.Post(path+"/takeback", object{}).Refused(409, "nothing-to-take-back")
	if view := guest.Post(path+"/draw", object{}).Game(); view.Reason != "agreement" {
		t.Errorf("two chariots down, the computer should take a draw: %+v", view.GameProgress)
	}

	request["side"] = "red"
	path = "/games/" + guest.Post("/games", request).Game().ID
	guest.Post(path+"/draw", object{}).Refused(409, "draw-declined")

	var people, computer store.Totals
	guest.Get("/stats").Into(&people)
	guest.Get("/stats?opponent=computer").Into(&computer)
	if people != (store.Totals{}) || computer != (store.Totals{Draw: 1}) {
		t.Errorf("totals %+v between people and %+v against the computer", people, computer)
	}
}

func TestDownloadsReadBack(t *testing.T) {
	site := sitetest.New(t)
	b := newTable(site, object{"handicap": "chariot", "handicapGiver": "red"})
	view := b.play(doubleCannonMate)
	for _, kind := range format.Writable() {
		response := b.red.Get(b.path + "/download?notation=chinese&format=" + string(kind)).OK()
		if name := response.Header.Get("Content-Disposition"); !strings.HasSuffix(name, view.ID+kind.Extension()+`"`) {
			t.Errorf("%s: %s", kind, name)
		}
		games := 0
		for entry, err := range format.Read(bytes.NewReader(response.Body), format.ReadOptions{}) {
			games++
			if err != nil || len(entry.Game.MainLine()) != 7 || entry.Game.Result != "1-0" || entry.Game.Start.FEN() != view.StartFEN {
				t.Errorf("%s: read %+v, %v from\n%s", kind, entry.Game, err, response.Body)
			}
		}
		if games != 1 {
			t.Errorf("%s holds %d games", kind, games)
		}
	}

	short := newTable(site, nil)
	short.play("h2e2")
	for _, kind := range []string{"png", "gif"} {
		response := short.black.Get(short.path + "/download?format=" + kind).OK()
		_, found, err := image.DecodeConfig(bytes.NewReader(response.Body))
		if found != kind || response.Header.Get("Content-Type") != "image/"+kind {
			t.Errorf("%s: found %q, %v", kind, found, err)
		}
	}
	start, end := b.red.Get(b.path+"/download?format=svg&ply=0").OK(), b.red.Get(b.path+"/download?format=svg").OK()
	if bytes.Equal(start.Body, end.Body) {
		t.Error("ply=0 shows the last position")
	}
	b.red.Get(b.path+"/download?format=svg&ply=8").Refused(422, "no-such-ply")
}
