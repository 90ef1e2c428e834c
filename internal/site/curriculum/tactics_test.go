package curriculum

import (
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A turn is one of the learner's moves in a solution.
type turn struct {
	move          xiangqi.Move
	before, after sight
	answered      sight // after the reply, if there is one
}

// solutions returns every way in which a learner can solve an exercise.
func solutions(t *testing.T, item exercise.Item, state exercise.State) (all [][]turn) {
	position := state.Game.Position()
	before := sight{position, position.Turn()}
	for _, move := range position.LegalMoves() {
		response, next, err := item.Try(t.Context(), state, move)
		if err != nil {
			t.Fatal(err)
		}
		first := []turn{{move, before, before.after(move), sight{next.Game.Position(), before.side}}}
		switch response.Status {
		case exercise.Solved:
			all = append(all, first)
		case exercise.Playing:
			for _, rest := range solutions(t, item, next) {
				all = append(all, slices.Concat(first, rest))
			}
		}
	}
	return all
}

// checkThemes asks of every solution in a stage whether it shows its chapter's theme.
func checkThemes(t *testing.T, stageID string, shows func(chapter string, solution []turn) bool) {
	s, _ := FindStage(stageID)
	for _, c := range s.Chapters {
		for index, id := range c.Items {
			item := c.item(index)
			all := solutions(t, item, must(item.Begin()))
			if len(all) == 0 {
				t.Errorf("%s has no solution", id)
			}
			for _, solution := range all {
				if !shows(c.ID, solution) {
					t.Errorf("%s can be solved without its theme, ending in %s", id, solution[len(solution)-1].after.FEN())
				}
			}
		}
	}
}

func TestEverySolutionOfATacticShowsIt(t *testing.T) {
	tactics := map[string]func(turn) bool{
		"fork":      turn.forks,
		"pin":       turn.usesPin,
		"skewer":    turn.skewers,
		"discovery": turn.discovers,
		"screen":    turn.changesScreens,
		"trap":      turn.traps,
	}
	checkThemes(t, "tactics", func(chapter string, solution []turn) bool {
		return slices.ContainsFunc(solution, tactics[chapter])
	})
}

func (t turn) forks() bool {
	return len(slices.DeleteFunc(t.after.attacks(), func(attack xiangqi.Move) bool { return attack.From != t.move.To })) > 1
}

// usesPin is true of a move that attacks a pinned piece, or that only a pinned piece could take back.
func (t turn) usesPin() bool {
	for square := range xiangqi.Square(xiangqi.Squares) {
		piece := t.after.At(square)
		if piece == xiangqi.NoPiece || piece.Color() == t.after.side || piece.Kind() == xiangqi.General {
			continue
		}
		if opened, legal := t.after.without(square); legal && len(opened.attacksSince(t.after)) == 0 {
			continue
		}
		attacked := slices.ContainsFunc(t.after.attacks(), func(attack xiangqi.Move) bool { return attack.To == square })
		takeBack := xiangqi.Move{From: square, To: t.move.To}
		if attacked || t.before.At(t.move.To) != xiangqi.NoPiece && t.after.refusalOf(takeBack) == xiangqi.RefusedExposesGeneral {
			return true
		}
	}
	return false
}

// skewers is true of a check after which the general steps aside, and the same piece attacks what stood behind it.
func (t turn) skewers() bool {
	general := t.after.target()
	throughGeneral := func(attack xiangqi.Move) bool {
		return attack.From == t.move.To && slices.Contains(t.after.between(attack.From, attack.To), general)
	}
	uncovers := func(reply xiangqi.Move) bool {
		return reply.From == general && slices.ContainsFunc(t.after.after(reply).attacks(), throughGeneral)
	}
	return slices.Contains(t.after.Checkers(), t.move.To) && slices.ContainsFunc(t.after.LegalMoves(), uncovers)
}

func (t turn) discovers() bool {
	return slices.ContainsFunc(t.after.attacksSince(t.before), func(attack xiangqi.Move) bool { return attack.From != t.move.To })
}

// changesScreens is true if the move or its reply gives an attack to a cannon that has not moved.
func (t turn) changesScreens() bool {
	attacks := slices.Concat(t.after.attacksSince(t.before), t.answered.attacksSince(t.before))
	return slices.ContainsFunc(attacks, func(attack xiangqi.Move) bool {
		return t.before.At(attack.From) == xiangqi.NewPiece(t.before.side, xiangqi.Cannon)
	})
}

// traps is true of a move, not a check, that attacks a piece which can be taken wherever it goes.
func (t turn) traps() bool {
	return !t.after.InCheck() && slices.ContainsFunc(t.after.attacksSince(t.before), func(attack xiangqi.Move) bool {
		escapes := func(flight xiangqi.Move) bool {
			takes := func(capture xiangqi.Move) bool { return capture.To == flight.To }
			return flight.From == attack.To && !slices.ContainsFunc(t.after.after(flight).attacks(), takes)
		}
		return !slices.ContainsFunc(t.after.LegalMoves(), escapes)
	})
}
