package main

import (
	"fmt"
	"os"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/openings"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func readNetwork(path string) (*nnue.Network, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	network, err := nnue.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return network, nil
}

// readRecords reads and closes the file of a --records flag, if one was given.
func readRecords(file *os.File) ([]*xiangqi.Game, error) {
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
