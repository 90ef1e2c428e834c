package club

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// The limits on notices.
const (
	MaxNotices      = 20
	MaxNoticeLength = 2000 // in characters
)

// PageTopic is announced when the notices change, or who is online.
const PageTopic = "club-page"

// Reasons for refusing a notice.
var (
	ErrNoticeLength   = fmt.Errorf("a notice has 1 to %d characters", MaxNoticeLength)
	ErrTooManyNotices = fmt.Errorf("a club has at most %d notices", MaxNotices)
)

// Notice is an organiser's message to the whole club.
type Notice struct {
	ID       int64     `json:"id"`
	Text     string    `json:"text" doc:"Plain text, with line breaks"`
	PostedAt time.Time `json:"postedAt"`
}

// Notices lists the notices, newest first.
func (c *Club) Notices(ctx context.Context) ([]Notice, error) { return readNotices(ctx, c.db) }

func readNotices(ctx context.Context, from store.Querier) ([]Notice, error) {
	scan := func(row store.Scanner) (notice Notice, err error) {
		err = row.Scan(&notice.ID, &notice.Text, store.Time(&notice.PostedAt))
		return notice, err
	}
	return store.All(ctx, from, scan, `SELECT id, text, posted_at FROM club_notices ORDER BY id DESC`)
}

// PostNotice adds a notice. If one says the same already, it returns that one.
func (a *Admin) PostNotice(ctx context.Context, typed string) (notice Notice, err error) {
	text := strings.TrimSpace(strings.Map(dropControl, typed))
	if text == "" || utf8.RuneCountInString(text) > MaxNoticeLength {
		return Notice{}, ErrNoticeLength
	}
	err = a.club.db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, "notices"); err != nil {
			return err
		}
		posted, err := readNotices(ctx, tx)
		if err != nil {
			return err
		}
		if same := slices.IndexFunc(posted, func(n Notice) bool { return n.Text == text }); same >= 0 {
			notice = posted[same]
			return nil
		}
		if len(posted) >= MaxNotices {
			return ErrTooManyNotices
		}
		notice.Text = text
		err = tx.QueryRow(ctx, `INSERT INTO club_notices (text, posted_at) VALUES (?, ?) RETURNING id, posted_at`,
			text, store.Millis(a.club.games.Now())).Scan(&notice.ID, store.Time(&notice.PostedAt))
		if err != nil {
			return err
		}
		tx.Announce(PageTopic)
		return a.log(ctx, tx, logEntry{action: "post-notice"})
	})
	return notice, err
}

func dropControl(r rune) rune {
	if unicode.IsControl(r) && r != '\n' && r != '\t' {
		return -1
	}
	return r
}

// RemoveNotice takes a notice down, unless it is gone already.
func (a *Admin) RemoveNotice(ctx context.Context, id int64) error {
	return a.club.db.Write(ctx, func(tx *store.Tx) error {
		removed, err := tx.Exec(ctx, `DELETE FROM club_notices WHERE id = ?`, id)
		if err != nil || removed == 0 {
			return err
		}
		tx.Announce(PageTopic)
		return a.log(ctx, tx, logEntry{action: "remove-notice"})
	})
}
