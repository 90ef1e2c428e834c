package spelling

import "github.com/chuhe-xiangqi/chuhe/xiangqi"

// Letters tells WXF from Vietnamese notation. Both use P, B, C, "." and "-", with
// different meanings, so a move such as P5.4 or C7.1 scans as a token with two
// readings.
//
// [Resolve] chooses between them for one line. A file reader should choose for a
// whole game, since a short variation may show neither:
//
//	letters := spelling.LettersOf(mainLine) // unless a header names the notation
//	spelling.Settle(mainLine, letters)
//	spelling.Settle(variation, letters)
type Letters uint8

// The choices.
const (
	AnyLetters Letters = iota // not known: let the moves decide
	WXFLetters
	VietnameseLetters
)

// Letters returns the notation that the token's spelling shows: Vietnamese for
// M8.7, P8/1 or "Xe 1 bình 2", and WXF for H8+7. It is AnyLetters for P2-5, and for
// a move in any other notation.
func (t Token) Letters() Letters { return t.letters }

// LettersOf returns the notation that more of the tokens show, or AnyLetters.
func LettersOf(tokens []Token) Letters {
	var counts [3]int
	for i := range tokens {
		counts[tokens[i].letters]++
	}
	switch {
	case counts[VietnameseLetters] > counts[WXFLetters]:
		return VietnameseLetters
	case counts[WXFLetters] > counts[VietnameseLetters]:
		return WXFLetters
	}
	return AnyLetters
}

// Settle leaves the tokens that have two readings with only the one in the given
// notation. With AnyLetters it does nothing.
func Settle(tokens []Token, letters Letters) {
	for i := range tokens {
		token := &tokens[i]
		if letters == AnyLetters || !token.HasTwoReadings() {
			continue
		}
		if letters == VietnameseLetters {
			token.relative = token.vietnamese
		}
		token.vietnamese, token.letters = relative{}, letters
	}
}

// HasTwoReadings reports whether the token is well formed in both notations.
func (t *Token) HasTwoReadings() bool { return t.vietnamese.direction != 0 }

// ResolvePreferring is [Resolve] for a reader who is used to one notation. If the
// tokens show neither, they are read in that one, and in the other only if a move
// is then illegal and the other gets further.
func ResolvePreferring(start xiangqi.Position, tokens []Token, ranks Ranks, usual Letters) ([]xiangqi.Move, Ranks, *Failure) {
	if shown := LettersOf(tokens); shown != AnyLetters {
		return resolveRanks(&start, tokens, dialect{ranks: ranks, vietnamese: shown == VietnameseLetters})
	}
	d := dialect{ranks: ranks, vietnamese: usual == VietnameseLetters}
	moves, used, failure := resolveRanks(&start, tokens, d)
	if failure == nil || failure.isAmbiguous() || !anyHasTwoReadings(tokens) {
		return moves, used, failure
	}
	d.vietnamese = !d.vietnamese
	other, otherUsed, otherFailure := resolveRanks(&start, tokens, d)
	lead := progress(other, otherFailure) - progress(moves, failure)
	if lead > 0 || lead == 0 && otherFailure.isNearMiss() && !failure.isNearMiss() {
		return other, otherUsed, otherFailure
	}
	return moves, used, failure
}

func anyHasTwoReadings(tokens []Token) bool {
	for i := range tokens {
		if tokens[i].HasTwoReadings() {
			return true
		}
	}
	return false
}

// isNearMiss reports whether the token names a piece that is there, and a move
// of the right shape for it.
func (f *Failure) isNearMiss() bool {
	return f.Cause != nil && f.Cause.Cause != xiangqi.RefusedWrongShape
}
