package classapi_test

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/curriculum"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/classapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
)

func TestHomeworkPrintsWithAKeyForItsCoachAlone(t *testing.T) {
	site := sitetest.New(t)
	s := openClass(t, site, "Heron")
	fox := s.guest("Fox")
	sheetOf := func(homework classapi.ClassHomework) string { return "/homework/" + homework.ID + "/print" }
	own, stage := s.assignOwn(2), s.assign(curriculum.Stages()[1].Set(), 0)

	for _, c := range []struct {
		reader   *sitetest.Client
		homework classapi.ClassHomework
		query    string
		hasKey   bool
	}{
		{s.coach, own, "", true},
		{s.coach, own, "?key=no", false},
		{fox, own, "?key=yes", false},
		{s.coach, stage, "", false},
	} {
		sheet := pageAt(c.reader, sheetOf(c.homework)+c.query)
		sitetest.Expect(t, "the exercises", strings.Count(sheet, `class="ws-question"`), c.homework.Items)
		sitetest.Expect(t, "the key", strings.Contains(sheet, "ws-key"), c.hasKey)
		sitetest.Expect(t, "the explanation", strings.Contains(sheet, "It aims at the centre."), c.hasKey)
	}
	sitetest.Expect(t, "the pupil's link", strings.Contains(pageAt(fox, "/homework/"+own.ID), sheetOf(own)), true)
	sitetest.Expect(t, "the coach's link", strings.Contains(pageAt(s.coach, "/homework/"+own.ID+"/grid"), sheetOf(own)), true)

	later := s.assign(teach.ExerciseSet(s.makeSet(1).ID), day)
	sitetest.Expect(t, "before the start", fox.Get(site.URL+sheetOf(later)).Status, 403)
	sitetest.Expect(t, "for an outsider", site.Guest().Get(site.URL+sheetOf(own)).Status, 404)
	sitetest.Expect(t, "the first stage", fox.Get(site.URL+sheetOf(s.assign("course", 0))).Status, 404)
}
