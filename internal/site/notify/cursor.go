package notify

import (
	"context"
	"errors"
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// pageSize is how many events are read at a time.
const pageSize = 100

// Reasons why events cannot be read.
var (
	ErrBadCursor = errors.New("that is not a cursor")
	ErrGap       = errors.New("the events since that cursor are no longer known")
	ErrRevoked   = errors.New("the token was revoked, or its user banned")
)

// Cursor is a place among a user's events. The zero value is before the first.
type Cursor struct {
	number int64

	// stamp is the time of the event. It tells the event from another that got the
	// same number after a backup was restored, or in another account.
	stamp int64
}

const cursorFormat = "%d-%d"

func (c Cursor) String() string { return fmt.Sprintf(cursorFormat, c.number, c.stamp) }

// ParseCursor is the reverse of Cursor.String.
func ParseCursor(text string) (Cursor, error) {
	var c Cursor
	if _, err := fmt.Sscanf(text, cursorFormat, &c.number, &c.stamp); err != nil || c.number < 0 || c.String() != text {
		return Cursor{}, ErrBadCursor
	}
	return c, nil
}

// Entry is a stored event.
type Entry struct {
	Event
	Cursor Cursor
}

const selectEntries = `SELECT number, kind, subject, happened_at FROM events WHERE user_id = ?`

func scanEntry(row store.Scanner) (e Entry, err error) {
	err = row.Scan(&e.Cursor.number, &e.Kind, &e.Subject, store.Time(&e.At))
	e.Cursor.stamp = e.At.UnixMilli()
	return e, err
}

// fromValidTokens joins each token of a user who is not banned to the user's counter.
const fromValidTokens = ` FROM tokens t JOIN users u ON u.id = t.user_id AND NOT u.banned
	LEFT JOIN event_counters c ON c.user_id = u.id `

// Latest returns the place after all of the user's events, or ErrRevoked.
func (h *Hub) Latest(ctx context.Context, user *store.User) (c Cursor, err error) {
	err = h.db.QueryRow(ctx, `SELECT COALESCE(c.latest, 0), COALESCE(e.happened_at, 0)`+fromValidTokens+
		`LEFT JOIN events e ON e.user_id = u.id AND e.number = c.latest WHERE t.id = ?`, user.Token).
		Scan(&c.number, &c.stamp)
	if errors.Is(err, store.ErrNotFound) {
		return c, ErrRevoked
	}
	return c, err
}

// After returns the next of the user's events after the cursor, or none if that
// is the latest. It never skips one, but returns ErrGap.
func (h *Hub) After(ctx context.Context, user *store.User, cursor Cursor) ([]Entry, error) {
	latest, err := h.Latest(ctx, user)
	switch {
	case err != nil || latest == cursor:
		return nil, err
	case latest.number < cursor.number:
		return nil, ErrGap
	}
	// Stopping at the latest leaves out what has happened since the token was checked.
	entries, err := store.All(ctx, h.db, scanEntry, selectEntries+` AND number BETWEEN ? AND ? ORDER BY number LIMIT ?`,
		user.ID, cursor.number, latest.number, pageSize)
	if err != nil {
		return nil, err
	}
	if len(entries) > 0 && entries[0].Cursor == cursor {
		entries = entries[1:]
	}
	if len(entries) == 0 && latest.number > cursor.number {
		return nil, ErrGap
	}
	for i, entry := range entries {
		if entry.Cursor.number != cursor.number+int64(i)+1 {
			return nil, ErrGap
		}
	}
	return entries, nil
}
