package pages

import (
	"html"
	"maps"
	"slices"
	"strconv"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func TestASharedRowIsDrawnOnceForEachAudience(t *testing.T) {
	list := SharedList[int]{Identify: func(item int) any { return item }}
	drawn := 0
	draw := func(item int) (Row, error) {
		drawn++
		return Row{Key: strconv.Itoa(item), HTML: "<li></li>"}, nil
	}
	audiences := []Audience{{Language: "en"}, {Language: "et"}}
	viewers := make([]ShownLists, 10)
	for i := range viewers {
		viewers[i] = ShownLists{}
	}
	for _, step := range []struct {
		items      []int
		keys, sent []string
	}{
		{items: []int{1, 2, 3}, keys: []string{"1", "2", "3"}, sent: []string{"1", "2", "3"}},
		{items: []int{1, 2, 3}},
		{items: []int{4, 3, 1}, keys: []string{"4", "3", "1"}, sent: []string{"4"}},
		{items: []int{3}, keys: []string{"3"}},
	} {
		drawn = 0
		list.Set(step.items)
		for i, shown := range viewers {
			_, rows, err := list.Draw(audiences[i%len(audiences)], draw)
			must.Succeed(t, err)
			update, changed := shown.Update("numbers", rows)
			sent := slices.Sorted(maps.Keys(update.HTML))
			if changed != (step.keys != nil) || !slices.Equal(update.Keys, step.keys) || !slices.Equal(sent, step.sent) {
				t.Fatalf("for %v a viewer gets %+v, changed: %v", step.items, update, changed)
			}
		}
		if want := len(audiences) * len(step.sent); drawn != want {
			t.Errorf("for %v, %d rows were drawn, want %d", step.items, drawn, want)
		}
	}
}

func TestAClockInWords(t *testing.T) {
	estonian, _ := i18n.Lookup("et")
	for _, test := range []struct {
		language *i18n.Language
		clock    *gameapi.TimeControl
		want     string
	}{
		{i18n.English(), nil, "No clock"},
		{i18n.English(), &gameapi.TimeControl{Days: 1}, "1 day a move"},
		{i18n.English(), &gameapi.TimeControl{Initial: 100, MoveLimit: 30}, "1.667 min (30 s a move)"},
		{estonian, &gameapi.TimeControl{Initial: 90, Increment: 2}, "1,5 min + 2 s"},
	} {
		row, err := Fragment{Page: "lobby", Template: "time-control"}.Row(test.language, "", test.clock)
		if got := html.UnescapeString(row.HTML); err != nil || got != test.want {
			t.Errorf("got %q and %v, want %q", got, err, test.want)
		}
	}
}
