package board

// occupancy records the taken points of each rank and file, so that the moves
// of a piece are one or two table look-ups. Ranks, and the bits in every line,
// are numbered from 1: the neighbours of an edge point then read as empty.
type occupancy struct {
	ranks [16]uint16
	files [16]uint16
}

// point holds the constants that turn a line's bits into a Bitboard.
type point struct {
	file, rank       uint8
	fileBit, rankBit uint16
	rankStart        Bitboard // multiplying by it moves nine bits to this rank
	fileSpread       uint64   // multiplying by it copies five bits up this file
	fileMask         uint64
}

var points = func() (table [256]point) {
	const everyEighthBit = 0x0101010101
	for s := range Square(Squares) {
		table[s] = point{
			file:       uint8(s.File()),
			rank:       uint8(s.Rank()),
			fileBit:    2 << s.File(),
			rankBit:    2 << s.Rank(),
			rankStart:  Bit(NewSquare(0, s.Rank())),
			fileSpread: everyEighthBit << s.File(),
			fileMask:   firstFile << s.File(),
		}
	}
	return table
}()

const (
	lineMask = 1<<Ranks - 1
	rankMask = 1<<Files - 1
)

// rayTable maps a place on a line, and the line's taken points, to the places
// that a piece reaches. A rank is treated as a file without its last point.
type rayTable [Ranks][lineMask + 1]uint16

var chariotRays, cannonRays, fireRays = buildRays()

func buildRays() (chariot, cannon, fire rayTable) {
	for from := range Ranks {
		for taken := range lineMask + 1 {
			for _, direction := range [2]int{-1, 1} {
				screens := 0
				for to := from + direction; to >= 0 && to < Ranks; to += direction {
					isTaken := taken >> to & 1
					if screens == 0 {
						chariot[from][taken] |= 1 << to
					}
					if screens == isTaken {
						cannon[from][taken] |= 1 << to
					}
					if screens == 1 {
						fire[from][taken] |= 1 << to
					}
					screens += isTaken
				}
			}
		}
	}
	return chariot, cannon, fire
}

func (o *occupancy) toggle(s Square) {
	at := &points[s]
	o.ranks[(at.rank+1)&15] ^= at.fileBit
	o.files[at.file&15] ^= at.rankBit
}

// slide returns where a chariot or cannon goes from s, own pieces included.
func (o *occupancy) slide(rays *rayTable, s Square) Bitboard {
	at := &points[s]
	across := uint64(rays[at.file][o.ranks[(at.rank+1)&15]>>1&lineMask] & rankMask)
	along := uint64(rays[at.rank][o.files[at.file&15]>>1&lineMask])
	return Bitboard{
		low:  across*at.rankStart.low | (along&(1<<halfRanks-1))*at.fileSpread&at.fileMask,
		high: across*at.rankStart.high | (along>>halfRanks)*at.fileSpread&at.fileMask,
	}
}

// bothSides picks the points on either side of a place out of its line.
const bothSides = 0b101

// legs returns a bit for each taken orthogonal neighbour of s.
func (o *occupancy) legs(s Square) uint16 {
	at := &points[s]
	across := o.ranks[(at.rank+1)&15] >> (at.file & 15) & bothSides
	along := o.files[at.file&15] >> (at.rank & 15) & bothSides
	return across | along<<1
}

// eyes returns a bit for each taken diagonal neighbour of s.
func (o *occupancy) eyes(s Square) uint16 {
	at := &points[s]
	below := o.ranks[at.rank&15] >> (at.file & 15) & bothSides
	above := o.ranks[(at.rank+2)&15] >> (at.file & 15) & bothSides
	return below | above<<1
}
