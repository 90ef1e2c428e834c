package learn

import (
	"sync"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Lesson is a few exercises on one subject.
type Lesson struct {
	ID        string
	Chapter   string       // "pieces", "check" or "mates"
	Emblem    xiangqi.Kind // the piece that stands for the lesson
	Exercises []Exercise
}

// Course returns the lessons in order. Callers must not change them. Learners'
// saved progress refers to the ids of the exercises.
var Course = sync.OnceValue(func() []Lesson {
	const chariot, horse, cannon = xiangqi.Chariot, xiangqi.Horse, xiangqi.Cannon
	const soldier, elephant = xiangqi.Soldier, xiangqi.Elephant
	const advisor, general = xiangqi.Advisor, xiangqi.General
	return []Lesson{
		{"chariot", "pieces", chariot, []Exercise{
			collect("chariot-move", chariot, "Kd0 Rb1 kf9", "b6 h6"),
			collect("chariot-capture", chariot, "Kd0 Rc1 pc6 ng6 cg2 kf9", "c6 g6 g2"),
		}},
		{"horse", "pieces", horse, []Exercise{
			collect("horse-move", horse, "Kd0 Nb0 kf9", "c2 e3 f5"),
			collect("horse-leg", horse, "Kd0 Ne4 pe5 cf6 kf9", "f6"),
		}},
		{"cannon", "pieces", cannon, []Exercise{
			collect("cannon-move", cannon, "Kd0 Cb2 kf9", "b5 h5"),
			collect("cannon-capture", cannon, "Kd0 Cb2 pe6 re7 ng7 ci7 kf9", "e7 i7"),
		}},
		{"soldier", "pieces", soldier, []Exercise{
			collect("soldier-move", soldier, "Kd0 Pc3 kf9", "c5 d5"),
			collect("soldier-capture", soldier, "Kd0 Pg5 cf5 nf6 cg6 kf9", "f5 f6 g6"),
		}},
		{"elephant", "pieces", elephant, []Exercise{
			collect("elephant-move", elephant, "Kd0 Bc0 kf9", "e2 g4"),
			collect("elephant-eye", elephant, "Kd0 Be2 pf3 ng4 kf9", "g4"),
		}},
		{"advisor", "pieces", advisor, []Exercise{
			collect("advisor-move", advisor, "Ke0 Ad0 kf9", "e1 f2"),
			collect("advisor-capture", advisor, "Ke0 Af0 pd2 kf9", "d2"),
		}},
		{"general", "pieces", general, []Exercise{
			collect("general-move", general, "Ke0 kf9 af7", "e1 d1"),
			collect("general-capture", general, "Ke0 cf1 kd9", "f1"),
		}},
		{"check", "check", general, []Exercise{
			escape("check-run", "Ke0 re5 kd9"),
			escape("check-block", "Ke0 Af0 Bc0 re5 kd9"),
			escape("check-capture", "Ke0 Nc6 re5 rf7 kd9"),
			escape("check-screen", "Ke0 Ae1 ce5 rf7 kd9"),
		}},
		{"double-cannon", "mates", cannon, []Exercise{
			win("double-cannon", 1, "Kd0 Ce4 Cb2 ke9 ad9 af9 pi6"),
		}},
		{"horse-cannon", "mates", horse, []Exercise{
			win("horse-cannon", 1, "Kd0 Ne7 Cb3 ke9 pi6"),
			win("horse-cannon-two", 2, "Kd0 Nh6 Ci2 ke9 ad9 af9 pa6"),
		}},
		{"facing", "mates", general, []Exercise{
			win("facing", 1, "Ke0 Ra4 kd9 pi6"),
			win("facing-two", 2, "Kf0 Ra4 kd9 pi6"),
		}},
		{"smothered", "mates", advisor, []Exercise{
			win("smothered", 1, "Kd0 Cb4 ke9 ad9 ae8 pi6"),
		}},
		{"stalemate", "mates", soldier, []Exercise{
			win("stalemate", 1, "Ke0 Pc7 kd9"),
		}},
	}
})

// FindExercise returns the exercise with the given id.
func FindExercise(id string) (Exercise, bool) {
	for _, lesson := range Course() {
		for _, exercise := range lesson.Exercises {
			if exercise.ID == id {
				return exercise, true
			}
		}
	}
	return Exercise{}, false
}

func collect(id string, kind xiangqi.Kind, pieces, stars string) Exercise {
	start := State{Position: place(xiangqi.Red, pieces), Stars: squares(stars)}
	return Exercise{ID: id, start: start, goal: collectStars{kind}}
}

func escape(id, pieces string) Exercise {
	return Exercise{ID: id, start: State{Position: place(xiangqi.Red, pieces)}, goal: escapeCheck{}}
}

func win(id string, moves int, pieces string) Exercise {
	return Exercise{ID: id, start: State{Position: place(xiangqi.Red, pieces)}, goal: winWithin{moves}}
}
