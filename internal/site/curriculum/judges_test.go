package curriculum

import (
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestJudgesAcceptEveryWayToTheGoalAndNoOther(t *testing.T) {
	fence := mate("", 2, "Kd0 Ra2 kf8", "d0e0 f8f9 a2f2")
	either := best("", "start", "h2e2|b2e2 h9g7 h0g2|b0c2")
	soldier := win("", "Ke0 Pd6 kd8")
	fortress := hold("", 2, "black: Ke0 Pe7 kd8 ae8")
	for _, test := range []struct {
		task  task
		moves string
		want  exercise.Status
	}{
		{fence, "d0e0 a2f2", exercise.Solved},
		{fence, "a2e2 e2e8", exercise.Solved}, // by stalemate, and off the written line
		{fence, "a2f2", exercise.Slipped},     // wins, but too late
		{fence, "d0e0 a2a3", exercise.Slipped},
		{either, "b2e2 h0g2", exercise.Solved},
		{either, "h2e2 b0c2", exercise.Solved},
		{either, "h2e2 b2d2", exercise.Slipped},
		{soldier, "e0e1 d6d7", exercise.Solved},
		{soldier, "d6c6", exercise.Playing}, // slower, but it still wins
		{soldier, "d6d7", exercise.Slipped},
		{fortress, "e8f9", exercise.Playing},
		{fortress, "e8f9 d8d9", exercise.Solved},
		{fortress, "e8d9", exercise.Slipped},
	} {
		var response exercise.Response
		state := must(test.task.item.Begin())
		for _, move := range readMoves(test.moves) {
			var err error
			if response, state, err = test.task.item.Try(t.Context(), state, move); err != nil {
				t.Fatalf("%s: %v", test.moves, err)
			}
		}
		if response.Status != test.want {
			t.Errorf("%s is %s, want %s", test.moves, response.Status, test.want)
		}
	}
}

func TestAWrongMoveIsRefutedUnlessItIsOnlyOffTheTask(t *testing.T) {
	source := Source{Engines: enginepool.New(1).BuiltIn()}
	for _, test := range []struct{ set, item, move, reply string }{
		{"path.tactics", "discovery.2", "b6c4", "b9b2"},
		{"path.openings", "mistakes.ambush", "g6e6", "c7e6|g7e6"},
		{"path.openings", "chariots.first", "g3g4", ""},
	} {
		item := must(source.Item(t.Context(), exercise.Ref{Set: test.set, Item: test.item}, 0))
		response, _, err := item.Try(t.Context(), must(item.Begin()), must(xiangqi.ParseMove(test.move)))
		if err != nil || response.Status != exercise.Slipped {
			t.Fatalf("%s: %s is %s (%v)", test.item, test.move, response.Status, err)
		}
		replies := readMoves(strings.ReplaceAll(test.reply, "|", " "))
		if test.reply == "" {
			replies = []xiangqi.Move{{}}
		}
		if !slices.Contains(replies, response.Reply) {
			t.Errorf("%s: the reply to %s is %v, want %q", test.item, test.move, response.Reply, test.reply)
		}
	}
}

func TestSystemsHaveTheNamesThatTheSiteGivesTheirGames(t *testing.T) {
	for id, name := range map[string]string{
		"central-cannon.first":         "Central Cannon",
		"central-cannon.screen":        "Screen Horses",
		"central-cannon.screen-line":   "Screen Horses",
		"central-cannon.sandwich":      "Sandwiched Horses",
		"cannon-duels.same":            "Same-Direction Cannons",
		"cannon-duels.opposite":        "Opposite-Direction Cannons",
		"quiet.solid":                  "Elephant Opening",
		"quiet.flexible":               "Soldier Opening",
		"quiet.reply":                  "Cannon Behind the Soldier",
		"palace-cannons.near":          "Palace-Corner Cannon",
		"palace-cannons.far":           "Cross-Palace Cannon",
		"central-cannon.sandwich-line": "Sandwiched Horses",
	} {
		item := must(Source{}.Item(t.Context(), exercise.Ref{Set: "path.openings", Item: id}, 0))
		lines := exercise.Lines{nil}
		if judge, asks := item.Judge.(described); asks {
			lines = judge.Lines
		}
		for _, line := range lines {
			if got := ecco.Classify(item.Start, slices.Concat(item.Lead, line)).Name(i18n.English()); !strings.Contains(got, name) {
				t.Errorf("%s: %v is %q, not %s", id, line, got, name)
			}
		}
		english := i18n.English()
		if texts := english.T(item.Task.Message) + english.T(item.Explanation.Message); !strings.Contains(texts, name) {
			t.Errorf("%s does not say %q", id, name)
		}
	}
}
