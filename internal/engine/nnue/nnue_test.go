package nnue

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var fullShape = Shape{Width: 128, Related: 64, Second: 3, Generals: true, Material: true, Tactics: true, Formation: true}

func randomValues(random *rand.Rand, values []int16, spread int) []int16 {
	for i := range values {
		values[i] = int16(random.IntN(spread) - spread/2)
	}
	return values
}

func randomNetwork(shape Shape) *Network {
	random := rand.New(rand.NewPCG(7, 8))
	network := &Network{Shape: shape, Layers: NewLayers[int16](shape)}
	for _, table := range network.Tables() {
		randomValues(random, table.Weights, 60)
	}
	return network
}

func TestKernelsAgreeWithTheirPlainTwins(t *testing.T) {
	const rows, guard = 5, 8
	// results runs every routine, with values after each output that it must not touch.
	results := func(k kernels, width, spread int) (outputs [3][]int16, totals [rows]int32) {
		table := Table[int16]{width, randomValues(rand.New(rand.NewPCG(1, 2)), make([]int16, rows*width), spread)}
		for i := range outputs {
			outputs[i] = make([]int16, width+guard)
		}
		k.move(outputs[0][:width], table.Row(0), table.Row(1), table.Row(2), table.Row(3))
		k.sumRows(outputs[1][:width], table.Row(1), table.Weights, []uint16{rows - 1, 0, 2, 2})
		k.activate(outputs[2][:width], table.Row(4))
		k.weigh(totals[:rows-1], table.Row(4), table.Weights)
		return outputs, totals
	}
	for _, k := range usableKernels[1:] {
		t.Run(k.name, func(t *testing.T) {
			for _, width := range []int{Tile, 3 * Tile, maxWidth} {
				for _, spread := range []int{100, 600, 1 << 16} {
					got, gotTotals := results(k, width, spread)
					want, wantTotals := results(usableKernels[0], width, spread)
					if !slices.EqualFunc(got[:], want[:], slices.Equal) || gotTotals != wantTotals {
						t.Errorf("they differ on %d values spread over %d", width, spread)
					}
				}
			}
		})
	}
}

// wander plays random moves and takes some back, and visits every position.
func wander(t *testing.T, evaluator *Evaluator, steps int, visit func(*board.Position)) {
	p := positionAt(t, xiangqi.StartFEN)
	random := rand.New(rand.NewPCG(3, 4))
	evaluator.Reset(&p)
	var line []board.Position
	for range steps {
		var sets board.MoveSets
		p.Generate(&sets)
		moves := sets.Append(nil)
		if len(moves) == 0 || len(line) == len(evaluator.steps)-1 || len(line) > 0 && random.IntN(5) < 2 {
			p, line = line[len(line)-1], line[:len(line)-1]
			evaluator.Pop()
		} else {
			m := moves[random.IntN(len(moves))]
			line = append(line, p)
			evaluator.Push(&p, m)
			p.Make(m)
		}
		if random.IntN(3) == 0 {
			visit(&p)
		}
	}
}

func freshValue(e *Evaluator, p *board.Position) int {
	e.Reset(p)
	return e.compute(p)
}

func TestIncrementalEvaluationEqualsAFreshOne(t *testing.T) {
	for _, network := range []*Network{Embedded(), randomNetwork(fullShape)} {
		following, fresh := NewEvaluator(network, 150), NewEvaluator(network, 0)
		wander(t, following, 5000, func(p *board.Position) {
			if got, want := following.Evaluate(p), freshValue(fresh, p); got != want {
				t.Fatalf("%v: %d, want %d", network.Shape, got, want)
			}
		})
	}
}

func TestAGeneralOnTheRightSeesTheMirroredBoard(t *testing.T) {
	e := NewEvaluator(randomNetwork(fullShape), 0)
	p, mirrored := positionAt(t, "r2k5/4a4/9/2n6/9/9/6P2/1C7/5K3/2B6 w"), positionAt(t, "5k2r/4a4/9/6n2/9/9/2P6/7C1/3K5/6B2 w")
	if got, want := freshValue(e, &mirrored), freshValue(e, &p); got != want {
		t.Errorf("%d in the mirror, and %d without", got, want)
	}
}

func TestTheBuiltInNetworkKnowsWhatPiecesAreWorth(t *testing.T) {
	e := NewEvaluator(Embedded(), 0)
	var values []int
	for _, blacksRank := range []string{"rnbakabnr", "rnb1kabnr", "r1bakabnr", "1nbakabnr"} {
		p := positionAt(t, strings.Replace(xiangqi.StartFEN, "rnbakabnr", blacksRank, 1))
		values = append(values, freshValue(e, &p))
	}
	if !slices.IsSorted(values) || values[0] < -30 || values[0] > 100 || values[2] < 200 || values[2] > 650 {
		t.Errorf("the start, and odds of an advisor, a horse and a chariot, are worth %v", values)
	}
}

func TestNetworkFile(t *testing.T) {
	if len(embeddedFile) > 8<<20 {
		t.Errorf("the built-in network has %d bytes", len(embeddedFile))
	}
	data := randomNetwork(fullShape).Encode()
	if again, err := Read(bytes.NewReader(data)); err != nil || again.Shape != fullShape || !bytes.Equal(again.Encode(), data) {
		t.Errorf("the network does not read back: %v", err)
	}
	for want, bad := range map[string][]byte{
		"too short":           data[:len(data)-1],
		"too long":            append(slices.Clone(data), 0),
		"not a network":       []byte("\x20\x2f\xf3\x7a"),
		"width 100":           []byte(fileMark + "width=100,related=64\n"),
		"128 related":         []byte(fileMark + "width=64,related=128\n"),
		"has 17 units":        []byte(fileMark + "width=64,related=64,second=17\n"),
		`"wide" is none`:      []byte(fileMark + "wide\n"),
		`"width=-64" is none`: []byte(fileMark + "width=-64\n"),
	} {
		if _, err := Read(bytes.NewReader(bad)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}

func TestTheLargestShapeFitsAFile(t *testing.T) {
	largest := Shape{maxWidth, maxWidth, maxSecond, true, true, true, true}
	weights := maxWidth*(largest.placementRows()+largest.relationRows()+2*Buckets*largest.HeadRows()) + Buckets*Tile
	if 2*weights+200 > maxFileBytes {
		t.Errorf("it has %d weights", weights)
	}
}

func BenchmarkKernels(b *testing.B) {
	const width = 512
	table := NewTable[int16](64, width)
	var totals [1]int32
	for _, k := range usableKernels {
		b.Run(k.name, func(b *testing.B) {
			for b.Loop() {
				k.move(table.Row(0), table.Row(1), table.Row(2), table.Row(3), table.Row(4))
				k.sumRows(table.Row(5)[:Tile], table.Row(0), table.Weights, []uint16{9, 200, 31, 77, 140, 12, 400, 3})
				k.activate(table.Row(6), table.Row(0))
				k.weigh(totals[:], table.Row(6), table.Weights)
			}
		})
	}
}
