package curriculum

import (
	"bytes"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// eachExercise runs a test named STAGE/CHAPTER.EXERCISE for every exercise of the later stages.
func eachExercise(t *testing.T, test func(*testing.T, exercise.Item)) {
	for _, s := range Stages() {
		for _, c := range s.Chapters {
			for index := range c.exercises {
				t.Run(s.ID+"/"+c.Items[index], func(t *testing.T) { test(t, c.item(index)) })
			}
		}
	}
}

func TestProofs(t *testing.T) {
	eachExercise(t, func(t *testing.T, item exercise.Item) {
		begin := must(item.Begin())
		t.Log(begin.Game.Position().FEN())
		switch judge := item.Judge.(type) {
		case nil:
			if !item.ReadsFromStart {
				t.Error("the board would face whichever side the last move leaves to play")
			}
			return
		case mating:
			proveMate(t, item, judge)
		case listed:
			proveLines(t, judge, begin, begin)
		case described:
			proveSound(t, judge, begin)
		case tabled:
			proveByTable(t, item, judge)
		default:
			t.Fatalf("nothing proves a %T", judge)
		}
		playSolution(t, item)
	})
}

// playSolution follows the hints to the end.
func playSolution(t *testing.T, item exercise.Item) {
	state := must(item.Begin())
	for range exercise.MaxMoves {
		response, next, err := item.Try(t.Context(), state, must(item.Judge.Best(t.Context(), state)))
		if err != nil || response.Status == exercise.Slipped {
			t.Fatalf("the hint after %v is not accepted: %v", state.Line, err)
		}
		if state = next; response.Status == exercise.Solved {
			t.Log("solved by", state.Line)
			return
		}
	}
	t.Fatal("the hints never solve it")
}

func proveMate(t *testing.T, item exercise.Item, judge mating) {
	begin := must(item.Begin())
	if judge.moves > maxMateMoves {
		t.Fatalf("a mate may take %d moves at most", maxMateMoves)
	}
	if fewest := (mateSearch{}).fewest(begin.Game.Position(), judge.moves); fewest != judge.moves {
		t.Fatalf("the win takes %d moves (0 is too many), not %d", fewest, judge.moves)
	}
	for _, line := range judge.preferred {
		for state := begin; len(state.Line) < len(line); {
			_, next, err := item.Try(t.Context(), state, line[len(state.Line)])
			if err != nil || len(next.Line) > len(line) || !slices.Equal(next.Line, line[:len(next.Line)]) {
				t.Fatalf("the line %v is not a win against the longest defence: play goes %v (%v)", line, next.Line, err)
			}
			state = next
		}
	}
}

// proveByTable checks that the result is the one asked for, and that a question of one move has a wrong answer.
func proveByTable(t *testing.T, item exercise.Item, judge tabled) {
	game := must(item.Begin()).Game
	moves := must(must(smallTables.For(t.Context(), game.Position())).Moves(game))
	want := endgame.Draw
	if judge.wins {
		want = endgame.Win
	}
	if moves[0].Result != want || moves[0].Caveat != endgame.NoCaveat {
		t.Fatalf("the table says %+v", moves[0])
	}
	if item.Kind == exercise.Find && moves[len(moves)/2].Result == want {
		t.Error("most moves are right, so there is nothing to find")
	}
	for _, move := range moves {
		response, _, err := item.Try(t.Context(), must(item.Begin()), move.Move)
		if err != nil || (response.Status != exercise.Slipped) != (move.Result == want) {
			t.Errorf("%+v is judged %s (%v)", move, response.Status, err)
		}
	}
}

// A standard says how hard the engine looks, and by how many centipawns each right
// move must beat each wrong one.
type standard struct {
	nodes int64
	gap   int
	// slack is how far a described move may fall short of the engine's choice.
	slack int
}

// An exercise is written to the deep standard, so that it meets the usual one with any sound network.
var usual, deep = standard{nodes: 10_000, gap: 75, slack: 200}, standard{nodes: 400_000, gap: 200, slack: 70}

func currentStandard() standard {
	if os.Getenv("CHUHE_TEST_DEEP") != "" {
		return deep
	}
	return usual
}

const (
	// A right move is within tolerance of the best, unless it is winning anyway.
	tolerance = 150
	winning   = 300

	// generosity bounds what a reply may give away, beside the engine's own defence.
	generosity = 250
)

// prover has the built-in network, or the file that CHUHE_TEST_NETWORK names.
var prover = sync.OnceValue(func() *engine.Engine {
	e := engine.New(engine.Options{HashMB: 1})
	if name := os.Getenv("CHUHE_TEST_NETWORK"); name != "" {
		if err := e.LoadNetwork(bytes.NewReader(must(os.ReadFile(name)))); err != nil {
			panic(err)
		}
	}
	return e
})

// search returns the engine's best line that starts with one of some moves.
func search(t *testing.T, state exercise.State, moves ...xiangqi.Move) engine.Line {
	t.Helper()
	return searchNodes(t, currentStandard().nodes, state, moves)
}

func searchNodes(t *testing.T, nodes int64, state exercise.State, moves []xiangqi.Move) engine.Line {
	t.Helper()
	prover().Reset()
	result, err := prover().Search(t.Context(), state.Game, engine.Limits{Nodes: nodes, Only: moves})
	if err != nil {
		t.Fatalf("after %v, searching %v: %v", state.Line, moves, err)
	}
	return result.Lines[0]
}

// proveSound checks that each of the learner's moves is about as good as any.
func proveSound(t *testing.T, judge described, begin exercise.State) {
	for _, line := range judge.Lines {
		for ply := 0; ply < len(line); ply += 2 {
			state := must(begin.After(line[:ply]...))
			own, top := search(t, state, line[ply]), search(t, state)
			t.Logf("%v scores %d, and %v %d", line[ply], own.Score.Centipawns, top.Moves[0], top.Score.Centipawns)
			if own.Score.Centipawns < top.Score.Centipawns-currentStandard().slack {
				t.Errorf("%v is clearly worse than %v", own.Moves, top.Moves)
			}
		}
	}
}

// proveLines checks that the listed moves, from a state on, are all the good ones. It returns the best one's score.
func proveLines(t *testing.T, judge listed, begin, state exercise.State) int {
	var right, wrong []xiangqi.Move
	for _, move := range state.Game.Position().LegalMoves() {
		if must(judge.Respond(t.Context(), state, move)).Status == exercise.Slipped {
			wrong = append(wrong, move)
		} else {
			right = append(right, move)
		}
	}
	if len(right) == 0 {
		t.Fatalf("after %v no listed move is legal", state.Line)
	}
	var scores []int
	for _, move := range right {
		line := search(t, state, move)
		t.Logf("after %v right: %d %v", state.Line, line.Score.Centipawns, line.Moves)
		scores = append(scores, line.Score.Centipawns)
		proveSequel(t, judge, begin, state, line)
	}
	highest, lowest := slices.Max(scores), slices.Min(scores)
	if lowest < min(highest-tolerance, winning) {
		t.Errorf("after %v the moves %v are not equally good: %v", state.Line, right, scores)
	}
	if len(wrong) > 0 {
		rival := search(t, state, wrong...)
		if rival.Score.Centipawns > lowest-deep.gap {
			// A short search may stop before a wrong move's flaw, and where depends on the network.
			rival = searchNodes(t, deep.nodes, state, wrong)
		}
		t.Logf("after %v wrong: %d %v", state.Line, rival.Score.Centipawns, rival.Moves)
		if rival.Score.Centipawns > lowest-currentStandard().gap {
			t.Errorf("after %v, %v scores %d, too near the %d of a listed move", state.Line, rival.Moves, rival.Score.Centipawns, lowest)
		}
	}
	return highest
}

// proveSequel checks what follows a right move, which begins the engine's line.
func proveSequel(t *testing.T, judge listed, begin, state exercise.State, line engine.Line) {
	move := line.Moves[0]
	response := must(judge.Respond(t.Context(), state, move))
	next := must(state.After(move))
	if response.Reply != (xiangqi.Move{}) {
		var err error
		if next, err = next.After(response.Reply); err != nil {
			t.Fatalf("after %v %v: %v", state.Line, move, err)
		}
	}
	if response.Status == exercise.Playing {
		score := proveLines(t, judge, begin, next)
		if currentStandard() == deep && score > line.Score.Centipawns+generosity {
			t.Errorf("the last move of %v is a poor defence: the engine plays %v", next.Line, line.Moves)
		}
		return
	}
	start := begin.Game.Position()
	if judge.gains && lead(next.Game.Position(), start.Turn()) <= lead(start, start.Turn()) {
		t.Errorf("%v wins no material", next.Line)
	}
}

// lead counts a side's advantage in material, by the values that beginners are taught.
func lead(position xiangqi.Position, side xiangqi.Color) (total int) {
	values := map[xiangqi.Kind]int{
		xiangqi.Chariot: 9, xiangqi.Cannon: 4, xiangqi.Horse: 4, xiangqi.Elephant: 2, xiangqi.Advisor: 2, xiangqi.Soldier: 1,
	}
	for square := range xiangqi.Square(xiangqi.Squares) {
		if piece := position.At(square); piece.Color() == side {
			total += values[piece.Kind()]
		} else {
			total -= values[piece.Kind()]
		}
	}
	return total
}
