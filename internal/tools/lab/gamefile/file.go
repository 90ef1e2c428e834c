package gamefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
)

// A file is this mark and then records, each after its length in two bytes.
const mark = "chuhe games 1\n"

// MaxPlies keeps the length of a record within two bytes.
const MaxPlies = 10_000

// Contents is what a file holds.
type Contents struct {
	Records   []Record
	Positions int64
	// wholeBytes leaves out a last record that is incomplete.
	wholeBytes int
}

// Read checks every game of a file. It ignores a last one that is incomplete,
// as it is while self-play is writing.
func Read(path string) (Contents, error) {
	data, err := os.ReadFile(path)
	if err != nil || len(data) == 0 {
		return Contents{}, err
	}
	if !bytes.HasPrefix(data, []byte(mark)) {
		return Contents{}, fmt.Errorf("%s is not a file of self-play games", path)
	}
	contents := Contents{wholeBytes: len(mark)}
	var game Game
	for rest := data[len(mark):]; len(rest) >= 2; {
		end := 2 + int(binary.LittleEndian.Uint16(rest))
		if end > len(rest) {
			break
		}
		record := Record(rest[2:end])
		if record.Decode(&game) != nil || !game.isPlayable() {
			return Contents{}, fmt.Errorf("%s: byte %d: %w", path, contents.wholeBytes, errDamaged)
		}
		contents.Records = append(contents.Records, record)
		contents.Positions += int64(len(game.Plies))
		contents.wholeBytes += end
		rest = rest[end:]
	}
	return contents, nil
}

// AddFile adds the games of another file.
func (c *Contents) AddFile(path string) error {
	more, err := Read(path)
	c.Records = append(c.Records, more.Records...)
	c.Positions += more.Positions
	return err
}

// Writer adds games to a file.
type Writer struct {
	file *os.File
	// Positions counts all that the file holds.
	Positions int64
}

// Extend opens or creates a file. It drops a last game that an interrupted run
// left incomplete.
func Extend(path string) (*Writer, error) {
	existing, err := Read(path)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	if err == nil {
		if err := os.Truncate(path, int64(existing.wholeBytes)); err != nil {
			return nil, err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return nil, err
	}
	if existing.wholeBytes == 0 {
		if _, err := file.WriteString(mark); err != nil {
			return nil, errors.Join(err, file.Close())
		}
	}
	return &Writer{file: file, Positions: existing.Positions}, nil
}

// Add writes a game of up to MaxPlies, in one piece.
func (w *Writer) Add(game *Game) error {
	record := game.Record()
	framed := binary.LittleEndian.AppendUint16(nil, uint16(len(record)))
	if _, err := w.file.Write(append(framed, record...)); err != nil {
		return err
	}
	w.Positions += int64(len(game.Plies))
	return nil
}

// Close closes the file.
func (w *Writer) Close() error { return w.file.Close() }
