package sample

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
)

// AppendFile adds a file's samples to a list. It ignores a last sample that
// is incomplete, as it is while self-play is writing.
func AppendFile(samples []Sample, path string) ([]Sample, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil {
		samples = slices.Grow(samples, int(info.Size()/Size))
	}
	reader := bufio.NewReaderSize(file, 1<<20)
	var s Sample
	for offset := 0; ; offset += Size {
		switch _, err := io.ReadFull(reader, s[:]); {
		case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
			return samples, nil
		case err != nil:
			return nil, err
		case !s.Valid():
			return nil, fmt.Errorf("%s: byte %d: not a training sample", path, offset)
		}
		samples = append(samples, s)
	}
}

// Extend opens a file for adding samples, and returns how many it holds. It
// drops a last sample that an interrupted run left incomplete.
func Extend(path string) (*os.File, int64, error) {
	existing, err := AppendFile(nil, path)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, 0, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o644)
	if err != nil {
		return nil, 0, err
	}
	count := int64(len(existing))
	_, err = file.Seek(count*Size, io.SeekStart)
	if err = errors.Join(err, file.Truncate(count*Size)); err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return file, count, nil
}
