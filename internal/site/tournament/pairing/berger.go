package pairing

// BergerRounds returns how many rounds a round robin has.
func BergerRounds(players int, double bool) int {
	if players < 2 {
		return 0
	}
	rounds := players + players%2 - 1
	if double {
		return 2 * rounds
	}
	return rounds
}

// Berger returns a round of a round robin, counted from 1, or an empty one if the
// event has no such round. Among an odd number of players, Bye is the one who rests.
//
// A double round robin's second cycle reverses the colours. Its first cycle has the
// last two rounds swapped, so that nobody has one colour three times running.
func Berger(players, round int, double bool) Round {
	if round < 1 || round > BergerRounds(players, double) {
		return Round{}
	}
	cycle := BergerRounds(players, false)
	switch {
	case round > cycle:
		second := bergerTable(players, round-cycle)
		for i, board := range second.Boards {
			second.Boards[i] = board.reversed()
		}
		return second
	case double && players > 2 && round == cycle:
		return bergerTable(players, round-1)
	case double && round == cycle-1:
		return bergerTable(players, round+1)
	default:
		return bergerTable(players, round)
	}
}

// bergerTable seats all players but the last in a circle. One of them meets the
// last, and the others meet across the circle.
func bergerTable(players, round int) Round {
	last := players + players%2
	circle := last - 1
	seat := func(k int) int { return (k-1+circle)%circle + 1 }
	pivot := seat(1 + (round-1)*last/2)

	var table Round
	switch {
	case last > players:
		table.Bye = pivot
	case round%2 == 1:
		table.Boards = []Pair{{Red: pivot, Black: last}}
	default:
		table.Boards = []Pair{{Red: last, Black: pivot}}
	}
	for i := 1; i < last/2; i++ {
		table.Boards = append(table.Boards, Pair{Red: seat(pivot + i), Black: seat(pivot - i)})
	}
	return table
}

func (p Pair) reversed() Pair { return Pair{Red: p.Black, Black: p.Red} }
