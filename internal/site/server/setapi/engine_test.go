package setapi_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/setapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
)

// A mate or a whole chariot decides each position here, so any sound network agrees.
const (
	evenChariots = "3k5/4a4/9/9/r8/8R/9/9/4A4/4K4 w - - 0 1"
	outnumbered  = "r2k4r/4a4/9/9/9/9/9/4B4/9/4K4 w - - 0 1"
)

func TestTheEngineWarnsTheAuthor(t *testing.T) {
	s := newSet(t, sitetest.New(t))
	cases := []struct {
		name string
		item object
		want teach.WarningKind
	}{
		{"the only mate", toFind(mateInOne, "b7b9"), ""},
		{"the only capture", toFind(facingChariots, "i5a5"), ""},
		{"a blunder", toFind(facingChariots, "e1f2"), teach.WrongSolution},
		{"a blunder as an alternative", toFind(facingChariots, "i5a5", "e1f2"), teach.WrongSolution},
		{"a trap", toFind(evenChariots, "i4i6 a5a6 i6a6"), teach.BetterDefence},
		{"a win", object{"kind": "win", "fen": mateInTwo, "moves": 2}, ""},
		{"too few moves", object{"kind": "win", "fen": mateInTwo, "moves": 1}, teach.SlowWin},
		{"no win", object{"kind": "win", "fen": outnumbered}, teach.NoWin},
		{"no draw", object{"kind": "hold", "fen": outnumbered}, teach.NoDraw},
		{"the wrong side", object{"kind": "hold", "fen": mateInOne}, teach.EasyDraw},
	}
	for _, c := range cases {
		warnings := s.checked(s.add(c.item)).Warnings
		var last teach.WarningKind
		if len(warnings) > 0 {
			last = warnings[len(warnings)-1].Kind
		}
		if last != c.want {
			t.Errorf("%s: got %+v, want %q", c.name, warnings, c.want)
		}
	}
}

func TestASecondSolutionIsAcceptedInOneStep(t *testing.T) {
	site := sitetest.New(t)
	s := newSet(t, site)
	id := s.add(toFind(mateInTwo, "a6a8 e9f9 b7b9"))
	second := s.checked(id).Warnings[0]
	if second.Kind != teach.SecondSolution || len(second.Line) != 3 || !strings.HasSuffix(second.Text, "mates in 2 moves.") {
		t.Fatalf("got %+v", second)
	}
	try := s.open(site.Guest(), id)
	sitetest.Expect(t, "before", try.play(second.Found).Status, exercise.Slipped)

	for range 2 {
		s.author.Post(s.path+"/items/"+id+"/lines", object{"line": second.Line}).OK()
	}
	item := s.checked(id)
	sitetest.Expect(t, "lines", len(item.Lines), 2)
	sitetest.Expect(t, "warned again", slices.ContainsFunc(item.Warnings, func(w setapi.CoachWarning) bool { return w.Found == second.Found }), false)
	sitetest.Expect(t, "the earlier try still counts", s.open(try.pupil, id).MustTry, false)
	sitetest.Expect(t, "after", s.open(try.pupil, id).play(second.Line[0]).play(second.Line[2]).Status, exercise.Solved)

	s.author.Do(http.MethodDelete, s.path+"/items/"+id+"/warnings", nil).OK()
	sitetest.Expect(t, "dismissed", len(s.checked(id).Warnings), 0)
}

func TestALongQuietLineGetsOnlyAFewWarnings(t *testing.T) {
	s := newSet(t, sitetest.New(t))
	// Every move of a bare general is as good as any other.
	id := s.add(toFind("3k5/9/9/9/9/9/9/9/9/5K3 w", "f0e0 d9d8 e0e1 d8d7 e1e2 d7d8 e2f2 d8d9 f2f1 d9d8 f1e1"))
	sitetest.Expect(t, "warnings", len(s.checked(id).Warnings), 6)
}

