package repertoire

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A move is stored as its two keys, big-endian, and then its two points.
const stepBytes = 8 + 8 + 1 + 1

// Sides lists the sides for which a user has a repertoire.
func Sides() []xiangqi.Color { return []xiangqi.Color{xiangqi.Red, xiangqi.Black} }

// Load returns a user's repertoire, which is empty at first.
func Load(ctx context.Context, from store.Querier, user int64, side xiangqi.Color) (*Repertoire, error) {
	content, err := readStored(ctx, from, user, side)
	if err != nil {
		return nil, err
	}
	return decode(side, content)
}

func readStored(ctx context.Context, from store.Querier, user int64, side xiangqi.Color) (content []byte, err error) {
	err = from.QueryRow(ctx, `SELECT moves FROM repertoires WHERE user_id = ? AND side = ?`, user, side.String()).Scan(&content)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return content, err
}

func decode(side xiangqi.Color, content []byte) (*Repertoire, error) {
	if len(content)%stepBytes != 0 {
		return nil, errors.New("a stored repertoire ends within a move")
	}
	loaded := withRoomFor(side, len(content)/stepBytes)
	for stored := range slices.Chunk(content, stepBytes) {
		id := MoveID{Key(binary.BigEndian.Uint64(stored)), Key(binary.BigEndian.Uint64(stored[8:]))}
		loaded.insert(step{id, xiangqi.Move{From: xiangqi.Square(stored[16]), To: xiangqi.Square(stored[17])}})
	}
	return loaded, nil
}

func (r *Repertoire) encode() []byte {
	content := make([]byte, 0, r.Size()*stepBytes)
	for _, known := range r.steps {
		content = binary.BigEndian.AppendUint64(content, uint64(known.From))
		content = binary.BigEndian.AppendUint64(content, uint64(known.To))
		content = append(content, byte(known.move.From), byte(known.move.To))
	}
	return content
}

func (r *Repertoire) save(ctx context.Context, tx *store.Tx, user int64) error {
	if r.Size() == 0 {
		_, err := tx.Exec(ctx, `DELETE FROM repertoires WHERE user_id = ? AND side = ?`, user, r.Side.String())
		return err
	}
	_, err := tx.Exec(ctx, `INSERT INTO repertoires (user_id, side, moves) VALUES (?, ?, ?)
		ON CONFLICT (user_id, side) DO UPDATE SET moves = excluded.moves`, user, r.Side.String(), r.encode())
	return err
}

// loadLocked keeps the user's other changes waiting.
func loadLocked(ctx context.Context, tx *store.Tx, user int64, side xiangqi.Color) (*Repertoire, error) {
	if err := tx.Lock(ctx, "repertoire:"+strconv.FormatInt(user, 10)); err != nil {
		return nil, err
	}
	return Load(ctx, tx, user, side)
}

// Add puts every line of a record in a repertoire, and returns the moves that were
// new. The record starts from the standard position, or from one in the repertoire.
func Add(ctx context.Context, db *store.DB, user int64, side xiangqi.Color, lines *record.Game) (added []MoveID, err error) {
	steps, err := stepsOf(lines)
	if err != nil {
		return nil, err
	}
	err = db.Write(ctx, func(tx *store.Tx) error {
		own, err := loadLocked(ctx, tx, user, side)
		if err != nil {
			return err
		}
		if added, err = own.add(steps); len(added) == 0 {
			return err
		}
		return own.save(ctx, tx, user)
	})
	return added, err
}

// Removal is what Remove has taken away.
type Removal struct {
	Moves int
	// Lines puts it all back when it is given to Add.
	Lines *record.Game
}

// Remove takes out the moves whose MoveID has one of these texts, and all that follows
// them unless another line leads there too. It passes over moves that are gone already.
func Remove(ctx context.Context, db *store.DB, user int64, side xiangqi.Color, ids []string) (Removal, error) {
	var before, after *Repertoire
	err := db.Write(ctx, func(tx *store.Tx) (err error) {
		if before, err = loadLocked(ctx, tx, user, side); err != nil {
			return err
		}
		after = before.without(ids)
		return after.save(ctx, tx, user)
	})
	if err != nil {
		return Removal{}, err
	}
	return Removal{before.Size() - after.Size(), before.linesMissingFrom(after)}, nil
}

// MergeUser is the hook for a guest who signs in. The member gets the lines of both,
// even if they are then too many to add to.
func MergeUser(ctx context.Context, tx *store.Tx, guest, member int64) error {
	for _, side := range Sides() {
		guests, err := loadLocked(ctx, tx, guest, side)
		if err != nil {
			return err
		}
		if guests.Size() == 0 {
			continue
		}
		members, err := loadLocked(ctx, tx, member, side)
		if err != nil {
			return err
		}
		for _, known := range guests.steps {
			if !members.Has(known.MoveID) {
				members.insert(known)
			}
		}
		if err := members.save(ctx, tx, member); err != nil {
			return err
		}
	}
	return EraseUser(ctx, tx, guest)
}

// EraseUser is the hook for a user who closes their account.
func EraseUser(ctx context.Context, tx *store.Tx, user int64) error {
	_, err := tx.Exec(ctx, `DELETE FROM repertoires WHERE user_id = ?`, user)
	return err
}
