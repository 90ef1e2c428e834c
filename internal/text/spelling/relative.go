package spelling

import "github.com/chuhe-xiangqi/chuhe/xiangqi"

type direction uint8

const (
	forward direction = iota + 1
	backward
	sideways
)

// A place picks one of several pieces in tandem. Positive values count from
// the front.
type place int8

const (
	anyPlace place = 0
	front    place = -1
	middle   place = -2
	rear     place = -3
)

// A relative move is one in Chinese, WXF or Vietnamese notation, told from the mover's seat.
type relative struct {
	kind      xiangqi.Kind // 0 when only a place and a file are given
	file      int8         // 1–9, or 0 when not given
	place     place
	direction direction
	number    int8
}

// appendMoves appends the moves that fit the description, legal or not.
func (r relative) appendMoves(moves []xiangqi.Move, pos *xiangqi.Position) []xiangqi.Move {
	side := pos.Turn()
	firstFile, lastFile := 0, xiangqi.Files-1
	if r.file != 0 {
		firstFile = fileIndex(side, int(r.file))
		lastFile = firstFile
	}
	wanted := xiangqi.NewPiece(side, r.kindIn(pos))
	for file := firstFile; file <= lastFile; file++ {
		for rank := range xiangqi.Ranks {
			from := xiangqi.NewSquare(file, rank)
			if pos.At(from) != wanted || !r.picks(pos, from) {
				continue
			}
			if to, ok := r.destination(wanted, from); ok {
				moves = append(moves, xiangqi.Move{From: from, To: to})
			}
		}
	}
	return moves
}

// kindIn supplies the kind that a form such as 前九平八 leaves out: soldiers,
// unless the file has only another kind in tandem.
func (r relative) kindIn(pos *xiangqi.Position) xiangqi.Kind {
	if r.kind != 0 {
		return r.kind
	}
	file := fileIndex(pos.Turn(), int(r.file))
	var inTandem []xiangqi.Kind
	for kind := xiangqi.Horse; kind <= xiangqi.Soldier; kind++ {
		if countOnFile(pos, xiangqi.NewPiece(pos.Turn(), kind), file) > 1 {
			inTandem = append(inTandem, kind)
		}
	}
	if len(inTandem) == 1 {
		return inTandem[0]
	}
	return xiangqi.Soldier
}

// picks reports whether the piece on from stands in the named place.
func (r relative) picks(pos *xiangqi.Position, from xiangqi.Square) bool {
	if r.place == anyPlace {
		return true
	}
	stack := stackOf(pos, from)
	switch {
	case stack.size < 2:
		return false
	case r.place == front:
		return stack.place == 1
	case r.place == rear:
		return stack.place == stack.size
	case r.place == middle:
		return stack.place > 1 && stack.place < stack.size
	case r.file != 0:
		return stack.place == int(r.place)
	default:
		return ordinalOf(pos, from) == int(r.place)
	}
}

func (r relative) destination(piece xiangqi.Piece, from xiangqi.Square) (xiangqi.Square, bool) {
	file, distance := from.File(), int(r.number)
	if r.direction == sideways || movesObliquely(piece.Kind()) {
		file = fileIndex(piece.Color(), int(r.number))
		distance = 0
	}
	if movesObliquely(piece.Kind()) {
		distance = obliqueRanks(piece.Kind(), max(file-from.File(), from.File()-file))
		if distance == 0 || r.direction == sideways {
			return 0, false
		}
	}
	if r.direction == backward {
		distance = -distance
	}
	rank := from.Rank() + distance*ahead(piece.Color())
	if rank < 0 || rank >= xiangqi.Ranks {
		return 0, false
	}
	to := xiangqi.NewSquare(file, rank)
	return to, to != from
}

func movesObliquely(kind xiangqi.Kind) bool {
	return kind == xiangqi.Advisor || kind == xiangqi.Elephant || kind == xiangqi.Horse
}

// obliqueRanks returns how many ranks a piece crosses while it crosses so many
// files, or 0 if it has no such move.
func obliqueRanks(kind xiangqi.Kind, files int) int {
	switch {
	case kind == xiangqi.Advisor && files == 1:
		return 1
	case kind == xiangqi.Elephant && files == 2:
		return 2
	case kind == xiangqi.Horse && (files == 1 || files == 2):
		return 3 - files
	}
	return 0
}
