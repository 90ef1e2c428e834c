package i18n

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	checkingStart = "4k4/8R/9/9/9/9/9/9/9/3K5 w moves"
	checkingLap   = " i8i9 e9e8 i9i8 e8e9"
)

func TestVerdictsAndWarnings(t *testing.T) {
	tests := []struct{ tag, game, verdict, warning string }{
		{tag: "en", game: xiangqi.StartFEN},
		{
			tag: "en", game: "3k5/9/9/9/9/9/9/9/R8/4K4 w moves a1a8",
			verdict: "Red wins by stalemate. Black is not in check but has no legal move, and in xiangqi that loses.",
		},
		{
			tag: "en", game: "3k5/9/9/9/9/9/9/9/R8/4K4 w moves a1d1",
			verdict: "Red wins by checkmate. The black general on d9 is attacked by the red chariot on d1, and no move can save it.",
		},
		{
			tag: "zh-Hans", game: checkingStart + checkingLap + checkingLap,
			verdict: "红方长将判负。局面反复出现，红车（i8）步步将军。长将的一方必须变着。",
		},
		{
			tag: "zh-Hans", game: checkingStart + checkingLap,
			warning: "局面已经重复，红方步步将军。若照此再重复一次，红方将因长将判负。",
		},
	}
	for _, test := range tests {
		game, err := xiangqi.ParseGame(test.game, xiangqi.Rules{})
		if err != nil {
			t.Fatal(err)
		}
		l := Match(test.tag)
		if got := l.Verdict(game.Verdict()); got != test.verdict {
			t.Errorf("%s: verdict %q, want %q", test.game, got, test.verdict)
		}
		if got := l.Warning(game.Warning()); got != test.warning {
			t.Errorf("%s: warning %q, want %q", test.game, got, test.warning)
		}
	}
}

func TestExplain(t *testing.T) {
	tests := map[string]string{
		xiangqi.StartFEN + " moves b0d1":                 "The move b0d1 is not allowed. The piece on c0 blocks the horse’s leg.",
		xiangqi.StartFEN + " moves a0a7":                 "its way is blocked on a3 and a6.",
		xiangqi.StartFEN + " moves a0b1":                 "A chariot moves in a straight line",
		xiangqi.StartFEN + " moves a9a8":                 "That piece is Black’s, and it is Red’s turn.",
		"9/9/9/9/9/9/9/9/9/3BK4 w":                       "in a game. A red elephant can never reach d0. The black general is missing.",
		"4k4/9/9/9/9/9/9/9/9/RRRK5 w":                    "a red chariot on each of a0, b0 and c0,",
		"4x4/9/9/9/9/9/9/9/9/3K5 w":                      "“x” at character 2 of the FEN",
		xiangqi.StartFEN + " " + strings.Repeat("长", 99): "“" + strings.Repeat("长", 24) + "…”",
	}
	for fen, want := range tests {
		_, err := xiangqi.ParseFEN(fen)
		if got, ok := English().Explain(err); !ok || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want it to hold %q", fen, got, want)
		}
	}
	if got, ok := English().Explain(errors.New("disk full")); ok {
		t.Errorf("a foreign error was explained as %q", got)
	}
}

// constantsOf reads a string type's constants from the source of the package
// xiangqi, so that a new one fails the test until it has words.
func constantsOf[T ~string](t *testing.T, typeName string) []T {
	return constantsIn[T](t, "xiangqi", typeName)
}

func constantsIn[T ~string](t *testing.T, folder, typeName string) []T {
	declaration := regexp.MustCompile(`\b` + typeName + ` += "([\w-]+)"`)
	files, _ := filepath.Glob(filepath.Join("../../..", folder, "*.go"))
	var values []T
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range declaration.FindAllSubmatch(source, -1) {
			values = append(values, T(match[1]))
		}
	}
	if len(values) == 0 {
		t.Fatalf("found no constant of the type %s", typeName)
	}
	return values
}

