package exerciseapi_test

import (
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/exerciseapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type object = sitetest.Object

func moves(list string) (moves []xiangqi.Move) {
	for text := range strings.FieldsSeq(list) {
		move, err := xiangqi.ParseMove(text)
		if err != nil {
			panic(err)
		}
		moves = append(moves, move)
	}
	return moves
}

// openings is a spaced source. Its item "varied" has another position in each round.
type openings struct{}

func (openings) Items(context.Context, int64, string) ([]string, error) {
	return []string{"screen", "varied", "text"}, nil
}

func (openings) Item(_ context.Context, ref exercise.Ref, round int) (exercise.Item, error) {
	item := exercise.Item{Kind: exercise.Find, Start: xiangqi.Start(), Spaced: true}
	switch ref.Item {
	case "screen":
		item.Lead = moves("h2e2")
		item.Judge = exercise.Lines{moves("h9g7 h0g2 b9c7"), moves("b9c7 h0g2 h9g7")}
	case "varied":
		item.Lead = moves([]string{"c3c4", "g3g4"}[round%2])
		item.Judge = exercise.Lines{moves("c9e7")}
	case "text":
		item.Kind, item.Lead, item.Task = exercise.Read, moves("h2e2 h7e7"), exercise.Text{Plain: "Same <side> cannons"}
	default:
		return item, store.ErrNotFound
	}
	return item, nil
}

func eachSite(t *testing.T, test func(*testing.T, *sitetest.Site)) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		site.Exercises.AddSource("openings", openings{})
		test(t, site)
	})
}

// A pupil works at one item, as the trainer does.
type pupil struct {
	*sitetest.Client
	exerciseapi.ExerciseView
	path string
}

func open(client *sitetest.Client, set, item string) *pupil {
	p := &pupil{Client: client, path: "/sets/" + set + "/items/" + item}
	p.Get(p.path).Into(&p.ExerciseView)
	return p
}

func (p *pupil) send(action string, body object) *pupil {
	body["token"] = p.ExerciseView.Token
	p.ExerciseView = exerciseapi.ExerciseView{}
	p.Post(p.path+"/"+action+"?notation=wxf", body).Into(&p.ExerciseView)
	return p
}

func (p *pupil) ask(action string) *pupil { return p.send(action, object{}) }

func (p *pupil) play(list string) *pupil {
	for move := range strings.FieldsSeq(list) {
		p.send("moves", object{"move": move})
	}
	return p
}

func (p *pupil) line() string {
	var line []string
	for _, step := range p.Steps[1:] {
		line = append(line, step.Move)
	}
	return strings.Join(line, " ")
}

func summary(client *sitetest.Client, id string) (set exerciseapi.ExerciseSet) {
	client.Get("/sets/" + id).Into(&set)
	return set
}

func TestASlipIsShownAndPlayGoesOnFromBeforeIt(t *testing.T) {
	eachSite(t, func(t *testing.T, site *sitetest.Site) {
		p := open(site.Guest(), "openings", "screen")
		sitetest.Expect(t, "side", p.Side, "black")
		sitetest.Expect(t, "the lead alone", p.line(), "h2e2")

		p.play("b9c7 a6a5")
		sitetest.Expect(t, "status", p.Status, exercise.Slipped)
		sitetest.Expect(t, "line", p.line(), "h2e2 b9c7 h0g2")
		sitetest.Expect(t, "slip", p.Slip[0].Move, "a6a5")
		sitetest.Expect(t, "better", p.Better.Text, "H8+7")

		p = open(p.Client, "openings", "screen")
		sitetest.Expect(t, "line after a reload", p.line(), "h2e2 b9c7 h0g2")
		sitetest.Expect(t, "answer after a reload", p.Better, nil)
		p.play("H8+7")
		sitetest.Expect(t, "status", p.Status, exercise.Solved)
		sitetest.Expect(t, "solved on try", p.Progress.SolvedOnTry, 2)
		sitetest.Expect(t, "clean solves", p.Progress.CleanSolves, 0)
		sitetest.Expect(t, "a new attempt", open(p.Client, "openings", "screen").line(), "h2e2")
	})
}

func TestEveryRequestIsSafeToRepeat(t *testing.T) {
	eachSite(t, func(t *testing.T, site *sitetest.Site) {
		p := open(site.Guest(), "openings", "screen")
		for _, request := range []string{"moves a6a5", "hint", "hint", "moves h9g7", "restart", "moves h9g7", "moves b9c7"} {
			action, move, isMove := strings.Cut(request, " ")
			body := object{"token": p.ExerciseView.Token}
			if isMove {
				body["move"] = move
			}
			answers := make(chan string)
			for range 3 {
				go func() { answers <- string(p.Post(p.path+"/"+action, body).Body) }()
			}
			first := <-answers
			sitetest.Expect(t, request+" again", <-answers, first)
			sitetest.Expect(t, request+" a third time", <-answers, first)
			p.ExerciseView = exerciseapi.ExerciseView{}
			p.Post(p.path+"/"+action, body).Into(&p.ExerciseView)
		}
		sitetest.Expect(t, "status", p.Status, exercise.Solved)
		sitetest.Expect(t, "tries", p.Progress.Tries, 2)
		sitetest.Expect(t, "solves", p.Progress.Solves, 1)
		sitetest.Expect(t, "helped", p.Progress.Helped, true)
	})
}

