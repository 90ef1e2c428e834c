package endgame_test

import (
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/endgametest"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/retrograde"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/state"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

var oneThread = endgame.Crew{Threads: 1}

func TestEveryEntryFollowsFromItsMoves(t *testing.T) {
	names := []string{"KR-KAB", "KN-KB", "KCA-KA", "KPP-K", "KC-KP", "KR-KN"}
	tables := endgametest.Build(t, names...)
	for _, name := range names {
		must.Succeed(t, tables.Verify(t.Context(), material.MustParse(name), endgame.Crew{Threads: 2}))
	}
}

func TestVerifyFindsOneWrongEntry(t *testing.T) {
	class, tables := material.MustParse("KN-KA"), endgametest.Build(t, "KN-KA")
	must.Succeed(t, tables.Falsify(class, func(values []retrograde.Value) {
		values[slices.Index(values, retrograde.Win(21))] = retrograde.Win(23)
	}))
	must.Succeed(t, tables.Check(class))
	if err := tables.Verify(t.Context(), class, oneThread); !errors.Is(err, endgame.ErrWrongValue) || !strings.Contains(err.Error(), "KN-KA.egt") {
		t.Errorf("got %v", err)
	}
}

func TestADamagedFileIsNamedAndBuiltAgain(t *testing.T) {
	class, built := material.MustParse("KR-K"), endgametest.Build(t, "KR-K", "KN-K")
	path := built.Path(class)
	sound, err := os.ReadFile(path)
	must.Succeed(t, err)
	otherClass, err := os.ReadFile(built.Path(material.MustParse("KN-K")))
	must.Succeed(t, err)
	damaged := [][]byte{nil, sound[:20], sound[:40], sound[:len(sound)-1], append(slices.Clone(sound), 0), otherClass}
	for i := range sound {
		damaged = append(damaged, slices.Clone(sound))
		damaged[len(damaged)-1][i] ^= 1 << (i % 8)
	}

	now := state.Of(gameAt(t, "4k4/9/9/9/9/9/9/9/R8/3K5 w"))
	var tables *endgame.Tables
	for i, content := range damaged {
		must.Succeed(t, os.WriteFile(path, content, 0o644))
		told := 0
		tables, err = endgame.Open(built.Dir(), func(error) { told++ })
		must.Succeed(t, err)
		err := tables.Check(class)
		if damage, ok := errors.AsType[*endgame.DamageError](err); !ok || damage.Path != path {
			t.Fatalf("damage %d gives %v", i, err)
		}
		if _, err := tables.Moves(now); err == nil || told != 1 || tables.Has(class) {
			t.Fatalf("after damage %d, a probe gives %v, and the owner was told %d times", i, err, told)
		}
	}

	plan := tables.Plan(class)
	must.Succeed(t, tables.Build(t.Context(), plan, oneThread, nil))
	if _, err := tables.Moves(now); err != nil || len(plan.Damaged) != 1 {
		t.Errorf("after %+v, a probe gives %v", plan, err)
	}
}

func TestAFileThatCouldNotBeOpenedIsTriedAgain(t *testing.T) {
	class, tables := material.MustParse("KR-K"), endgametest.Build(t, "KR-K")
	path := tables.Path(class)
	must.Succeed(t, os.Rename(path, path+".away"))
	if err := tables.Check(class); err == nil || tables.Has(class) {
		t.Fatalf("without its file, the table gives %v", err)
	}
	must.Succeed(t, os.Rename(path+".away", path))
	must.Succeed(t, tables.Refresh())
	must.Succeed(t, tables.Check(class))
}

func TestAnInterruptedBuildGoesOn(t *testing.T) {
	class := material.MustParse("KR-KAB")
	tables, err := endgame.Open(t.TempDir()+"/new", nil)
	must.Succeed(t, err)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	err = tables.Build(ctx, tables.Plan(class), oneThread, func(p endgame.Progress) {
		if p.Done == 2 {
			interrupt()
		}
	})
	rest := tables.Plan(class)
	if !errors.Is(err, context.Canceled) || rest.Ready != 2 || len(rest.Steps) != 2 {
		t.Fatalf("after %v, the plan is %+v", err, rest)
	}
	var last endgame.Progress
	must.Succeed(t, tables.Build(t.Context(), rest, oneThread, func(p endgame.Progress) { last = p }))
	if !tables.Has(class) || last.Entries != rest.Entries() {
		t.Errorf("the build ended at %+v", last)
	}
}

func TestAClassThatFitsNowhereIsRefused(t *testing.T) {
	tables := endgametest.Build(t)
	err := tables.Plan(material.MustParse("KRCAABB-KRNAABB")).Fits()
	if err == nil || !strings.Contains(err.Error(), "KRCAABB-KRNAABB") {
		t.Errorf("got %v", err)
	}
}

// Tables that users have built must go on meaning the same. If the numbering or
// the values have to change, raise the version and go on reading the old one.
func TestTheFormatIsUnchanged(t *testing.T) {
	class, tables := material.MustParse("KPA-KPB"), endgametest.Build(t, "KPA-KPB", "KPP-KAA", "KR-KN")
	sum := crc32.NewIEEE()
	for _, class := range []material.Class{class, material.MustParse("KPP-KAA"), material.MustParse("KR-KN")} {
		for measure := range retrograde.Measures {
			for _, turn := range board.Colors {
				values, err := tables.Section(class, measure, turn)
				must.Succeed(t, err)
				must.Succeed(t, binary.Write(sum, binary.LittleEndian, values))
			}
		}
	}
	if got := sum.Sum32(); got != 0x7813d658 {
		t.Errorf("the values' checksum is %#x", got)
	}
	content, err := os.ReadFile(tables.Path(class))
	must.Succeed(t, err)
	if want := "CHUHEEGT\x01\x00\x00\x00KPA-KPB\x00"; !strings.HasPrefix(string(content), want) {
		t.Errorf("the file starts with %q", content[:len(want)])
	}
}
