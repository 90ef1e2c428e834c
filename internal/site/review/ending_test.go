package review

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/endgametest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func tablesOf(t *testing.T, classes ...string) *tablebase.Folder {
	folder, err := tablebase.OpenFolder(endgametest.Build(t, classes...).Dir(), func(damage *endgame.DamageError) { t.Error(damage) })
	must.Succeed(t, err)
	return folder
}

// resultOf looks up the position after a move, which a review does not do itself.
func resultOf(t *testing.T, tables *tablebase.Folder, game *xiangqi.Game, move xiangqi.Move) endgame.Result {
	after := game.Clone()
	must.Succeed(t, after.Replay(move))
	answer, err := tables.Probe(after)
	must.Succeed(t, err)
	return -answer.Result
}

// The engine here has no tables, as another program would not.
func TestAMoveIsGradedExactlyWhenItChangesTheTablesResult(t *testing.T) {
	tables, judge := tablesOf(t, "KP-KA", "KP-KP"), engine.New(engine.Options{HashMB: 1})
	random, causes := rand.New(rand.NewPCG(1, 8)), map[Cause]int{}
	for _, fen := range []string{"4k4/4a4/9/4P4/9/9/9/9/9/3K5 w", "4k4/9/9/4P4/9/9/5p3/9/9/3K5 w"} {
		for range 12 {
			position := parseGame(t, fen).Position()
			for ply := 0; ply < 10 && len(position.LegalMoves()) > 0 && !tablebase.ClassOf(position).IsDead(); ply++ {
				game, moves := xiangqi.NewGame(position, xiangqi.Rules{}), position.LegalMoves()
				move := moves[random.IntN(len(moves))]
				before, err := tables.Probe(game)
				must.Succeed(t, err)
				finding, err := examineWith(t.Context(), judge, tables, game, move, 100)
				must.Succeed(t, err)

				slips := resultOf(t, tables, game, move) < before.Result
				if slips != (finding.Grade() == Blunder) || !slips && (finding.Grade() != "" || finding.Loss() > 0) {
					t.Errorf("%s %s is graded %q", position.FEN(), move, finding.Grade())
				}
				if best := finding.Best.Moves[0]; resultOf(t, tables, game, best) != before.Result {
					t.Errorf("%s: the better move %s does not keep the %s", position.FEN(), best, before.Result)
				}
				causes[finding.Reason(position).Cause]++
				position, _ = position.Play(move)
			}
		}
	}
	if causes[WinToDraw] == 0 || causes[DrawToLoss] == 0 || causes[""] == 0 {
		t.Errorf("the walks met only %v", causes)
	}
}

func TestEndingsAtTheEdgeOfATable(t *testing.T) {
	tables := tablesOf(t, "KR-K", "KP-KA")
	judge, err := tables.NewSearcher()
	must.Succeed(t, err)
	for name, test := range map[string]struct {
		game   string
		grade  Grade
		reason string
	}{
		"missing a mate in one still wins": {"4k4/8R/9/9/9/9/9/9/9/3K5 w moves i8i0", "", ""},
		"dawdling up to the move limit":    {"4k4/9/9/9/4P4/9/9/9/9/3K5 w - - 92 60 moves e5d5", Inaccuracy, "limit may now come first"},
		"dawdling with time to spare":      {"4k4/9/9/9/4P4/9/9/9/9/3K5 w moves e5d5", "", ""},
		"a win that the limit had spoilt":  {"4k4/9/4P4/9/9/9/9/9/9/5K3 w - - 98 60 moves e7e8", Inaccuracy, "either way"},
		"a capture into a table":           {"4k4/4a4/3Pb4/9/9/9/9/9/9/3K5 w moves d7e7", "", ""},
	} {
		game := parseGame(t, test.game)
		before := Before(game, game.Ply()-1)
		finding, err := examineWith(t.Context(), judge, tables, before, game.Moves()[game.Ply()-1], testNodes)
		must.Succeed(t, err)
		reason := finding.Reason(before.Position()).Text(i18n.English())
		if finding.Played.Table == nil || finding.Grade() != test.grade || !strings.Contains(reason, test.reason) {
			t.Errorf("%s: got %q, %q from %+v", name, finding.Grade(), reason, finding)
		}
	}
}

func TestTradingALeadForADrawnEndingIsNamed(t *testing.T) {
	moves := parseMoves(t, "h2e2")
	finding := Finding{Best: Line{Moves: moves, Centipawns: 600}, Played: withAnswer(moves, endgame.Answer{})}
	if cause := finding.Reason(xiangqi.Start()).Cause; cause != EntersDraw {
		t.Errorf("the cause is %q", cause)
	}
}
