// Package uci lets a GUI drive the engine through UCI or UCCI. The package
// client is the other end. See docs/protocols.md.
package uci

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/memory"
)

// Serve answers commands from in until "quit" or the end of the input. At the
// end of the input a search with a limit is finished, so that commands may be
// piped in. Bad commands are answered with an error line and do not end it.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	return ServeTunable(ctx, in, out, nil)
}

// ServeTunable is [Serve] with an option for each of some constants. A GUI must
// not set them during a search.
func ServeTunable(ctx context.Context, in io.Reader, out io.Writer, constants map[string]*int) error {
	s := newSession(ctx, out)
	s.constants = constants
	err := s.readCommands(bufio.NewReader(in))
	return errors.Join(err, s.close())
}

// Run carries out a single command, such as "bench", and returns its error
// instead of printing it.
func Run(ctx context.Context, command []string, out io.Writer) error {
	s := newSession(ctx, out)
	err := s.execute(strings.Fields(strings.Join(command, " ")))
	return errors.Join(err, s.close())
}

// session is the state of one conversation. It belongs to the goroutine that
// reads commands; each search gets a copy of what it needs.
type session struct {
	out      *output
	worker   *worker
	settings settings
	position *position // nil after a bad "position", so that nothing stale is searched
	gameSeed uint64
	quit     bool
	// constants are those of the search, in the tuning build.
	constants    map[string]*int
	roomForTable func(megabytes int) error
}

func newSession(ctx context.Context, out io.Writer) *session {
	s := &session{out: &output{writer: out}, worker: startWorker(ctx), position: startPosition(), roomForTable: memory.RoomForTable}
	s.setDefaults()
	return s
}

func (s *session) close() error {
	s.worker.close()
	if s.quit && s.settings.ucci {
		s.out.line("bye")
	}
	return s.out.failure()
}

func (s *session) readCommands(in *bufio.Reader) error {
	for !s.quit && s.out.failure() == nil {
		line, err := readLine(in)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, errLongLine):
			s.position = nil // the line may have been a new one
		case err != nil:
			return err
		default:
			// Windows tools start a pipe with a byte order mark.
			err = s.execute(strings.Fields(strings.TrimPrefix(line, "\ufeff")))
		}
		if err != nil {
			s.out.problem(err)
		}
	}
	return nil
}

func (s *session) execute(words []string) error {
	if len(words) == 0 || strings.HasPrefix(words[0], "#") {
		return nil
	}
	args := words[1:]
	switch command := strings.ToLower(words[0]); command {
	case "uci", "ucci":
		s.greet(command)
	case "isready":
		s.confirmReady()
	case "setoption":
		return s.setOption(args)
	case "ucinewgame", "newgame":
		s.newGame()
	case "position":
		return s.setPosition(args)
	case "fen", "startpos": // the Cyclone dialect leaves out the word "position"
		return s.setPosition(words)
	case "banmoves":
		return s.banMoves(args)
	case "go":
		s.startSearch(args)
	case "ponderhit":
		s.worker.ponderHit(len(args) > 0 && args[0] == "draw")
	case "stop":
		s.stop()
	case "quit":
		s.worker.stop()
		s.quit = true
	case "bench":
		return s.bench(args)
	case "d":
		return s.showPosition()
	case "probe":
		s.out.line("pophash") // an empty answer means "not in the table"
	case "debug", "register":
	case "help", "--help", "-h":
		s.out.line(help)
	default:
		return fmt.Errorf("unknown command %.40q; try \"help\"", words[0])
	}
	return nil
}

const help = `Chuhe is a xiangqi engine for programs that speak UCI or UCCI. By hand, try:
  uci                              list the options
  position startpos moves h2e2     set the position, or: position fen FEN
  go movetime 1000                 search for a second
  d                                print the position's FEN
  bench [DEPTH]                    print a repeatable node count
  quit`

// greet selects the protocol. A GUI may try both in turn on one process.
func (s *session) greet(protocol string) {
	s.settings.ucci = protocol == "ucci"
	s.out.line("id name Chuhe")
	s.out.line("id author the Chuhe developers")
	s.declareOptions()
	s.out.line(protocol + "ok")
}

// stop ends the searches. UCCI wants an answer even when there is none. That goes
// through the worker, so that it cannot overtake the last search's closing line.
func (s *session) stop() {
	if s.settings.ucci && !s.worker.busy() {
		s.worker.offer(func() { s.out.line("nobestmove") })
	}
	s.worker.stop()
}

// confirmReady answers at once during a search. Otherwise it first builds the
// tables, so that this does not happen on the clock.
func (s *session) confirmReady() {
	if !s.worker.busy() {
		s.worker.prepare(s.settings.engine)
		s.worker.wait()
	}
	s.out.line("readyok")
}
