package nnue

import (
	"math/rand/v2"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestKernelsAgreeWithTheirPlainTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, spread := range []int{100, 600, 1 << 16} {
		var in [4]Vector
		for i := range in {
			for j := range in[i] {
				in[i][j] = int16(random.IntN(spread) - spread/2)
			}
		}
		var fast, plain [2]Vector
		move(&fast[0], &in[0], &in[1], &in[2])
		movePlain(&plain[0], &in[0], &in[1], &in[2])
		capture(&fast[1], &in[0], &in[1], &in[2], &in[3])
		capturePlain(&plain[1], &in[0], &in[1], &in[2], &in[3])
		if fast != plain || activate(&in[0], &in[1]) != activatePlain(&in[0], &in[1]) {
			t.Errorf("they differ on values spread over %d", spread)
		}

		relations, chosen := new(relationWeights), []uint16{Relations - 1, 0, 0}
		copy(relations[0][:], in[2][:])
		copy(relations[Relations-1][:], in[3][:])
		if activateRelated(&in[0], &in[1], relations, chosen) != activateRelatedPlain(&in[0], &in[1], relations, chosen) {
			t.Errorf("with relations, they differ on values spread over %d", spread)
		}
	}
}

func TestIncrementalEvaluationEqualsAFreshOne(t *testing.T) {
	const plies = 100
	p := positionAt(t, xiangqi.StartFEN)
	random := rand.New(rand.NewPCG(3, 4))
	following, fresh := NewEvaluator(Embedded(), plies), NewEvaluator(Embedded(), 0)
	following.Reset(&p)
	var line []board.Position
	for range 5000 {
		var sets board.MoveSets
		p.Generate(&sets)
		moves := sets.Append(nil)
		if len(moves) == 0 || len(line) == plies || len(line) > 0 && random.IntN(5) < 2 {
			p, line = line[len(line)-1], line[:len(line)-1]
			following.Pop()
		} else {
			m := moves[random.IntN(len(moves))]
			line = append(line, p)
			following.Push(&p, m)
			p.Make(m)
		}
		if fresh.Reset(&p); random.IntN(3) == 0 && following.Evaluate(&p) != fresh.compute(&p) {
			t.Fatalf("at ply %d: %d, want %d", len(line), following.Evaluate(&p), fresh.compute(&p))
		}
	}
}

func TestNetworkFile(t *testing.T) {
	data, err := Embedded().Encode()
	if err != nil || len(data) > 4<<20 {
		t.Fatalf("%d bytes: %v", len(data), err)
	}
	if again, err := Decode(data); err != nil || *again != *Embedded() {
		t.Errorf("the network does not read back: %v", err)
	}
	if _, err := Decode(data[:len(data)-1]); err == nil {
		t.Error("a short file was accepted")
	}
}
