package openings

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// maxRecordBytes holds some 400,000 games.
const maxRecordBytes = 1 << 30

// Record is a game that people played.
type Record struct {
	Game *xiangqi.Game
	// Result is Ongoing if it was not recorded.
	Result xiangqi.Result
}

// ReadRecords reads the output of "chuhe convert --to json". It returns each
// distinct main line, up to the last position in which the game goes on.
func ReadRecords(r io.Reader, rules xiangqi.Rules) ([]Record, error) {
	limited := &io.LimitedReader{R: r, N: maxRecordBytes + 1}
	decoder := json.NewDecoder(withoutBOM(limited))
	var games []Record
	seen := map[string]bool{}
	for number := 1; ; number++ {
		var record struct {
			FEN    string
			Moves  []string
			Result xiangqi.Result
		}
		switch err := decoder.Decode(&record); {
		case limited.N == 0:
			return nil, fmt.Errorf("the records are longer than %d MiB", maxRecordBytes>>20)
		case errors.Is(err, io.EOF) && len(games) == 0:
			return nil, errors.New("there is no game in it")
		case errors.Is(err, io.EOF):
			return games, nil
		case err != nil:
			return nil, fmt.Errorf("record %d: %w", number, err)
		}
		if !slices.Contains([]xiangqi.Result{"", xiangqi.Ongoing, xiangqi.RedWins, xiangqi.BlackWins, xiangqi.Draw}, record.Result) {
			return nil, fmt.Errorf("record %d: %.20q is not a result", number, record.Result)
		}
		key := record.FEN + " " + strings.Join(record.Moves, " ")
		if seen[key] {
			continue
		}
		seen[key] = true
		game, err := playUntilOver(record.FEN, record.Moves, rules)
		if err != nil {
			return nil, fmt.Errorf("record %d: %w", number, err)
		}
		if game.Verdict().Result == xiangqi.Ongoing {
			games = append(games, Record{game, cmp.Or(record.Result, xiangqi.Ongoing)})
		}
	}
}

func playUntilOver(fen string, moves []string, rules xiangqi.Rules) (*xiangqi.Game, error) {
	game, err := xiangqi.ParseGame(fen, rules)
	if err != nil {
		return nil, err
	}
	for _, word := range moves {
		if game.Verdict().Result != xiangqi.Ongoing {
			break
		}
		if err := play(game, word); err != nil {
			return nil, err
		}
	}
	if game.Ply() > 0 && game.Verdict().Result != xiangqi.Ongoing {
		game.Undo()
	}
	return game, nil
}
