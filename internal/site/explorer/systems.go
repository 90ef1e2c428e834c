package explorer

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

//go:embed systems.txt
var systemLines string

// Systems returns one way into each of the main openings, by family. A family's
// first line is its first move, except that the last family gathers the rest.
var Systems = sync.OnceValue(func() [][]library.Line {
	families := [][]library.Line{nil}
	for line := range strings.Lines(systemLines) {
		switch last := len(families) - 1; {
		case strings.HasPrefix(line, "#"):
		case strings.TrimSpace(line) == "":
			families = append(families, nil)
		default:
			game, err := xiangqi.ParseGame(xiangqi.StartFEN+" moves "+line, xiangqi.Rules{})
			if err != nil {
				panic(err) // the file is embedded, and tested
			}
			families[last] = append(families[last], library.Line{Start: game.Start(), Moves: game.Moves()})
		}
	}
	return families
})

// systemsByPosition holds each of the Systems, on either wing, under the hash of its last position.
var systemsByPosition = sync.OnceValue(func() map[uint64]library.Line {
	lines := map[uint64]library.Line{}
	for _, line := range slices.Concat(Systems()...) {
		image := library.Line{Start: line.Start}
		for _, move := range line.Moves {
			image.Moves = append(image.Moves, ecco.Mirrored(move))
		}
		lines[endOf(line).Hash()], lines[endOf(image).Hash()] = line, image
	}
	return lines
})

func endOf(line library.Line) xiangqi.Position {
	position := line.Start
	for _, move := range line.Moves {
		position, _ = position.Play(move) // a move of the line
	}
	return position
}
