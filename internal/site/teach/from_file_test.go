package teach

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// Two chariots mate a lone general in one move, in two, and after any move of Black's.
const (
	twoChariots = "4k4/R8/1R7/9/9/9/9/9/9/3K5 w - - 0 1"
	oneStepOff  = "4k4/9/1R7/R8/9/9/9/9/9/3K5 w - - 0 1"
	blackFirst  = "5k3/R8/1R7/9/9/9/9/9/9/3K5 b - - 0 1"
)

func problemFrom(fen, moves string) string { return fmt.Sprintf("[FEN %q]\n\n%s\n", fen, moves) }

func onlyItemOf(t *testing.T, text string) Item {
	t.Helper()
	file, err := FromFile(strings.NewReader(text), MaxItems)
	if err != nil || len(file.Items) != 1 || len(file.Problems) > 0 {
		t.Fatalf("%q gives %+v, %v", text, file, err)
	}
	return file.Items[0]
}

func TestWhatARecordAsks(t *testing.T) {
	cases := []struct{ name, text, want string }{
		{"the main line is the answer", problemFrom(oneStepOff, "1. a6a8 e9f9 2. b7b9"), "find [] [[a6a8 e9f9 b7b9]]"},
		{"another mate as short is right", problemFrom(oneStepOff, "1. a6a8 (1. b7b8 e9f9 2. a6a9) e9f9 2. b7b9"),
			"find [] [[a6a8 e9f9 b7b9] [b7b8 e9f9 a6a9]]"},
		{"a slower mate is not", problemFrom(twoChariots, "1. b7b9 (1. a8c8 e9f9 2. b7b9)"), "find [] [[b7b9]]"},
		{"nor is an unmarked try", problemFrom(oneStepOff, "1. a6a8 (1. a6a9 e9e8) e9f9 2. b7b9"), "find [] [[a6a8 e9f9 b7b9]]"},
		{"a move marked as good is", problemFrom(oneStepOff, "1. a6a8 (1. b7b8!)"), "find [] [[a6a8] [b7b8]]"},
		{"other defences are kept", problemFrom(oneStepOff, "1. a6a5 e9f9 (1... e9e8 2. a5a8) 2. a5a8"),
			"find [] [[a6a5 e9f9 a5a8] [a6a5 e9e8 a5a8]]"},
		{"a corrected mistake", problemFrom(twoChariots, "1. a8a0? (1. b7b9)"), "find [] [[b7b9]]"},
		{"a mistake to punish", problemFrom(blackFirst, "1... f9e9? 2. a8c8"), "find [f9e9] [[a8c8]]"},
		{"the pupil is not the one who is mated", problemFrom(blackFirst, "1... f9e9 2. b7b9"), "find [f9e9] [[b7b9]]"},
		{"nor the one who resigns", problemFrom(blackFirst, "1... f9e9 2. a8c8 1-0"), "find [f9e9] [[a8c8]]"},
		{"a mate outweighs a wrong result", problemFrom(oneStepOff, "1. a6a8 e9f9 2. b7b9 0-1"), "find [] [[a6a8 e9f9 b7b9]]"},
		{"a chapter's heading is no item", "9/9/9/9/9/9/9/9/9/9 w\n" + twoChariots, "win [] []"},
		{"a lone mistake", problemFrom(twoChariots, "1. a8a0?"), "read [a8a0] []"},
		{"a whole game", "1. C2=5 H8+7 (1... C8=5)", "read [h2e2 h9g7] []"},
		{"a bare position", twoChariots, "win [] []"},
		{"a drawn position", problemFrom(twoChariots, "1/2-1/2"), "hold [] []"},
		{"a finished position", "1R2k4/R8/9/9/9/9/9/9/9/3K5 b", "read [] []"},
		{"a spreadsheet's row", twoChariots + ",Ladder,b7b9", "find [] [[b7b9]]"},
		{"columns", oneStepOff + "\tLadder\t1. R9+2 K5=6 2. R8+2", "find [] [[a6a8 e9f9 b7b9]]"},
		{"a remark that ends like a move", twoChariots + " Why not b7b0", "win [] []"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			item := onlyItemOf(t, c.text)
			if got := fmt.Sprint(item.Kind, " ", item.Lead, item.Lines); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestWordsGiveNoAnswerAway(t *testing.T) {
	titled := func(title string) string {
		return fmt.Sprintf("[Title %q]\n", title) + problemFrom(twoChariots, "1. b7b9")
	}
	cases := []struct{ text, title, task, explanation string }{
		{titled("Problem C23"), "Problem C23", "", ""},
		{titled("Mate by R8+2"), "", "", "Mate by R8+2"},
		{titled("第1题。车八进二杀"), "第1题。", "", "车八进二杀"},
		{titled("Bài 1. Xe 8 tiến 2"), "", "", "Bài 1. Xe 8 tiến 2"},
		{titled("Ladder. Rb10 wins"), "Ladder.", "", "Rb10 wins"},
		{titled("Ladder Answer: the back rank"), "Ladder", "", "Answer: the back rank"},
		{problemFrom(twoChariots, "{Use the back rank.} 1. b7b9 {Mate.}"), "", "", "Use the back rank.\n1. Mate."},
		{problemFrom(twoChariots, "{How does Red win?} 1. b7b9"), "", "How does Red win?", ""},
		{problemFrom(twoChariots, "{Look. Did you see b7b9?} 1. b7b9"), "", "Look.", "Did you see b7b9?"},
		{problemFrom(blackFirst, "1... f9e9 {Too slow.} 2. b7b9"), "", "", "Too slow."},
		{twoChariots + " Mate in one", "", "Mate in one", ""},
		{twoChariots + ",Mate in one,b7b9", "Mate in one", "", ""},
		{"{A classic.} 1. C2=5 {The central cannon.}", "", "A classic.", ""},
	}
	for _, c := range cases {
		item := onlyItemOf(t, c.text)
		if item.Title != c.title || item.Task != c.task || item.Explanation != c.explanation {
			t.Errorf("%q gives the title %q, the task %q and the explanation %q", c.text, item.Title, item.Task, item.Explanation)
		}
	}
}

func TestAFileKeepsWhatItCanAndSaysWhatItLost(t *testing.T) {
	shuffle := strings.Repeat("a8a7 e9f9 a7a8 f9e9 ", MaxLineLength/4+1)
	text := strings.Join([]string{"9/9/9/9/4N4/9/9/9/9/9 w", twoChariots + " moves " + shuffle, oneStepOff, blackFirst}, "\n")
	file, err := FromFile(strings.NewReader(text), 2)
	if err != nil || len(file.Items) != 2 || !file.More || len(file.Items[0].Lines[0]) != MaxLineLength || len(file.Problems) != 2 {
		t.Fatalf("got %+v, %v", file, err)
	}
	english := i18n.English()
	for i, want := range []string{"Game 1: ", "Game 2: A line is cut to 60 moves"} {
		problem := file.Problems[i]
		if got := english.InGame(problem, english.FileFault(problem), true); !strings.HasPrefix(got, want) || strings.Contains(got, "\n") {
			t.Errorf("got %q, want %q…", got, want)
		}
	}
	if _, err := FromFile(strings.NewReader("Dear parents,"), MaxItems); !errors.Is(err, format.ErrNoGames) {
		t.Errorf("a letter gives %v", err)
	}
}