func TestHintsAndGivingUp(t *testing.T) {
	eachSite(t, func(t *testing.T, site *sitetest.Site) {
		p := open(site.Guest(), "openings", "screen").ask("hint")
		sitetest.Expect(t, "piece", p.HintPoint, "h9")
		sitetest.Expect(t, "move after one hint", p.HintMove, nil)
		sitetest.Expect(t, "move after two", p.ask("hint").HintMove.Move, "h9g7")
		sitetest.Expect(t, "hint for the next move", p.play("b9c7").HintPoint, "")
		sitetest.Expect(t, "solution", p.ask("solution").line(), "h2e2 b9c7 h0g2 h9g7")
		sitetest.Expect(t, "status", p.Status, exercise.Shown)
		sitetest.Expect(t, "solved", p.Progress.Solved, false)
		sitetest.Expect(t, "legal moves", len(p.Legal), 0)

		sitetest.Expect(t, "hint with one piece", open(p.Client, "course", "horse-move").ask("hint").HintMove.Move, "b0c2")
	})
}

func TestRoundsVaryAndReadingCounts(t *testing.T) {
	eachSite(t, func(t *testing.T, site *sitetest.Site) {
		p := open(site.Visitor(), "openings", "varied")
		p.Client = site.Guest()
		sitetest.Expect(t, "a stranger's token, as a guest", p.play("c9e7").line(), "c3c4 c9e7")
		p = open(p.Client, "openings", "varied")
		sitetest.Expect(t, "second round", p.line(), "g3g4")
		sitetest.Expect(t, "third round", p.ask("restart").line(), "c3c4")
		sitetest.Expect(t, "tries", p.Progress.Tries, 1)

		p = open(p.Client, "openings", "text")
		sitetest.Expect(t, "text", p.Task, "Same <side> cannons")
		p.Post(p.path+"/hint", object{"token": p.ExerciseView.Token}).Refused(http.StatusUnprocessableEntity, "other-kind")
		sitetest.Expect(t, "read", p.ask("read").Progress.Solved, true)
	})
}

func TestRefusalsCountAsNoTry(t *testing.T) {
	eachSite(t, func(t *testing.T, site *sitetest.Site) {
		p := open(site.Guest(), "course", "horse-leg")
		try := func(client *sitetest.Client, move string) *sitetest.Response {
			return client.Post(p.path+"/moves", object{"token": p.ExerciseView.Token, "move": move})
		}
		const refused = http.StatusUnprocessableEntity
		sitetest.Expect(t, "cause", try(p.Client, "e4f6").Refused(refused, "illegal-move").Cause, "horse-leg")
		try(p.Client, "d0d1").Refused(refused, "other-piece")
		try(p.Client, "what").Refused(refused, "unreadable-move")
		sitetest.Expect(t, "a stranger's move", try(site.Visitor(), "e4g3").Status, http.StatusUnauthorized)
		p.Post(p.path+"/read", object{"token": p.ExerciseView.Token}).Refused(refused, "other-kind")
		for _, path := range []string{"/sets/none", "/sets/course.more", "/sets/course/items/none", "/sets/none/items/facing"} {
			p.Get(path).Refused(http.StatusNotFound, "not-found")
		}
		sitetest.Expect(t, "token", open(p.Client, "course", "horse-leg").ExerciseView.Token, p.ExerciseView.Token)
	})
}

func TestTheWholeCourseCanBeSolvedByItsHints(t *testing.T) {
	site := sitetest.New(t)
	guest := site.Guest()
	for _, item := range summary(guest, "course").Items {
		p := open(guest, "course", item.Item)
		for p.Status == exercise.Playing {
			for p.HintMove == nil {
				p.ask("hint")
			}
			p.play(p.HintMove.Move)
		}
		sitetest.Expect(t, item.Item, p.Status, exercise.Solved)
		sitetest.Expect(t, item.Item+": stars left", len(p.Steps[len(p.Steps)-1].Stars), 0)
	}
	sitetest.Expect(t, "solved", summary(guest, "course").Solved, 25)
	guest.Do(http.MethodDelete, "/sets/course/progress", nil).OK()
	sitetest.Expect(t, "next after starting over", summary(guest, "course").Next, "chariot-move")
}

// edited is a source whose one item has answers that can change.
type edited struct {
	openings
	lines atomic.Value
}

func (e *edited) Item(context.Context, exercise.Ref, int) (exercise.Item, error) {
	lines := e.lines.Load().(exercise.Lines)
	return exercise.Item{Kind: exercise.Find, Start: xiangqi.Start(), Judge: lines, Edition: lines.String()}, nil
}

func TestAnEditedItemStartsAfreshAndCostsNoTry(t *testing.T) {
	site, source := sitetest.New(t), &edited{}
	site.Exercises.AddSource("edited", source)
	source.lines.Store(exercise.Lines{moves("h2e2 h9g7 h0g2")})
	p := open(site.Guest(), "edited.own", "line").play("h2e2")
	source.lines.Store(exercise.Lines{moves("c3c4")})
	sitetest.Expect(t, "line", p.play("h0g2").line(), "")
	sitetest.Expect(t, "solved on try", p.play("c3c4").Progress.SolvedOnTry, 1)
}
