package gameapi_test

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/enginetest"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external/externaltest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func startWithEngines(t *testing.T, target string, now func() time.Time, habits ...enginetest.Habit) *sitetest.Site {
	options := app.Options{Now: now, ExternalEngines: externaltest.Programs(t, habits...)}
	return sitetest.Start(t, target, server.Options{App: options})
}

func stoppedClock() time.Time { return time.UnixMilli(1e12) }

// againstEngine has a clock so short that any engine moves at once.
func againstEngine(guest *sitetest.Client, habit enginetest.Habit) (path string) {
	settings := object{"opponent": "computer", "side": "red", "engine": habit, "clock": object{"initial": 1}}
	return "/games/" + guest.Post("/games", settings).Game().ID
}

func openAndAwaitReply(t *testing.T, guest *sitetest.Client, path string) (view gameapi.GameView) {
	guest.Post(path+"/moves", object{"ply": 0, "move": "h2e2"}).OK()
	sitetest.Eventually(t, "the computer has moved", func() bool {
		view = guest.Get(path).Game()
		return view.Ply == 2
	})
	return view
}

func TestAGameAgainstAnExternalEngine(t *testing.T) {
	guest := startWithEngines(t, storetest.SQLite(t), stoppedClock, enginetest.RanksFrom1).Guest()
	var list gameapi.EngineList
	if guest.Get("/engines").Into(&list); len(list.Engines) != 1 || list.Engines[0].Name != "ranks-from-1" {
		t.Errorf("the engines are %+v", list)
	}
	guest.Post("/games", object{"opponent": "computer", "engine": "/bin/sh"}).Refused(422, "unknown-engine")
	guest.Post("/games", object{"opponent": "friend", "engine": "ranks-from-1"}).Refused(422, "engine-needs-computer")

	path := againstEngine(guest, enginetest.RanksFrom1)
	view := openAndAwaitReply(t, guest, path)
	if view.Engine != "ranks-from-1" || view.Players.Black.Name != view.Engine || view.Level != 0 || view.EngineTrouble != nil {
		t.Errorf("the game is %+v, with %+v", view.GameHeader, view.EngineTrouble)
	}
	if record := string(guest.Get(path + "/download?format=pgn").OK().Body); !strings.Contains(record, `[Black "ranks-from-1"]`) {
		t.Errorf("the record is\n%s", record)
	}
	guest.Post(path+"/resign", object{}).OK()
	next := guest.Get("/games/" + guest.Post(path+"/rematch", object{}).Game().Rematch).Game()
	if next.Players.Red.Name != "ranks-from-1" {
		t.Errorf("the rematch is against %+v", next.Players.Red)
	}
}

func TestAnEnginesFaultCostsNobodyTheGame(t *testing.T) {
	want := map[enginetest.Habit]gameapi.EngineTrouble{
		enginetest.CrashesOnce: {
			Fault: "engine-crashed", Remedy: game.Restarted,
			Text: "The engine crashes-once stopped unexpectedly. It has been restarted.",
		},
		enginetest.Cheats: {
			Fault: "engine-illegal-move", Remedy: game.Replaced,
			Text: "The engine cheats gave an illegal move. Chuhe’s own engine moved in its place.",
		},
	}
	storetest.EachTarget(t, func(t *testing.T, target string) {
		guest := startWithEngines(t, target, stoppedClock, enginetest.CrashesOnce, enginetest.Cheats).Guest()
		for habit, trouble := range want {
			path := againstEngine(guest, habit)
			view := openAndAwaitReply(t, guest, path)
			if view.Status != game.Playing || view.EngineTrouble == nil || *view.EngineTrouble != trouble {
				t.Errorf("%s: the game is %s, with %+v", habit, view.Status, view.EngineTrouble)
			}
			record := string(guest.Get(path + "/download?format=pgn").OK().Body)
			if strings.Contains(record, `[StandIn "Chuhe"]`) != (trouble.Remedy == game.Replaced) {
				t.Errorf("%s: the record is\n%s", habit, record)
			}
		}
	})
}

func TestEveryFaultHasAMessageThatNamesTheEngine(t *testing.T) {
	for _, language := range i18n.Languages() {
		for _, fault := range external.Faults() {
			if text := language.T("engines.fault."+string(fault), "Name", "Twin"); !strings.Contains(text, "Twin") {
				t.Errorf("%s is %q", fault, text)
			}
		}
	}
}

func TestAGameOutlivesItsEngine(t *testing.T) {
	target := storetest.SQLite(t)
	first := startWithEngines(t, target, stoppedClock, enginetest.Plain)
	guest := first.Guest()
	path := againstEngine(guest, enginetest.Plain)
	first.Stop()

	second := startWithEngines(t, target, func() time.Time { return stoppedClock().Add(time.Hour) })
	view := openAndAwaitReply(t, guest.At(second.URL), path)
	if trouble := view.EngineTrouble; trouble == nil || trouble.Fault != "engine-missing" || trouble.Remedy != game.Replaced {
		t.Errorf("the trouble is %+v", trouble)
	}
}

func TestTheNodeThatHasTheEngineMoves(t *testing.T) {
	storetest.EachTarget(t, func(t *testing.T, target string) {
		var ahead atomic.Int64
		now := func() time.Time { return stoppedClock().Add(time.Duration(ahead.Load())) }
		equipped := startWithEngines(t, target, now, enginetest.Plain)
		if !equipped.DB.Postgres() {
			return
		}
		guest := equipped.Guest()
		path := againstEngine(guest, enginetest.Plain)
		guest.At(startWithEngines(t, target, now).URL).Post(path+"/moves", object{"ply": 0, "move": "h2e2"}).OK()
		ahead.Store(int64(3 * time.Second)) // the head start of the node that took the move
		if state := guest.Dial(path + "/socket").AwaitPly(2).State; state.EngineTrouble != nil {
			t.Errorf("the trouble is %+v", state.EngineTrouble)
		}
	})
}

func TestOurEngineAtFullStrength(t *testing.T) {
	guest := startWithEngines(t, storetest.SQLite(t), stoppedClock).Guest()
	settings := object{"opponent": "computer", "side": "red", "fullStrength": true, "clock": object{"initial": 1}}
	path := "/games/" + guest.Post("/games", settings).Game().ID
	view := openAndAwaitReply(t, guest, path)
	if !view.FullStrength || view.Level != 0 || view.Players.Black.Name != "Computer, full strength" {
		t.Errorf("the game is %+v against %+v", view.GameHeader, view.Players.Black)
	}
}
