package xiangqi_test

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// fenOfDiagram reads a drawn board with Red to move. Each rank starts with its
// number, and has FEN's letters for pieces and dots for empty points. The
// other lines, which draw the river and name the files, are for the reader.
func fenOfDiagram(diagram string) string {
	var ranks []string
	for line := range strings.Lines(diagram) {
		fields := strings.Fields(line)
		if len(fields) > 0 && strings.ContainsAny(fields[0], "0123456789") {
			ranks = append(ranks, strings.Join(fields[1:], ""))
		}
	}
	return strings.ReplaceAll(strings.Join(ranks, "/"), ".", "1") + " w"
}

// repetition is a game whose last position stands for the third time.
type repetition struct {
	diagram string
	// The moves are played once, and then the lap twice. Either may be empty.
	moves, lap string
}

type ending struct {
	result xiangqi.Result
	reason xiangqi.Reason
}

var (
	drawn             = ending{xiangqi.Draw, xiangqi.Repetition}
	redLosesByCheck   = ending{xiangqi.BlackWins, xiangqi.PerpetualCheck}
	redLosesByChase   = ending{xiangqi.BlackWins, xiangqi.PerpetualChase}
	blackLosesByChase = ending{xiangqi.RedWins, xiangqi.PerpetualChase}
)

// ends checks the verdict of the WXF rules, under every symmetry.
func (r repetition) ends(t *testing.T, want ending) {
	fen, moves := fenOfDiagram(r.diagram), strings.Join([]string{r.moves, r.lap, r.lap}, " ")
	for _, view := range symmetries {
		t.Run(view.name, func(t *testing.T) {
			verdict := playedGame(t, xiangqi.WXF, view.fen(t, fen), view.moves(t, moves)).Verdict()
			if verdict.Result != view.result(want.result) || verdict.Reason != want.reason {
				t.Errorf("%v, want %v by %v", verdict, view.result(want.result), want.reason)
			}
			if want != drawn && (len(verdict.Attackers) == 0 || verdict.Victim.Piece.Color() == verdict.Offender) {
				t.Errorf("the pieces are wrong in %+v", verdict)
			}
		})
	}
}
