package curriculum

import (
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// Package i18n checks that the other languages have what English has.
func TestEveryExerciseHasItsTextsAndEveryTextItsExercise(t *testing.T) {
	unused := i18n.English().Messages(TextPrefix)
	for _, s := range Stages()[1:] {
		var needed []string
		for _, c := range s.Chapters {
			needed = append(needed, c.message(c.ID, "name"), c.message(c.ID, "intro"))
			for index := range c.exercises {
				item := c.item(index)
				needed = append(needed, item.Task.Message, item.Explanation.Message)
				for _, remark := range item.Remarks {
					needed = append(needed, remark.Message)
				}
			}
		}
		for _, id := range slices.DeleteFunc(needed, func(id string) bool { return id == "" }) {
			if _, found := unused[id]; !found {
				t.Errorf("%s is missing, or is used twice", id)
			}
			delete(unused, id)
		}
	}
	for id := range unused {
		t.Errorf("no exercise uses %s", id)
	}
}
