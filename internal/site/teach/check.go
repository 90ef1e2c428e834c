package teach

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Warning is a doubt that the engine has about an item. It is stored as JSON.
type Warning struct {
	Kind WarningKind `json:"kind"`

	// After is the moves of a line, from where the pupil takes over, up to the place in doubt.
	After []xiangqi.Move `json:"after,omitempty"`

	// Given is the coach's move there, and Found the engine's.
	Given xiangqi.Move `json:"given,omitzero"`
	Found xiangqi.Move `json:"found,omitzero"`

	// Mate is the number of moves in which Found mates, if it does.
	Mate int `json:"mate,omitempty"`

	// Line would make Found an accepted answer, if it were added to the item's lines.
	Line []xiangqi.Move `json:"line,omitempty"`
}

// WarningKind says what is in doubt.
type WarningKind string

// The kinds.
const (
	SecondSolution WarningKind = "second"   // Found is as good as Given, but is not accepted
	WrongSolution  WarningKind = "wrong"    // Given is much worse than Found
	BetterDefence  WarningKind = "defence"  // the reply Found spoils a line that counts on Given
	NoWin          WarningKind = "no-win"   // of an item to win
	SlowWin        WarningKind = "slow-win" // the mate takes more moves than are allowed
	NoDraw         WarningKind = "no-draw"  // of an item to hold
	EasyDraw       WarningKind = "easy-draw"
	CheckFailed    WarningKind = "failed"
)

// Differences between scores, in centipawns.
const (
	asGood    = 60
	muchWorse = 200

	// Beyond this lead a game is decided, and a larger one makes no move wrong.
	decided = 900

	clearLead = 250
)

const (
	// maxSteps bounds the positions that are searched for one item. The main line comes first.
	maxSteps = 40

	// maxRivals bounds the second solutions that are reported for one position.
	maxRivals = 3

	// maxSeconds bounds those of a whole item. A long, quiet line has some at every move.
	maxSeconds = 6

	// slowerMate is how many moves longer a mate may be and still count as a second first move.
	slowerMate = 2
)

// check returns the engine's doubts about an item.
func (t thinker) check(ctx context.Context, item Item) ([]Warning, error) {
	game, err := item.Game()
	if err != nil {
		return nil, err
	}
	switch item.Kind {
	case exercise.Find:
		c := &lineCheck{thinker: t, lines: item.Lines}
		_, err := c.step(ctx, exercise.State{Game: game})
		return c.warnings, err
	case exercise.Win, exercise.Hold:
		return t.checkGoal(ctx, item, game)
	default:
		return nil, nil
	}
}

func (t thinker) checkGoal(ctx context.Context, item Item, game *xiangqi.Game) ([]Warning, error) {
	best, err := t.best(ctx, game)
	if err != nil {
		return nil, err
	}
	wins, loses := best.Score.Centipawns >= clearLead, best.Score.Centipawns < holdFloor
	if answer, known := t.Tables.Judge(game, best.Moves[0]); known {
		wins = answer.Result == endgame.Win && answer.Caveat != endgame.MoveLimit
		loses = answer.Result == endgame.Loss
	}
	switch {
	case item.Kind == exercise.Win && !wins:
		return []Warning{{Kind: NoWin}}, nil
	case item.Kind == exercise.Win && best.Score.Mate > item.MoveLimit():
		return []Warning{{Kind: SlowWin, Found: best.Moves[0], Mate: best.Score.Mate}}, nil
	case item.Kind == exercise.Hold && loses:
		return []Warning{{Kind: NoDraw}}, nil
	case item.Kind == exercise.Hold && wins:
		return []Warning{{Kind: EasyDraw}}, nil
	}
	return nil, nil
}

// lineCheck walks the answers of an item to find.
type lineCheck struct {
	thinker
	lines    [][]xiangqi.Move
	steps    int
	seconds  int
	warnings []Warning
}

