package setapi_test

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/exerciseapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/setapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

type object = sitetest.Object

const (
	password = "across the river"

	// Black's soldier is there so that no move stalemates.
	mateInOne = "4k4/R8/1R7/9/8p/9/9/9/9/3K5 w - - 0 1" // by b7b9 alone
	mateInTwo = "4k4/9/1R7/R8/8p/9/9/9/9/3K5 w - - 0 1" // by a6a8 and others

	// Whoever moves takes the other's chariot.
	facingChariots = "3k5/4a4/9/9/r7R/9/9/9/4A4/4K4 w - - 0 1"
)

func register(site *sitetest.Site, name string) *sitetest.Client {
	client := site.Visitor()
	client.Token = sitetest.Read[struct{ Token string }](client.Post("/accounts", object{"name": name, "password": password})).Token
	return client
}

// toFind takes lines of moves with spaces between.
func toFind(fen string, lines ...string) object {
	var moves [][]string
	for _, line := range lines {
		moves = append(moves, strings.Fields(line))
	}
	return object{"kind": "find", "fen": fen, "lines": moves}
}

func with(item object, name string, value any) object {
	item[name] = value
	return item
}

// set is a shared set with its author.
type set struct {
	t      *testing.T
	author *sitetest.Client
	id     string
	path   string
}

func newSet(t *testing.T, site *sitetest.Site) set {
	author := register(site, "coach-one")
	id := sitetest.Read[setapi.CoachSet](author.Post("/coach/sets", object{"title": "Week 3", "shared": true})).ID
	return set{t, author, id, "/coach/sets/" + id}
}

func (s set) add(item object) string {
	return sitetest.Read[setapi.CoachAdded](s.author.Post(s.path+"/items", object{"items": []object{item}})).Added[0]
}

func (s set) items() []setapi.CoachItem {
	return sitetest.Read[setapi.CoachSet](s.author.Get(s.path)).Items
}

// checked waits for the engine's opinion of an item.
func (s set) checked(id string) (item setapi.CoachItem) {
	news := s.author.Dial(s.path + "/socket")
	sitetest.Await(news, "changed", func(news setapi.CoachSetNews) bool { return news.Unchecked == 0 })
	return sitetest.Read[setapi.CoachItem](s.author.Get(s.path + "/items/" + id))
}

// attempt is a pupil at an item.
type attempt struct {
	pupil *sitetest.Client
	path  string
	exerciseapi.ExerciseView
}

func (s set) open(pupil *sitetest.Client, item string) *attempt {
	a := &attempt{pupil: pupil, path: "/sets/coach." + s.id + "/items/" + item}
	return a.take(pupil.Get(a.path))
}

func (a *attempt) take(response *sitetest.Response) *attempt {
	a.ExerciseView = sitetest.Read[exerciseapi.ExerciseView](response)
	return a
}

func (a *attempt) ask(command string) *sitetest.Response {
	return a.pupil.Post(a.path+"/"+command, object{"token": a.Token})
}

func (a *attempt) try(move string) *sitetest.Response {
	return a.pupil.Post(a.path+"/moves", object{"token": a.Token, "move": move})
}

func (a *attempt) play(move string) *attempt { return a.take(a.try(move)) }

func (a *attempt) lastMove() string { return a.Steps[len(a.Steps)-1].Move }
