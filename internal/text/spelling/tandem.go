package spelling

import "github.com/chuhe-xiangqi/chuhe/xiangqi"

// fileNumber returns a file's number, 1–9 from the side's own right.
func fileNumber(side xiangqi.Color, file int) int {
	if side == xiangqi.Red {
		return xiangqi.Files - file
	}
	return file + 1
}

// fileIndex undoes fileNumber.
func fileIndex(side xiangqi.Color, number int) int {
	if side == xiangqi.Red {
		return xiangqi.Files - number
	}
	return number - 1
}

// ahead returns the change of rank in one step towards the opponent.
func ahead(side xiangqi.Color) int {
	if side == xiangqi.Red {
		return 1
	}
	return -1
}

// A stack is the like pieces of one side on one file, seen from one of them.
type stack struct {
	size  int
	place int // 1 is nearest the opponent
}

func stackOf(pos *xiangqi.Position, square xiangqi.Square) stack {
	piece := pos.At(square)
	found := stack{place: 1}
	for rank := range xiangqi.Ranks {
		if pos.At(xiangqi.NewSquare(square.File(), rank)) != piece {
			continue
		}
		found.size++
		if (rank-square.Rank())*ahead(piece.Color()) > 0 {
			found.place++
		}
	}
	return found
}

func countOnFile(pos *xiangqi.Position, piece xiangqi.Piece, file int) int {
	count := 0
	for rank := range xiangqi.Ranks {
		if pos.At(xiangqi.NewSquare(file, rank)) == piece {
			count++
		}
	}
	return count
}

// hasSecondStack reports whether another file has soldiers in tandem too.
func hasSecondStack(pos *xiangqi.Position, square xiangqi.Square) bool {
	piece := pos.At(square)
	if piece.Kind() != xiangqi.Soldier {
		return false
	}
	for file := range xiangqi.Files {
		if file != square.File() && countOnFile(pos, piece, file) > 1 {
			return true
		}
	}
	return false
}

// ordinalOf numbers a soldier among all those in tandem: the mover's
// right-hand file first, and front to back.
func ordinalOf(pos *xiangqi.Position, square xiangqi.Square) int {
	piece := pos.At(square)
	ordinal := stackOf(pos, square).place
	for number := 1; number < fileNumber(piece.Color(), square.File()); number++ {
		if count := countOnFile(pos, piece, fileIndex(piece.Color(), number)); count > 1 {
			ordinal += count
		}
	}
	return ordinal
}
