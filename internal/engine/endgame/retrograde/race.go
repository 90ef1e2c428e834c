package retrograde

import (
	"context"
	"errors"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// race finds the positions that one side wins, in order of their distance.
type race struct {
	*Solver
	winner, loser board.Color
	distance      int

	// lost holds the positions with the loser to move that are decided, and
	// unwon those with the winner to move that are not.
	lost, unwon []board.Bitboard
	// waiting holds the positions whose best capture does not yet decide for the
	// winner, and due the least distance at which one in each frame will.
	waiting [2][]board.Bitboard
	due     [2][]uint16
	// stirred holds the frames that have a move to a position that was just decided.
	stirred [2]frameSet
	// found holds, for each chunk, what the latest sweep decided.
	found [2][][]finding
	// collected is room for the positions with which the search for a trap begins.
	collected [2][]finding
}

// finding is some positions of one frame.
type finding struct {
	frame int
	lanes board.Bitboard
}

var errTooDeep = errors.New("a win takes more stages than a table can count")

func newRace(s *Solver) *race {
	r := &race{Solver: s, lost: make([]board.Bitboard, s.Frames), unwon: make([]board.Bitboard, s.Frames)}
	for _, turn := range board.Colors {
		r.waiting[turn] = make([]board.Bitboard, s.Frames)
		r.due[turn] = make([]uint16, s.Frames)
		r.stirred[turn] = newFrameSet(s.Frames)
		r.found[turn] = make([][]finding, s.chunks())
	}
	return r
}

func (r *race) run(ctx context.Context, winner board.Color, measure Measure) error {
	r.winner, r.loser, r.distance = winner, winner.Other(), 0
	clear(r.lost)
	copy(r.unwon, r.legal[winner])
	for _, turn := range board.Colors {
		copy(r.waiting[turn], r.captures[turn])
		clear(r.due[turn])
	}
	loserCanCheck := r.Class.Attackers(r.loser) > 0
	for trapped := true; trapped; {
		err := r.spread(ctx)
		trapped = false
		if err == nil && measure == ToMate && loserCanCheck {
			trapped, err = r.decideTrap(ctx)
		}
		if err != nil {
			return err
		}
	}
	return r.eachChunk(ctx, r.forgetLosingCaptures)
}

// spread decides positions at ever greater distances, until no more follow.
func (r *race) spread(ctx context.Context) error {
	for {
		if r.distance >= never {
			return errTooDeep
		}
		if err := r.eachChunk(ctx, r.sweep); err != nil {
			return err
		}
		for _, turn := range board.Colors {
			clear(r.stirred[turn])
		}
		if slices.ContainsFunc(slices.Concat(r.found[:]...), func(f []finding) bool { return len(f) > 0 }) {
			if err := r.eachChunk(ctx, r.decideFound); err != nil {
				return err
			}
			r.distance++
			continue
		}
		next := min(slices.Min(r.due[board.Red]), slices.Min(r.due[board.Black]))
		if next == never {
			return nil
		}
		r.distance = int(next)
	}
}

// sweep finds the positions of the present distance. It leaves them undecided,
// so that none of them can follow from another.
func (r *race) sweep(c chunk) {
	for _, turn := range board.Colors {
		found := r.found[turn][c.number][:0]
		stirred, due := r.stirred[turn], r.due[turn]
		for frame := c.first; frame < c.end; frame++ {
			if int(due[frame]) > r.distance && !stirred.has(frame) {
				continue
			}
			if lanes := r.examine(frame, turn); lanes.Any() {
				found = append(found, finding{frame, lanes})
			}
		}
		r.found[turn][c.number] = found
	}
}

func (r *race) examine(frame int, turn board.Color) board.Bitboard {
	var byCapture board.Bitboard
	if int(r.due[turn][frame]) <= r.distance {
		byCapture = r.ripeCaptures(frame, turn)
	}
	if turn == r.loser {
		return r.unable(frame, r.losable(frame), turn, r.unwon)
	}
	open := r.unwon[frame]
	if r.distance == 0 {
		return board.Bitboard{}
	}
	return open.Without(r.unable(frame, open.Without(byCapture), turn, r.lost))
}

// losable returns the loser's undecided positions in which no capture holds out any longer.
func (r *race) losable(frame int) board.Bitboard {
	return r.legal[r.loser][frame].Without(r.lost[frame]).Without(r.waiting[r.loser][frame])
}

// ripeCaptures ends the wait of the captures that decide at the present distance, and returns them.
func (r *race) ripeCaptures(frame int, turn board.Color) (ripe board.Bitboard) {
	waiting, due := &r.waiting[turn][frame], never
	for lanes := *waiting; lanes.Any(); lanes = lanes.Rest() {
		value := r.values[turn][r.Entry(frame, lanes.First())]
		switch {
		case value == 0 || (value > 0) != (turn == r.winner):
		case value.Distance() <= r.distance:
			ripe = ripe.Or(board.Bit(lanes.First()))
		default:
			due = min(due, value.Distance())
		}
	}
	*waiting, r.due[turn][frame] = waiting.Without(ripe), uint16(due)
	return ripe
}

func (r *race) decideFound(c chunk) {
	for _, turn := range board.Colors {
		r.decide(turn, r.found[turn][c.number])
	}
}

// decide gives some positions the present distance.
func (r *race) decide(turn board.Color, findings []finding) {
	value := Loss(r.distance)
	if turn == r.winner {
		value = -value
	}
	r.toggle(turn, findings)
	for _, f := range findings {
		for lanes := f.lanes; lanes.Any(); lanes = lanes.Rest() {
			r.values[turn][r.Entry(f.frame, lanes.First())] = value
		}
		r.waiting[turn][f.frame] = r.waiting[turn][f.frame].Without(f.lanes)
		r.markPredecessors(f.frame, turn.Other(), r.stirred[turn.Other()])
	}
}

// toggle counts some undecided positions as the winner's, or takes that back.
func (r *race) toggle(turn board.Color, findings []finding) {
	set := r.lost
	if turn == r.winner {
		set = r.unwon
	}
	for _, f := range findings {
		set[f.frame] = set[f.frame].Xor(f.lanes)
	}
}

// forgetLosingCaptures clears the values of the captures that the loser need not make.
func (r *race) forgetLosingCaptures(c chunk) {
	values := r.values[r.loser]
	for frame := c.first; frame < c.end; frame++ {
		for lane := range r.captures[r.loser][frame].Without(r.lost[frame]).All() {
			entry := r.Entry(frame, lane)
			values[entry] = max(values[entry], 0)
		}
	}
}
