package uci

import (
	"fmt"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/coordinates"
)

func infoLine(line engine.Line, s settings) string {
	var text strings.Builder
	fmt.Fprintf(&text, "info depth %d", line.Depth)
	if !s.ucci {
		fmt.Fprintf(&text, " seldepth %d", line.SelDepth)
	}
	if !s.ucci || s.lines > 1 {
		fmt.Fprintf(&text, " multipv %d", line.Rank)
	}
	switch {
	case s.ucci:
		fmt.Fprintf(&text, " score %d", ucciScore(line.Score))
	case line.Score.Mate != 0:
		fmt.Fprintf(&text, " score mate %d", line.Score.Mate)
	default:
		fmt.Fprintf(&text, " score cp %d", line.Score.Centipawns)
	}
	if s.showWDL {
		win, draw, loss := line.Score.WDL()
		fmt.Fprintf(&text, " wdl %d %d %d", win, draw, loss)
	}
	fmt.Fprintf(&text, " time %d nodes %d", line.Elapsed.Milliseconds(), line.Nodes)
	if !s.ucci {
		fmt.Fprintf(&text, " nps %d hashfull %d", perSecond(line.Nodes, line.Elapsed), line.HashFull)
	}
	if len(line.Moves) > 0 {
		text.WriteString(" pv")
	}
	for _, move := range line.Moves {
		text.WriteString(" " + s.ranks.Format(move))
	}
	return text.String()
}

func perSecond(nodes int64, elapsed time.Duration) int64 {
	return int64(float64(nodes) / max(elapsed, time.Microsecond).Seconds())
}

// ucciScore rescales to a horse of about 100. UCCI has no word for mate, which
// becomes 10000 less the plies to it.
func ucciScore(score engine.Score) int {
	const mate, centipawnsPerPoint = 10000, 4
	switch {
	case score.Mate > 0:
		return mate - (2*score.Mate - 1)
	case score.Mate < 0:
		return -mate - 2*score.Mate
	default:
		return score.Centipawns / centipawnsPerPoint
	}
}

// acceptDrawAt is the score at or below which an offered draw is taken.
const acceptDrawAt = -50

func bestMoveLine(result engine.Result, ranks coordinates.FirstRank, drawOffered bool) string {
	text := "bestmove " + ranks.Format(result.Move)
	best := result.Lines[0]
	if len(best.Moves) > 1 {
		text += " ponder " + ranks.Format(best.Moves[1])
	}
	if drawOffered && best.Score.Centipawns <= acceptDrawAt {
		text += " draw"
	}
	return text
}
