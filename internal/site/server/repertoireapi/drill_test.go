package repertoireapi_test

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/exerciseapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/repertoireapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

// drill goes through a repertoire as its page does.
type drill struct {
	t      *testing.T
	client *sitetest.Client
	side   string
	query  url.Values
}

func newDrill(t *testing.T, client *sitetest.Client, side string) *drill {
	return &drill{t, client, side, url.Values{}}
}

func (d *drill) next() repertoireapi.RepertoireQuestion {
	return sitetest.Read[repertoireapi.RepertoireQuestion](d.client.Get("/repertoire/" + d.side + "/next?" + d.query.Encode()))
}

// answer expects to be asked after those moves, and tries its own. Only the last is right.
func (d *drill) answer(lead string, moves ...string) (question repertoireapi.RepertoireQuestion, view exerciseapi.ExerciseView) {
	d.t.Helper()
	question = d.next()
	item := "/sets/" + question.Set + "/items/" + question.Item
	view = sitetest.Read[exerciseapi.ExerciseView](d.client.Get(item))
	var led []string
	for _, step := range view.Steps[1:] {
		led = append(led, step.Move)
	}
	sitetest.Expect(d.t, "the moves before the question", strings.Join(led, " "), lead)
	for i, move := range moves {
		view = sitetest.Read[exerciseapi.ExerciseView](d.client.Post(item+"/moves", object{"token": view.Token, "move": move}))
		sitetest.Expect(d.t, move+" is right", view.Status == exercise.Solved, i == len(moves)-1)
		d.query.Set("move", move)
	}
	d.query.Set("after", question.Item)
	return question, view
}

func TestTheDrillFollowsMyAnswersAndBringsSlipsBackFirst(t *testing.T) {
	const day = 24 * time.Hour
	site := sitetest.New(t)
	me := site.Guest()
	add(me, "red", "h2e2 h9g7 h0g2 i9h9 i0h0", "h2e2 h7e7 h0g2", "c3c4 g6g5 b0c2")
	counts := func() [3]int {
		red := summaryOf(me).Red
		return [3]int{red.Due, red.New, red.Later}
	}
	sitetest.Expect(t, "due, new and later at first", counts(), [3]int{0, 5, 0})

	d := newDrill(t, me, "red")
	_, view := d.answer("", "g3g4")
	sitetest.Expect(t, "a mirror image gets a note", strings.Contains(view.Note, "other wing"), true)
	question, _ := d.answer("c3c4 g6g5", "b0c2")
	sitetest.Expect(t, "a reply continues the line", question.Continues, true)
	question, _ = d.answer("h2e2 h9g7", "b0c2", "h0g2")
	sitetest.Expect(t, "a jump continues the line", question.Continues, false)
	d.answer("h2e2 h9g7 h0g2 i9h9", "i0h0")
	d.answer("h2e2 h7e7", "h0g2")
	sitetest.Expect(t, "the item after the last", d.next().Item, "")
	sitetest.Expect(t, "after the first sitting", counts(), [3]int{0, 0, 5})

	site.Advance(11 * time.Minute)
	add(me, "red", "h2e2 b7e7 b0c2")
	d.answer("h2e2 h9g7", "h0g2")
	d.answer("h2e2 b7e7", "b0c2")

	site.Advance(day)
	sitetest.Expect(t, "after a day", counts(), [3]int{6, 0, 0})
	newDrill(t, me, "red").answer("", "h2e2")
	site.Advance(day)
	sitetest.Expect(t, "a day after the second success", counts(), [3]int{5, 0, 1})
	add(me, "red", "g0e2")
	sitetest.Expect(t, "after another move in a known position", counts(), [3]int{5, 1, 0})
}

func TestPractiseAsksEachPositionOnceAndLeavesTheSchedule(t *testing.T) {
	site := sitetest.New(t)
	me := site.Guest()
	add(me, "black", "h0g2 h9g7 g2h0 g7h9 h0g2") // which goes round in a circle
	goThrough := func(d *drill) {
		d.answer("h0g2", "h9g7")
		d.answer("h0g2 h9g7 g2h0", "g7h9")
		sitetest.Expect(t, "the item after the last", d.next().Item, "")
	}
	goThrough(newDrill(t, me, "black"))
	before := summaryOf(me)

	site.Advance(time.Minute)
	practice := newDrill(t, me, "black")
	practice.query.Set("practiseSince", site.Now().Add(-time.Second).Format(time.RFC3339))
	goThrough(practice)
	sitetest.Expect(t, "the summary", summaryOf(me), before)

	item := newDrill(t, me, "black")
	item.query.Set("practiseSince", site.Now().Add(time.Hour).Format(time.RFC3339))
	sitetest.Expect(t, "another's request for my item", site.Guest().Get("/sets/repertoire.black/items/"+item.next().Item).Status, 404)
}
