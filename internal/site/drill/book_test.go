package drill

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func redsResult(game *xiangqi.Game) endgame.Result {
	result := must(tables.Probe(game)).Result
	if game.Position().Turn() == xiangqi.Black {
		return -result
	}
	return result
}

// The positions are picked by the book's description alone. The few exceptions
// are tactics, such as a horse that mates at once.
func TestTheBooksPositionsHaveTheBooksResult(t *testing.T) {
	const positions = 300
	eachDrill(t, func(t *testing.T, d Drill) {
		for turn, leastPercent := range map[xiangqi.Color]int{d.learner(): 99, d.learner().Other(): 92} {
			random := rand.New(rand.NewPCG(1, uint64(turn)))
			agreeing := 0
			for range positions {
				position := d.setup.pick(random, turn)
				if class := tablebase.ClassOf(position); class != d.Class {
					t.Fatalf("%v is of the class %v", position, class)
				}
				if redsResult(xiangqi.NewGame(position, xiangqi.Rules{})) == d.Book {
					agreeing++
				}
			}
			t.Logf("with %v to move, %d of %d agree", turn, agreeing, positions)
			if 100*agreeing < leastPercent*positions {
				t.Errorf("with %v to move, only %d of %d positions are a %v", turn, agreeing, positions, d.Book)
			}
		}
	})
}

func TestDiagramsShowBestPlayAndTheirResult(t *testing.T) {
	eachDrill(t, func(t *testing.T, d Drill) {
		for _, diagram := range d.Diagrams {
			game := xiangqi.NewGame(diagram.Position, xiangqi.Rules{})
			if got := redsResult(game); got != diagram.Result {
				t.Fatalf("%v is a %v for Red, not a %v", diagram.Position, got, diagram.Result)
			}
			for ply, move := range diagram.Replay {
				moves := must(tables.Moves(game))
				best, shown := moves[0], find(moves, move)
				if shown.Result != best.Result || shown.Plies != best.Plies {
					t.Errorf("in %v, %v is worse than %v", game.Position(), move, best.Move)
				}
				if ply == 0 && diagram.Only && moves[1].Result == best.Result {
					t.Errorf("in %v, both %v and %v keep the result", game.Position(), best.Move, moves[1].Move)
				}
				if err := game.Play(move); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
}

func TestADrillIsDeadIfTheRulesSaySo(t *testing.T) {
	for _, d := range All() {
		position := d.setup.pick(rand.New(rand.NewPCG(1, 2)), d.learner())
		if dead := xiangqi.NewGame(position, xiangqi.Rules{}).Verdict().Reason == xiangqi.DeadPosition; dead != d.Dead {
			t.Errorf("%s: dead by the rules is %v", d.ID, dead)
		}
	}
}

func TestEveryDrillHasItsTexts(t *testing.T) {
	for _, d := range All() {
		ids := []string{"endgames.names." + d.ID, "endgames.ideas." + d.ID}
		for i := range d.Diagrams {
			ids = append(ids, fmt.Sprintf("endgames.captions.%s-%d", d.ID, i+1))
		}
		for _, id := range ids {
			if i18n.Match("en", "").T(id) == id {
				t.Errorf("there is no message %s", id)
			}
		}
	}
}

func TestResultsAreThoseOfThePublishedList(t *testing.T) {
	list, err := os.ReadFile("../../../../shared/endgames/ENDGAMES.md")
	if err != nil {
		t.Skip("../shared is absent")
	}
	rows := strings.Split(string(list), "\n")
	for _, d := range All() {
		name := i18n.Match("zh-Hans", "").T("endgames.names." + d.ID)
		row := slices.IndexFunc(rows, func(row string) bool { return strings.HasPrefix(row, "|"+name+"|") })
		if row < 0 {
			t.Errorf("%s is not in the list", name)
		} else if result := strings.Split(rows[row], "|")[3]; !strings.HasPrefix(strings.ToLower(result), d.Book.String()) {
			t.Errorf("%s is a %v, but the list says %s", d.ID, d.Book, result)
		}
	}
}
