package board

// These tables are filled once, at start-up, and only read afterwards.
var (
	// steps holds where a piece reaches from a point when nothing blocks it.
	// Chariots and cannons reach their whole rank and file.
	steps [Pieces][Squares]Bitboard
	// aims is the reverse: the points from which a piece reaches a target.
	aims [Squares][Pieces]Bitboard
	// paths holds what must be clear for a piece to reach a target, indexed
	// by target and then origin: the points between on a line, a horse's leg
	// or an elephant's eye.
	paths [Squares][Squares]Bitboard
	// checkZones holds the points that a move must touch to check a general.
	checkZones [Squares]Bitboard
	// territories holds the points on which a piece can ever stand.
	territories [Pieces]Bitboard

	// horseMoves and elephantMoves are indexed by which of the four
	// neighbouring points are taken; see occupancy.legs and occupancy.eyes.
	horseMoves    [Squares][16]Bitboard
	elephantMoves [Squares][16]Bitboard
	// horseOrigins is the reverse of horseMoves. Those legs are the target's eyes.
	horseOrigins [Squares][16]Bitboard
)

type offset struct{ file, rank int }

// The order of these matches the bits of occupancy.legs and occupancy.eyes.
var (
	orthogonals = [4]offset{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}
	diagonals   = [4]offset{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}
)

func init() {
	for from := range Square(Squares) {
		fillLines(from)
		fillHorse(from)
		fillHorseOrigins(from)
		fillElephant(from)
		fillShortSteps(Red, from)
		fillShortSteps(Black, from)
	}
	for _, c := range Colors {
		for kind := General; kind < Kinds; kind++ {
			fillTerritory(NewPiece(c, kind))
		}
	}
	numberPlacements()
	for target := range Square(Squares) {
		zone := aims[target][NewPiece(Red, Chariot)]
		for horse := range aims[target][NewPiece(Red, Horse)].All() {
			zone = zone.Or(Bit(horse)).Or(paths[target][horse])
		}
		checkZones[target] = zone
	}
}

// shifted returns the point at an offset from s, or no point if off the board.
func shifted(s Square, files, ranks int) Bitboard {
	file, rank := s.File()+files, s.Rank()+ranks
	if file < 0 || file >= Files || rank < 0 || rank >= Ranks {
		return Bitboard{}
	}
	return Bit(NewSquare(file, rank))
}

func addSteps(piece Piece, from Square, targets Bitboard) {
	steps[piece][from] = steps[piece][from].Or(targets)
}

func fillLines(from Square) {
	for _, d := range orthogonals {
		var passed Bitboard
		for to := shifted(from, d.file, d.rank); to.Any(); to = shifted(to.First(), d.file, d.rank) {
			paths[to.First()][from] = passed
			passed = passed.Or(to)
		}
		for _, c := range Colors {
			addSteps(NewPiece(c, Chariot), from, passed)
			addSteps(NewPiece(c, Cannon), from, passed)
		}
	}
}

func fillHorse(from Square) {
	for i, d := range orthogonals {
		left := shifted(from, 2*d.file-d.rank, 2*d.rank-d.file)
		right := shifted(from, 2*d.file+d.rank, 2*d.rank+d.file)
		fillLeaps(Horse, &horseMoves[from], from, i, d, left.Or(right))
	}
}

func fillHorseOrigins(target Square) {
	for i, d := range diagonals {
		origins := shifted(target, 2*d.file, d.rank).Or(shifted(target, d.file, 2*d.rank))
		addUnlessBlocked(&horseOrigins[target], i, origins)
	}
}

func fillElephant(from Square) {
	home := Half(Red)
	if from.OnSideOf(Black) {
		home = Half(Black)
	}
	for i, d := range diagonals {
		fillLeaps(Elephant, &elephantMoves[from], from, i, d, shifted(from, 2*d.file, 2*d.rank).And(home))
	}
}

// fillLeaps records targets that a piece on the i-th neighbour, at d, blocks.
func fillLeaps(kind Kind, byBlockers *[16]Bitboard, from Square, i int, d offset, targets Bitboard) {
	for to := range targets.All() {
		paths[to][from] = shifted(from, d.file, d.rank)
	}
	addUnlessBlocked(byBlockers, i, targets)
	addSteps(NewPiece(Red, kind), from, targets)
	addSteps(NewPiece(Black, kind), from, targets)
}

func addUnlessBlocked(byBlockers *[16]Bitboard, neighbour int, targets Bitboard) {
	for blockers := range byBlockers {
		if blockers&(1<<neighbour) == 0 {
			byBlockers[blockers] = byBlockers[blockers].Or(targets)
		}
	}
}

func fillShortSteps(c Color, from Square) {
	for i := range orthogonals {
		for kind, d := range map[Kind]offset{General: orthogonals[i], Advisor: diagonals[i]} {
			if to := shifted(from, d.file, d.rank); to.Any() && to.First().InPalaceOf(c) {
				addSteps(NewPiece(c, kind), from, to)
			}
		}
	}
	forward := 1
	if c == Black {
		forward = -1
	}
	soldier := NewPiece(c, Soldier)
	addSteps(soldier, from, shifted(from, 0, forward))
	if !from.OnSideOf(c) {
		addSteps(soldier, from, shifted(from, -1, 0).Or(shifted(from, 1, 0)))
	}
}

// fillTerritory floods the board from the piece's starting points.
func fillTerritory(piece Piece) {
	starts := [Kinds][]Square{
		General: {4}, Advisor: {3}, Elephant: {2}, Horse: {1}, Chariot: {0}, Cannon: {19},
		Soldier: {27, 29, 31, 33, 35},
	}
	var reached, frontier Bitboard
	for _, start := range starts[piece.Kind()] {
		frontier = frontier.Or(Bit(start.Relative(piece.Color())))
	}
	for frontier.Any() {
		from := frontier.First()
		reached = reached.Or(Bit(from))
		frontier = frontier.Or(steps[piece][from]).Without(reached)
		for to := range steps[piece][from].All() {
			aims[to][piece] = aims[to][piece].Or(Bit(from))
		}
	}
	territories[piece] = reached
}

// Territory returns the points on which a piece can ever stand.
func Territory(piece Piece) Bitboard { return territories[piece] }

// Origins returns the points from which a piece reaches a target if nothing blocks it.
func Origins(piece Piece, target Square) Bitboard { return aims[target][piece%Pieces] }

// Targets returns the points that a piece reaches from a point if nothing blocks it.
func Targets(piece Piece, from Square) Bitboard { return steps[piece%Pieces][from] }

// Path returns the points that a move passes: those between its ends on a
// line, the horse's leg or the elephant's eye.
func Path(from, to Square) Bitboard { return paths[to][from] }