func TestACheckThatKeepsFailingIsGivenUp(t *testing.T) {
	site := sitetest.New(t)
	s := newSet(t, site)
	id := s.add(object{"kind": "read"})
	s.checked(id)
	err := site.DB.Write(t.Context(), func(tx *store.Tx) error {
		if _, err := tx.Exec(t.Context(), `UPDATE coach_items SET warnings = NULL`); err != nil {
			return err
		}
		return site.CoachSets.CheckWorker().GiveUp(t.Context(), tx, s.id)
	})
	sitetest.Expect(t, "the error", err, nil)
	sitetest.Expect(t, "the warning", s.checked(id).Warnings[0].Text, "The engine could not check this exercise.")
}

func TestTheCheckIsNoHelpWithARatedGame(t *testing.T) {
	site := sitetest.New(t)
	s := newSet(t, site)
	rival := register(site, "rival-one")
	s.author.Post("/seeks", object{"rated": true, "clock": object{"days": 3}, "side": "red"}).OK()
	game := "/games/" + sitetest.Read[struct{ Game string }](rival.Post("/seeks", object{"rated": true, "clock": object{"days": 3}})).Game
	sitetest.Play(game, s.author, rival, "h2h9 i9h9")
	id := s.add(with(toFind("", "b2b9"), "lead", []string{"h2h9", "i9h9"}))
	sitetest.Expect(t, "during the game", s.checked(id).Check, "withheld")
	s.author.Post(game+"/resign", object{}).OK()
	sitetest.Expect(t, "afterwards", s.checked(id).Check, "done")
}

func TestPlayingAgainstTheComputer(t *testing.T) {
	site := sitetest.New(t)
	s := newSet(t, site)
	pupil := site.Guest()
	says := func(try *attempt, status exercise.Status, words string) {
		t.Helper()
		if try.Status != status || !strings.Contains(try.Note, words) || try.Better != nil {
			t.Errorf("got %s with %q and %v, want %s with %q", try.Status, try.Note, try.Better, status, words)
		}
	}

	try := s.open(pupil, s.add(object{"kind": "win", "fen": facingChariots}))
	says(try.play("e1f2"), exercise.Slipped, "It is still there")
	sitetest.Expect(t, "the refutation", try.Slip[1].Move, "a5i5")
	says(try.play("i5a5"), exercise.Playing, "")

	try = s.open(pupil, s.add(object{"kind": "win", "fen": mateInTwo, "moves": 2}))
	says(try.play("d0d1"), exercise.Slipped, "Look for a quicker way")
	says(try.play("a6a8"), exercise.Playing, "1 move left")
	try.take(try.ask("restart"))
	sitetest.Expect(t, "the solution's steps", len(try.take(try.ask("solution")).Steps), 4)

	try = s.open(pupil, s.add(object{"kind": "win", "fen": mateInTwo, "moves": 1}))
	says(try.play("a6a8"), exercise.Slipped, "your last move")

	try = s.open(pupil, s.add(object{"kind": "hold", "fen": evenChariots, "moves": 2}))
	says(try.play("i4i5"), exercise.Slipped, "That would lose")
	says(try.play("i4d4"), exercise.Playing, "1 more move")
	try.take(try.ask("hint")).take(try.ask("hint"))
	says(try.play(try.HintMove.Move), exercise.Solved, "You held the draw")
}

func TestTheTablesKnowBetterThanTheMaterial(t *testing.T) {
	site := sitetest.Start(t, storetest.SQLite(t), sitetest.WithTables(t, "KN-KB"))
	s := newSet(t, site)
	// A horse cannot beat an elephant that stands on the other wing from its general.
	id := s.add(object{"kind": "win", "fen": "3k5/9/8b/9/9/9/9/9/9/N3K4 w - - 0 1"})
	site.AwaitTables("KN-KB")
	site.Advance(time.Minute)
	sitetest.Expect(t, "the warning", s.checked(id).Warnings[0].Kind, teach.NoWin)
	sitetest.Expect(t, "the note", s.open(site.Guest(), id).play("a0b2").Note, "The win is out of reach from here. Never mind: start again.")
}
