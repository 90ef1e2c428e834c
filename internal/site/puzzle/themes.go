package puzzle

import (
	"errors"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Theme is a goal, a tactic or a mating pattern.
type Theme string

type themeTest struct {
	theme Theme
	holds func(course) bool
}

var themeTests = []themeTest{
	{"mate-in-1", func(c course) bool { return c.mates && c.Steps() == 1 }},
	{"mate-in-2", func(c course) bool { return c.mates && c.Steps() == 2 }},
	{"mate-in-3", func(c course) bool { return c.mates && c.Steps() == 3 }},
	{"long-mate", func(c course) bool { return c.mates && c.Steps() > 3 }},
	{"material", func(c course) bool { return !c.mates }},
	{"hanging-piece", course.takesHangingPiece},
	{"fork", func(c course) bool { return !c.mates && c.anyStep(c.forks) }},
	{"discovered-attack", func(c course) bool { return c.anyStep(c.discovers) }},
	{"double-check", func(c course) bool { return c.anyStep(c.checksTwice) }},
	{"sacrifice", func(c course) bool { return c.anyStep(c.sacrifices) }},
	{"quiet-move", course.startsQuietly},
	{"double-cannons", func(c course) bool { return c.matesOver(c.Start.Turn(), xiangqi.Cannon) }},
	{"horse-cannon", func(c course) bool { return c.matesOver(c.Start.Turn(), xiangqi.Horse) }},
	{"smothered", func(c course) bool { return c.matesOver(c.Start.Turn().Other(), xiangqi.Advisor) }},
	{"flying-general", course.matesByFacing},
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
func (p Puzzle) Themes() (themes []Theme) {
	c := p.course()
	for _, test := range themeTests {
		if test.holds(c) {
			themes = append(themes, test.theme)
		}
	}
	return themes
}

// firstRating guesses at a puzzle's difficulty, until people have tried it.
func (p Puzzle) firstRating() float64 {
	c := p.course()
	rating := 700 + 350*(p.Steps()-1) + 5*len(p.Start.LegalMoves())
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

func (p Puzzle) course() course { return course{p, p.Positions(), p.Mates()} }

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

func (c course) takesHangingPiece() bool {
	first := c.Solution[0]
	free := xiangqi.Threat{Attacker: first.From, Victim: first.To}
	return !c.mates && c.Steps() == 1 && slices.Contains(c.Start.Threats(c.Start.Turn()), free)
}

func (c course) startsQuietly() bool {
	return c.Steps() > 1 && !captures(c.Start, c.Solution[0]) && !c.at[1].InCheck()
}

// targets returns the points that a piece of the solver's attacks to some purpose.
func (c course) targets(position xiangqi.Position, attacker xiangqi.Square) (targets []xiangqi.Square) {
	for _, threat := range position.Threats(c.Start.Turn()) {
		if threat.Attacker == attacker && gainOf(position, threat) >= minGain {
			targets = append(targets, threat.Victim)
		}
	}
	return targets
}

// forks is true of a move that attacks two things, one of which it then takes.
func (c course) forks(ply int) bool {
	if c.isLast(ply) {
		return false
	}
	piece, next := c.Solution[ply].To, c.Solution[ply+2]
	targets := c.targets(c.at[ply+1], piece)
	checks := slices.Contains(c.at[ply+1].Checkers(), piece)
	return next.From == piece && slices.Contains(targets, next.To) && (checks || len(targets) > 1)
}

// discovers is true of a move that makes another piece give check, or win the
// piece that it takes next, by clearing its way or by serving as its screen.
func (c course) discovers(ply int) bool {
	moved := c.Solution[ply].To
	if slices.ContainsFunc(c.at[ply+1].Checkers(), func(checker xiangqi.Square) bool { return checker != moved }) {
		return true
	}
	if c.isLast(ply) {
		return false
	}
	next := c.Solution[ply+2]
	return next.From != moved && !c.at[ply].IsLegal(next) && slices.Contains(c.targets(c.at[ply+1], next.From), next.To)
}

func (c course) checksTwice(ply int) bool { return len(c.at[ply+1].Checkers()) > 1 }

// sacrifices is true of a move whose answer leaves the solver with clearly less than at the start.
func (c course) sacrifices(ply int) bool {
	side := c.Start.Turn()
	return !c.isLast(ply) && balance(c.at[ply+2], side) <= balance(c.Start, side)-minLead
}

// matesOver reports whether a cannon mates with such a piece as its screen.
func (c course) matesOver(side xiangqi.Color, kind xiangqi.Kind) bool {
	end := c.end()
	return c.mates && slices.ContainsFunc(end.Checkers(), func(checker xiangqi.Square) bool {
		return end.At(checker).Kind() == xiangqi.Cannon && screen(end, checker) == xiangqi.NewPiece(side, kind)
	})
}

// screen returns the piece between a cannon and the general that it checks.
func screen(position xiangqi.Position, cannon xiangqi.Square) xiangqi.Piece {
	general := generalOf(position)
	step := xiangqi.Square(1)
	if cannon.File() == general.File() {
		step = xiangqi.Files
	}
	square := min(cannon, general) + step
	for position.At(square) == xiangqi.NoPiece {
		square += step
	}
	return position.At(square)
}

// generalOf returns the point of the general of the side to move.
func generalOf(position xiangqi.Position) xiangqi.Square {
	board := position.Setup().Board
	return xiangqi.Square(slices.Index(board[:], xiangqi.NewPiece(position.Turn(), xiangqi.General)))
}

// matesByFacing reports whether the solver's general takes away a way out.
func (c course) matesByFacing() bool {
	general := generalOf(c.end())
	return c.mates && slices.ContainsFunc([]xiangqi.Square{general - 1, general + 1}, func(to xiangqi.Square) bool {
		_, err := c.end().Play(xiangqi.Move{From: general, To: to})
		refusal, ok := errors.AsType[*xiangqi.MoveError](err)
		return ok && refusal.Cause == xiangqi.RefusedFacingGenerals
	})
}
