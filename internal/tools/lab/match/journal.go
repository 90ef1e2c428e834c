package match

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/player"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// journal is a file of JSON lines: the conditions, then each finished game.
type journal struct{ file *os.File }

// conditions are all that must stay the same for games to be counted together.
type conditions struct {
	Players      [2]player.Player `json:"players"`
	Programs     [2]string        `json:"programs"` // digests, which show a rebuilt engine
	Rules        xiangqi.RuleSet  `json:"rules"`
	Openings     string           `json:"openings"` // a digest
	Seed         uint64           `json:"seed"`
	Adjudication Adjudication     `json:"adjudication"`
	TimeMargin   time.Duration    `json:"time_margin"`
}

// firstLine returns the conditions as a journal holds them.
func firstLine(config *Config) ([]byte, error) {
	c := conditions{
		Players:      config.Players,
		Rules:        config.Rules.Set,
		Seed:         config.Seed,
		Adjudication: config.Adjudication,
		TimeMargin:   config.TimeMargin,
	}
	for index, p := range config.Players {
		path, err := exec.LookPath(p.Words()[0])
		if err != nil {
			return nil, err
		}
		program, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		c.Programs[index] = digest(program)
	}
	var list []byte
	for _, game := range config.Openings {
		start := game.Start()
		list = fmt.Appendln(list, start.FEN(), game.Moves())
	}
	c.Openings = digest(list)
	line, err := json.Marshal(c)
	return append(line, '\n'), err
}

func digest(data []byte) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(data))
}

// openJournal begins the file, or hands the games in it to resume.
func openJournal(config *Config, resume func(record)) (*journal, error) {
	heading, err := firstLine(config)
	if err != nil {
		return nil, err
	}
	file, err := os.OpenFile(config.Journal, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	j := &journal{file}
	if err := j.catchUp(heading, resume); err != nil {
		j.close()
		return nil, fmt.Errorf("%s: %w", config.Journal, err)
	}
	return j, nil
}

// catchUp reads the games and leaves the file ready for the next. It drops a
// last line that a killed run left unfinished.
func (j *journal) catchUp(heading []byte, resume func(record)) error {
	reader := bufio.NewReader(j.file)
	found := make([]byte, len(heading))
	_, err := io.ReadFull(reader, found)
	if errors.Is(err, io.EOF) {
		_, err = j.file.Write(heading)
		return err
	}
	if !bytes.Equal(found, heading) {
		return fmt.Errorf("this file is not from the same engines and settings; name another, or compare its first line with\n%s",
			bytes.TrimSpace(heading))
	}

	length := int64(len(heading))
	for number := 2; ; number++ {
		line, err := reader.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			break
		}
		var game record
		if err == nil {
			err = json.Unmarshal(line, &game)
		}
		if err == nil && (game.Reason == "" || game.Number < 0) {
			err = errors.New("this is not a finished game")
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		resume(game)
		length += int64(len(line))
	}
	if err := j.file.Truncate(length); err != nil {
		return err
	}
	_, err = j.file.Seek(length, io.SeekStart)
	return err
}

func (j *journal) write(game record) error {
	return json.NewEncoder(j.file).Encode(game)
}

// close has nothing to report, as writes are not buffered.
func (j *journal) close() { j.file.Close() }
