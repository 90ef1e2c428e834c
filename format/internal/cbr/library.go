package cbr

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
)

// The first bytes of a library, and of the older kind that cannot be read.
const (
	LibraryMagic    = "CCBridgeLibrary\x00"
	OldLibraryMagic = "CCBridge\x15"
)

const (
	atCapacity  = 60
	atIndex     = 66624
	atBlocks    = 8 // within an entry
	entrySize   = 276
	blockSize   = 4096
	maxCapacity = 10_000_000

	liveFlag = 2 // a deleted record keeps its blocks
)

// ReadLibrary yields the records of a library, one in memory at a time.
func ReadLibrary(r io.Reader, yield draft.Yield) error {
	index, err := readIndex(r)
	if err != nil {
		return err
	}
	cutter := splitter{index: index}
	records := bufio.NewScanner(r)
	records.Buffer(make([]byte, 16*blockSize), draft.MaxBytes)
	records.Split(cutter.split)
	for records.Scan() {
		if cutter.live && !yield(ReadRecord(records.Bytes())) {
			return nil
		}
	}
	if errors.Is(records.Err(), bufio.ErrTooLong) {
		return draft.ErrTooLarge
	}
	if records.Err() == nil && len(cutter.index) > 0 {
		return fault.CutShort.Errorf("the library is cut short or damaged: it lists %d records but holds %d",
			len(index), len(index)-len(cutter.index))
	}
	return records.Err()
}

// A slot is what the index says of one stored record.
type slot struct {
	live   bool
	blocks uint32
}

func readIndex(r io.Reader) ([]slot, error) {
	header := make([]byte, atIndex)
	_, err := io.ReadFull(r, header)
	switch {
	case bytes.HasPrefix(header, []byte(OldLibraryMagic)):
		return nil, fault.OldLibrary.Errorf("this is an old, compressed CBL library, whose layout is undocumented; " +
			"open it in a recent CCBridge and save it again")
	case !bytes.HasPrefix(header, []byte(LibraryMagic)):
		return nil, fault.Damaged.Errorf("this is not a CBL library")
	case err != nil:
		return nil, cutShort(err)
	}
	capacity := binary.LittleEndian.Uint32(header[atCapacity:])
	if capacity > maxCapacity {
		return nil, fault.LargeIndex.Errorf("the library's index has %d entries, more than the limit of %d", capacity, maxCapacity)
	}

	var index []slot
	entry := header[:entrySize]
	for range capacity {
		if _, err := io.ReadFull(r, entry); err != nil {
			return nil, cutShort(err)
		}
		if flags := binary.LittleEndian.Uint32(entry); flags != 0 {
			index = append(index, slot{flags&liveFlag != 0, binary.LittleEndian.Uint32(entry[atBlocks:])})
		}
	}
	return index, nil
}

func cutShort(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fault.CutShort.Errorf("the library is cut short before its first record")
	}
	return err
}

// A splitter cuts a library into records. It follows the index's block counts
// where they lead to a record's magic, and else searches for the next.
type splitter struct {
	index    []slot // of the records still to come
	live     bool   // the last record cut is; one that the index lacks is stale
	searched int
}

func (s *splitter) split(data []byte, atEOF bool) (advance int, record []byte, err error) {
	start := bytes.Index(data, []byte(RecordMagic))
	if start < 0 {
		return max(0, len(data)-len(RecordMagic)), nil, nil
	}
	data = data[start:]
	size, slots := s.statedSize()
	if len(data) < size+len(RecordMagic) && !atEOF {
		return start, nil, nil
	}
	endsFile := size == len(data) && slots == len(s.index)
	if size == 0 || !endsFile && !bytes.HasPrefix(data[min(size, len(data)):], []byte(RecordMagic)) {
		// No record starts within another's first block.
		from := min(max(blockSize, s.searched), len(data))
		size, slots = len(data), min(1, len(s.index))
		if next := bytes.Index(data[from:], []byte(RecordMagic)); next >= 0 {
			size = from + next
		} else if !atEOF {
			s.searched = len(data) - len(RecordMagic)
			return start, nil, nil
		}
	}
	s.live = slots > 0 && s.index[0].live
	s.index, s.searched = s.index[slots:], 0
	return start + size, data[:size], nil
}

// statedSize returns the room that the index gives the next record and the
// deleted ones after it, whose bytes may be anything. It is 0 if unusable.
func (s *splitter) statedSize() (size, slots int) {
	const (
		mostBlocks = draft.MaxBytes / blockSize / 2
		mostSlots  = 1000
	)
	blocks := 0
	for i, next := range s.index[:min(len(s.index), mostSlots)] {
		if i > 0 && next.live || next.blocks > uint32(mostBlocks-blocks) {
			break
		}
		blocks, slots = blocks+int(next.blocks), i+1
	}
	return blocks * blockSize, slots
}
