package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/openings"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// trainingWork holds the flags that the steps of training share.
type trainingWork struct {
	Records *os.File    `placeholder:"FILE" help:"Output of 'chuhe convert --to json'. Self-play starts from its positions, and the network learns to prefer its moves."`
	Threads threadCount `default:"1" help:"Threads."`
	Seed    uint64      `default:"1" help:"Decides all that is random. Give each file of games its own."`
}

type threadCount int

// Validate is called by the parser.
func (t threadCount) Validate() error {
	if t < 1 || t > 256 {
		return errors.New("it must be from 1 to 256")
	}
	return nil
}

// labelTables is the flag that lends self-play the endgame tables.
type labelTables struct {
	Tables string `type:"existingdir" placeholder:"DIR" help:"A folder of endgame tables, which give the games' endings their true results."`
}

// open returns nil if no folder was named.
func (l labelTables) open() (*endgame.Tables, error) {
	if l.Tables == "" {
		return nil, nil
	}
	tables, err := endgame.Open(l.Tables, func(damage error) { fmt.Fprintln(os.Stderr, damage) })
	if err == nil && len(tables.List()) == 0 {
		return nil, fmt.Errorf("%s holds no endgame tables; 'chuhe endgame build --dir' makes them", l.Tables)
	}
	return tables, err
}

func networkOrBuiltIn(path string) (*nnue.Network, error) {
	if path == "" {
		return nnue.Embedded(), nil
	}
	return nnue.ReadFile(path)
}

// readRecords reads and closes the file of a --records flag, if one was given.
func readRecords(file *os.File) ([]openings.Record, error) {
	if file == nil {
		return nil, nil
	}
	defer file.Close()
	games, err := openings.ReadRecords(file, xiangqi.Rules{})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name(), err)
	}
	return games, nil
}
