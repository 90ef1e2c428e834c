package analysisapi_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/analysisapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Red checks and threatens mate in turn, which only the Chinese rules forbid.
const (
	checkAndThreatFEN = "5k3/4a4/9/7R1/9/9/9/9/9/4K4 w - - 0 1"
	checkAndThreatLap = "h6f6 f9e9 f6h6 e9f9 "
)

func judge(visitor *sitetest.Client, query string, question object) (answer analysisapi.ArbiterAnswer) {
	visitor.Post("/analysis/repetition"+query, question).Into(&answer)
	return answer
}

// summarise gives each ruling's verdict and first ply, and the class and threat of its last four moves.
func summarise(answer analysisapi.ArbiterAnswer) string {
	var parts []string
	for _, ruling := range answer.Rulings {
		parts = append(parts, fmt.Sprintf("%s %s %s from %d:", ruling.Rules, ruling.Result, ruling.Reason, ruling.Cycle[0].Ply))
		for _, move := range ruling.Cycle[len(ruling.Cycle)-4:] {
			parts = append(parts, string(move.Class))
			for _, threat := range move.Line {
				parts = append(parts, threat.Text)
			}
		}
	}
	return strings.Join(parts, " ")
}

const checkAndThreatRulings = "wxf 1/2-1/2 repetition from 1: check idle idle idle " +
	"cxa 0-1 perpetual-attack from 1: check idle mate-threat R2+3 idle"

func TestBothRulebooksJudgeTheLastRepetition(t *testing.T) {
	visitor := sitetest.New(t).Visitor()
	after := func(moves string) analysisapi.ArbiterAnswer {
		return judge(visitor, "", object{"fen": checkAndThreatFEN, "moves": strings.Fields(moves)})
	}
	if answer := after("h6f6 f9e9 f6h6"); len(answer.Rulings) != 0 || len(answer.Moves) != 3 || len(answer.Legal) == 0 {
		t.Errorf("before the repetition: %+v", answer)
	}
	for moves, foreseen := range map[string]bool{
		checkAndThreatLap:                     true,
		checkAndThreatLap + "e0e1 f9e9":       true,
		checkAndThreatLap + checkAndThreatLap: false,
	} {
		answer := after(moves)
		if got := summarise(answer); got != checkAndThreatRulings || answer.Rulings[1].Foreseen != foreseen {
			t.Errorf("%s: %s, foreseen: %v", moves, got, answer.Rulings[1].Foreseen)
		}
	}
	if got := summarise(after(strings.Repeat(checkAndThreatLap, 40))); got != strings.ReplaceAll(checkAndThreatRulings, "from 1", "from 153") {
		t.Errorf("a record that plays on past the verdict and the move limit: %s", got)
	}

	twoVictims := object{"fen": "3aka3/7r1/9/1c5c1/9/7R1/9/9/9/3K5 w", "moves": strings.Fields("h4b4 h8b8 b4h4 b8h8")}
	world := judge(visitor, "?notation=iccs", twoVictims).Rulings[0]
	if chase := world.Cycle[0]; chase.Victim != "b6" || chase.Text != "It threatens to win the black cannon on b6." ||
		!strings.HasSuffix(world.Text, "changing their target.") {
		t.Errorf("two victims under the world rules: %+v", world)
	}
}

func TestTheArbiterReadsWhatPeoplePaste(t *testing.T) {
	visitor := sitetest.New(t).Visitor()
	for _, pasted := range []struct{ fen, text string }{
		{checkAndThreatFEN, "1. R2=4 K6=5 2. R4=2 K5=6"},
		{checkAndThreatFEN, "车二平四将６平５\r\n车四平二将５平６"},
		{checkAndThreatFEN, "1. R2=4 {check} K6=5 2. R4=2 K5=6 1/2-1/2"},
		{checkAndThreatFEN, "X2-4 Tg6-5 X4-2 Tg5-6"},
		{xiangqi.StartFEN, checkAndThreatFEN + " moves " + checkAndThreatLap},
		{"3k5/9/9/9/9/9/9/9/9/R3K4 b", "[Red \"first\"]\n[FEN \"" + checkAndThreatFEN + "\"]\n\n" + checkAndThreatLap + "*"},
	} {
		if got := summarise(judge(visitor, "", object{"fen": pasted.fen, "text": pasted.text})); got != checkAndThreatRulings {
			t.Errorf("%q: %s", pasted.text, got)
		}
	}
	onBoard := func(query, text string) *sitetest.Response {
		return visitor.Post("/analysis/repetition"+query, object{"fen": checkAndThreatFEN, "text": text})
	}
	var answer analysisapi.ArbiterAnswer
	if onBoard("?notation=algebraic", "h7f7").Into(&answer); answer.Moves[0].Move != "h6f6" {
		t.Errorf("ranks from 1 gave %+v", answer.Moves)
	}
	if onBoard("", "1. H2+3 H8+7 2. H3-2 H7-8").Into(&answer); answer.FEN != xiangqi.StartFEN || len(answer.Rulings) != 2 {
		t.Errorf("a whole game gave %+v", answer)
	}
	if onBoard("", "3k5/9/9/9/9/9/9/9/9/R3K4 b").Into(&answer); !strings.HasPrefix(answer.FEN, "3k5") || len(answer.Moves) != 0 {
		t.Errorf("a FEN gave %+v", answer)
	}

	if problem := onBoard("", "R2=4 K6=5 R2=3").Refused(422, "illegal-move"); !strings.HasPrefix(problem.Detail, "Move 3 of the list") {
		t.Errorf("a slip gave %q", problem.Detail)
	}
	if problem := onBoard("", "1. h2e2 h9g7 2. b0d1").Refused(422, "unreadable"); !strings.Contains(problem.Detail, "b0d1") {
		t.Errorf("a damaged game gave %q", problem.Detail)
	}
	onBoard("", "a shopping list").Refused(422, "unreadable-move")
	onBoard("", "[Red \"first\"]\n\n1. h2e2 *\n\n[Red \"second\"]\n\n1. b2e2 *\n").Refused(422, "several-games")
	onBoard("", strings.Repeat(checkAndThreatLap, analysis.MaxPlies/4+1)).Refused(422, "line-too-long")
	visitor.Post("/analysis/repetition", object{"moves": []string{"h2e2"}, "text": "h9g7"}).Refused(422, "moves-and-text")
}

