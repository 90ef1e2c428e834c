package gamefile

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/search"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func sampleGame(t testing.TB) *Game {
	game, err := xiangqi.ParseGame(xiangqi.StartFEN+" moves h2e2 h9g7 e2e6 g7e6", xiangqi.Rules{})
	must.Succeed(t, err)
	task := search.NewTask(game, nil)
	stored := &Game{Result: xiangqi.BlackWins}
	for i, step := range task.History[2:] {
		stored.Plies = append(stored.Plies, Ply{step.Move, []int{20, -380, -30_990}[i]})
	}
	for range stored.Plies {
		task.History.Unmake(&task.Position)
	}
	stored.Start = Pack(&task.Position)
	if stored.Start.Unpack() != task.Position {
		t.Fatal("the position, with Black to move, does not unpack")
	}
	return stored
}

func add(t testing.TB, path string, game *Game) {
	w, err := Extend(path)
	must.Succeed(t, err)
	must.Succeed(t, w.Add(game))
	must.Succeed(t, w.Close())
}

func TestAFileCutAnywhereKeepsItsWholeGamesAndGoesOn(t *testing.T) {
	path, game := filepath.Join(t.TempDir(), "games"), sampleGame(t)
	add(t, path, game)
	add(t, path, game)
	data, err := os.ReadFile(path)
	must.Succeed(t, err)
	for lost := 1; lost <= 2+len(game.Record()); lost++ {
		must.Succeed(t, os.WriteFile(path, data[:len(data)-lost], 0o644))
		add(t, path, game)
		contents, err := Read(path)
		if err != nil || len(contents.Records) != 2 || contents.Positions != 6 {
			t.Fatalf("with %d bytes lost: %+v, %v", lost, contents, err)
		}
		var again Game
		if err := contents.Records[1].Decode(&again); err != nil || !reflect.DeepEqual(&again, game) {
			t.Fatalf("%+v, want %+v: %v", again, game, err)
		}
	}
}

func TestAnotherKindOfFileIsLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "notes")
	must.Succeed(t, os.WriteFile(path, []byte("notes"), 0o644))
	_, err := Extend(path)
	if after, _ := os.ReadFile(path); err == nil || string(after) != "notes" {
		t.Errorf("the file holds %q: %v", after, err)
	}
}

func TestAnIllegalMoveIsPlaced(t *testing.T) {
	path, game := filepath.Join(t.TempDir(), "games"), sampleGame(t)
	game.Plies[1].Move = game.Plies[0].Move
	add(t, path, game)
	if _, err := Read(path); err == nil || !strings.Contains(err.Error(), "games: byte 14") {
		t.Errorf("the error is %v", err)
	}
}

func FuzzRecord(f *testing.F) {
	f.Add([]byte(sampleGame(f).Record()))
	f.Fuzz(func(t *testing.T, data []byte) {
		var game, again Game
		if Record(data).Decode(&game) != nil || !game.isPlayable() {
			return
		}
		if err := game.Record().Decode(&again); err != nil || !reflect.DeepEqual(game, again) {
			t.Errorf("%+v, then %+v: %v", game, again, err)
		}
	})
}
