package improve

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/gamefile"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/wholefile"
)

// ledger is the record of a run.
type ledger struct {
	CoreHours   float64      `json:"core_hours"`
	Generations []generation `json:"generations"`
}

type generation struct {
	Number int `json:"number"`
	// CoreHours is all that had been spent when its match ended.
	CoreHours float64 `json:"core_hours"`
	Rival     int     `json:"rival"`
	Match     string  `json:"match"`
	Kept      bool    `json:"kept"`
}

func (g generation) String() string {
	verdict := "dropped"
	if g.Kept {
		verdict = "kept"
	}
	return fmt.Sprintf("generation %d, after %.2f core-hours, is %s. Against %d: %s", g.Number, g.CoreHours, verdict, g.Rival, g.Match)
}

// best returns the latest generation that was kept. The first network is number 0.
func (l ledger) best() int {
	for _, g := range slices.Backward(l.Generations) {
		if g.Kept {
			return g.Number
		}
	}
	return 0
}

// folder holds a run's ledger, and each generation's games and network.
type folder string

const gamesExtension = ".games"

func (f folder) file(name string) string   { return filepath.Join(string(f), name) }
func (f folder) ledger() string            { return f.file("ledger.json") }
func (f folder) network(number int) string { return f.file(fmt.Sprintf("%04d.nnue", number)) }
func (f folder) games(number int) string   { return f.file(fmt.Sprintf("%04d", number) + gamesExtension) }

// open returns the ledger, and starts a new run with the first network.
func (f folder) open(first *nnue.Network) (l ledger, err error) {
	data, err := os.ReadFile(f.ledger())
	if errors.Is(err, os.ErrNotExist) {
		if err := os.MkdirAll(string(f), 0o755); err != nil {
			return l, err
		}
		return l, wholefile.Write(f.network(0), first.Encode())
	}
	if err != nil {
		return l, err
	}
	if err := json.Unmarshal(data, &l); err != nil {
		return l, fmt.Errorf("%s: %w", f.ledger(), err)
	}
	return l, nil
}

func (f folder) save(l ledger) error {
	data, err := json.MarshalIndent(l, "", "  ")
	if err != nil {
		return err
	}
	return wholefile.Write(f.ledger(), data)
}

// latestGames reads files of games from the last name backwards, until they hold
// so many positions. Games played elsewhere can thus be dropped into the folder.
func (f folder) latestGames(positions int64) (all gamefile.Contents, err error) {
	entries, err := os.ReadDir(string(f))
	if err != nil {
		return all, err
	}
	for _, entry := range slices.Backward(entries) {
		if filepath.Ext(entry.Name()) == gamesExtension && all.Positions < positions {
			if err := all.AddFile(f.file(entry.Name())); err != nil {
				return all, err
			}
		}
	}
	return all, nil
}
