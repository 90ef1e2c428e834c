package drill

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// followHints plays an exercise to its end, which must be a solve.
func followHints(t *testing.T, item exercise.Item) exercise.State {
	t.Helper()
	state := must(item.Begin())
	for {
		response, next, err := item.Try(t.Context(), state, must(item.Judge.Best(t.Context(), state)))
		if err != nil || response.Status == exercise.Slipped {
			t.Fatalf("from %v, the hints lead to %v: %+v, %v", item.Start, next.Line, response, err)
		}
		if state = next; response.Status == exercise.Solved {
			return state
		}
	}
}

func TestEveryStageCanBeSolvedInTheMovesThatItsTaskNames(t *testing.T) {
	eachDrill(t, func(t *testing.T, d Drill) {
		var lengths []int
		for stage := range d.Items() {
			item := must(d.exercise(tables, stage, 0))
			end := followHints(t, item)
			moves := len(end.Own())
			if item.Task.Count != 0 && moves != item.Task.Count && (d.Book == endgame.Win || end.Game.Verdict().Result == xiangqi.Ongoing) {
				t.Errorf("%v took %d moves, not %d", item.Start, moves, item.Task.Count)
			}
			if reason := end.Game.Verdict().Reason; d.Book == endgame.Win && reason != xiangqi.Checkmate && reason != xiangqi.Stalemate {
				t.Errorf("%v was won by %v, not by mate", item.Start, reason)
			}
			lengths = append(lengths, moves)
		}
		t.Log("moves:", lengths)
		if d.Book == endgame.Win && (lengths[0] < shortestWin || !slices.IsSorted(lengths)) {
			t.Errorf("the stages take %v moves", lengths)
		}
	})
}

func TestEachRoundHasItsOwnPositionInEitherColour(t *testing.T) {
	const rounds = 6
	eachDrill(t, func(t *testing.T, d Drill) {
		positions, sides := map[uint64]bool{}, map[xiangqi.Color]bool{}
		for round := range rounds {
			stage := round / 2 % len(d.Items())
			start := must(d.start(tables, stage, round)).position
			if again := must(d.start(tables, stage, round)).position; again.FEN() != start.FEN() {
				t.Errorf("round %d gave %v and then %v", round, start, again)
			}
			if got := must(tables.Probe(xiangqi.NewGame(start, xiangqi.Rules{}))); got.Result != d.Book || tablebase.ClassOf(start) != d.Class {
				t.Errorf("%v is a %v of the class %v", start, got.Result, tablebase.ClassOf(start))
			}
			hangs := func(threat xiangqi.Threat) bool { return !threat.Protected }
			if start.InCheck() || slices.ContainsFunc(slices.Concat(start.Threats(xiangqi.Red), start.Threats(xiangqi.Black)), hangs) {
				t.Errorf("%v has a check or a hanging piece", start)
			}
			positions[start.Hash()], sides[start.Turn()] = true, true
		}
		if len(positions) < rounds-1 || len(sides) < 2 {
			t.Errorf("%d rounds gave %d positions and %d colours", rounds, len(positions), len(sides))
		}
	})
}

func TestTheAttackerKeepsItsPiecesAndKeepsAskingQuestions(t *testing.T) {
	eachDrill(t, func(t *testing.T, d Drill) {
		if d.Book != endgame.Draw || d.Dead {
			return
		}
		questions, turns := 0, 0
		for round := range 2 {
			item := must(d.exercise(tables, stages-1, round))
			end := followHints(t, item)
			attacker := item.Start.Turn().Other()
			if len(attackersOf(end.Game.Position(), attacker)) < len(attackersOf(item.Start, attacker)) {
				t.Errorf("from %v, an attacker was lost in %v", item.Start, end.Line)
			}
			if repeats := len(end.Line) + 1 - len(visits(end.Game)); 5*repeats > len(end.Line) {
				t.Errorf("from %v, %d positions came again in %v", item.Start, repeats, end.Line)
			}
			for game := end.Game; game.Undo(); {
				if moves := must(tables.Moves(game)); game.Position().Turn() == item.Start.Turn() {
					turns++
					questions += countTrue(countSaving(moves) < len(moves))
				}
			}
		}
		t.Logf("a wrong move was possible at %d of %d turns", questions, turns)
		if 3*questions < turns {
			t.Errorf("a wrong move was possible at only %d of %d turns", questions, turns)
		}
	})
}

