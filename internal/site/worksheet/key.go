package worksheet

import (
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// An answer is one exercise's entry in the key.
type answer struct {
	Number      int
	Lines       []answerLine
	Explanation string
	Long        bool
}

type answerLine struct {
	Label string
	Moves []writtenMove
}

func (s Sheet) answers() []answer {
	answers := make([]answer, len(s.Exercises))
	for i, e := range s.Exercises {
		a := answer{Number: i + 1, Lines: s.answerLines(e), Explanation: e.Explanation}
		if e.givesFirstMove() && len(e.Lines) > 0 {
			a.Lines[0].Label = s.Language.T("worksheet.key.after", "Move", s.Notation.Format(e.Start, e.Lead[0]))
		}
		plies := 0
		for _, line := range a.Lines {
			plies += len(line.Moves)
		}
		a.Long = isLong(len(a.Explanation), lineBreaks(a.Explanation)+len(a.Lines), plies)
		answers[i] = a
	}
	return answers
}

func (s Sheet) answerLines(e Exercise) []answerLine {
	text, position := s.Language, e.position()
	switch {
	case len(e.Lines) > 0:
		return s.coachsLines(position, e.Lines)
	case len(e.Suggestion) > 0:
		return []answerLine{{text.T("worksheet.key.computer"), s.writeLine(position, e.Suggestion, 0)}}
	case e.Kind == exercise.Read && !e.AsksOn:
		return []answerLine{{Label: text.T("worksheet.key.nothing")}}
	case e.Explanation != "":
		return nil
	case e.Kind == exercise.Find, e.AsksOn:
		return []answerLine{{Label: text.T("worksheet.key.no_answer")}}
	default:
		return []answerLine{{Label: text.T("worksheet.key.play_out")}}
	}
}

// coachsLines writes the main line whole, and each other from where it leaves the main one.
func (s Sheet) coachsLines(position xiangqi.Position, lines [][]xiangqi.Move) []answerLine {
	written := []answerLine{{Moves: s.writeLine(position, lines[0], 0)}}
	for i, line := range lines[1:] {
		// The line that it has most in common with says whose choice makes it a new one.
		fork := 0
		for _, earlier := range lines[:i+1] {
			fork = max(fork, sharedMoves(earlier, line))
		}
		label := s.Language.T("worksheet.key.also")
		if fork%2 == 1 {
			label = s.Language.T("worksheet.key.if")
		}
		written = append(written, answerLine{label, s.writeLine(position, line, sharedMoves(lines[0], line))})
	}
	return written
}

func sharedMoves(one, other []xiangqi.Move) (count int) {
	for count < min(len(one), len(other)) && one[count] == other[count] {
		count++
	}
	return count
}
