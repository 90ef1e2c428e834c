package libraryapi

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"os"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// Limits on one request. The page sends a large folder in several.
const (
	maxUploadBytes = 256 << 20
	maxUploadFiles = 10_000
	maxNameBytes   = 1000
)

// An upload is a request's files, one after another in a temporary file: an
// archive is read from its end, and progress needs the whole size.
type upload struct {
	spool *os.File
	size  int64
	files []uploadedFile
}

type uploadedFile struct {
	name         string
	offset, size int64
}

// receive takes a multipart form of files, or else the body as one file.
func receive(r *http.Request) (*upload, error) {
	if r.ContentLength > maxUploadBytes {
		return nil, &http.MaxBytesError{Limit: maxUploadBytes}
	}
	spool, err := os.CreateTemp("", "chuhe-upload-")
	if err != nil {
		return nil, err
	}
	u := &upload{spool: spool}
	if err := u.fill(r); err != nil {
		u.discard()
		return nil, blameClient(err)
	}
	return u, nil
}

func (u *upload) fill(r *http.Request) error {
	form, err := r.MultipartReader()
	if errors.Is(err, http.ErrNotMultipart) {
		return u.add(r.URL.Query().Get("name"), r.Body)
	} else if err != nil {
		return err
	}
	for {
		part, err := form.NextPart()
		if err == io.EOF && len(u.files) > 0 {
			return nil
		} else if err != nil {
			return err
		}
		// Part.FileName would drop the folders, which the report should show.
		_, parameters, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		if err := u.add(parameters["filename"], part); err != nil {
			return err
		}
	}
}

func (u *upload) add(name string, content io.Reader) error {
	if len(u.files) == maxUploadFiles {
		return server.Refuse(http.StatusRequestEntityTooLarge, "library.too-many-files", "Limit", maxUploadFiles)
	}
	size, err := io.Copy(u.spool, content)
	u.files = append(u.files, uploadedFile{cmp.Or(name[:min(len(name), maxNameBytes)], "upload"), u.size, size})
	u.size += size
	return err
}

// blameClient takes an error that is not the disk's or a limit's for a broken request.
func blameClient(err error) error {
	_, isDisk := errors.AsType[*fs.PathError](err)
	_, isTooLarge := errors.AsType[*http.MaxBytesError](err)
	_, isProblem := errors.AsType[*server.Problem](err)
	if isDisk || isTooLarge || isProblem {
		return err
	}
	return server.Refuse(http.StatusBadRequest, "library.broken-upload")
}

func (u *upload) discard() {
	u.spool.Close()
	os.Remove(u.spool.Name())
}
