package uci

import (
	"os"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
)

// setup holds the settings for which a change means building the engine anew.
type setup struct {
	engine.Options
	// network is the content of a sound network file, or empty for the built-in one.
	network string
}

func (s setup) newEngine() *engine.Engine {
	e := engine.New(s.Options)
	if s.network != "" {
		if err := e.LoadNetwork(strings.NewReader(s.network)); err != nil {
			panic(err)
		}
	}
	return e
}

// noFile is how UCI writes an empty string.
const noFile = "<empty>"

// networkFile reads the file at once, so that a bad one is reported before any search.
func networkFile(target *string) control {
	set := func(path string) error {
		if path == "" || path == noFile {
			*target = ""
			return nil
		}
		network, err := nnue.ReadFile(path)
		if err == nil {
			*target = string(network.Encode())
		}
		return err
	}
	return control{kind: "string", initial: noFile, set: set}
}

// tablesFolder refuses a folder that is not there, which is most likely mistyped.
func tablesFolder(target **engine.Tables, onDamage func(error)) control {
	set := func(path string) error {
		if path == "" || path == noFile {
			*target = nil
			return nil
		}
		if _, err := os.Stat(path); err != nil {
			return err
		}
		tables, err := engine.OpenTables(path, onDamage)
		if err == nil {
			*target = tables
		}
		return err
	}
	return control{kind: "string", initial: noFile, set: set}
}
