package endgame_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/endgametest"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/retrograde"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/state"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func sharedLines(t testing.TB, name string) []string {
	content, err := os.ReadFile("../../../../shared/endgames/" + name)
	if err != nil {
		t.Skip("the data in ../shared is absent")
	}
	return strings.Split(strings.TrimSpace(string(content)), "\n")
}

func sharedClasses(t testing.TB) (names []string, rows [][]string) {
	for _, line := range sharedLines(t, "classes.tsv")[1:] {
		row := strings.Split(line, "\t")
		names, rows = append(names, row[0]), append(rows, row)
	}
	return names, rows
}

func TestSharedValues(t *testing.T) {
	names, rows := sharedClasses(t)
	tables := endgametest.Build(t, names...)

	t.Run("positions", func(t *testing.T) {
		for _, line := range sharedLines(t, "positions.jsonl") {
			var want struct {
				FEN, Result string
				Plies       int
			}
			must.Succeed(t, json.Unmarshal([]byte(line), &want))
			if got := probe(t, tables, gameAt(t, want.FEN)); got.Result.String() != want.Result || got.Plies != want.Plies || got.Caveat != "" {
				t.Errorf("%s gives %+v", line, got)
			}
		}
	})

	t.Run("counts", func(t *testing.T) {
		for _, row := range rows {
			if got, want := census(t, tables, material.MustParse(row[0])), strings.Join(row[1:7], " "); got != want {
				t.Errorf("%s has %s, want %s", row[0], got, want)
			}
			if row[7] != "" && fmt.Sprint(probe(t, tables, gameAt(t, row[7])).Plies) != row[5] {
				t.Errorf("%s is no mate in %s plies", row[7], row[5])
			}
		}
	})

	t.Run("the engine mates in the table's distance", func(t *testing.T) {
		var starts []*xiangqi.Game
		var decisive []string
		for _, row := range rows {
			if row[7] != "" {
				starts, decisive = append(starts, gameAt(t, row[7])), append(decisive, row[0])
			}
		}
		random := rand.New(rand.NewPCG(5, 6))
		for i := range 200 {
			starts = append(starts, gameFrom(t, randomSetup(t, tables, decisive[i%len(decisive)], random, isWin), xiangqi.Rules{}))
		}
		playOut(t, tables, starts)
	})
}

func playOut(t *testing.T, tables *endgame.Tables, games []*xiangqi.Game) {
	folder, err := engine.OpenTables(tables.Dir(), nil)
	must.Succeed(t, err)
	player := engine.New(engine.Options{HashMB: 1})
	for _, game := range games {
		distance := probe(t, tables, game).Plies
		for game.Verdict().Result == xiangqi.Ongoing {
			move := state.Unpack(moves(t, tables, game)[0].Move)
			if (distance-game.Ply())%2 == 1 {
				// With no time, the engine does not spell out the rest of the line.
				result, err := player.Search(t.Context(), game, engine.Limits{MoveTime: 1, Tables: folder})
				must.Succeed(t, err)
				move = result.Move
			}
			must.Succeed(t, game.Play(move))
		}
		if game.Ply() != distance || len(game.Position().LegalMoves()) > 0 {
			t.Errorf("%s ends after %d plies, want %d: %v", game.Start().FEN(), game.Ply(), distance, game.Verdict())
		}
	}
}

// census counts the attacker's wins and draws and the defender's draws and
// losses, and finds the greatest distance by each measure.
func census(t *testing.T, tables *endgame.Tables, class material.Class) string {
	layout := material.NewLayout(class)
	solver, err := retrograde.NewSolver(t.Context(), layout, oneThread)
	must.Succeed(t, err)
	var decided, drawn [2]int
	var longest [retrograde.Measures]int
	for _, turn := range board.Colors {
		toMate, err := tables.Section(class, retrograde.ToMate, turn)
		must.Succeed(t, err)
		toCapture, err := tables.Section(class, retrograde.ToCapture, turn)
		must.Succeed(t, err)
		for number, legal := range solver.Legal(turn) {
			lanes, images := countedLanes(layout, number)
			for lane := range lanes.And(legal).All() {
				entry := layout.Entry(number, lane)
				if toMate[entry] == 0 {
					drawn[turn] += images
				} else if (toMate[entry] > 0) == (turn == board.Red) {
					decided[turn] += images
					longest[0] = max(longest[0], toMate[entry].Distance())
					longest[1] = max(longest[1], toCapture[entry].Distance())
				}
			}
		}
	}
	return fmt.Sprint(decided[0], drawn[0], drawn[1], decided[1], longest[0], longest[1])
}

// countedLanes leaves out one order of twins, and soldiers stacked before the
// river. It also says how many mirror images the frame stands for.
func countedLanes(layout *material.Layout, number int) (lanes board.Bitboard, images int) {
	frame := layout.Frame(number)
	lanes, images = board.Everywhere(), 2
	if layout.Digits[0].Placements[frame.Placements[0]].Mirror == frame.Placements[0] {
		images = 1
	}
	last := len(layout.Pieces) - 1
	if layout.Pieces[last] != layout.Runner() {
		return lanes, images
	}
	twin := layout.PointsOf(&frame)[last]
	for point := twin; point < board.Squares; point++ {
		lanes = lanes.Without(board.Bit(point))
	}
	if layout.Runner().Kind() == board.Soldier && twin.OnSideOf(board.Red) {
		lanes = lanes.Without(board.Bit(twin).Down())
	}
	return lanes, images
}
