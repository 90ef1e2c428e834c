package cli

import (
	"errors"
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/record"
)

// readOneGame returns the game with the given number, from 1, in a file or on
// standard input. It prints that game's warnings.
func readOneGame(con *console, path string, number int, options format.ReadOptions) (*record.Game, error) {
	if number < 1 {
		return nil, usageError{errors.New("--game counts from 1")}
	}
	file, err := input{path: path}.open(con)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	defer file.Close()

	count := 0
	for entry, err := range format.Read(file, options) {
		// An error about the whole file has no number.
		if err != nil && (entry.Number == number || entry.Number == 0) {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if count = entry.Number; count == number {
			for _, warning := range entry.Warnings {
				fmt.Fprintf(con.err, "%s: warning: %v\n", path, warning)
			}
			return entry.Game, nil
		}
	}
	return nil, fmt.Errorf("%s has %s, so there is no game %d", path, counted(count, "game"), number)
}