func TestTheAttackerLeavesTheFewestSavingMoves(t *testing.T) {
	game := xiangqi.NewGame(learn.Replayed(xiangqi.Red, "Ke0 Pe6 kd8 ae8", "").Position, xiangqi.Rules{})
	got := must(press(tables, game, must(tables.Moves(game))))
	if got.move.String() != "e6e7" || got.saving != 1 {
		t.Errorf("the attacker chose %+v, but e6e7 leaves one saving move", got)
	}
}

func TestJudgingAMove(t *testing.T) {
	win := exercise.Item{Kind: exercise.Win, Judge: winning{tables}}
	hold := exercise.Item{Kind: exercise.Hold, Judge: holding{tables, 10}}
	holdOnce := exercise.Item{Kind: exercise.Hold, Judge: holding{tables, 1}}
	const red, black = xiangqi.Red, xiangqi.Black
	const playing, slipped, solved = exercise.Playing, exercise.Slipped, exercise.Solved
	for _, test := range []struct {
		name   string
		item   exercise.Item
		turn   xiangqi.Color
		pieces string
		quiet  int    // plies since the last capture
		line   string // its last move is judged
		status exercise.Status
		note   string
		count  int
		best   string // the hint instead of that move
	}{
		{"the quickest win", win, red, "Ke0 Nc7 kd8 af7", 0, "e0e1", playing, "note.quickest", 8, "e0e1"},
		{"a slower win", win, red, "Ke0 Nc7 kd8 af7", 0, "c7e6", playing, "note.slower", 16, "e0e1"},
		{"a win thrown away", win, red, "Ke0 Nd6 Pg9 kd9 ae8 be7", 0, "e0e1", slipped, "slip.draws", 0, "g9h9"},
		{"too slow for the move limit", win, red, "Ke0 Nc7 kd8 af7", 85, "c7e6", slipped, "slip.too-slow", 0, "e0e1"},
		{"a chariot left to the horse", win, red, "Ke0 Rb4 ke9 ae8 af9 nc7", 0, "b4b5", slipped, "slip.loses", 0, "b4b7"},
		{"a win by rule", win, red, "Ke0 Rb4 ke9 be7 bg9 ne6", 0, "b4a4", playing, "note.by-rule", 0, "b4b9"},
		{"a draw with both sides armed", win, red, "Kf0 Rh4 ke9 ae8 ad9 ce7", 0, "h4h5", slipped, "slip.draws-unless-chase", 0, "h4h9"},
		{"the last move", win, red, "Ke0 Pd6 kd9", 0, "d6d7", solved, "", 0, "d6d7"},
		{"letting the defender repeat", win, red, "Ke0 Pa5 kd9", 0, "e0e1 d9d8 e1e0 d8d9 e0e1 d9d8 e1e0", slipped, "slip.repeats", 0, "a5b5"},
		{"the last attacker given away", win, red, "Kd1 Pf6 ke7", 0, "f6f7", slipped, "slip.draws", 0, "d1d0"},
		{"a win by rule that comes too late", win, red, "Ke0 Rb4 ke9 be7 bg9 ne6", 80, "b4a4", slipped, "slip.too-slow", 0, "b4b9"},
		{"the only defence", hold, black, "Ke0 Pe7 kd8 ae8", 0, "e8f9", playing, "note.holding", 9, "e8f9"},
		{"a losing defence", hold, black, "Ke0 Pe7 kd8 ae8", 0, "e8d9", slipped, "slip.mated", 3, "e8f9"},
		{"a loss near the move limit", hold, black, "Ke0 Ng4 kd9 bc9", 95, "c9a7", slipped, "slip.lost-slowly", 0, "c9e7"},
		{"the last move to hold", holdOnce, black, "Ke0 Pe7 kd8 ae8", 0, "e8f9", solved, "note.held", 0, "e8f9"},
		{"a slip at the last move", holdOnce, black, "Ke0 Pe7 kd8 ae8", 0, "e8d9", slipped, "slip.mated", 3, "e8f9"},
		{"taking the last attacker", hold, black, "Ke0 Pf7 kd9 ae8", 0, "e8f7", solved, "", 0, "e8f7"},
	} {
		t.Run(test.name, func(t *testing.T) {
			example := learn.Replayed(test.turn, test.pieces, test.line)
			setup := example.Position.Setup()
			setup.QuietPlies = test.quiet
			item, last := test.item, len(example.Replay)-1
			item.Start, item.Lead = must(setup.Position()), example.Replay[:last]
			state := must(item.Begin())

			got, _, err := item.Try(t.Context(), state, example.Replay[last])
			note := strings.TrimPrefix(got.Note.Message, "endgames.")
			if err != nil || got.Status != test.status || note != test.note || got.Note.Count != test.count {
				t.Errorf("got %+v, %v", got, err)
			}
			if best := must(item.Judge.Best(t.Context(), state)); best.String() != test.best {
				t.Errorf("the hint is %v, not %s", best, test.best)
			}
		})
	}
}

