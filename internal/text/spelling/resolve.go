package spelling

import (
	"errors"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// maxReadings bounds the work of looking ahead. Real records need two.
const maxReadings = 32

// The values of [Failure.Fault]. They are those of notation.Fault.
const (
	illegal   = "illegal"
	ambiguous = "ambiguous"
)

// A Failure says why a token stands for no single move. It mirrors notation.Error.
type Failure struct {
	Text       string
	Fault      string
	Candidates []xiangqi.Move
	Cause      *xiangqi.MoveError
}

func (f *Failure) isAmbiguous() bool { return f != nil && f.Fault == ambiguous }

// Resolve finds the moves that consecutive tokens stand for, played from
// start. Where a token fits several legal moves, it keeps the one from which
// the rest can be played. With [AnyRanks] it tries both numberings, and it
// returns the one that it used, or AnyRanks if no token has a rank. Moves that are
// well formed in both WXF and Vietnamese notation are read as the other tokens
// show, or else as WXF if that is legal.
//
// On failure it returns the moves that are certain and a Failure about
// tokens[len(moves)].
func Resolve(start xiangqi.Position, tokens []Token, ranks Ranks) ([]xiangqi.Move, Ranks, *Failure) {
	return ResolvePreferring(start, tokens, ranks, WXFLetters)
}

// resolveRanks plays the tokens, and chooses the numbering if d leaves it open.
func resolveRanks(start *xiangqi.Position, tokens []Token, d dialect) ([]xiangqi.Move, Ranks, *Failure) {
	clues := gatherClues(tokens)
	if !clues.absolute {
		moves, failure := follow(start, tokens, d)
		return moves, d.ranks, failure
	}
	order, founded := []Ranks{d.ranks}, true
	if d.ranks == AnyRanks {
		order, founded = clues.numberings()
	}

	d.ranks = order[0]
	moves, failure := followInAnyCase(start, tokens, d, clues)
	if len(order) == 1 || failure == nil && founded {
		return moves, order[0], failure
	}
	d.ranks = order[1]
	other, otherFailure := followInAnyCase(start, tokens, d, clues)
	switch {
	case failure == nil && otherFailure == nil:
		candidates := []xiangqi.Move{moves[0], other[0]}
		if candidates[0] == candidates[1] {
			return moves, order[0], nil
		}
		return nil, AnyRanks, &Failure{Text: tokens[0].text, Fault: ambiguous, Candidates: candidates}
	case progress(other, otherFailure) > progress(moves, failure):
		return other, order[1], otherFailure
	default:
		return moves, order[0], failure
	}
}

// progress ranks attempts: an ambiguous move is nearer success than an illegal one.
func progress(moves []xiangqi.Move, failure *Failure) int {
	if failure.isAmbiguous() {
		return 2*len(moves) + 1
	}
	return 2 * len(moves)
}

// followInAnyCase trusts letter case to tell pieces from files for as long as
// that makes sense of the whole line.
func followInAnyCase(start *xiangqi.Position, tokens []Token, d dialect, clues clues) ([]xiangqi.Move, *Failure) {
	moves, failure := follow(start, tokens, d)
	if failure == nil || !clues.unusualCase {
		return moves, failure
	}
	// In a line that has its capitals, one bad move is no reason to doubt them.
	if hasCapitals(tokens[:len(moves)]) && tokens[len(moves)].inUsualCase() {
		return moves, failure
	}
	d.anyCase = true
	other, otherFailure := follow(start, tokens, d)
	if progress(other, otherFailure) >= progress(moves, failure) || otherFailure.isAmbiguous() {
		return other, otherFailure
	}
	return moves, failure
}

func hasCapitals(tokens []Token) bool {
	return slices.ContainsFunc(tokens, func(t Token) bool { return t.absolutes[1].usualCase })
}

func (t *Token) inUsualCase() bool {
	return t.absolutes[0].usualCase || t.absolutes[1].usualCase
}

// A reading is one way to play the tokens since the last certain move.
type reading struct {
	pos  xiangqi.Position
	last *step
}

type step struct {
	move     xiangqi.Move
	previous *step
}

func (r *reading) moves() []xiangqi.Move {
	var moves []xiangqi.Move
	for s := r.last; s != nil; s = s.previous {
		moves = append(moves, s.move)
	}
	slices.Reverse(moves)
	return moves
}

// follow plays the tokens in one dialect.
func follow(start *xiangqi.Position, tokens []Token, d dialect) ([]xiangqi.Move, *Failure) {
	moves := make([]xiangqi.Move, 0, len(tokens))
	pos := *start
	for len(moves) < len(tokens) {
		token := &tokens[len(moves)]
		var buffer [8]xiangqi.Move
		fitting := token.appendMoves(buffer[:0], &pos, d)
		if len(fitting) == 1 {
			if next, err := pos.Play(fitting[0]); err == nil {
				pos, moves = next, append(moves, fitting[0])
				continue
			}
		}
		certain, next, failure := lookAhead(pos, tokens[len(moves):], d)
		pos, moves = next, append(moves, certain...)
		if failure != nil {
			return moves, failure
		}
	}
	return moves, nil
}

// lookAhead plays every reading of the tokens side by side until one is left.
func lookAhead(start xiangqi.Position, tokens []Token, d dialect) ([]xiangqi.Move, xiangqi.Position, *Failure) {
	readings := []reading{{pos: start}}
	for i := range tokens {
		var next []reading
		for _, r := range readings {
			for _, move := range tokens[i].appendMoves(nil, &r.pos, d) {
				if r.pos.IsLegal(move) {
					pos, _ := r.pos.Play(move)
					next = append(next, reading{pos, &step{move, r.last}})
				}
			}
		}
		if len(next) == 0 && i == 0 {
			return nil, start, explainIllegal(&start, &tokens[0], d)
		}
		if len(next) == 1 {
			return next[0].moves(), next[0].pos, nil
		}
		if len(next) == 0 || len(next) > maxReadings {
			break
		}
		readings = next
	}
	certain, candidates := fork(readings)
	return certain, start, &Failure{Text: tokens[len(certain)].text, Fault: ambiguous, Candidates: candidates}
}

// fork returns the moves that several readings share, and those at which they part.
func fork(readings []reading) (shared, parting []xiangqi.Move) {
	lines := make([][]xiangqi.Move, len(readings))
	for i := range readings {
		lines[i] = readings[i].moves()
	}
	for ply := 0; ; ply++ {
		parting = parting[:0]
		for _, line := range lines {
			if !slices.Contains(parting, line[ply]) {
				parting = append(parting, line[ply])
			}
		}
		if len(parting) > 1 {
			return lines[0][:ply], parting
		}
	}
}

// explainIllegal explains a token that fits no legal move, by the piece that comes
// nearest to making it.
func explainIllegal(pos *xiangqi.Position, token *Token, d dialect) *Failure {
	failure := &Failure{Text: token.text, Fault: illegal}
	for _, move := range token.appendMoves(nil, pos, d) {
		_, err := pos.Play(move)
		refusal, ok := errors.AsType[*xiangqi.MoveError](err)
		if ok && (failure.Cause == nil || refusal.Cause != xiangqi.RefusedWrongShape) {
			failure.Cause = refusal
		}
	}
	return failure
}
