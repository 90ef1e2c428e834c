package curriculum

import "github.com/chuhe-xiangqi/chuhe/internal/site/exercise"

// listed judges by lines, which a test proves right and complete with the engine.
// Asking the engine here would be slower, and its verdicts would vary with its network.
type listed struct {
	exercise.Lines
	gains bool // each line wins material
}
