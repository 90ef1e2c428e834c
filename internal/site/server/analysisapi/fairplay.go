package analysisapi

import (
	"cmp"
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/review"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// mayHelp refuses engine help with a line that ends at or beside the position of
// one of the visitor's own games that forbid it. Passing through does no harm.
func (a *area) mayHelp(ctx context.Context, line *xiangqi.Game) error {
	return a.Games.MayAnalyse(ctx, server.VisitorFrom(ctx).UserID(), line.Position())
}

// withhold is mayHelp for a review, which also speaks of each position on the
// way. It blanks the findings on moves from or to a barred one.
func (a *area) withhold(ctx context.Context, stored *review.Review) error {
	barred, err := a.Games.Barred(ctx, server.VisitorFrom(ctx).UserID())
	if err != nil {
		return err
	}
	if err := barred.Check(stored.Game.Position()); err != nil {
		return err
	}
	before := stored.Game.Start()
	for ply, finding := range stored.Findings {
		after, _ := before.Play(finding.Played.Moves[0]) // a move of the game
		if refusal := cmp.Or(barred.Check(before), barred.Check(after)); refusal != nil {
			review.Withhold(stored.Findings, ply, a.Explain(ctx, refusal).Detail)
		}
		before = after
	}
	return nil
}

// mayJudge refuses to show the threats in a repetition that touches a barred
// position, with either side to move.
func (a *area) mayJudge(ctx context.Context, repetition analysis.Repetition) error {
	barred, err := a.Games.Barred(ctx, server.VisitorFrom(ctx).UserID())
	for ply := repetition.FirstPly; ply <= repetition.LastPly; ply++ {
		err = cmp.Or(err, barred.Check(repetition.After(ply)))
		if passed, possible := analysis.Pass(repetition.After(ply)); possible {
			err = cmp.Or(err, barred.Check(passed))
		}
	}
	return err
}

// mayRetry refuses to compare legal moves if any leads from or to a barred position.
func (a *area) mayRetry(ctx context.Context, position xiangqi.Position, moves ...xiangqi.Move) error {
	barred, err := a.Games.Barred(ctx, server.VisitorFrom(ctx).UserID())
	for _, move := range moves {
		after, _ := position.Play(move)
		err = cmp.Or(err, barred.Check(position), barred.Check(after))
	}
	return err
}
