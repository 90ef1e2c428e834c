package client

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Limits say when a search ends. At least one of the first four must be set.
type Limits struct {
	Depth    int
	Nodes    int64
	MoveTime time.Duration
	// Clock is the mover's, and is sent when it has time remaining.
	Clock, OpponentClock Clock
	// StopAtMate ends the search as soon as the mover announces a mate.
	StopAtMate bool

	// The engine is told to stop when Stop is closed, or after StopAfter if that is set.
	Stop      <-chan struct{}
	StopAfter time.Duration
	// Banned lists moves that the engine is asked not to play.
	Banned []xiangqi.Move
	// Report, if not nil, gets each line. An error from it kills the engine and ends the search.
	Report func(Line) error
}

// Clock is one side's time.
type Clock struct{ Remaining, Increment time.Duration }

// Reply is an engine's move and the last that it said about its best line.
type Reply struct {
	MoveText string       // as the engine wrote it
	Move     xiangqi.Move // perhaps illegal
	Garbled  error        // why MoveText is no move at all, or nil

	Scored     bool
	Centipawns int // for the mover, on the engine's own scale
	Mate       int // in moves, negative when being mated; zero for none
	Depth      int
	Nodes      int64
	NodesTime  time.Duration // what the engine says that Nodes took
	Elapsed    time.Duration // from sending the position to reading the move
}

// Declined reports whether the engine gave no move at all, as with "nobestmove",
// "bestmove (none)" or "bestmove resign".
func (r *Reply) Declined() bool { return r.Garbled != nil && !looksLikeMove(r.MoveText) }

// Search asks for a move at the end of the game.
func (e *Engine) Search(ctx context.Context, game *xiangqi.Game, limits Limits) (Reply, error) {
	var reply Reply
	began := time.Now()
	ctx, abandon := context.WithCancelCause(ctx)
	defer abandon(nil)
	posted := e.bounded(abandon)
	e.process.post(ctx, e.searchCommands(game, limits)...)
	posted()

	watching, endWatch := context.WithCancel(ctx)
	var watchdog sync.WaitGroup
	watchdog.Go(func() { e.watch(watching, limits, func() { abandon(ErrHung) }) })
	defer watchdog.Wait() // so that no "stop" of this search reaches the next
	defer endWatch()

	var refusal error
	err := e.process.listen(ctx, func(words []string) bool {
		if words[0] == "info" {
			reply.readInfo(words[1:])
			if refusal = e.report(words[1:], limits); refusal != nil {
				e.process.kill()
				return true
			}
		}
		if limits.StopAtMate && reply.Mate > 0 {
			limits.StopAtMate = false
			e.process.send("stop")
		}
		if words[0] == "bestmove" && len(words) > 1 {
			reply.MoveText = words[1]
		}
		return words[0] == "bestmove" || words[0] == "nobestmove"
	})
	reply.Elapsed = time.Since(began)
	if reply.NodesTime == 0 && reply.Nodes > 0 {
		reply.NodesTime = reply.Elapsed
	}
	reply.Move, reply.Garbled = e.ranks.parse(reply.MoveText)
	return reply, cmp.Or(refusal, err)
}

// bounded abandons a search unless done is called within the engine's patience.
func (e *Engine) bounded(abandon context.CancelCauseFunc) (done func() bool) {
	if e.patience == 0 {
		return func() bool { return true }
	}
	return time.AfterFunc(e.patience, func() { abandon(ErrHung) }).Stop
}

func (e *Engine) report(words []string, limits Limits) error {
	if limits.Report == nil {
		return nil
	}
	if line, scored := e.readLine(words); scored {
		return limits.Report(line)
	}
	return nil
}

func (e *Engine) searchCommands(game *xiangqi.Game, limits Limits) []string {
	position := game.Position()
	setUp, start := e.positionCommand(game), e.goCommand(limits, position.Turn())
	switch {
	case len(limits.Banned) == 0:
		return []string{setUp, start}
	case e.ucci:
		return []string{setUp, "banmoves" + e.spell(limits.Banned), start}
	default:
		isBanned := func(move xiangqi.Move) bool { return slices.Contains(limits.Banned, move) }
		return []string{setUp, start + " searchmoves" + e.spell(slices.DeleteFunc(position.LegalMoves(), isBanned))}
	}
}

func (e *Engine) positionCommand(game *xiangqi.Game) string {
	start := game.Start()
	command := "position fen " + start.FEN()
	if game.Ply() > 0 {
		command += " moves" + e.spell(game.Moves())
	}
	return command
}

// spell puts a space before each move.
func (e *Engine) spell(moves []xiangqi.Move) string {
	var text []byte
	for _, move := range moves {
		text = e.ranks.appendMove(append(text, ' '), move)
	}
	return string(text)
}

func (e *Engine) goCommand(limits Limits, turn xiangqi.Color) string {
	command := "go"
	if limits.Depth > 0 {
		command += fmt.Sprint(" depth ", limits.Depth)
	}
	if limits.Nodes > 0 {
		command += fmt.Sprint(" nodes ", limits.Nodes)
	}
	if limits.MoveTime > 0 && e.ucci {
		command += fmt.Sprintf(" time %d movestogo 1", e.units(limits.MoveTime))
	} else if limits.MoveTime > 0 {
		command += fmt.Sprint(" movetime ", e.units(limits.MoveTime))
	}
	if limits.Clock.Remaining <= 0 {
		return command
	}
	first, second := limits.Clock, limits.OpponentClock
	format := " wtime %d winc %d btime %d binc %d"
	if e.ucci {
		format = " time %d increment %d opptime %d oppincrement %d"
	} else if turn == xiangqi.Black {
		first, second = second, first
	}
	return command + fmt.Sprintf(format,
		e.units(first.Remaining), e.units(first.Increment), e.units(second.Remaining), e.units(second.Increment))
}

// units never rounds a time down to zero, which some engines read as no limit.
func (e *Engine) units(span time.Duration) int64 {
	unit := time.Second
	if e.countsMilliseconds() {
		unit = time.Millisecond
	}
	if span <= 0 {
		return 0
	}
	return max(int64(span/unit), 1)
}

// readInfo takes what it understands from the words after "info".
func (r *Reply) readInfo(words []string) {
	words = beforeFreeText(words)
	if nodes, found := numberAfter(words, "nodes"); found {
		milliseconds, _ := numberAfter(words, "time")
		r.Nodes, r.NodesTime = nodes, time.Duration(milliseconds)*time.Millisecond
	}
	rank, _ := numberAfter(words, "multipv")
	if centipawns, mate, scored := readScore(words); scored && rank <= 1 {
		depth, _ := numberAfter(words, "depth")
		r.Scored, r.Depth, r.Centipawns, r.Mate = true, int(depth), centipawns, mate
	}
}

func numberAfter(words []string, name string) (int64, bool) {
	i := slices.Index(words, name)
	if i < 0 || i+1 == len(words) {
		return 0, false
	}
	number, err := strconv.ParseInt(words[i+1], 10, 64)
	return number, err == nil
}
