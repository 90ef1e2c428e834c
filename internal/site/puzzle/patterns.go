package puzzle

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A post is a point near the defender's palace, on either wing. It counts files
// from the centre, and ranks from the defender's back rank.
type post struct{ files, ranks int }

var (
	homePoint   = post{0, 0}
	gatePoint   = post{1, 0}
	cornerPoint = post{1, 2}
	troughPoint = post{2, 1}
	anglerPoint = post{2, 2}
	tigerPoint  = post{2, 3}
)

func (c course) postOf(point xiangqi.Square) post {
	const centre = xiangqi.Files / 2
	at := post{max(point.File()-centre, centre-point.File()), point.Rank()}
	if c.Start.Turn() == xiangqi.Red {
		at.ranks = xiangqi.Ranks - 1 - at.ranks
	}
	return at
}

// matesWith reports whether the solver mates, and such a piece gives the check.
func (c course) matesWith(kind xiangqi.Kind, holds func(checker xiangqi.Square) bool) bool {
	return c.mates && slices.ContainsFunc(c.end().Checkers(), func(checker xiangqi.Square) bool {
		return c.end().At(checker).Kind() == kind && holds(checker)
	})
}

// helpers returns the solver's pieces of a kind without which there would be no mate.
func (c course) helpers(kind xiangqi.Kind) []xiangqi.Square {
	return slices.DeleteFunc(pointsOf(c.end(), c.Start.Turn()), func(piece xiangqi.Square) bool {
		if c.end().At(piece).Kind() != kind {
			return true
		}
		setup := c.end().Setup()
		setup.Board[piece] = xiangqi.NoPiece
		without, err := setup.Position()
		return err != nil || hasNoMove(without)
	})
}

// matesOver reports whether a cannon mates with such a piece as its screen.
func (c course) matesOver(side xiangqi.Color, kind xiangqi.Kind) bool {
	return c.matesWith(xiangqi.Cannon, func(cannon xiangqi.Square) bool {
		screen := piecesTowards(c.end(), cannon, generalOf(c.end()))[0]
		return c.end().At(screen) == xiangqi.NewPiece(side, kind)
	})
}

// matesByFacing reports whether the solver's general takes away a way out.
func (c course) matesByFacing() bool {
	general := generalOf(c.end())
	return c.mates && slices.ContainsFunc([]xiangqi.Square{general - 1, general + 1}, func(to xiangqi.Square) bool {
		return refusalOf(c.end(), xiangqi.Move{From: general, To: to}) == xiangqi.RefusedFacingGenerals
	})
}

func (c course) matesWithBothChariots() bool {
	return c.matesWith(xiangqi.Chariot, func(xiangqi.Square) bool { return len(c.helpers(xiangqi.Chariot)) == 2 })
}

// matesAfterHorseCheck reports whether a horse checks the general at home from
// a post, and has its part in the mate.
func (c course) matesAfterHorseCheck(from post) bool {
	return c.mates && c.anyStep(func(ply int) bool {
		position, horse := c.at[ply+1], c.Solution[ply].To
		checks := slices.Contains(position.Checkers(), horse) && c.postOf(generalOf(position)) == homePoint
		return checks && c.postOf(horse) == from && slices.Contains(c.helpers(xiangqi.Horse), horse)
	})
}

// matesBesideHorse reports whether a chariot mates with the help of a horse on a post.
func (c course) matesBesideHorse(on post) bool {
	return c.matesWith(xiangqi.Chariot, func(xiangqi.Square) bool {
		return slices.ContainsFunc(c.helpers(xiangqi.Horse), func(horse xiangqi.Square) bool { return c.postOf(horse) == on })
	})
}

// matesFromTheSide reports whether a horse and a chariot catch the general on a side file.
func (c course) matesFromTheSide() bool {
	return c.matesBesideHorse(tigerPoint) && c.postOf(generalOf(c.end())).files == 1
}

// matesBehindBolt reports whether a chariot or a soldier mates from beside the
// general, while a cannon on the central file pins the advisor that could take it.
func (c course) matesBehindBolt() bool {
	end := c.end()
	general := generalOf(end)
	isBolted := func(checker xiangqi.Square) bool {
		if c.postOf(general) != homePoint || c.postOf(checker) != gatePoint {
			return false
		}
		return slices.ContainsFunc(c.helpers(xiangqi.Cannon), func(cannon xiangqi.Square) bool {
			shield, behind := lineOfFire(end, cannon, general)
			return behind == general && cannon.File() == general.File() && end.At(shield[1]).Kind() == xiangqi.Advisor
		})
	}
	return c.matesWith(xiangqi.Chariot, isBolted) || c.matesWith(xiangqi.Soldier, isBolted)
}
