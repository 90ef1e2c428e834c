package explorer

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

//go:embed openings.txt
var openingTable string

// Opening is a named system.
type Opening struct {
	English, Simplified, Traditional string
	// Moves is one way to reach it from the standard start.
	Moves []xiangqi.Move
}

type book struct {
	openings []*Opening
	byHash   map[uint64]*Opening
}

var builtIn = sync.OnceValue(func() book {
	b, err := parseBook(openingTable)
	if err != nil {
		panic(err) // the table is embedded, and tested
	}
	return b
})

func parseBook(table string) (book, error) {
	b := book{byHash: map[uint64]*Opening{}}
	for row := range strings.Lines(table) {
		if strings.HasPrefix(row, "#") {
			continue
		}
		columns := strings.Split(row, " | ")
		opening := &Opening{English: columns[0], Simplified: columns[1], Traditional: columns[2]}
		for line := range strings.SplitSeq(columns[3], ",") {
			if err := b.add(opening, line); err != nil {
				return b, fmt.Errorf("opening %s: %w", opening.English, err)
			}
		}
		b.openings = append(b.openings, opening)
	}
	return b, nil
}

func (b book) add(opening *Opening, line string) error {
	game, err := xiangqi.ParseGame(xiangqi.StartFEN+" moves "+line, xiangqi.Rules{})
	if err != nil {
		return err
	}
	if opening.Moves == nil {
		opening.Moves = game.Moves()
	}
	for _, position := range []xiangqi.Position{game.Position(), mirrored(game.Position())} {
		if other := b.byHash[position.Hash()]; other != nil && other != opening {
			return fmt.Errorf("its position is also the %s", other.English)
		}
		b.byHash[position.Hash()] = opening
	}
	return nil
}

func mirrored(position xiangqi.Position) xiangqi.Position {
	setup := position.Setup()
	for square := range xiangqi.Square(xiangqi.Squares) {
		setup.Board[square] = position.At(xiangqi.NewSquare(xiangqi.Files-1-square.File(), square.Rank()))
	}
	image, _ := setup.Position() // the rules are the same on both wings
	return image
}

// Openings lists the named systems, each before its variations.
func Openings() []*Opening { return builtIn().openings }

// openingAt returns the name of exactly this position, or nil.
func openingAt(position xiangqi.Position) *Opening { return builtIn().byHash[position.Hash()] }

// OpeningOf returns the last named position of a line, or nil.
func OpeningOf(line library.Line) *Opening {
	position, last := line.Start, openingAt(line.Start)
	for _, move := range line.Moves {
		position, _ = position.Play(move)
		if opening := openingAt(position); opening != nil {
			last = opening
		}
	}
	return last
}
