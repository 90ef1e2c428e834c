package pairing

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/matching"
)

// bracket is the players with one score, who are its residents, together with the
// movers whom higher brackets left unpaired. Whoever it leaves unpaired is a
// downfloater. C6 to C21 are the numbers of the criteria in FIDE's C.04.3.
//
// Players are named by their places in the ranking of all who are unpaired. In an
// edge u, v, the player u is the higher-ranked, and v may be the bye.
type bracket struct {
	ctx        context.Context
	candidates *matching.Candidates
	players    []*player

	movers  int // the movers come before this place,
	end     int // the residents before this,
	nextEnd int // and those with the next lower score before this
}

func newBracket(ctx context.Context, unpaired []*player, score float64, candidates *matching.Candidates) *bracket {
	b := &bracket{ctx: ctx, candidates: candidates, players: unpaired}
	for unpaired[b.movers].score > score {
		b.movers++
	}
	b.end = b.endOfScore(b.movers)
	b.nextEnd = b.endOfScore(b.end)
	return b
}

func (b *bracket) endOfScore(start int) int {
	end := start
	for end < len(b.players) && b.players[end].score == b.players[start].score {
		end++
	}
	return end
}

// narrow applies the criteria until all the candidates agree on the bracket's pairs.
// It stops early if the context ends.
func (b *bracket) narrow(holdsBye bool) {
	floatsDown := func(_, v int) bool { return v >= b.end }
	downfloaters := b.fewest(b.end, floatsDown) // C6
	b.fewestByScore(b.movers, floatsDown)       // C7

	if b.nextEnd > b.end { // C8
		floatsFurther := func(_, v int) bool { return v >= b.nextEnd }
		b.fewest(b.nextEnd, floatsFurther)
		b.fewestByScore(b.end, floatsFurther)
	}
	if holdsBye && downfloaters == 1 {
		b.byeToMostGames() // C9
	}
	b.narrowByColours() // C10 to C13
	b.narrowByFloats()  // C14 to C21

	b.orderMovers()
	b.orderRemainder()
}

func (b *bracket) byeToMostGames() {
	most := 0
	for _, p := range b.players {
		most = max(most, len(p.colours))
	}
	b.minimiseAt(len(b.players), func(u int) int { return most - len(b.players[u].colours) })
}

func (b *bracket) narrowByColours() {
	fewestDenied := func(counts func(p *player, topscorers bool) bool) {
		b.fewest(b.end, func(u, v int) bool {
			if v >= b.end {
				return false
			}
			higher, lower := b.players[u], b.players[v]
			p := denied(higher, lower)
			return p != nil && counts(p, higher.topscorer || lower.topscorer)
		})
	}
	if b.players[0].topscorer {
		fewestDenied(func(p *player, topscorers bool) bool { return topscorers && abs(p.balance) >= 2 })
		fewestDenied(func(p *player, topscorers bool) bool {
			return topscorers && p.hadTwiceRunning(p.wants.side.Other())
		})
	}
	fewestDenied(func(*player, bool) bool { return true })
	fewestDenied(func(p *player, _ bool) bool { return p.wants.strength == strong })
}

func (b *bracket) narrowByFloats() {
	downAgain := func(ago int) func(u, v int) bool {
		return func(u, v int) bool { return v >= b.end && b.players[u].floats[ago] == downfloat }
	}
	upAgain := func(ago int) func(u, v int) bool {
		return func(_, v int) bool { return v < b.end && b.players[v].floats[ago] == upfloat }
	}
	for ago := range 2 {
		again := downAgain(ago)
		b.fewest(b.end, func(u, v int) bool { return u >= b.movers && again(u, v) }) // C14, C16
		b.fewest(b.movers, upAgain(ago))                                             // C15, C17
	}
	for ago := range 2 {
		b.fewestByScore(b.movers, downAgain(ago)) // C18, C20
		b.fewestByScore(b.movers, upAgain(ago))   // C19, C21
	}
}

// fewest keeps the candidates with the fewest edges of a kind, among those whose
// higher-ranked player comes before a place. It returns their number.
func (b *bracket) fewest(before int, counts func(u, v int) bool) int {
	return b.minimise(before, func(u, v int) int { return count(counts(u, v)) })
}

// fewestByScore does the same for each score in turn, from the highest.
func (b *bracket) fewestByScore(before int, counts func(u, v int) bool) {
	for start := 0; start < before; start = b.endOfScore(start) {
		b.fewest(b.endOfScore(start), func(u, v int) bool { return u >= start && counts(u, v) })
	}
}

func (b *bracket) minimise(before int, cost func(u, v int) int) int {
	if b.ctx.Err() != nil {
		return 0
	}
	return b.candidates.Minimise(before, cost)
}

func (b *bracket) minimiseAt(u int, cost func(partner int) int) {
	if b.ctx.Err() == nil {
		b.candidates.MinimiseAt(u, cost)
	}
}
