package client

import (
	"context"
	"fmt"
	"slices"
	"strconv"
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

// Search asks for a move at the end of the game.
func (e *Engine) Search(ctx context.Context, game *xiangqi.Game, limits Limits) (Reply, error) {
	position := game.Position()
	commands := []string{e.positionCommand(game), e.goCommand(limits, position.Turn())}
	var reply Reply
	began := time.Now()
	err := e.process.exchange(ctx, commands, func(words []string) bool {
		if words[0] == "info" {
			reply.readInfo(words[1:])
		}
		if limits.StopAtMate && reply.Mate > 0 {
			limits.StopAtMate = false
			e.process.send("stop") // the next read notices a failure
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
	return reply, err
}

func (e *Engine) positionCommand(game *xiangqi.Game) string {
	start := game.Start()
	command := []byte("position fen " + start.FEN())
	for i, move := range game.Moves() {
		if i == 0 {
			command = append(command, " moves"...)
		}
		command = e.ranks.appendMove(append(command, ' '), move)
	}
	return string(command)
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
	if end := slices.IndexFunc(words, startsFreeText); end >= 0 {
		words = words[:end]
	}
	if nodes, found := numberAfter(words, "nodes"); found {
		milliseconds, _ := numberAfter(words, "time")
		r.Nodes, r.NodesTime = nodes, time.Duration(milliseconds)*time.Millisecond
	}
	rank, _ := numberAfter(words, "multipv")
	isBound := slices.Contains(words, "lowerbound") || slices.Contains(words, "upperbound")
	if rank > 1 || isBound {
		return
	}
	for _, unit := range []string{"cp", "mate", "score"} {
		score, found := numberAfter(words, unit)
		if !found {
			continue
		}
		depth, _ := numberAfter(words, "depth")
		r.Scored, r.Depth, r.Centipawns, r.Mate = true, int(depth), int(score), 0
		if unit == "mate" {
			r.Centipawns, r.Mate = 0, int(score)
		}
	}
}

func startsFreeText(word string) bool {
	return word == "string" || word == "message"
}

func numberAfter(words []string, name string) (int64, bool) {
	i := slices.Index(words, name)
	if i < 0 || i+1 == len(words) {
		return 0, false
	}
	number, err := strconv.ParseInt(words[i+1], 10, 64)
	return number, err == nil
}
