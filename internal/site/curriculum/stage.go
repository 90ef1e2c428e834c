// Package curriculum is the path from the rules to club strength: five stages, each
// with chapters of exercises. The first stage is the course of package learn, and
// the others are written down here.
package curriculum

import (
	"strings"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Basics is the ID of the first stage.
const Basics = "basics"

// TextPrefix begins the IDs of the later stages' messages. They explain the
// answers, so scripts are not given them.
const TextPrefix = "stage-"

// Stage is one part of the path, and one set of exercises. The IDs of stages,
// chapters and exercises are in addresses and saved progress, so they never change.
type Stage struct {
	ID       string
	Emblem   xiangqi.Kind // the piece that stands for it
	Chapters []Chapter
}

// Chapter is a few exercises on one subject.
type Chapter struct {
	Stage, ID string
	Emblem    xiangqi.Kind
	Items     []string // the IDs of the exercises in the stage's set

	exercises []task // none in the first stage
}

// Stages returns the path in order. Callers must not change it.
var Stages = sync.OnceValue(func() []Stage {
	return []Stage{
		stage(Basics, xiangqi.General, basicChapters()),
		stage("tactics", xiangqi.Horse, tacticChapters()),
		stage("mates", xiangqi.Cannon, mateChapters()),
		stage("openings", xiangqi.Chariot, openingChapters()),
		stage("endgames", xiangqi.Soldier, endgameChapters()),
	}
})

func stage(id string, emblem xiangqi.Kind, chapters []Chapter) Stage {
	for i := range chapters {
		chapters[i].Stage = id
	}
	return Stage{id, emblem, chapters}
}

// chapter has the messages stage-STAGE.CHAPTER.name and .intro, and for each of its
// exercises stage-STAGE.CHAPTER.EXERCISE.task and .why. One that is only read has no .why.
func chapter(id string, emblem xiangqi.Kind, exercises ...task) Chapter {
	c := Chapter{ID: id, Emblem: emblem, exercises: exercises}
	for _, e := range exercises {
		c.Items = append(c.Items, id+"."+e.id)
	}
	return c
}

func basicChapters() (chapters []Chapter) {
	for _, lesson := range learn.Course() {
		c := Chapter{ID: lesson.ID, Emblem: lesson.Emblem}
		for _, e := range lesson.Exercises {
			c.Items = append(c.Items, e.ID)
		}
		chapters = append(chapters, c)
	}
	return chapters
}

// FindStage returns the stage with an ID.
func FindStage(id string) (Stage, bool) {
	for _, s := range Stages() {
		if s.ID == id {
			return s, true
		}
	}
	return Stage{}, false
}

// Set returns the ID of the stage's set of exercises.
func (s Stage) Set() string {
	if s.ID == Basics {
		return learn.Set
	}
	return SourceName + "." + s.ID
}

// Items lists the IDs of all its exercises.
func (s Stage) Items() (items []string) {
	for _, c := range s.Chapters {
		items = append(items, c.Items...)
	}
	return items
}

// Name returns the stage's title.
func (s Stage) Name(language *i18n.Language) string {
	return language.T("path." + s.ID + ".name")
}

// Address returns the path of the chapter's page.
func (c Chapter) Address() string {
	if c.Stage == Basics {
		return "/lessons/" + c.ID
	}
	return "/lessons/" + c.Stage + "/" + c.ID
}

// Name returns the chapter's title.
func (c Chapter) Name(language *i18n.Language) string {
	switch {
	case c.Stage != Basics:
		return language.T(c.message(c.ID, "name"))
	case c.ID != c.Emblem.String():
		return language.T("lessons.names." + c.ID)
	}
	piece := []rune(language.Kind(c.Emblem))
	return strings.ToUpper(string(piece[:1])) + string(piece[1:])
}

// Intro returns the text that opens the chapter. Those of the first stage have none.
func (c Chapter) Intro(language *i18n.Language) string {
	if c.Stage == Basics {
		return ""
	}
	return language.T(c.message(c.ID, "intro"))
}

func (c Chapter) message(subject, part string) string {
	return TextPrefix + c.Stage + "." + subject + "." + part
}
