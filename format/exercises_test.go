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
			`One|Slow|[i4i5 d9d8] Two, "too"||[i4d4] |Three,B3|[]`},
		{"columns", "Position\tName\n@\tOne\t车一平六\nTwo;@;easy;R1=6\n", "One||[i4d4] Two|easy|[i4d4]"},
		{"EPD", "@ - - bm i4d4;\n", "||[i4d4]"},
		{"a later label leads to no played move", "@\n1. i4i5 d9d8\n正解：车一平六\n", "||[i4i5 d9d8]"},
		{"an engine's commands are no captions", "ucci\nposition fen @\ngo depth 10\n", "||[]"},
		{"JSON", `{"fen": "@", "title": "One", "solution": "i4d4"} {"fen": "@", "title": 7, "solution": "the chariot"}`, "One||[i4d4] ||[]"},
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
