package drill

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A try is an attacker's move in a drawn position, with what it asks of the defender.
type try struct {
	move xiangqi.Move

	// waste counts the ways in which it spoils the attack, such as by giving an attacker up.
	waste int
	// stale counts the earlier visits to its position, and one more if it returns to a point just left.
	stale int
	// saving and losing count the defender's answers.
	saving, losing int
	// distance adds up how far the attackers are from the defender's general.
	distance int
}

// compare puts the harder try first. One that cannot be answered wrongly is no
// try at all, even if it is a check with a single answer.
func (t try) compare(other try) int {
	rank := func(t try) []int {
		if t.losing == 0 {
			return []int{t.waste, t.stale, 1, t.distance}
		}
		return []int{t.waste, t.stale, 0, t.saving, -t.losing, t.distance}
	}
	return slices.Compare(rank(t), rank(other))
}

// press picks the attacker's move from the table's, where the best of them draw.
func press(tables *tablebase.Folder, game *xiangqi.Game, moves []tablebase.Move) (try, error) {
	tries, err := rankTries(tables, game, moves)
	if err != nil {
		return try{}, err
	}
	for _, t := range tries {
		if t.waste > tries[0].waste {
			break
		}
		if snared, err := isSnared(tables, after(game, t.move)); !snared || err != nil {
			return t, err
		}
	}
	return tries[0], nil
}

// rankTries returns the drawing moves, the hardest first.
func rankTries(tables *tablebase.Folder, game *xiangqi.Game, moves []tablebase.Move) (tries []try, err error) {
	seen := visits(game)
	for _, move := range moves[:countSaving(moves)] {
		t, err := weigh(tables, game, move.Move, seen)
		if err != nil {
			return nil, err
		}
		tries = append(tries, t)
	}
	slices.SortStableFunc(tries, try.compare)
	return tries, nil
}

// isSnared reports whether the defender, who is to move, has a safe way to trap an attacker.
func isSnared(tables *tablebase.Folder, game *xiangqi.Game) (bool, error) {
	answers, err := tables.Moves(game)
	if err != nil {
		return false, err
	}
	defender := game.Position().Turn()
	for _, answer := range answers[:countSaving(answers)] {
		position := after(game, answer.Move).Position()
		escapes := func(move xiangqi.Move) bool {
			next, _ := position.Play(move)
			return len(next.Threats(defender)) == 0
		}
		if !slices.ContainsFunc(position.LegalMoves(), escapes) {
			return true, nil
		}
	}
	return false, nil
}

func weigh(tables *tablebase.Folder, game *xiangqi.Game, move xiangqi.Move, seen map[uint64]int) (try, error) {
	next := after(game, move)
	position := next.Position()
	answers, err := tables.Moves(next)
	if err != nil {
		return try{}, err
	}
	t := try{move: move, stale: seen[position.Hash()], saving: countSaving(answers)}
	t.losing = len(answers) - t.saving
	attackers := attackersOf(position, game.Position().Turn())
	for _, attacker := range attackers {
		files, ranks := gaps(attacker, generalOf(position, position.Turn()))
		t.distance += files + ranks
	}
	if goesBack(game.Moves(), move) {
		t.stale++
	}
	captures := func(answer tablebase.Move) bool { return position.At(answer.Move.To) != xiangqi.NoPiece }
	t.waste = countTrue(
		next.Verdict().Result != xiangqi.Ongoing,
		slices.ContainsFunc(answers[:t.saving], captures),
		sinksSoldier(position.At(move.To), move, len(attackers)),
		strandsHorse(position.At(move.To), move.To),
	)
	return t, nil
}

// goesBack reports whether a move lands where one of the side's last three began.
func goesBack(played []xiangqi.Move, move xiangqi.Move) bool {
	for i := len(played) - 2; i >= max(len(played)-6, 0); i -= 2 {
		if played[i].From == move.To {
			return true
		}
	}
	return false
}

// sinksSoldier reports whether a soldier goes where it can set no more problems:
// to the last rank, or without a partner to the one before.
func sinksSoldier(piece xiangqi.Piece, move xiangqi.Move, attackers int) bool {
	if piece.Kind() != xiangqi.Soldier || move.From.Rank() == move.To.Rank() {
		return false
	}
	ranksLeft := min(move.To.Rank(), xiangqi.Ranks-1-move.To.Rank())
	return ranksLeft == 0 || ranksLeft == 1 && attackers == 1
}

// strandsHorse reports whether a horse enters the enemy palace, where it is soon pinned or trapped.
func strandsHorse(piece xiangqi.Piece, to xiangqi.Square) bool {
	palaceCentre := xiangqi.NewSquare(xiangqi.Files/2, xiangqi.Ranks-2)
	if piece.Color() == xiangqi.Black {
		palaceCentre = xiangqi.NewSquare(xiangqi.Files/2, 1)
	}
	files, ranks := gaps(to, palaceCentre)
	return piece.Kind() == xiangqi.Horse && files <= 1 && ranks <= 1
}

func attackersOf(position xiangqi.Position, side xiangqi.Color) (squares []xiangqi.Square) {
	for square := range xiangqi.Square(xiangqi.Squares) {
		switch piece := position.At(square); piece.Kind() {
		case xiangqi.Chariot, xiangqi.Cannon, xiangqi.Horse, xiangqi.Soldier:
			if piece.Color() == side {
				squares = append(squares, square)
			}
		}
	}
	return squares
}

func generalOf(position xiangqi.Position, side xiangqi.Color) (square xiangqi.Square) {
	for position.At(square) != xiangqi.NewPiece(side, xiangqi.General) {
		square++
	}
	return square
}

func gaps(a, b xiangqi.Square) (files, ranks int) {
	return max(a.File()-b.File(), b.File()-a.File()), max(a.Rank()-b.Rank(), b.Rank()-a.Rank())
}

func countTrue(facts ...bool) (count int) {
	for _, fact := range facts {
		if fact {
			count++
		}
	}
	return count
}
