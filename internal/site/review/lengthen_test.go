package review

import (
	"context"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// curtEngine gives only the first move of each line, as any engine may.
type curtEngine struct{ *engine.Engine }

func (e curtEngine) Search(ctx context.Context, game *xiangqi.Game, limits engine.Limits) (engine.Result, error) {
	result, err := e.Engine.Search(ctx, game, limits)
	for i := range result.Lines {
		result.Lines[i].Moves = result.Lines[i].Moves[:1]
	}
	return result, err
}

func TestAGradedMoveHasWholeLinesAndItsReason(t *testing.T) {
	game := parseGame(t, afterStart+"h2e2 b9c7 h0g2 h7f7 i0h0 h9g7 b2d2 a9b9 b0c2 b7a7 c3c4 g6g5 c2d4 d9e8")
	blunder, capture := parseMoves(t, "d2b2")[0], parseMoves(t, "b9b2")[0]
	whole := engine.New(engine.Options{})
	curt := curtEngine{whole}

	findings := map[string]Finding{}
	var err error
	findings["a review"], err = examine(t.Context(), whole, game, blunder, DefaultNodes)
	must.Succeed(t, err)
	findings["a review by a curt engine"], err = examine(t.Context(), curt, game, blunder, testNodes)
	must.Succeed(t, err)
	best := findings["a review"].Best
	best.Moves = best.Moves[:1]
	findings["a retry"], err = Retry(t.Context(), curt, game, best, blunder)
	must.Succeed(t, err)

	for name, finding := range findings {
		played, best := finding.Played.Shown(), finding.Best.Shown()
		if len(played) != shownPlies || len(best) != shownPlies || played[1] != capture {
			t.Errorf("%s shows %v, and as better %v", name, played, best)
		}
		if reason := finding.Reason(game.Position()).Text(i18n.English()); reason != "Loses the cannon." {
			t.Errorf("%s gives the reason %q, from %+v", name, reason, finding)
		}
	}
}

func TestALineEndsWithItsMate(t *testing.T) {
	game := parseGame(t, "4k4/R8/8r/9/9/9/9/9/8R/3K5 b")
	finding, err := examine(t.Context(), curtEngine{engine.New(engine.Options{})}, game, parseMoves(t, "i7a7")[0], testNodes)
	must.Succeed(t, err)
	for _, move := range finding.Played.Moves {
		must.Succeed(t, game.Play(move))
	}
	if len(finding.Played.Moves) != 2 || game.Verdict().Result != xiangqi.RedWins {
		t.Errorf("the line %v does not end in the mate", finding.Played.Moves)
	}
}
