package repertoire

import (
	"encoding/binary"
	"encoding/hex"

	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Key identifies a position together with its mirror image. Keys are stored.
type Key uint64

// KeyOf returns the key of a position.
func KeyOf(position xiangqi.Position) Key {
	const mirror, exchange = true, false
	image, _ := play.Reflected(position.Setup(), mirror, exchange).Position() // the rules are the same on both wings
	return Key(min(position.Hash(), image.Hash()))
}

func (k Key) String() string {
	return hex.EncodeToString(binary.BigEndian.AppendUint64(nil, uint64(k)))
}

// orient carries a move between a position with this key and the image of it whose
// hash the key is, in either direction.
func (k Key) orient(move xiangqi.Move, position xiangqi.Position) xiangqi.Move {
	if Key(position.Hash()) == k {
		return move
	}
	return ecco.Mirrored(move)
}

// MoveID identifies a move by the positions before and after it, so that it is the
// same on either wing and after any order of moves.
type MoveID struct{ From, To Key }

func (id MoveID) String() string { return id.From.String() + id.To.String() }
