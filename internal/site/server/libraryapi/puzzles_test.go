package libraryapi_test

import (
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/puzzle"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/libraryapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// twoMover returns the path of a shipped puzzle, the solver's two moves, and a wrong first move.
func twoMover(t *testing.T) (path string, right []string, wrong string) {
	shipped, err := puzzle.Shipped()
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range shipped {
		for _, move := range p.Start.LegalMoves() {
			if p.Steps() == 2 && move != p.Solution[0] {
				return "/puzzles/" + p.ID(), []string{p.Solution[0].String(), p.Solution[2].String()}, move.String()
			}
		}
	}
	t.Fatal("no puzzle has two moves")
	return "", nil, ""
}

func send(client *sitetest.Client, path string, moves ...string) (view libraryapi.PuzzleView) {
	client.Post(path, sitetest.Object{"moves": append([]string{}, moves...)}).Into(&view)
	return view
}

func TestSolvingAPuzzle(t *testing.T) {
	path, right, wrong := twoMover(t)
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		var fresh libraryapi.PuzzleView
		site.Visitor().Get(path).Into(&fresh)
		if len(fresh.Steps) != 1 || fresh.Themes != nil || !slices.Contains(fresh.Legal, right[0]) {
			t.Fatalf("a fresh puzzle is %+v", fresh)
		}

		solver := site.Guest()
		if half := send(solver, path+"/moves", right[0]); half.Over || len(half.Steps) != 3 || half.Attempt != nil {
			t.Errorf("half way it is %+v", half)
		}
		solved := send(solver, path+"/moves", right...)
		if !solved.Over || solved.Attempt.RatingChange <= 0 || solved.Rating >= fresh.Rating || len(solved.Themes) == 0 ||
			solved.Player.Rating != fresh.Player.Rating+solved.Attempt.RatingChange {
			t.Errorf("solved it is %+v", solved)
		}
		if again := send(solver, path+"/moves", right...); again.Player.Rating != solved.Player.Rating || again.Attempts != 1 {
			t.Errorf("solved again it is %+v", again)
		}

		slipper := site.Guest()
		failed := send(slipper, path+"/moves", wrong)
		if !failed.Wrong || failed.Attempt.RatingChange >= 0 || failed.Rating <= solved.Rating {
			t.Errorf("after a wrong move it is %+v", failed)
		}
		if late := send(slipper, path+"/moves", right...); !late.Over || late.Player.Rating != failed.Player.Rating || late.Player.Solved != 0 {
			t.Errorf("at the second try it is %+v", late)
		}

		helped := site.Guest()
		if got := send(helped, path+"/hint", right[0]).Hint; got != right[1][:2] {
			t.Errorf("the hint is %q", got)
		}
		if got := send(helped, path+"/moves", right...); got.Attempt.Outcome != puzzle.Hinted || got.Player.Rating != fresh.Player.Rating {
			t.Errorf("solved with a hint it is %+v", got)
		}
		if shown := send(site.Guest(), path+"/solution"); len(shown.Steps) != 4 || shown.Attempt.Outcome != puzzle.Failed {
			t.Errorf("given up it is %+v", shown)
		}

		solver.Post(path+"/moves", sitetest.Object{"moves": []string{"what"}}).Refused(422, "unreadable-move")
		solver.Post(path+"/moves", sitetest.Object{"moves": append(right, wrong)}).Refused(422, "already-solved")
		solver.Get("/puzzles/none").Refused(404, "not-found")
		solver.Get("/puzzles/next?theme=%25").Refused(422, "no-such-theme")

		// The solver was the first user, and the one who slipped the second.
		err := site.DB.Write(t.Context(), func(tx *store.Tx) error { return tx.MergeUser(t.Context(), 1, 2) })
		if got := send(slipper, path+"/moves"); err != nil || got.Player.Tried != 1 || got.Player.Rating != failed.Player.Rating {
			t.Errorf("after a merger the record is %+v, %v", got.Player, err)
		}
	})
}

func TestNextOffersEachPuzzleOfAThemeBeforeRepeating(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		var all libraryapi.PuzzleThemes
		solver := site.Guest()
		solver.Get("/puzzles/themes").Into(&all)
		rarest := slices.MinFunc(all.Themes, func(a, b libraryapi.PuzzleTheme) int { return a.Puzzles - b.Puzzles })
		for number := range rarest.Puzzles + 1 {
			var next libraryapi.PuzzleView
			solver.Get("/puzzles/next?theme=" + string(rarest.Theme)).Into(&next)
			if isRepeat := next.Attempt != nil; isRepeat != (number == rarest.Puzzles) {
				t.Errorf("puzzle %d of %d: repeated = %v", number+1, rarest.Puzzles, isRepeat)
			}
			if themes := send(solver, "/puzzles/"+next.ID+"/solution").Themes; !slices.Contains(themes, rarest.Theme) {
				t.Errorf("asked for %s and got %v", rarest.Theme, themes)
			}
		}
	})
}

func TestMiningTheLibrary(t *testing.T) {
	const overlookedMate = "[FEN \"3ak4/4a4/9/9/9/9/r8/8r/1C7/5K3 b\"]\n\n1... a3a4 2. b1b9\n"
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		organiser := site.Guest()
		upload(organiser, overlookedMate)
		watcher := site.Visitor().Dial("/puzzles/mining/socket")
		organiser.Post("/puzzles/mining", sitetest.Object{"running": true}).OK()
		state := sitetest.Await(watcher, "progress", func(state libraryapi.MiningState) bool {
			return !state.Running && state.Games > 0
		})
		if state != (libraryapi.MiningState{Games: 1, Found: 1}) {
			t.Fatalf("the mining ended as %+v", state)
		}
		mined, err := puzzle.Parse("3ak4/4a4/9/9/9/r8/9/8r/1C7/5K3 w; a3a4; b1b9")
		if err != nil {
			t.Fatal(err)
		}
		if got := send(organiser, "/puzzles/"+mined.ID()+"/moves", "b1b9"); !got.Over || got.Library != 1 || got.Ply != 1 {
			t.Errorf("the mined puzzle is %+v", got)
		}
	})
}
