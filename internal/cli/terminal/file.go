package terminal

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A saved match is an ordinary record. These tags hold what is needed to go on with it.
const (
	rulesTag         = "Rules"
	terminationTag   = "Termination"
	resignation      = "resignation"
	personName       = "Player"
	computerPrefix   = "Chuhe level "
	fullStrengthName = "Chuhe full strength"
)

var playerTags = [...]string{xiangqi.Red: "Red", xiangqi.Black: "Black"}

func (m *Match) record() *record.Game {
	game := record.New(m.Game.Start(), m.Game.Moves()...)
	game.Result = m.result()
	game.Tags.Set("Date", time.Now().Format("2006.01.02"))
	for side, tag := range playerTags {
		game.Tags.Set(tag, personName)
		if m.Level > 0 && xiangqi.Color(side) != m.Side {
			game.Tags.Set(tag, computerName(m.Level))
		}
	}
	game.Tags.Set(rulesTag, string(cmp.Or(m.Game.Rules().Set, xiangqi.WXF)))
	if m.Resigned {
		game.Tags.Set(terminationTag, resignation)
	}
	return game
}

func computerName(level int) string {
	if level == FullStrength {
		return fullStrengthName
	}
	return computerPrefix + strconv.Itoa(level)
}

// Resume returns the match at the end of a record's main line. It is played by
// the given rule set, or for "" by the record's own. A record that names no
// computer is one between two people.
func Resume(saved *record.Game, rules xiangqi.RuleSet) (Match, error) {
	if rules == "" {
		// Other programs may use the tag in their own way, and then the default applies.
		rules, _ = xiangqi.ParseRuleSet(saved.Tags.Get(rulesTag))
	}
	game, err := saved.Replay(xiangqi.Rules{Set: rules})
	if err != nil {
		return Match{}, err
	}
	match := Match{Game: game, Result: saved.Result}
	if _, decisive := saved.Result.Winner(); decisive {
		match.Resigned = strings.EqualFold(saved.Tags.Get(terminationTag), resignation)
	}
	for side, tag := range playerTags {
		for level := 1; level <= FullStrength; level++ {
			if saved.Tags.Get(tag) == computerName(level) {
				match.Level, match.Side = level, xiangqi.Color(side).Other()
			}
		}
	}
	return match, nil
}

// save writes the game to a file that the player has named.
func (s *Session) save(path string, replace bool) {
	path = cmp.Or(path, "game.pgn")
	// No shell has seen this line.
	if rest, found := strings.CutPrefix(path, "~/"); found {
		if home, err := os.UserHomeDir(); err == nil {
			path = filepath.Join(home, rest)
		}
	}
	if _, err := os.Lstat(path); err == nil && !replace && !s.written[path] {
		s.refuse(s.Text.T("terminal.file-exists", "File", path))
		return
	}
	if s.write(path) {
		s.written[path] = true
		s.say(s.Text.T("terminal.saved", "File", path))
	}
}

func (s *Session) write(path string) bool {
	data, losses, err := s.encode(path)
	if err == nil {
		err = s.WriteFile(path, data)
	}
	if err != nil {
		s.refuse(s.Text.T("terminal.save-failed", "Cause", err))
		return false
	}
	if len(losses) > 0 {
		s.say(s.Text.T("terminal.left-out", "Parts", strings.Join(s.Text.Losses(losses), ", ")))
	}
	return true
}

// encode returns the match in the format that the path's extension names, or else as PGN.
func (m *Match) encode(path string) (_ []byte, losses []error, err error) {
	kind, _ := format.ParseFormat(filepath.Ext(path))
	var data bytes.Buffer
	writer, err := format.NewWriter(&data, format.WriteOptions{Format: kind})
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	losses, err = writer.Write(m.record())
	return data.Bytes(), losses, err
}
