package classapi_test

import (
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/classapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/exerciseapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/notifyapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type object = sitetest.Object

const (
	password = "across the river"
	day      = 24 * time.Hour

	// Every item of the tests' sets is the opening position, with this answer.
	answer = "h2e2"
)

func remove(client *sitetest.Client, path string) *sitetest.Response {
	return client.Do(http.MethodDelete, path, nil)
}

func pageAt(client *sitetest.Client, path string) string {
	return string(client.Get(client.URL + path).OK().Body)
}

// enter registers or signs in, and gives the client the new session.
func enter(client *sitetest.Client, route, name, password string) *sitetest.Client {
	client.Token = sitetest.Read[struct{ Token string }](client.Post(route, object{"name": name, "password": password})).Token
	return client
}

func register(site *sitetest.Site, name string) *sitetest.Client {
	return enter(site.Visitor(), "/accounts", name, password)
}

func organiser(t *testing.T, site *sitetest.Site) *sitetest.Client {
	t.Helper()
	if _, err := site.Club.AsHost().CreateAccount(t.Context(), "Crane", password, true); err != nil {
		t.Fatal(err)
	}
	return enter(site.Visitor(), "/sessions", "Crane", password)
}

// school is a class with its coach.
type school struct {
	classapi.CoachedClass
	t     *testing.T
	site  *sitetest.Site
	coach *sitetest.Client
	path  string
}

func openClass(t *testing.T, site *sitetest.Site, coachName string) *school {
	s := &school{t: t, site: site, coach: register(site, coachName)}
	s.CoachedClass = sitetest.Read[classapi.CoachedClass](s.coach.Post("/classes", object{"name": "Tuesday"}))
	s.path = "/classes/" + s.ID
	return s
}

func (s *school) admit(client *sitetest.Client, name string) *sitetest.Client {
	client.Post("/account/classes", object{"code": s.Code, "name": name}).OK()
	return client
}

func (s *school) guest(name string) *sitetest.Client { return s.admit(s.site.Guest(), name) }

func (s *school) details() classapi.ClassDetails {
	return sitetest.Read[classapi.ClassDetails](s.coach.Get(s.path))
}

func (s *school) names() string {
	var names []string
	for _, pupil := range s.details().Pupils {
		names = append(names, pupil.Name)
	}
	return strings.Join(names, ", ")
}

func (s *school) coachID() int64 {
	member, err := s.site.Club.Member(s.t.Context(), s.Coach)
	if err != nil {
		s.t.Fatal(err)
	}
	return member.ID
}

// makeSet stores the items as if they were checked, since the engine would only cost time.
func (s *school) makeSet(size int) teach.Set {
	s.t.Helper()
	ctx := s.t.Context()
	set, err := s.site.CoachSets.Create(ctx, s.coachID(), teach.Heading{Title: "First moves"})
	must.Succeed(s.t, err)
	move, err := xiangqi.ParseMove(answer)
	must.Succeed(s.t, err)
	content, err := json.Marshal(teach.Item{
		Kind: exercise.Find, Start: xiangqi.Start(), Lines: [][]xiangqi.Move{{move}}, Explanation: "It aims at the centre.",
	})
	must.Succeed(s.t, err)
	for place := range size {
		_, err := s.site.DB.Exec(ctx, `INSERT INTO coach_items (set_id, id, place, version, edition, bytes, content, warnings)
			VALUES (?, ?, ?, 1, 1, ?, ?, '[]')`, set.ID, "item"+strconv.Itoa(place), place, len(content), string(content))
		must.Succeed(s.t, err)
	}
	return set
}

// assign sets homework that starts after a wait, and is due two days from now.
func (s *school) assign(set string, wait time.Duration) classapi.ClassHomework {
	now := s.site.Now()
	request := object{"set": set, "start": now.Add(wait), "due": now.Add(2 * day)}
	return sitetest.Read[classapi.ClassHomework](s.coach.Post(s.path+"/homework", request))
}

func (s *school) assignOwn(size int) classapi.ClassHomework {
	return s.assign(teach.ExerciseSet(s.makeSet(size).ID), 0)
}

func (s *school) grid(homework classapi.ClassHomework) classapi.HomeworkGrid {
	return sitetest.Read[classapi.HomeworkGrid](s.coach.Get("/homework/" + homework.ID + "/grid"))
}

// work does each of the space-separated moves or commands at the item with an index.
func work(pupil *sitetest.Client, homework classapi.ClassHomework, index int, steps string) exerciseapi.ExerciseView {
	set := "/sets/" + homework.Exercises
	item := set + "/items/" + sitetest.Read[exerciseapi.ExerciseSet](pupil.Get(set)).Items[index].Item
	view := sitetest.Read[exerciseapi.ExerciseView](pupil.Get(item))
	for step := range strings.FieldsSeq(steps) {
		if _, err := xiangqi.ParseMove(step); err == nil {
			view = sitetest.Read[exerciseapi.ExerciseView](pupil.Post(item+"/moves", object{"token": view.Token, "move": step}))
		} else {
			view = sitetest.Read[exerciseapi.ExerciseView](pupil.Post(item+"/"+step, object{"token": view.Token}))
		}
	}
	return view
}

// notices lists the kinds in an inbox, the latest first.
func notices(client *sitetest.Client) string {
	var kinds []string
	for _, notice := range sitetest.Read[notifyapi.Inbox](client.Get("/inbox")).Notices {
		if kind := string(notice.Kind); kind != "game-started" {
			kinds = append(kinds, kind)
		}
	}
	return strings.Join(kinds, " ")
}

func countRows(t *testing.T, site *sitetest.Site, table string) (count int) {
	t.Helper()
	if err := site.DB.QueryRow(t.Context(), `SELECT COUNT(*) FROM `+table).Scan(&count); err != nil {
		t.Fatal(err)
	}
	return count
}
