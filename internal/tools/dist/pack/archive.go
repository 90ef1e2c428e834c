package pack

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"path"
	"time"
)

// file is a member of an archive. It carries no owner or date of the machine
// that built it.
type file struct {
	name    string
	mode    fs.FileMode
	content []byte
}

// readTree reads the named files, and everything beneath the named folders.
func readTree(tree fs.FS, mode fs.FileMode, roots ...string) ([]file, error) {
	var files []file
	for _, root := range roots {
		err := fs.WalkDir(tree, root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || path.Ext(name) == ".go" {
				return err
			}
			content, err := fs.ReadFile(tree, name)
			files = append(files, file{name: name, mode: mode, content: content})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func packTarGz(folder string, files []file, date time.Time) ([]byte, error) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	for _, file := range files {
		header := &tar.Header{
			Name:    path.Join(folder, file.name),
			Mode:    int64(file.mode),
			Size:    int64(len(file.content)),
			ModTime: date,
		}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(file.content); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressor.Close())
	return packed.Bytes(), err
}

func packZip(folder string, files []file, date time.Time) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range files {
		header := &zip.FileHeader{Name: path.Join(folder, file.name), Method: zip.Deflate, Modified: date}
		header.SetMode(file.mode)
		member, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := member.Write(file.content); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}
