package worksheet

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/notation"
)

const mateInTwo = `[FEN "4k4/9/1R7/R8/9/9/9/9/9/3K5 w"]

{Two ranks.} 1. a6a8 (1. b7b8 e9f9 2. a6a9) e9f9 2. b7b9 *
`

func sheetOf(t *testing.T, records string) Sheet {
	t.Helper()
	file, err := teach.FromFile(strings.NewReader(records), 1000)
	if err != nil || len(file.Problems) > 0 {
		t.Fatal(err, file.Problems)
	}
	sheet := Sheet{WithKey: true, Language: i18n.English(), Notation: notation.WXF, Pieces: artwork.Pictures}
	for _, item := range file.Items {
		sheet.Exercises = append(sheet.Exercises, Exercise{Item: item})
	}
	return sheet
}

func pageOf(t *testing.T, sheet Sheet) string {
	t.Helper()
	var page strings.Builder
	if err := sheet.WritePage(&page); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

var markup = regexp.MustCompile(`(?s)<head>.*</head>|<[^>]*>`)

func wordsOf(page string) string {
	return strings.Join(strings.Fields(markup.ReplaceAllString(page, " ")), " ")
}

func TestQuestionsComeFirstAndAnswersOnlyInTheKey(t *testing.T) {
	sheet := sheetOf(t, mateInTwo+`
[FEN "5k3/R8/1R7/9/9/9/9/9/9/3K5 b"]

1... f9e9 2. b7b9 *

[FEN "4k4/9/1R7/R8/9/9/9/9/9/3K5 b"]

1... e9e8 2. a6a5 (2. a6a8 e8e9) e8f8 *

[FEN "4k4/9/1R7/R8/9/9/9/9/9/3K5 b"]

1/2-1/2

[Result "*"]

1. h2e2 {Central.} h9g7 *
`)
	questions := "Worksheet Name Date Red’s pieces Black’s pieces " +
		"1 Red to move Mate in 2 moves. " +
		"2 Red to move The last move was K6=5. Mate in 1 move. " +
		"3 Black to move Find the best moves. " +
		"4 Black to move Show how to hold the draw. " +
		"5 Red to move Play through the moves. The diagram shows the position after the last move. 1. C2=5 Central. 1… H8+7"
	key := " Answer key · Worksheet " +
		"1 1. R9+2 K5=6 2. R8+2 Also right: 1. R8+1 K5=6 2. R9+3 Two ranks. " +
		"2 1. R8+2 " +
		"3 1… K5+1 2. R9-1 K5=6 Another defence: 2. R9+2 K5-1 " +
		"4 There is no single answer. Play it out on a board. " +
		"5 Only to read."
	if got := wordsOf(pageOf(t, sheet)); got != questions+key {
		t.Errorf("got  %s\nwant %s", got, questions+key)
	}
	sheet.WithKey = false
	if got := wordsOf(pageOf(t, sheet)); got != questions {
		t.Errorf("without the key, got %s", got)
	}
}

func TestADiagramHasItsPiecesOnTheirPoints(t *testing.T) {
	got := regexp.MustCompile(`<use[^>]*>`).FindAllString(pageOf(t, sheetOf(t, mateInTwo)), -1)
	want := []string{
		`<use href="#ws-board" x="0" y="0"/>`,
		`<use href="#ws-red-general" x="350" y="950"/>`,
		`<use href="#ws-red-chariot" x="50" y="350"/>`,
		`<use href="#ws-red-chariot" x="150" y="250"/>`,
		`<use href="#ws-black-general" x="450" y="50"/>`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestEveryLanguageAndNotationIsBlackAndWhite(t *testing.T) {
	sheet := sheetOf(t, mateInTwo+"\n1. h2e2 *\n")
	colours := regexp.MustCompile(`(?:fill|stroke)="#(\w+)"|opacity`)
	for i, style := range notation.Styles() {
		sheet.Language = i18n.Languages()[i%len(i18n.Languages())]
		sheet.Notation, sheet.Pieces = style, artwork.PieceSets()[i%len(artwork.PieceSets())]
		page := pageOf(t, sheet)
		first := sheet.Exercises[0]
		labels := artwork.PrintedLabels(i18n.LabelsFor(style), 0).SVG()
		for _, want := range []string{`lang="` + sheet.Language.Tag, style.Format(first.Start, first.Lines[0][0]), labels} {
			if !strings.Contains(page, want) {
				t.Errorf("the sheet in %s and %s lacks %.40q", sheet.Language.Tag, style, want)
			}
		}
		for _, colour := range colours.FindAllStringSubmatch(page, -1) {
			if colour[1] != "000000" && colour[1] != "ffffff" {
				t.Fatalf("%s pieces have %s", sheet.Pieces, colour[0])
			}
		}
	}
}

func TestManyDiagramsShareTheirShapes(t *testing.T) {
	const count, mostBytesEach = 300, 2500
	page := pageOf(t, sheetOf(t, strings.Repeat("1. h2e2 *\n\n", count)))
	if diagrams := strings.Count(page, "<svg"); diagrams != count || len(page) > count*mostBytesEach {
		t.Errorf("%d diagrams in %d bytes", diagrams, len(page))
	}
	defined := map[string]int{}
	for _, id := range regexp.MustCompile(` id="([^"]*)"`).FindAllStringSubmatch(page, -1) {
		defined["#"+id[1]]++
	}
	for _, link := range regexp.MustCompile(`(?:href|src)="([^"]*)"|url\(|@import`).FindAllStringSubmatch(page, -1) {
		if defined[link[1]] != 1 {
			t.Fatalf("%s is defined %d times", link[0], defined[link[1]])
		}
	}
}

func TestACoachsWordsStayText(t *testing.T) {
	const words = `</title><script>"{{.}}`
	sheet := sheetOf(t, mateInTwo+"\n1. h2e2 *\n")
	sheet.Title, sheet.Description = words, words
	problem, game := &sheet.Exercises[0], &sheet.Exercises[1]
	problem.Title, problem.Task, problem.Explanation, game.Remarks = words, words, words, []string{words}
	page := pageOf(t, sheet)
	if got := strings.Count(page, "&lt;/title&gt;&lt;script&gt;&#34;{{.}}"); got != 8 || strings.Contains(page, "<script") {
		t.Errorf("the words are escaped %d times", got)
	}
}

func TestWhatNeedsRoomHasARowToItself(t *testing.T) {
	short := sheetOf(t, mateInTwo).Exercises[0]
	wordy, endless := short, short
	wordy.Task = strings.Repeat("Look again. ", 30)
	endless.Kind, endless.Task = exercise.Read, strings.Repeat("Line\n", 80)
	sheet := sheetOf(t, mateInTwo)
	sheet.Exercises = []Exercise{short, short, short, short, wordy, short, short, endless}
	var got []string
	for _, row := range regexp.MustCompile(`<div class="(ws-row|ws-wide[^"]*)"|<article`).FindAllStringSubmatch(pageOf(t, sheet), -1) {
		got = append(got, row[1])
	}
	if want := "ws-row,,,,ws-wide,,ws-wide,,ws-row,,,ws-wide ws-long,"; strings.Join(got, ",") != want {
		t.Errorf("got %q, want %q", strings.Join(got, ","), want)
	}
}

func TestAProblemCanKeepTheStartOfItsFile(t *testing.T) {
	const fen = "5k3/R8/1R7/9/9/9/9/9/9/3K5 b"
	sheet := sheetOf(t, fen+" moves f9e9 b7b9")
	sheet.Exercises[0].KeepsStart = true
	page := pageOf(t, sheet)
	for _, want := range []string{"Black to move The first move is K6=5.", "After K6=5: 1. R8+2"} {
		if !strings.Contains(wordsOf(page), want) || !strings.Contains(page, fen) {
			t.Errorf("want %q and the file's position in %s", want, wordsOf(page))
		}
	}
}