func TestEveryCauseHasWordsInEveryLanguage(t *testing.T) {
	advisor := xiangqi.Placed{Piece: xiangqi.NewPiece(xiangqi.Black, xiangqi.Advisor), Square: xiangqi.NewSquare(4, 8)}
	points := []xiangqi.Square{advisor.Square}
	reasons := constantsOf[xiangqi.Reason](t, "Reason")
	refusals := constantsOf[xiangqi.Refusal](t, "Refusal")
	defects := constantsOf[xiangqi.DefectCause](t, "DefectCause")
	problems := constantsOf[xiangqi.FENCause](t, "FENCause")

	for _, l := range languages {
		texts := []string{l.Result(xiangqi.RedWins), l.Result(xiangqi.BlackWins), l.Result(xiangqi.Draw), l.Result(xiangqi.Ongoing)}
		for _, reason := range reasons {
			verdict := xiangqi.Verdict{Reason: reason, Attackers: []xiangqi.Placed{advisor}, Victim: advisor}
			texts = append(texts, l.Reason(reason), l.Verdict(verdict), l.Warning(verdict))
		}
		for _, cause := range refusals {
			texts = append(texts, l.MoveError(&xiangqi.MoveError{Cause: cause, Piece: advisor.Piece, Squares: points}))
		}
		for _, cause := range defects {
			texts = append(texts, l.Defect(xiangqi.Defect{Cause: cause, Piece: advisor.Piece, Squares: points}))
		}
		for _, problem := range problems {
			texts = append(texts, l.FENError(&xiangqi.FENError{Cause: problem}))
		}
		for _, set := range xiangqi.RuleSets() {
			texts = append(texts, l.RuleSet(set), l.RuleSetSummary(set))
		}
		for kind := xiangqi.General; kind <= xiangqi.Soldier; kind++ {
			red, black := xiangqi.NewPiece(xiangqi.Red, kind), xiangqi.NewPiece(xiangqi.Black, kind)
			wrongShape := &xiangqi.MoveError{Cause: xiangqi.RefusedWrongShape, Piece: red}
			texts = append(texts, l.Kind(kind), l.Piece(red), l.Piece(black), l.MoveError(wrongShape))
		}
		for _, text := range texts {
			if strings.Contains(text, "rules.") || strings.Contains(text, "<no value>") {
				t.Errorf("%s: %q is not put into words", l.Tag, text)
			}
		}
	}
}

func TestPointsAreNamedAsTheBoardIsLabelled(t *testing.T) {
	_, err := xiangqi.Start().Play(xiangqi.Move{From: xiangqi.NewSquare(7, 0), To: xiangqi.NewSquare(5, 1)})
	algebraic := English().Writing(notation.Algebraic)
	for language, want := range map[*Language]string{
		algebraic:                       "The move h1f2 is not allowed. The piece on g1 blocks",
		algebraic.Writing(notation.WXF): "The move h0f1 is not allowed. The piece on g0 blocks",
	} {
		if got, _ := language.Explain(err); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := algebraic.Point(xiangqi.NewSquare(4, 9)); got != "e10" {
		t.Errorf("Black's general starts on %s", got)
	}
}

func TestPointsAreNamedByTheNumbersOnTheEdges(t *testing.T) {
	wxf, chinese := English().ByEdges(notation.WXF), Match("zh-Hans").ByEdges(notation.Chinese)
	mate, err := xiangqi.ParseGame("3k5/9/9/9/9/9/9/9/R8/4K4 w moves a1d1", xiangqi.Rules{})
	if err != nil {
		t.Fatal(err)
	}
	explain := func(language *Language, fen, move string) string {
		position, err := xiangqi.ParseFEN(fen)
		if err == nil {
			_, err = notation.Parse(position, move)
		}
		text, _ := language.Explain(err)
		return text
	}
	for _, test := range [][2]string{
		{wxf.Verdict(mate.Verdict()), "The black general on file 4 is attacked by the red chariot on file 6,"},
		{chinese.Verdict(mate.Verdict()), "（4路）被红车（六路）"},
		{wxf.Writing(notation.ICCS).Verdict(mate.Verdict()), "general on d9"},
		{wxf.ByEdges(notation.Algebraic).Verdict(mate.Verdict()), "general on d10"},
		{explain(wxf, xiangqi.StartFEN, "H2+4"), "The move H2+4 is not allowed. The piece on file 3 (row 1) blocks"},
		{explain(wxf, xiangqi.StartFEN+" moves h2e2", "H8+6"), "The piece on file 7 (row 1) blocks"},
		{explain(wxf, "3k5/9/9/9/9/9/9/9/9/A3K4 w", ""), "can never reach file 9 (row 1)."},
	} {
		if !strings.Contains(test[0], test[1]) {
			t.Errorf("%q lacks %q", test[0], test[1])
		}
	}
}
