package load

import (
	"math/rand/v2"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	scriptCount = 256
	scriptPlies = 100
)

// newScripts returns games of random legal moves that the rules do not end.
// They are made beforehand, so that the players cost little while measuring.
func newScripts() [][]string {
	random := rand.New(rand.NewPCG(1, 1))
	var scripts [][]string
	for len(scripts) < scriptCount {
		board := xiangqi.NewGame(xiangqi.Start(), xiangqi.Rules{})
		var script []string
		for legal := board.LegalMoves(); len(legal) > 0; legal = board.LegalMoves() {
			if len(script) == scriptPlies {
				scripts = append(scripts, script)
				break
			}
			move := legal[random.IntN(len(legal))]
			board.Play(move) // legal, so it cannot fail
			script = append(script, move.String())
		}
	}
	return scripts
}
