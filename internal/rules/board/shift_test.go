package board

import "testing"

func TestShiftsMoveEachPoint(t *testing.T) {
	for s := range Square(Squares) {
		for name, pair := range map[string][2]Bitboard{
			"Up":     {Bit(s).Up(), shifted(s, 0, 1)},
			"Down":   {Bit(s).Down(), shifted(s, 0, -1)},
			"Left":   {Bit(s).Left(), shifted(s, -1, 0)},
			"Right":  {Bit(s).Right(), shifted(s, 1, 0)},
			"Mirror": {Bit(s).Mirror(), Bit(s.Mirror())},
		} {
			if pair[0] != pair[1] {
				t.Errorf("%s of point %d gives %x, want %x", name, s, pair[0], pair[1])
			}
		}
	}
}
