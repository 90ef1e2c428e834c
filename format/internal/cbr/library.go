package cbr

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
)

// The first bytes of a library, and of the older kind that cannot be read.
const (
	LibraryMagic    = "CCBridgeLibrary\x00"
	OldLibraryMagic = "CCBridge\x15"
)

const (
	atCapacity  = 60
	atIndex     = 66624
	entrySize   = 276
	blockSize   = 4096
	maxCapacity = 10_000_000

	liveFlag = 2 // a deleted record keeps its blocks
)

// ReadLibrary yields the records of a library, one in memory at a time.
func ReadLibrary(r io.Reader, yield draft.Yield) error {
	live, err := readIndex(r)
	if err != nil {
		return err
	}
	records := bufio.NewScanner(r)
	records.Buffer(make([]byte, 16*blockSize), draft.MaxBytes)
	records.Split(new(splitter).split)
	count := 0
	for ; records.Scan(); count++ {
		// A record that the index does not list is stale.
		if count < len(live) && live[count] && !yield(ReadRecord(records.Bytes())) {
			return nil
		}
	}
	if errors.Is(records.Err(), bufio.ErrTooLong) {
		return draft.ErrTooLarge
	}
	if records.Err() == nil && count < len(live) {
		return fmt.Errorf("the library is cut short or damaged: it lists %d records but holds %d", len(live), count)
	}
	return records.Err()
}

// readIndex returns, for each stored record, whether it is live.
func readIndex(r io.Reader) ([]bool, error) {
	header := make([]byte, atIndex)
	_, err := io.ReadFull(r, header)
	switch {
	case bytes.HasPrefix(header, []byte(OldLibraryMagic)):
		return nil, errors.New("this is an old, compressed CBL library, whose layout is undocumented; " +
			"open it in a recent CCBridge and save it again")
	case !bytes.HasPrefix(header, []byte(LibraryMagic)):
		return nil, errors.New("this is not a CBL library")
	case err != nil:
		return nil, cutShort(err)
	}
	capacity := binary.LittleEndian.Uint32(header[atCapacity:])
	if capacity > maxCapacity {
		return nil, fmt.Errorf("the library's index has %d entries, more than the limit of %d", capacity, maxCapacity)
	}

	var live []bool
	entry := header[:entrySize]
	for range capacity {
		if _, err := io.ReadFull(r, entry); err != nil {
			return nil, cutShort(err)
		}
		if flags := binary.LittleEndian.Uint32(entry); flags != 0 {
			live = append(live, flags&liveFlag != 0)
		}
	}
	return live, nil
}

func cutShort(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the library is cut short before its first record")
	}
	return err
}

// A splitter cuts a library at each record's magic. It does not trust the
// index's block counts, but no record starts within another's first block.
type splitter struct {
	searched int
}

func (s *splitter) split(data []byte, atEOF bool) (advance int, record []byte, err error) {
	start := bytes.Index(data, []byte(RecordMagic))
	if start < 0 {
		return max(0, len(data)-len(RecordMagic)), nil, nil
	}
	from := min(start+max(blockSize, s.searched), len(data))
	end := len(data)
	if next := bytes.Index(data[from:], []byte(RecordMagic)); next >= 0 {
		end = from + next
	} else if !atEOF {
		s.searched = len(data) - start - len(RecordMagic)
		return start, nil, nil
	}
	s.searched = 0
	return end, data[start:end], nil
}
