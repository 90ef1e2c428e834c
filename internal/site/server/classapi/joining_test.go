package classapi_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/class"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/classapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func TestPupilsJoinByCodeAndLeave(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		site := nodes[0]
		s := openClass(t, site, "Heron")
		site.Guest().Post("/classes", object{"name": "Mine"}).Refused(403, "members-only")
		s.coach.Post("/classes", object{"name": " tuesday\n"}).Refused(409, "class-name-in-use")
		s.coach.Post("/classes", object{"name": "\u200b"}).Refused(422, "name-length")
		s.coach.Post("/account/classes", object{"code": s.Code}).Refused(409, "own-class")

		fox := site.Guest()
		fox.Post("/account/classes", object{"code": s.Code}).Refused(422, "name-needed")
		fox.Post("/account/classes", object{"code": s.Code, "name": strings.Repeat("马", 61)}).Refused(422, "name-length")
		var taps sync.WaitGroup
		for _, node := range nodes {
			taps.Go(func() { s.admit(fox.At(node.URL), "Fox") })
		}
		taps.Wait()
		s.guest(" fox\u202e")
		otter := s.admit(register(site, "Otter"), "")
		sitetest.Expect(t, "the pupils", s.names(), "Fox, fox 2, Otter")
		if body := string(fox.Get("/classes").OK().Body); strings.Contains(body, s.Code) || strings.Contains(body, "Otter") {
			t.Errorf("a pupil is told too much: %s", body)
		}

		for range 2 {
			remove(fox, "/account/classes/"+s.ID).OK()
		}
		sitetest.Expect(t, "the coach's inbox", notices(s.coach), "class-left")
		remove(s.coach, fmt.Sprint(s.path, "/pupils/", s.details().Pupils[1].ID)).OK()
		sitetest.Expect(t, "the removed pupil's inbox", notices(otter), "class-ended")
		sitetest.Expect(t, "the pupils", s.names(), "fox 2")

		old := s.Code
		s.Code = sitetest.Read[classapi.CoachedClass](s.coach.Post(s.path+"/code", nil)).Code
		otter.Post("/account/classes", object{"code": old}).Refused(404, "unknown-code")
		s.admit(otter, "")
		sitetest.Expect(t, "the inbox of a pupil who is back", notices(otter), "")
		remove(s.coach, s.path+"/code").OK()
		fox.Get("/class-codes/"+s.Code).Refused(404, "unknown-code")
		sitetest.Expect(t, "the pupils", s.names(), "fox 2, Otter")
	})
}

func TestOnlyWrongCodesAreLimited(t *testing.T) {
	site := sitetest.New(t)
	s := openClass(t, site, "Heron")
	wrong := "1" + s.Code[1:]
	if wrong == s.Code {
		wrong = "2" + s.Code[1:]
	}
	pupil := site.Guest()
	for range 12 {
		pupil.Get("/class-codes/" + s.Code).OK()
		pupil.Get("/class-codes/123").Refused(422, "code-shape")
	}
	for range 10 {
		pupil.Post("/account/classes", object{"code": wrong, "name": "Fox"}).Refused(404, "unknown-code")
	}
	pupil.Get("/class-codes/"+s.Code).Refused(429, "too-often")
	sitetest.Expect(t, "the page's status", pupil.Get(site.URL+"/join/"+s.Code).Status, 429)

	tryWrongCode := func(times int) {
		for range times {
			site.Visitor().Get("/class-codes/"+wrong).Refused(404, "unknown-code")
		}
	}
	tryWrongCode(29 * 10)
	s.guest("After thirty pupils have tried an old code")
	tryWrongCode(60)
	site.Guest().Get("/class-codes/"+s.Code).Refused(429, "too-often")
	site.Advance(2 * time.Minute)
	s.admit(pupil, "Fox")
}

