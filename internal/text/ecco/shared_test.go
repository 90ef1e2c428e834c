package ecco

import (
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A sharedRow is a row of the flat table of openings in the folder shared.
type sharedRow struct {
	code     Code
	name     string
	example  []xiangqi.Move
	patterns [2][]string // for each side, its terms
}

func sharedRows(t *testing.T) (rows []sharedRow) {
	table, err := os.ReadFile("../../../../shared/openings/ecco.tsv")
	if err != nil {
		t.Skipf("the shared table of openings is absent: %v", err)
	}
	term := regexp.MustCompile(`\(.*?\)|\S+`)
	for _, line := range strings.Split(strings.TrimRight(string(table), "\n"), "\n")[1:] {
		columns := strings.Split(line, "\t")
		example, err := parseMoves(strings.Fields(columns[2]))
		if err != nil {
			t.Fatal(err)
		}
		patterns := [2][]string{term.FindAllString(columns[3], -1), term.FindAllString(columns[4], -1)}
		rows = append(rows, sharedRow{Code(columns[0]), columns[1], example, patterns})
	}
	return rows
}

// fits reads the table's own notation, and shares nothing with the classifier.
func fits(terms, moves []string) bool {
	for _, term := range terms {
		switch {
		case len(moves) == 0:
			return false
		case term[0] == '(':
			required, allowed, _ := strings.Cut(strings.Trim(term, "()"), "/")
			for missing := strings.Fields(required); len(missing) > 0; moves = moves[1:] {
				if len(moves) == 0 || !strings.Contains(required+allowed, moves[0]) {
					return false
				}
				missing = slices.DeleteFunc(missing, func(choice string) bool { return strings.Contains(choice, moves[0]) })
			}
		case term != "*" && !strings.Contains(term, moves[0]):
			return false
		case term[0] != '&':
			moves = moves[1:]
		}
	}
	return true
}

func classifyByTable(rows []sharedRow, moves []xiangqi.Move) Code {
	var sides [2][]string
	for ply, move := range moves[:min(len(moves), Plies)] {
		sides[ply%2] = append(sides[ply%2], move.String())
	}
	for _, row := range slices.Backward(rows) {
		if fits(row.patterns[0], sides[0]) && fits(row.patterns[1], sides[1]) {
			return row.code
		}
	}
	return ""
}

func TestSharedNamesAndExamples(t *testing.T) {
	for _, row := range sharedRows(t) {
		if got := row.code.Name(i18n.Match("zh-Hans", "")); got != row.name {
			t.Errorf("%s is called %s, want %s", row.code, got, row.name)
		}
		if got := Classify(xiangqi.Start(), row.example); got != row.code && len(row.example) > 0 {
			t.Errorf("the example of %s is %s", row.code, got)
		}
	}
}

// strayFrom plays an example with some of its moves put off, in favour of its later ones or another's.
func strayFrom(example, other []xiangqi.Move, random *rand.Rand) []xiangqi.Move {
	line, position := []xiangqi.Move{example[0]}, xiangqi.Start()
	position, _ = position.Play(example[0])
	for len(line) < Plies {
		legal := slices.DeleteFunc(slices.Concat(example, other), func(m xiangqi.Move) bool { return !position.IsLegal(m) })
		if len(legal) == 0 {
			legal = position.LegalMoves()
		}
		move := legal[0]
		if random.IntN(4) == 0 {
			move = legal[random.IntN(len(legal))]
		}
		position, _ = position.Play(move)
		line = append(line, move)
	}
	return line
}

func TestSharedTableAgreesOnStrayLines(t *testing.T) {
	rows, random := sharedRows(t), rand.New(rand.NewPCG(1, 2))
	for i, row := range rows[1:] {
		for range 20 {
			neighbour := rows[min(max(i+random.IntN(81)-40, 0), len(rows)-1)]
			line := strayFrom(row.example, neighbour.example, random)
			for _, moves := range [][]xiangqi.Move{line, line[:1+random.IntN(len(line))]} {
				if got, want := Classify(xiangqi.Start(), moves), classifyByTable(rows, moves); got != want {
					t.Fatalf("%v is %s, want %s", moves, got, want)
				}
			}
		}
	}
}
