package terminal

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// earlierGames is the folder, beside the autosave file, for the games that it held before.
const earlierGames = "games"

// autosave gives up after a failure, which would otherwise follow every move.
func (s *Session) autosave() {
	if s.Autosave == "" {
		return
	}
	if err := s.keep(); err != nil {
		s.refuse(s.Text.T("terminal.save-failed", "Cause", err))
		s.Autosave, s.kept = "", nil
	}
}

func (s *Session) keep() error {
	data, _, err := s.encode(s.Autosave)
	if err != nil {
		return err
	}
	if err := s.setOtherGameAside(); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(s.Autosave), 0o700); err != nil {
		return err
	}
	if err := s.WriteFile(s.Autosave, data); err != nil {
		return err
	}
	s.kept = data
	return nil
}

// setOtherGameAside moves the autosave file away unless it holds this game.
// It looks before every write, since another terminal may be playing too.
func (s *Session) setOtherGameAside() error {
	data, err := os.ReadFile(s.Autosave)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case bytes.Equal(data, s.kept):
		return nil
	}
	info, err := os.Stat(s.Autosave)
	if err != nil {
		return err
	}
	folder := filepath.Join(filepath.Dir(s.Autosave), earlierGames)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	// Named by content, so that a script which plays one game again and again leaves one file.
	digest := sha256.Sum256(data)
	path := filepath.Join(folder, fmt.Sprintf("%s-%x.pgn", info.ModTime().Format("2006-01-02"), digest[:6]))
	if err := os.Rename(s.Autosave, path); err != nil {
		return err
	}
	s.setAside = path
	return nil
}

// farewell returns what to tell a player who leaves, a line at a time.
func (s *Session) farewell() []string {
	var lines []string
	if s.setAside != "" {
		lines = append(lines, s.Text.T("terminal.set-aside", "File", s.setAside))
	}
	if s.kept != nil && !s.over() {
		lines = append(lines, s.Text.T("terminal.resume"))
	}
	return lines
}