func TestARepetitionHasALimit(t *testing.T) {
	// The start comes back only after the horses have shuttled for a long time.
	moves := "a0a1 a9a8 " + strings.Repeat("h0g2 h9g7 g2h0 g7h9 ", analysis.MaxRepeatedPlies/4) + "a1a0 a8a9"
	sitetest.New(t).Visitor().Post("/analysis/repetition", object{"moves": strings.Fields(moves)}).Refused(422, "repetition-too-long")
}

func TestTheArbiterShowsNoThreatsInOwnRatedGame(t *testing.T) {
	site := sitetest.New(t)
	red, black, spectator := site.Guest(), site.Guest(), site.Guest()
	id := startRated(t, site, red, black)
	fen := sitetest.Play("/games/"+id, red, black, "h2e2 h9g7 h0g2 i9h9").FEN

	for _, question := range []object{
		{"fen": fen, "text": "a0a1 a9a8 a1a0 a8a9"},
		{"fen": fen, "text": "a0a1 a9a8 a1a0 a8a9 b2b9 a9b9 a3a4"},
		{"fen": strings.Replace(fen, " w ", " b ", 1), "text": "a9a8 a0a1 a8a9 a1a0"},
	} {
		red.Post("/analysis/repetition", question).Refused(403, "rated-game")
		spectator.Post("/analysis/repetition", question).OK()
	}
	red.Post("/analysis/repetition", object{"fen": checkAndThreatFEN, "text": checkAndThreatLap}).OK()
}

func TestAChineseGameWarnsAndEndsByPerpetualAttack(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		red, black := site.Guest(), site.Guest()
		path := sitetest.StartGame(red, black, object{"rules": "cxa", "fen": checkAndThreatFEN})
		if warning := sitetest.Play(path, red, black, checkAndThreatLap).Warning; warning == nil || warning.Reason != xiangqi.PerpetualAttack {
			t.Fatalf("one lap warns of %+v", warning)
		}
		ended := sitetest.Play(path, red, black, checkAndThreatLap)
		if ended.Result != xiangqi.BlackWins || !strings.HasPrefix(ended.Ending.Text, "Red loses by perpetual attack") {
			t.Errorf("two laps end with %+v", ended.Ending)
		}
		var stats store.Totals
		if red.Get("/stats?reason=perpetual-attack").Into(&stats); stats.Black != 1 {
			t.Errorf("the statistics count %+v", stats)
		}

		var file analysisapi.AnalysisFile
		red.Post("/analysis/import", red.Get(path+"/download?format=pgn").OK().Body).Into(&file)
		var position analysisapi.AnalysisPosition
		line := object{"fen": file.Tree.FEN, "rules": file.Tree.Rules, "moves": strings.Fields(checkAndThreatLap + checkAndThreatLap)}
		if red.Post("/analysis/position", line).Into(&position); position.Result != xiangqi.BlackWins {
			t.Errorf("its record is judged by %q: %+v", file.Tree.Rules, position)
		}
	})
}

func TestALibraryGameKeepsTheRulesOfItsTag(t *testing.T) {
	site := sitetest.New(t)
	organiser := site.Guest()
	file := fmt.Sprintf("[Rules \"CXA\"]\n[FEN %q]\n\n%s*", checkAndThreatFEN, checkAndThreatLap)
	organiser.Post("/library/imports", []byte(file)).OK()

	var requested analysisapi.Review
	organiser.Post("/reviews", object{"library": 1}).Into(&requested)
	stored, err := site.Reviews.Find(t.Context(), requested.ID)
	if err != nil || stored.Game.Rules().Set != xiangqi.CXA {
		t.Errorf("its review is %+v, %v", stored, err)
	}
}

func TestATrialBoardJudgesChineseRepetitionsInASlot(t *testing.T) {
	site := sitetest.Start(t, storetest.SQLite(t), server.Options{App: app.Options{EngineThreads: 1}})
	// The capture at the end must not hide the repetition before it.
	added := strings.Fields(checkAndThreatLap + checkAndThreatLap + "h6h8 f9e9 h8e8")
	step := object{"fen": checkAndThreatFEN, "rules": "cxa", "add": added, "asGame": true}
	replies := make(chan *sitetest.Response, 1)
	must.Succeed(t, site.CPU.Run(t.Context(), enginepool.Urgent, func() error {
		go func() { replies <- site.Visitor().Post("/analysis/position", step) }()
		sitetest.Eventually(t, "the request waits", func() bool { return site.CPU.Waiting() > 0 })
		return nil
	}))
	(<-replies).Refused(422, "illegal-move")
}
