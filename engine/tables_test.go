package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/endgametest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const horseAgainstAdvisor = "4k4/4a4/9/9/9/9/9/4N4/9/3K5 w"

func tablesOf(t *testing.T, names ...string) *engine.Tables {
	tables, err := engine.OpenTables(endgametest.Build(t, names...).Dir(), nil)
	must.Succeed(t, err)
	return tables
}

func TestTablesGiveWholeMatesToTheTopLevelOnly(t *testing.T) {
	tables, game := tablesOf(t, "KN-KA"), gameAt(t, xiangqi.WXF, horseAgainstAdvisor)
	for level, wantsMate := range map[int]bool{0: true, engine.MaxLevel: true, engine.MaxLevel - 1: false} {
		line := search(t, newEngine(), game, engine.Limits{Depth: 1, Level: level, Tables: tables}).Lines[0]
		if isWholeMate := line.Score.Mate > 10 && len(line.Moves) == 2*line.Score.Mate-1; isWholeMate != wantsMate {
			t.Errorf("level %d gives %+v", level, line)
		}
	}
}

func TestABookDrawScoresZeroAndItsMistakesAreListed(t *testing.T) {
	tables := tablesOf(t, "KR-KAABB")
	game := gameAt(t, xiangqi.WXF, "2bak4/4a4/4b4/9/9/9/9/9/9/R2K5 b")
	lines := search(t, newEngine(), game, engine.Limits{Depth: 6, Lines: 50, Tables: tables}).Lines
	if len(lines) != len(game.LegalMoves()) || lines[0].Score != (engine.Score{}) || lines[len(lines)-1].Score.Mate >= 0 {
		t.Errorf("got %+v", lines)
	}
}

func TestTheSearchSeesATableBeyondACapture(t *testing.T) {
	// Taking the cannon leaves a horse against an advisor, which has a table.
	game := gameAt(t, xiangqi.WXF, "4k4/4a4/9/9/9/5c3/9/4N4/9/3K5 w")
	result := search(t, newEngine(), game, engine.Limits{Depth: 2, Tables: tablesOf(t, "KN-KA")})
	if result.Move.String() != "e2f4" || result.Lines[0].Score.Mate < 5 {
		t.Errorf("got %+v", result)
	}
}

func TestAWinThatTheMoveLimitSpoilsIsNoMate(t *testing.T) {
	limits := engine.Limits{Depth: 2, Tables: tablesOf(t, "KN-KA")}
	for counter, score := range map[string]int{"98": 1, "99": 0} {
		game := gameAt(t, xiangqi.WXF, horseAgainstAdvisor+" - - "+counter+" 80")
		line := search(t, newEngine(), game, limits).Lines[0]
		// The line ends with the game, and starts as the quickest mate does.
		if line.Score != (engine.Score{Centipawns: score}) || len(line.Moves) != 1 || !strings.Contains("e2d4 e2f4", line.Moves[0].String()) {
			t.Errorf("after %s plies, got %+v", counter, line)
		}
	}
}

func TestADamagedTableIsNamedAndLeftAside(t *testing.T) {
	dir := endgametest.Build(t, "KN-KA").Dir()
	must.Succeed(t, os.Truncate(filepath.Join(dir, "KN-KA.egt"), 500))
	var told []string
	tables, err := engine.OpenTables(dir, func(err error) { told = append(told, err.Error()) })
	must.Succeed(t, err)
	for _, tables := range []*engine.Tables{tables, tables, {}} {
		result := search(t, newEngine(), gameAt(t, xiangqi.WXF, horseAgainstAdvisor), engine.Limits{Depth: 3, Tables: tables})
		if kind := result.Lines[0].Score.Kind(); kind != engine.EstimateScore {
			t.Errorf("the score is a %s", kind)
		}
	}
	if len(told) != 1 || !strings.Contains(told[0], "KN-KA.egt") {
		t.Errorf("the owner was told %q", told)
	}
}
