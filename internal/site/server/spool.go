package server

import (
	"bytes"
	"io"
	"net/http"
	"net/netip"
	"os"
	"sync"
)

const (
	// spoolMemory is how much of a body or a reply may wait in memory.
	spoolMemory = 64 << 10

	// The limits on temporary files are listed in docs/hosting.md.
	maxSpooled           = 1 << 30
	maxSpooledPerAddress = 512 << 20
)

var errSpoolFull = Refuse(http.StatusTooManyRequests, "problem.too-many-transfers")

// A spool holds bytes that travel at a client's pace. What does not fit in a
// little memory goes to a temporary file.
type spool struct {
	room    *spoolRoom
	address netip.Prefix

	head     []byte
	file     *os.File
	fileSize int64
	err      error // of the first write that failed
}

func (s *spool) Write(content []byte) (int, error) {
	if s.file == nil && len(s.head)+len(content) <= spoolMemory {
		s.head = append(s.head, content...)
	} else if s.err == nil {
		s.err = s.writeFile(content)
	}
	if s.err != nil {
		return 0, s.err
	}
	return len(content), nil
}

func (s *spool) writeFile(content []byte) (err error) {
	if !s.room.take(s.address, int64(len(content))) {
		return errSpoolFull
	}
	s.fileSize += int64(len(content))
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "chuhe-transfer-"); err != nil {
			return err
		}
		// Except on Windows an open file can lose its name, and then not even a kill leaves it behind.
		os.Remove(s.file.Name())
	}
	_, err = s.file.Write(content)
	return err
}

func (s *spool) size() int64 { return int64(len(s.head)) + s.fileSize }

func (s *spool) reader() io.Reader {
	if s.file == nil {
		return bytes.NewReader(s.head)
	}
	return io.MultiReader(bytes.NewReader(s.head), io.NewSectionReader(s.file, 0, s.fileSize))
}

// discard empties the spool.
func (s *spool) discard() {
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
	s.room.give(s.address, s.fileSize)
	s.head, s.file, s.fileSize = nil, nil, 0
}

// spoolRoom keeps the temporary files within their limits. It counts bytes as
// they come, so announcing a large body takes nothing from anyone.
type spoolRoom struct {
	mu        sync.Mutex
	total     int64
	byAddress map[netip.Prefix]int64
}

func (r *spoolRoom) take(address netip.Prefix, size int64) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.total+size > maxSpooled || r.byAddress[address]+size > maxSpooledPerAddress {
		return false
	}
	r.total += size
	r.byAddress[address] += size
	return true
}

func (r *spoolRoom) give(address netip.Prefix, size int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.total -= size
	if r.byAddress[address] -= size; r.byAddress[address] == 0 {
		delete(r.byAddress, address)
	}
}
