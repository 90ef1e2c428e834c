package speed

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/enginetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/player"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func TestRatioOfReportedSpeeds(t *testing.T) {
	var players [2]player.Player
	for i, habit := range []enginetest.Habit{enginetest.Greedy, enginetest.RanksFrom1} {
		players[i] = player.Player{Command: strings.Join(enginetest.Command(habit), " "), Settings: player.Settings{Nodes: 1}}
	}
	start := xiangqi.NewGame(xiangqi.Start(), xiangqi.Rules{})
	var out strings.Builder
	if err := Run(t.Context(), players, []*xiangqi.Game{start, start}, &out); err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(strings.Fields(out.String()), " "); !strings.HasSuffix(got, "all 1000000 500000 2.00") {
		t.Errorf("got\n%s", &out)
	}
}
