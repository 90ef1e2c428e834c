package classapi_test

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

func TestHomeworkIsAPupilsNextStepUntilItIsDone(t *testing.T) {
	site := sitetest.New(t)
	school := openClass(t, site, "Heron")
	pupil := school.guest("Fox")
	homework := school.assignOwn(2)
	homeHas := func(text string) bool { return strings.Contains(string(pupil.Get(site.URL+"/").OK().Body), text) }

	work(pupil, homework, 0, answer)
	sitetest.Expect(t, "the card counts", homeHas("Homework for Tuesday: 1 of 2 done."), true)
	sitetest.Expect(t, "the card leads there", homeHas(`href="/homework/`+homework.ID+`"`), true)
	work(pupil, homework, 1, answer)
	sitetest.Expect(t, "another step follows", homeHas(`data-step="start"`), true)
}