// step checks the pupil's moves in a state, and all that follows them. It returns the
// engine's lines for those moves.
func (c *lineCheck) step(ctx context.Context, state exercise.State) ([]engine.Line, error) {
	accepted := following(c.lines, state.Line)
	if len(accepted) == 0 || c.steps == maxSteps {
		return nil, nil
	}
	c.steps++
	given, err := c.search(ctx, state.Game, engine.Limits{Only: accepted, Lines: len(accepted)})
	if err != nil || len(given) == 0 {
		return nil, err
	}
	rivals, err := c.search(ctx, state.Game, engine.Limits{Exclude: accepted, Lines: maxRivals})
	if err != nil {
		return nil, err
	}
	best := given[0]
	if len(rivals) > 0 && rivals[0].Score.Centipawns > best.Score.Centipawns {
		best = rivals[0]
	}
	// Beside a wrong answer, nearly any move would look like a second one.
	for _, rival := range rivals {
		if !isMuchWorse(given[0].Score, best.Score) && isSecond(rival.Score, given[0].Score, len(state.Line) == 0) {
			c.warn(SecondSolution, state, given[0], rival)
		}
	}
	slices.SortStableFunc(given, func(a, b engine.Line) int {
		return slices.Index(accepted, a.Moves[0]) - slices.Index(accepted, b.Moves[0])
	})
	for _, line := range given {
		if isMuchWorse(line.Score, best.Score) {
			c.warn(WrongSolution, state, line, best)
		} else if err := c.replies(ctx, state, line); err != nil {
			return nil, err
		}
	}
	return given, nil
}

// replies goes on after the first move of a line. A reply that makes the
// pupil's position much better than that line's is not the real defence.
func (c *lineCheck) replies(ctx context.Context, state exercise.State, line engine.Line) error {
	played := append(slices.Clip(state.Line), line.Moves[0])
	replies := following(c.lines, played)
	isForeseen := len(line.Moves) < 2 || slices.Contains(replies, line.Moves[1])
	for _, reply := range replies {
		next, err := state.After(line.Moves[0], reply)
		if err != nil {
			return err
		}
		onward, err := c.step(ctx, next)
		if err != nil {
			return err
		}
		gains := func(later engine.Line) bool { return isMuchWorse(line.Score, later.Score) }
		if !isForeseen && slices.ContainsFunc(onward, gains) {
			c.warnings = append(c.warnings, Warning{Kind: BetterDefence, After: played, Given: reply, Found: line.Moves[1]})
			isForeseen = true
		}
	}
	return nil
}

func (c *lineCheck) warn(kind WarningKind, state exercise.State, given, found engine.Line) {
	warning := Warning{Kind: kind, After: state.Line, Given: given.Moves[0], Found: found.Moves[0], Mate: max(found.Score.Mate, 0)}
	if kind == SecondSolution {
		if c.seconds++; c.seconds > maxSeconds {
			return
		}
		// A pupil should play another mate to its end. Any other answer ends the exercise.
		warning.Line = slices.Concat(state.Line, found.Moves)
		if warning.Mate == 0 || len(warning.Line) > MaxLineLength || !mates(state.Game.Position(), found.Moves...) {
			warning.Line = warning.Line[:len(state.Line)+1]
		}
	}
	c.warnings = append(c.warnings, warning)
}

func isMuchWorse(score, than engine.Score) bool {
	if isForcedLoss(score) && !isForcedLoss(than) {
		return true
	}
	clamp := func(score engine.Score) int { return min(max(score.Centipawns, -decided), decided) }
	return clamp(than)-clamp(score) >= muchWorse
}

// isSecond reports whether a rival deserves to be accepted beside the given move.
func isSecond(rival, given engine.Score, isFirstMove bool) bool {
	switch {
	case given.Mate == 1:
		// The judge accepts every mate, so a choice of last moves is no news.
		return isFirstMove && rival.Mate == 1
	case given.Mate > 0 && isFirstMove:
		return rival.Mate > 0 && rival.Mate <= given.Mate+slowerMate
	case given.Mate > 0:
		return rival.Mate > 0 && rival.Mate <= given.Mate
	case isForcedWin(given):
		return isForcedWin(rival)
	default:
		return rival.Centipawns >= given.Centipawns-asGood
	}
}