func TestAClassHasItsLimits(t *testing.T) {
	site := sitetest.New(t)
	s := openClass(t, site, "Heron")
	pupil := s.guest("Fox")
	for i := 1; i < class.MaxClasses; i++ {
		other := sitetest.Read[classapi.CoachedClass](s.coach.Post("/classes", object{"name": fmt.Sprint("Group ", i)}))
		if joining := pupil.Post("/account/classes", object{"code": other.Code, "name": "Fox"}); i < class.MaxJoined {
			joining.OK()
		} else {
			joining.Refused(409, "too-many-joined")
		}
	}
	s.coach.Post("/classes", object{"name": "One more"}).Refused(409, "too-many-classes")

	names := make([]string, class.MaxPupils)
	for i := range names {
		names[i] = fmt.Sprint("Pupil ", i)
	}
	s.coach.Post(s.path+"/cards", object{"key": cardKey, "names": names}).Refused(409, "class-full")
	s.coach.Post(s.path+"/cards", object{"key": cardKey, "names": names[1:]}).OK()
	site.Guest().Post("/account/classes", object{"code": s.Code, "name": "Owl"}).Refused(409, "class-full")

	must.Succeed(t, site.Club.AsHost().Ban(t.Context(), "Heron"))
	site.Guest().Get("/class-codes/"+s.Code).Refused(404, "unknown-code")
}

func TestAGuestPupilSignsIn(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		s := openClass(t, site, "Heron")
		homework := s.assignOwn(2)
		register(site, "Otter")
		phone := s.guest("Little Otter")
		work(phone, homework, 0, "b0c2")
		for _, path := range []string{"/signin", "/card", "/classes", "/join/" + s.Code} {
			sitetest.Expect(t, path+" says whose browser it is", strings.Contains(pageAt(phone, path), "Little Otter"), true)
		}
		enter(phone, "/sessions", "Otter", password)
		sitetest.Expect(t, "the warning for a member", strings.Contains(pageAt(phone, "/signin"), "Little Otter"), false)

		// The same child joins again on another device, and the coach signs in on a pupil's.
		tablet := s.guest("Otter again")
		work(tablet, homework, 0, answer)
		enter(tablet, "/sessions", "Otter", password)
		enter(s.guest("Demo"), "/sessions", "Heron", password)

		rows := s.grid(homework).Rows
		if len(rows) != 1 || rows[0].Pupil.Name != "Little Otter" || rows[0].Pupil.Account != "Otter" || rows[0].Pupil.Carded {
			t.Fatalf("the rows are %+v", rows)
		}
		sitetest.Expect(t, "the try", rows[0].Cells[0].SolvedOnTry, 2)
	})
}

func TestDeletingAnAccount(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		s := openClass(t, site, "Heron")
		own, stage := s.assignOwn(1), s.assign("course", day)
		otter, fox := s.admit(register(site, "Otter"), ""), s.guest("Fox")
		work(otter, own, 0, "b0c2")
		work(fox, own, 0, answer)

		export := sitetest.Read[classapi.ClassesExport](otter.Get("/account/classes"))
		if export.Joined[0].PupilName != "Otter" || len(export.Homework) != 2 || export.Homework[0].Cells[0].Wrong[0].Move != "b0c2" {
			t.Errorf("the export is %+v", export)
		}
		sitetest.Expect(t, "pupils in the coach's export", len(sitetest.Read[classapi.ClassesExport](s.coach.Get("/account/classes")).Coached[0].Pupils), 2)

		otter.Post("/account/deletion", object{"password": password}).OK()
		sitetest.Expect(t, "the pupils", s.names(), "Fox")
		sitetest.Expect(t, "the rows of work", countRows(t, site, "exercise_progress"), 1)

		s.coach.Post("/account/deletion", object{"password": password}).OK()
		sitetest.Expect(t, "the pupil's inbox", notices(fox), "class-ended")
		fox.Get("/sets/"+stage.Exercises).Refused(404, "not-found")
		for _, table := range []string{"classes", "class_pupils", "homework", "exercise_progress", "jobs WHERE kind = 'homework-start'"} {
			sitetest.Expect(t, "the rows of "+table, countRows(t, site, table), 0)
		}
	})
}