// wander plays an exercise as an aimless learner, who likes to take their last move
// back, and tries another after each slip. It returns the end, which must be a solve.
func wander(t *testing.T, item exercise.Item, random *rand.Rand) exercise.State {
	t.Helper()
	state := must(item.Begin())
	moves := item.Legal(state)
	for len(moves) > 0 {
		move := moves[random.IntN(len(moves))]
		if own := state.Own(); len(own) > 0 && random.IntN(4) > 0 {
			last := own[len(own)-1]
			if back := (xiangqi.Move{From: last.To, To: last.From}); slices.Contains(moves, back) {
				move = back
			}
		}
		response, next, err := item.Try(t.Context(), state, move)
		switch {
		case err != nil:
			t.Fatal(err)
		case response.Status == exercise.Solved:
			return next
		case response.Status == exercise.Slipped:
			moves = slices.DeleteFunc(moves, func(other xiangqi.Move) bool { return other == move })
		default:
			state, moves = next, item.Legal(next)
		}
	}
	t.Fatalf("from %v, %v was accepted, but now every move is a slip", item.Start, state.Line)
	return state
}

func TestAnAimlessLearnerIsNeverStrandedAndMustStillMate(t *testing.T) {
	for _, id := range []string{"high-soldier", "soldiers-v-advisors", "chariot-v-horse-advisors"} {
		d, _ := Find(id)
		for round := range 2 {
			end := wander(t, must(d.exercise(tables, 1, round)), rand.New(rand.NewPCG(1, uint64(round))))
			if reason := end.Game.Verdict().Reason; reason != xiangqi.Checkmate && reason != xiangqi.Stalemate {
				t.Errorf("%s was won by %v after %v", id, reason, end.Line)
			}
		}
	}
}

// The table calls each of these positions drawn, but the horse may not chase the chariot for ever.
func TestAPerpetualChaseDoesNotHold(t *testing.T) {
	example := learn.Replayed(xiangqi.Black, "Ke0 Rg7 kd8 ne7 bg5 bi7", "e7f5 g7g6 f5e7 g6g7 e7f5 g7g6 f5e7")
	chase := example.Replay[6]
	item := exercise.Item{Kind: exercise.Hold, Judge: holding{tables, 10}, Start: example.Position, Lead: example.Replay[:6]}
	state := must(item.Begin())

	got, end, err := item.Try(t.Context(), state, chase)
	if err != nil || got.Status != exercise.Slipped || end.Game.Verdict().Reason != xiangqi.PerpetualChase {
		t.Errorf("got %+v, %v and the verdict %v", got, err, end.Game.Verdict())
	}
	if must(item.Judge.Best(t.Context(), state)) == chase {
		t.Error("the hint is to go on chasing")
	}
}
