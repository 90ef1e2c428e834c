package format_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
)

func TestListsOfExercises(t *testing.T) {
	// Each game is wanted as its title, its comment and its moves. @ stands for a FEN.
	cases := []struct{ name, text, want string }{
		{"titles above", "Homework\n\nOne chariot:\n@\n\n# Again\n@\n", "One chariot||[] Again||[]"},
		{"numbered titles", "Homework\nProblem 1\n@\n2. Mate in 1\n@\n第3题\n@\n", "Problem 1||[] 2. Mate in 1||[] 第3题||[]"},
		{"captions below", "@\nmate in one\n@\nthe same\n", "|mate in one|[] |the same|[]"},
		{"both", "First\n@\nmate in one\n\nSecond\n@\n", "First|mate in one|[] Second||[]"},
		{"a line that could be either's is neither's", "First\n@\nmate in one\n@\n", "First||[] ||[]"},
		{"labelled answers", "@\nAnswer: 1. R1=6\n@\n答案：车一平六\n@ Đáp án: X1-6\n@\nSolution:\ni4d4\n", "||[i4d4] ||[i4d4] ||[i4d4] ||[i4d4]"},
		{"a spreadsheet", "fen,title,answer,note\n@,One,R1+1 K4+1,Slow\n@ - - 0 1,\"Two, \"\"too\"\"\",\"1. i4d4\"\n@,Three,B3\n",
			`One|Slow|[i4i5 d9d8] Two, "too"||[i4d4] Three||[]`},
		{"the answer on the left", "No,Answer,Name,FEN\n1,R1=6,One,@\n,,,\n2,\"R1+1 K4+1, slowly\",,@\n", "One||[i4d4] 2||[i4i5 d9d8]"},
		{"with no header", "R1=6\t@\nOne;R1=6;@\n", "||[i4d4] One||[i4d4]"},
		{"line breaks in cells", "\"One\nmore\",\"@\",\"1. R1+1\n\nK4+1\"\nTwo,@,R1=6\n", "One more||[i4i5 d9d8] Two||[i4d4]"},
		{"only the answer's column is played", "fen,trap,solution\n@,R1+1,R1=6\n", "|R1+1|[i4d4]"},
		{"moves with commas are no row", "@ moves i4i5, d9d8\n@ ; a remark, i4d4\n1. i4i5\n", "||[i4i5 d9d8] |a remark, i4d4|[i4i5]"},
		{"words after an answer", "@\nAnswer: R1=6 mate\n", "||[i4d4]"},
		{"a list of answers", "1. @\n2. @\n3. @\n\nAnswers\n1. R1=6 wins\n3. The file\n", "||[i4d4] ||[] |Answer: The file|[]"},
		{"one with labels", "Problem 7\n@\nEasy\n\nProblem 8\n@\n\nSolutions:\nProblem 7: 1. R1+1 K4+1\n2. R1+1\nProblem 8: R1=6\n",
			"Problem 7|Easy|[i4i5 d9d8 i5i6] Problem 8||[i4d4]"},
		{"one in Chinese", "第1题\n@\n第2题\n@\n答案：\n１、车一进一\n２、车一平六\n", "第1题||[i4i5] 第2题||[i4d4]"},
		{"the last position's own answer", "4k4/9/9/9/9/9/9/9/9/3K5 w\n@\nSolution:\n1. R1+1 K4+1\n2. R1+1\n", "||[] ||[i4i5 d9d8 i5i6]"},
		{"columns", "Position\tName\n@\tOne\t车一平六\nTwo;@;easy;R1=6\n", "One||[i4d4] Two|easy|[i4d4]"},
		{"EPD", "@ - - bm i4d4;\n", "||[i4d4]"},
		{"a later label leads to no played move", "@\n1. i4i5 d9d8\n正解：车一平六\n", "||[i4i5 d9d8]"},
		{"an engine's commands are no captions", "ucci\nposition fen @\ngo depth 10\n", "||[]"},
		{"JSON", `{"fen": "@", "title": "One", "solution": "i4d4"} {"fen": "@", "title": 7, "solution": "the chariot"}`, "One||[i4d4] ||[]"},
		{"an illegal solution keeps its position", `{"fen": "@", "solution": "a0a1"}`, "||[]"},
		{"so does one in a list", "@\n@\nAnswers\n1. a0a1\n2. i4d4\n", "||[] ||[i4d4]"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			text := strings.ReplaceAll(c.text, "@", "3k5/9/9/9/9/8R/9/9/9/4K4 w")
			for entry, err := range format.Read(strings.NewReader(text), format.ReadOptions{}) {
				if err != nil {
					t.Fatal(err)
				}
				got = append(got, fmt.Sprint(entry.Game.Tags.Get("Title"), "|", entry.Game.Root.Comment, "|", entry.Game.MainLine()))
			}
			if got := strings.Join(got, " "); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAnswersThatFitNoPositionsAreLeftOut(t *testing.T) {
	const fen = "3k5/9/9/9/9/8R/9/9/9/4K4 w\n"
	var warnings []*format.Problem
	for entry, err := range format.Read(strings.NewReader(fen+fen+"Answers\n1. R1+1 K4+1\n2. R1+1\n2. R1=6\n"), format.ReadOptions{}) {
		if err != nil || entry.Game.Root.Next() != nil {
			t.Fatalf("game %d has moves, or the error %v", entry.Number, err)
		}
		warnings = append(warnings, entry.Warnings...)
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0].Error(), "line 3: the list of answers is left out") {
		t.Errorf("got the warnings %v", warnings)
	}
}
