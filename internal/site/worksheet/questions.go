package worksheet

import (
	"html/template"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A question is what a pupil sees of an exercise.
type question struct {
	Number     int
	Side, Turn string // who is to move, as a class and in words
	Diagram    template.HTML

	Title, Task string   // the coach's words
	Notes       []string // ours
	Moves       []writtenMove

	Blanks int  // ruled lines for the answer
	Wide   bool // it has a row to itself, with its words beside the diagram
	Long   bool // it may be longer than a page, so a page may end among its words
}

// A row is printed whole on one page.
type row []question

// What fits where. Texts are measured in bytes, since a Chinese character takes
// about as much more room than a letter as it takes more bytes.
const (
	columns        = 3
	narrowText     = 160
	narrowBlanks   = 4 // each holds a move and its reply
	fewestBlanks   = 3
	wideBlanks     = 6
	mostBlanks     = 16
	movesToWideRow = 3
	longText       = 4200
)

func (s Sheet) questions() []question {
	artist := newArtist(s)
	questions := make([]question, len(s.Exercises))
	for i, e := range s.Exercises {
		position := e.position()
		if e.givesFirstMove() {
			position = e.Start
		}
		q := question{Number: i + 1, Side: position.Turn().String(), Title: e.Title, Task: e.Task, Notes: s.notes(e)}
		q.Diagram = artist.draw(position, s.Language.T("worksheet.position", "Number", q.Number, "FEN", position.FEN()))
		q.Turn = s.Language.T("worksheet.red_moves")
		if position.Turn() == xiangqi.Black {
			q.Turn = s.Language.T("worksheet.black_moves")
		}
		if e.Kind == exercise.Read {
			q.Moves = s.writeGame(e)
		}
		q.makeRoom(e)
		questions[i] = q
	}
	return questions
}

// position returns the one that the answer starts from. A game from the usual start is known by its end.
func (e Exercise) position() xiangqi.Position {
	if e.showsEnd() {
		return after(e.Start, e.Lead)
	}
	return e.Diagram()
}

func (e Exercise) givesFirstMove() bool {
	return e.KeepsStart && e.Kind != exercise.Read && len(e.Lead) == 1
}

func (e Exercise) showsEnd() bool {
	return e.Kind == exercise.Read && len(e.Lead) > 0 && e.Start.Hash() == xiangqi.Start().Hash()
}

// notes says what to do, unless the coach has, and what the diagram shows.
func (s Sheet) notes(e Exercise) (notes []string) {
	text := s.Language
	if e.givesFirstMove() {
		notes = append(notes, text.T("worksheet.first_move", "Move", s.Notation.Format(e.Start, e.Lead[0])))
	} else if last := len(e.Lead) - 1; last >= 0 && e.Kind != exercise.Read {
		move := s.Notation.Format(after(e.Start, e.Lead[:last]), e.Lead[last])
		notes = append(notes, text.T("worksheet.last_move", "Move", move))
	}
	if task := s.usualTask(e); e.Task == "" && task != "" {
		notes = append(notes, task)
	}
	if e.showsEnd() {
		notes = append(notes, text.T("worksheet.task.final"))
	}
	if e.AsksOn {
		notes = append(notes, text.T("worksheet.task.read_on"))
	}
	return notes
}

func (s Sheet) usualTask(e Exercise) string {
	text := s.Language
	switch {
	case e.Moves > 0:
		return text.T("sets.goal."+string(e.Kind)+"-"+e.position().Turn().String(), "Count", e.Moves)
	case e.Kind == exercise.Win:
		return text.T("worksheet.task.win")
	case e.Kind == exercise.Hold:
		return text.T("worksheet.task.hold")
	case e.Kind == exercise.Read && len(e.Lead) > 0:
		return text.T("worksheet.task.read")
	case e.Kind == exercise.Read:
		return ""
	case e.isMate():
		return text.T("worksheet.task.mate", "Count", e.movesToFind())
	case e.movesToFind() > 1:
		return text.T("worksheet.task.line")
	default:
		return text.T("worksheet.task.best")
	}
}

// isMate reports whether the main answer ends with the pupil's checkmate, and no other is longer.
func (e Exercise) isMate() bool {
	if len(e.Lines) == 0 {
		return false
	}
	main := e.Lines[0]
	isLonger := func(line []xiangqi.Move) bool { return len(line) > len(main) }
	end := after(e.position(), main)
	return len(main)%2 == 1 && end.InCheck() && len(end.LegalMoves()) == 0 && !slices.ContainsFunc(e.Lines, isLonger)
}

// movesToFind counts the pupil's own moves in the main answer.
func (e Exercise) movesToFind() int {
	if len(e.Lines) == 0 {
		return 0
	}
	return (len(e.Lines[0]) + 1) / 2
}

func (q *question) makeRoom(e Exercise) {
	words := len(e.Title) + len(e.Task)
	for _, remark := range e.Remarks {
		words += len(remark)
	}
	switch moves := e.movesToFind(); {
	case e.AsksOn:
		q.Blanks = 2
	case e.Kind == exercise.Read:
	case moves > narrowBlanks:
		q.Wide, q.Blanks = true, min(max(wideBlanks, moves/movesToWideRow+1), mostBlanks)
	case moves == 0:
		q.Blanks = narrowBlanks
	default:
		q.Blanks = max(moves, fewestBlanks)
	}
	breaks := lineBreaks(e.Task) + lineBreaks(e.Remarks...)
	q.Wide = q.Wide || words > narrowText || breaks > 1 || len(q.Moves) > 0
	q.Long = isLong(words, breaks, len(q.Moves))
}

// inRows keeps the order. A narrow question that would stand alone before a wide one is widened,
// which takes less height.
func inRows(questions []question) (rows []row) {
	for len(questions) > 0 {
		count := min(columns, len(questions))
		if wide := slices.IndexFunc(questions[:count], func(q question) bool { return q.Wide }); wide >= 0 {
			count = max(wide, 1)
		}
		if count == 1 {
			questions[0].Wide = true
		}
		rows, questions = append(rows, questions[:count]), questions[count:]
	}
	return rows
}
