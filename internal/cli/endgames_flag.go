package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
)

// endgamesFlag is embedded by the commands that use tables for another purpose.
type endgamesFlag struct {
	Endgames string `env:"CHUHE_ENDGAMES" placeholder:"FOLDER" help:"The folder of the endgame tables. By default, chuhe/endgames in your data folder."`
}

// folderToRead returns "" if there is no folder of tables. That is an error for
// a folder that the user named, unless it is the variable's and nothing has been
// built there yet.
func (f endgamesFlag) folderToRead() (string, error) {
	dir, err := tablesFolder(f.Endgames)
	if err == nil {
		_, err = os.ReadDir(dir)
	}
	switch {
	case err == nil:
		return dir, nil
	case f.Endgames == "", f.Endgames == os.Getenv("CHUHE_ENDGAMES") && errors.Is(err, fs.ErrNotExist):
		return "", nil
	default:
		return "", fmt.Errorf("--endgames: %w", err)
	}
}

// damageNotes keeps the damaged tables that searches meet, until it suits to name them.
type damageNotes struct {
	mu     sync.Mutex
	faults []error
}

func (d *damageNotes) add(fault error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.faults = append(d.faults, fault)
}

func (d *damageNotes) flush(note func(format string, values ...any)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, fault := range d.faults {
		note("warning: %v", withRemedy(fault))
	}
	d.faults = nil
}
