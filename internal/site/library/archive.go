package library

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
)

// Limits on a zip archive. Both are checked before anything is unpacked, and
// package zip stops a file that outgrows the size that it declared.
const (
	MaxArchiveFiles = 250_000
	MaxArchiveBytes = 2 << 30 // unpacked

	// maxDirectoryBytes stops a list of millions of files before it fills the memory.
	maxDirectoryBytes = 64 << 20
)

// Reasons why an archive, or a file in one, is refused.
var (
	ErrArchiveFiles   = fmt.Errorf("the archive holds more than %d files; split it", MaxArchiveFiles)
	ErrArchiveSize    = fmt.Errorf("the archive unpacks to more than %d GiB; split it", MaxArchiveBytes>>30)
	ErrArchiveDamaged = errors.New("the archive is damaged or incomplete")
	ErrArchiveNested  = errors.New("an archive inside an archive is not opened; unpack the outer one")
	ErrArchiveLocked  = errors.New("it is encrypted, or packed by a method other than deflate; unpack the archive first")
)

// isArchive points im.reader at the content and looks at its first bytes.
func (im *Importer) isArchive(content io.Reader) bool {
	im.reader.Reset(content)
	const headSize = 128
	head, _ := im.reader.Peek(headSize) // a failure shows again at the next read
	isZip := bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("PK\x05\x06"))
	return isZip && !isDocument(head)
}

// isDocument reports whether a zip archive is a word processor's, which the readers refuse by name.
func isDocument(head []byte) bool {
	for _, err := range format.Read(bytes.NewReader(head), format.ReadOptions{}) {
		if cause, ok := errors.AsType[*fault.Error](err); ok && cause.Code == fault.Document {
			return true
		}
	}
	return false
}

func (im *Importer) importArchive(ctx context.Context, file File) error {
	content, size, release, err := im.seekable(file.Content)
	if err != nil {
		im.Note(file.Name, Refused, err)
		return nil
	}
	defer release()
	members, err := listArchive(content, size)
	if err != nil {
		im.Note(file.Name, Refused, err)
	}
	encoding := nameEncoding(members)
	for done, member := range members {
		if err := im.importMember(ctx, file.Name+"/"+memberName(member, encoding), member, done, len(members)); err != nil {
			return err
		}
	}
	return nil
}

func (im *Importer) importMember(ctx context.Context, name string, member *zip.File, done, files int) error {
	const encrypted = 1
	unpacked, err := member.Open()
	content := memberReader{unpacked}
	switch {
	case member.Flags&encrypted != 0 || errors.Is(err, zip.ErrAlgorithm):
		im.Note(name, Refused, ErrArchiveLocked)
	case err != nil:
		im.Note(name, Refused, ErrArchiveDamaged)
	case im.isArchive(content):
		// Files of many other programs are zip archives too.
		severity := Skipped
		if strings.HasSuffix(strings.ToLower(name), ".zip") {
			severity = Refused
		}
		im.Note(name, severity, ErrArchiveNested)
	default:
		defer unpacked.Close()
		return im.importRecords(ctx, File{Name: name, InFolder: true}, done, files)
	}
	return ctx.Err()
}

// memberReader puts the failures of unpacking into a user's words.
type memberReader struct{ io.Reader }

func (m memberReader) Read(buffer []byte) (int, error) {
	n, err := m.Reader.Read(buffer)
	if err != nil && err != io.EOF {
		return 0, ErrArchiveDamaged
	}
	return n, err
}

// seekable returns an archive in a form that can be read from its end. A stream,
// which im.reader has begun, is first copied to a temporary file.
func (im *Importer) seekable(content io.Reader) (at io.ReaderAt, size int64, release func(), err error) {
	if file, ok := content.(interface {
		io.ReaderAt
		io.Seeker
	}); ok {
		if size, err := file.Seek(0, io.SeekEnd); err == nil {
			return file, size, func() {}, nil
		}
	}
	copied, err := os.CreateTemp("", "chuhe-import-")
	if err != nil {
		return nil, 0, nil, err
	}
	release = func() {
		copied.Close()
		os.Remove(copied.Name())
	}
	if size, err = io.Copy(copied, io.LimitReader(im.reader, MaxArchiveBytes+1)); size > MaxArchiveBytes {
		err = ErrArchiveSize
	}
	if err != nil {
		release()
	}
	return copied, size, release, err
}

// listArchive returns the files in an archive, less the hidden ones.
func listArchive(content io.ReaderAt, size int64) (members []*zip.File, err error) {
	metered := &meteredReader{content: content, left: maxDirectoryBytes, metering: true}
	archive, err := zip.NewReader(metered, size)
	metered.metering = false
	switch {
	case metered.left < 0:
		return nil, ErrArchiveFiles
	case err != nil && !errors.Is(err, zip.ErrInsecurePath): // names are only ever shown
		return nil, ErrArchiveDamaged
	}
	var unpacked uint64
	for _, member := range archive.File {
		if member.FileInfo().IsDir() || isHidden(member.Name) {
			continue
		}
		if unpacked += min(member.UncompressedSize64, MaxArchiveBytes+1); unpacked > MaxArchiveBytes {
			return nil, ErrArchiveSize
		}
		if members = append(members, member); len(members) > MaxArchiveFiles {
			return nil, ErrArchiveFiles
		}
	}
	return members, nil
}

func isHidden(path string) bool {
	for part := range strings.SplitSeq(path, "/") {
		if part == "__MACOSX" || strings.HasPrefix(part, ".") && part != "." && part != ".." {
			return true
		}
	}
	return false
}

// nameEncoding finds the code page in which Windows wrote the names that are not UTF-8.
func nameEncoding(members []*zip.File) charset.Charset {
	const enough = 4096 // bytes
	var sample []byte
	for _, member := range members {
		if len(sample) < enough && !utf8.ValidString(member.Name) {
			sample = append(append(sample, member.Name...), ' ')
		}
	}
	return charset.Detect(sample)
}

// memberName decodes a name, and keeps control characters out of reports.
func memberName(member *zip.File, encoding charset.Charset) string {
	name := member.Name
	if !utf8.ValidString(name) {
		name = encoding.Decode([]byte(name))
	}
	return strings.Map(func(r rune) rune { return max(r, ' ') }, name)
}

// meteredReader fails once it has read so many bytes, while metering is on.
type meteredReader struct {
	content  io.ReaderAt
	left     int
	metering bool
}

func (m *meteredReader) ReadAt(buffer []byte, offset int64) (int, error) {
	if m.metering {
		if m.left -= len(buffer); m.left < 0 {
			return 0, ErrArchiveFiles
		}
	}
	return m.content.ReadAt(buffer, offset)
}
