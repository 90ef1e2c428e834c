package puzzle

import "github.com/chuhe-xiangqi/chuhe/xiangqi"

// Theme is a goal, a tactic or a mating pattern.
type Theme string

type themeTest struct {
	theme Theme
	holds func(course) bool
}

// themesEdition is to be raised when the tests change, so that stored puzzles are put to them again.
const themesEdition = 2

var themeTests = []themeTest{
	{"mate-in-1", func(c course) bool { return c.mates && c.Steps() == 1 }},
	{"mate-in-2", func(c course) bool { return c.mates && c.Steps() == 2 }},
	{"mate-in-3", func(c course) bool { return c.mates && c.Steps() == 3 }},
	{"long-mate", func(c course) bool { return c.mates && c.Steps() > 3 }},
	{"material", func(c course) bool { return !c.mates }},
	{"hanging-piece", course.takesHangingPiece},
	{"fork", func(c course) bool { return !c.mates && c.anyStep(c.forks) }},
	{"pin", func(c course) bool {
		return !c.mates && (c.anyStep(c.winsPinnedPiece) || c.anyStep(c.defiesPinnedGuard))
	}},
	{"skewer", func(c course) bool { return !c.mates && c.anyStep(c.skewers) }},
	{"discovered-attack", func(c course) bool { return c.anyStep(c.discovers) }},
	{"cannon-screen", func(c course) bool { return c.anyStep(c.setsScreen) }},
	{"trapped-piece", func(c course) bool { return !c.mates && c.anyStep(c.traps) }},
	{"double-check", func(c course) bool { return c.anyStep(c.checksTwice) }},
	{"sacrifice", func(c course) bool { return c.anyStep(c.sacrifices) }},
	{"quiet-move", course.startsQuietly},
	{"double-cannons", func(c course) bool { return c.matesOver(c.Start.Turn(), xiangqi.Cannon) }},
	{"horse-cannon", func(c course) bool { return c.matesOver(c.Start.Turn(), xiangqi.Horse) }},
	{"smothered", func(c course) bool { return c.matesOver(c.Start.Turn().Other(), xiangqi.Advisor) }},
	{"flying-general", course.matesByFacing},
	{"double-chariots", course.matesWithBothChariots},
	{"trough-horse", func(c course) bool { return c.matesAfterHorseCheck(troughPoint) }},
	{"corner-horse", func(c course) bool { return c.matesAfterHorseCheck(cornerPoint) }},
	{"angler-horse", func(c course) bool { return c.matesBesideHorse(anglerPoint) }},
	{"side-tiger", course.matesFromTheSide},
	{"iron-bolt", course.matesBehindBolt},
	{"stalemate", func(c course) bool { return c.mates && !c.end().InCheck() }},
	{"endgame", func(c course) bool { return majorPieces(c.Start) <= 5 }},
}

// AllThemes lists the themes: goals, then tactics, then mating patterns.
func AllThemes() (themes []Theme) {
	for _, test := range themeTests {
		themes = append(themes, test.theme)
	}
	return themes
}

// Themes returns those that the solution shows.
func (p Puzzle) Themes() []Theme { return p.course().themes() }

func (c course) themes() (themes []Theme) {
	for _, test := range themeTests {
		if test.holds(c) {
			themes = append(themes, test.theme)
		}
	}
	return themes
}

// firstRating guesses at a puzzle's difficulty, until people have tried it.
func (c course) firstRating() float64 {
	rating := 400 + 350*(c.Steps()-1) + 5*len(c.Start.LegalMoves()) + 15*pieces(c.Start)
	if c.startsQuietly() {
		rating += 250
	}
	if c.anyStep(c.sacrifices) {
		rating += 200
	}
	if c.takesHangingPiece() {
		rating -= 150
	}
	return float64(rating)
}

// A course is a puzzle played out: at[ply] stands before Solution[ply].
type course struct {
	Puzzle
	at    []xiangqi.Position
	mates bool
}

func (p Puzzle) course() course {
	at := p.Positions()
	return course{p, at, hasNoMove(at[len(p.Solution)])}
}

func (c course) end() xiangqi.Position { return c.at[len(c.Solution)] }

func (c course) isLast(ply int) bool { return ply == len(c.Solution)-1 }

// anyStep tests each of the solver's moves.
func (c course) anyStep(holds func(ply int) bool) bool {
	for ply := 0; ply < len(c.Solution); ply += 2 {
		if holds(ply) {
			return true
		}
	}
	return false
}
