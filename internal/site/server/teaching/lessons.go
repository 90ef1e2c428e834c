package teaching

import (
	"net/http"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type courseView struct {
	First    string
	Chapters []chapterView
}

type chapterView struct {
	ID      string
	Lessons []lessonView
}

type lessonView struct {
	ID, Name, Emblem string
	Exercises        []string
	Next             string // the address that follows the lesson
}

func serveCourse(w http.ResponseWriter, r *http.Request) {
	view := courseView{First: learn.Course()[0].ID}
	for index, lesson := range learn.Course() {
		if index == 0 || lesson.Chapter != learn.Course()[index-1].Chapter {
			view.Chapters = append(view.Chapters, chapterView{ID: lesson.Chapter})
		}
		chapter := &view.Chapters[len(view.Chapters)-1]
		chapter.Lessons = append(chapter.Lessons, describeLesson(server.VisitorFrom(r.Context()).Text, index))
	}
	pages.Render(w, r, "lessons", view)
}

func serveLesson(w http.ResponseWriter, r *http.Request) {
	index := slices.IndexFunc(learn.Course(), func(lesson learn.Lesson) bool { return lesson.ID == r.PathValue("id") })
	if index < 0 {
		pages.Error(w, r, http.StatusNotFound, "")
		return
	}
	pages.Render(w, r, "lesson", describeLesson(server.VisitorFrom(r.Context()).Text, index))
}

func describeLesson(text *i18n.Language, index int) lessonView {
	course := learn.Course()
	lesson := course[index]
	view := lessonView{
		ID:     lesson.ID,
		Name:   capitalize(text.Kind(lesson.Emblem)),
		Emblem: pieceArt(xiangqi.NewPiece(xiangqi.Red, lesson.Emblem)),
		Next:   "/lessons#first-game",
	}
	if lesson.ID != lesson.Emblem.String() {
		view.Name = text.T("lessons.names." + lesson.ID)
	}
	if index+1 < len(course) {
		view.Next = "/lessons/" + course[index+1].ID
	}
	for _, exercise := range lesson.Exercises {
		view.Exercises = append(view.Exercises, exercise.ID)
	}
	return view
}
