package uci

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/endgametest"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func TestEvalFileReplacesTheNetworkUntilItIsEmptied(t *testing.T) {
	shape := nnue.Shape{Width: 64, Related: 64}
	blind := nnue.Network{Shape: shape, Layers: nnue.NewLayers[int16](shape)}
	path := filepath.Join(t.TempDir(), "a network")
	must.Succeed(t, os.WriteFile(path, blind.Encode(), 0o644))

	const search = "; go depth 1; "
	output := answers(t, redIsBehind+"; setoption name EvalFile value "+path+search+"setoption name EvalFile value <empty>"+search)
	scores := regexp.MustCompile(`score cp (\S+)`).FindAllStringSubmatch(output, -1)
	if len(scores) != 2 || scores[0][1] != "0" || !strings.HasPrefix(scores[1][1], "-") {
		t.Errorf("only the built-in network should see that Red is behind:\n%s", output)
	}
}

func TestEndgamePathNamesTheTables(t *testing.T) {
	dir := endgametest.Build(t, "KN-KA").Dir()
	const search = "; position fen 4k4/4a4/9/9/9/9/9/9/9/N2K5 b; go depth 1; "
	output := answers(t, "setoption name EndgamePath value "+dir+"; setoption name EndgamePath value "+dir+"/absent"+search+
		"setoption name EndgamePath value <empty>"+search)
	if !regexp.MustCompile(`(?s)EndgamePath is unchanged.*score mate -19 .*bestmove.*score cp`).MatchString(output) {
		t.Errorf("got:\n%s", output)
	}
}

func TestTheTuningBuildSetsConstants(t *testing.T) {
	margin := 65
	var out strings.Builder
	in := strings.NewReader("uci\nsetoption name Margin value 80")
	must.Succeed(t, ServeTunable(t.Context(), in, &out, map[string]*int{"Margin": &margin}))
	if margin != 80 || !strings.Contains(out.String(), "option name Margin type spin default 65 ") {
		t.Errorf("the margin is %d after:\n%s", margin, &out)
	}
}
