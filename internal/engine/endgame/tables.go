// Package endgame builds, stores and probes tables that know the result of
// every position with some material. docs/endgames.md explains them.
package endgame

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// Tables is a folder of tables. It is safe for concurrent use.
type Tables struct {
	dir      string
	onDamage func(error)

	listing  sync.Mutex
	listedAt atomic.Pointer[time.Time]
	listed   atomic.Pointer[map[material.Class]*table]
	cache    cache
}

// table is one version of a class's file. Its index is read on first use.
type table struct {
	class  material.Class
	info   fs.FileInfo
	index  func() (*file, error)
	damage atomic.Pointer[DamageError]
}

// MissingError is a class that has no table in the folder.
type MissingError struct{ Class material.Class }

func (e *MissingError) Error() string { return fmt.Sprintf("there is no table for %s", e.Class) }

// Open lists the tables in a folder, which need not exist yet. If onDamage is
// not nil, it is called once for each damaged file that is met.
func Open(dir string, onDamage func(error)) (*Tables, error) {
	t := &Tables{dir: dir, onDamage: onDamage}
	t.listed.Store(&map[material.Class]*table{})
	return t, t.Refresh()
}

// Dir returns the folder.
func (t *Tables) Dir() string { return t.dir }

func (t *Tables) path(class material.Class) string {
	return filepath.Join(t.dir, class.String()+extension)
}

// Refresh notices the tables that another program has built or removed.
func (t *Tables) Refresh() error {
	t.listing.Lock()
	defer t.listing.Unlock()
	t.listedAt.Store(new(time.Now()))
	entries, err := os.ReadDir(t.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	before, now := *t.listed.Load(), map[material.Class]*table{}
	for _, entry := range entries {
		class, err := material.Parse(strings.TrimSuffix(entry.Name(), extension))
		if err != nil || entry.Name() != class.String()+extension {
			continue
		}
		info, err := os.Stat(t.path(class))
		if err != nil {
			continue
		}
		if known := before[class]; known != nil && isUnchanged(known.info, info) && !known.opensAgain() {
			now[class] = known
			continue
		}
		index := sync.OnceValues(func() (*file, error) { return readIndex(t.path(class), class) })
		now[class] = &table{class: class, info: info, index: index}
	}
	t.listed.Store(&now)
	return nil
}

func isUnchanged(before, now fs.FileInfo) bool {
	return os.SameFile(before, now) && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}

// opensAgain reports whether a table was given up only because its file could
// not be opened, as when a program has too many open, and now it can be.
func (t *table) opensAgain() bool {
	damage := t.damage.Load()
	if damage == nil || !damage.IsUnopened() {
		return false
	}
	in, err := os.Open(damage.Path)
	return err == nil && in.Close() == nil
}

// RefreshIfStale is Refresh for those who ask often. It looks at most once a
// second, and keeps what it knew if the folder cannot be read.
func (t *Tables) RefreshIfStale() {
	if time.Since(*t.listedAt.Load()) > time.Second {
		_ = t.Refresh()
	}
}

// Covers reports whether a position's class has a table, or needs none.
func (t *Tables) Covers(p *board.Position) bool {
	var attackers board.Bitboard
	for kind := board.Horse; kind <= board.Soldier; kind++ {
		attackers = attackers.Or(p.Pieces(board.Red, kind)).Or(p.Pieces(board.Black, kind))
	}
	if attackers.Count() > material.MaxAttackers {
		return false
	}
	class, _ := material.Of(p)
	return t.Has(class)
}

// Has reports whether a class has a table that is not known to be damaged, or needs none.
func (t *Tables) Has(class material.Class) bool {
	table := (*t.listed.Load())[class]
	return class.IsDead() || table != nil && table.damage.Load() == nil
}

// Stored is a table's file.
type Stored struct {
	Class material.Class
	Bytes int64
	Built time.Time
}

// List returns the folder's tables in the order of their names.
func (t *Tables) List() (stored []Stored) {
	for _, table := range *t.listed.Load() {
		stored = append(stored, Stored{table.class, table.info.Size(), table.info.ModTime()})
	}
	slices.SortFunc(stored, func(a, b Stored) int { return strings.Compare(a.Class.String(), b.Class.String()) })
	return stored
}

// Remove deletes a class's file, if it has one.
func (t *Tables) Remove(class material.Class) error {
	if err := os.Remove(t.path(class)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return t.Refresh()
}

// Check reads a whole file, and compares its checksums. A probe checks only the part that it reads.
func (t *Tables) Check(class material.Class) error {
	if class.IsDead() {
		return nil
	}
	table, f, err := t.open(class)
	if err != nil {
		return err
	}
	return t.blame(table, f.eachBlock(0, len(f.summaries), func(int, []byte) error { return nil }))
}

// open's error is a [*MissingError] or a [*DamageError].
func (t *Tables) open(class material.Class) (*table, *file, error) {
	table := (*t.listed.Load())[class]
	if table == nil {
		return nil, nil, &MissingError{class}
	}
	if damage := table.damage.Load(); damage != nil {
		return nil, nil, damage
	}
	f, err := table.index()
	return table, f, t.blame(table, err)
}

// blame stops believing a table if reading it has failed.
func (t *Tables) blame(table *table, err error) error {
	if err == nil {
		return nil
	}
	damage := &DamageError{Class: table.class, Path: t.path(table.class), Cause: err}
	if table.damage.CompareAndSwap(nil, damage) && t.onDamage != nil {
		t.onDamage(damage)
	}
	return damage
}
