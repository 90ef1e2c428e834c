package curriculum

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// The functions here write an exercise down. They read this package's own tables,
// so a mistake panics.
//
// An ID shows in the API before the exercise is solved, so it must not name the answer.
//
// A start is a FEN, or "start", or a list of [learn.Pieces] with Red to move, or such
// a list after "black:". It may go on with "moves" and some that are played for the
// learner, who has the side that is then to move:
//
//	"Ke0 Ra4 kd9 pi6"    "black: Ke0 Ra4 kd9 pi6"    "start moves h2e2 h9g7"
//
// A line alternates the learner's moves with the replies. Where several of the
// learner's moves are right and play goes on alike, a bar joins them: "a0a9|a0a8 e9e8 …".

// task is an exercise without its texts.
type task struct {
	id       string
	item     exercise.Item
	remarked []int // indexes into the item's Lead
}

// mate asks for a checkmate or stalemate in some moves, and accepts any way to it.
// The defender holds out for longest. Among equal moves, replies and hints keep to
// the line if one is given, so that the pattern shows.
func mate(id string, moves int, start string, line ...string) task {
	return newTask(id, exercise.Find, start, mating{moves, readLines(line)})
}

// gain asks for moves that win material. Its lines hold every right answer, and
// end when the material has been won.
func gain(id, start string, lines ...string) task {
	return newTask(id, exercise.Find, start, listed{Lines: readLines(lines), gains: true})
}

// best is like gain for moves that need not win anything, such as the only defence.
func best(id, start string, lines ...string) task {
	return newTask(id, exercise.Find, start, listed{Lines: readLines(lines)})
}

// choose asks for a move that its task describes, where other moves may be as good.
// Its lines hold all that fit the description, and a test proves each one sound.
func choose(id, start string, lines ...string) task {
	return newTask(id, exercise.Find, start, described{readLines(lines)})
}

// win is played out against an endgame table.
func win(id, start string) task { return newTask(id, exercise.Win, start, tabled{wins: true}) }

// hold asks to keep a draw against an endgame table for some moves.
func hold(id string, moves int, start string) task {
	return newTask(id, exercise.Hold, start, tabled{moves: moves})
}

// keepWin asks for one move after which an endgame table still has a win.
func keepWin(id, start string) task {
	return newTask(id, exercise.Find, start, tabled{wins: true, moves: 1})
}

// keepDraw asks for one move after which it still has a draw.
func keepDraw(id, start string) task { return newTask(id, exercise.Find, start, tabled{moves: 1}) }

// read is a text with moves to step through, which follow "moves" in its start. Those
// that end in a star have the messages .remark-1, .remark-2 and so on. It is seen
// from the side that moves first.
func read(id, start string) task {
	t := newTask(id, exercise.Read, strings.ReplaceAll(start, "*", ""), nil)
	t.item.ReadsFromStart = true
	_, lead, _ := strings.Cut(start, " moves ")
	for ply, move := range strings.Fields(lead) {
		if strings.HasSuffix(move, "*") {
			t.remarked = append(t.remarked, ply)
		}
	}
	return t
}

func newTask(id string, kind exercise.Kind, start string, judge exercise.Judge) task {
	position, lead, _ := strings.Cut(start, " moves ")
	item := exercise.Item{Kind: kind, Start: readPosition(position), Lead: readMoves(lead), Judge: judge}
	if _, err := item.Begin(); err != nil {
		panic(fmt.Sprintf("curriculum: %s: %v", id, err))
	}
	return task{id: id, item: item}
}

func readPosition(text string) xiangqi.Position {
	if text == "start" {
		return xiangqi.Start()
	}
	if strings.Contains(text, "/") {
		return must(xiangqi.ParseFEN(text))
	}
	if pieces, isBlack := strings.CutPrefix(text, "black:"); isBlack {
		return learn.Replayed(xiangqi.Black, pieces, "").Position
	}
	return learn.Replayed(xiangqi.Red, text, "").Position
}

func readMoves(text string) (moves []xiangqi.Move) {
	for word := range strings.FieldsSeq(text) {
		moves = append(moves, must(xiangqi.ParseMove(word)))
	}
	return moves
}

func readLines(texts []string) (all exercise.Lines) {
	for _, text := range texts {
		lines := exercise.Lines{nil}
		for word := range strings.FieldsSeq(text) {
			var longer exercise.Lines
			for _, line := range lines {
				for _, move := range readMoves(strings.ReplaceAll(word, "|", " ")) {
					longer = append(longer, append(slices.Clip(line), move))
				}
			}
			lines = longer
		}
		all = append(all, lines...)
	}
	return all
}

func must[T any](value T, err error) T {
	if err != nil {
		panic("curriculum: " + err.Error())
	}
	return value
}
