package review

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// MaxPending is how many unfinished reviews one user may have asked for.
const MaxPending = 10

// ErrTooManyPending refuses a request past MaxPending.
var ErrTooManyPending = fmt.Errorf("more than %d reviews are waiting", MaxPending)

// Status says how far a review has come.
type Status string

// The statuses.
const (
	Pending Status = "pending"
	Done    Status = "done"
	Failed  Status = "failed"
)

// Review is one that the site keeps, finished or not.
type Review struct {
	ID       string
	SiteGame bool // ID is that of a game played here, whose tags are not copied
	Status   Status
	Record   *record.Game  // the main line only
	Game     *xiangqi.Game // at its end
	Findings []Finding     // of the moves judged so far
}

// Queue keeps reviews in the database, and has any node's Worker do them.
type Queue struct {
	DB      *store.DB
	Engines *enginepool.Searchers
	Now     func() time.Time
}

// Request queues a review of a record's main line and returns its ID, which is
// siteGame if that is not empty. The same game is reviewed only once, but asking
// again gives a failed review another try.
func (q *Queue) Request(ctx context.Context, user int64, siteGame string, game *record.Game, rules xiangqi.RuleSet) (string, error) {
	played, err := game.Replay(xiangqi.Rules{Set: rules})
	if err != nil {
		return "", err
	}
	if err := Reviewable(played); err != nil {
		return "", err
	}
	mainLine := record.New(played.Start(), played.Moves()...)
	if siteGame == "" {
		mainLine.Tags, mainLine.Result = game.Tags, game.Result
	}
	tree, err := analysis.TreeOf(mainLine, cmp.Or(rules, xiangqi.WXF))
	if err != nil {
		return "", err
	}
	content, err := json.Marshal(tree)
	if err != nil {
		return "", err
	}

	id, gameID := siteGame, any(siteGame)
	if siteGame == "" {
		digest := sha256.Sum256(content)
		id, gameID = hex.EncodeToString(digest[:10]), nil
	}
	return id, q.DB.Write(ctx, func(tx *store.Tx) error {
		queued, err := tx.Exec(ctx, `
			INSERT INTO reviews (id, game_id, requested_by, requested_at, status, tree)
			VALUES (?, ?, ?, ?, 'pending', ?)
			ON CONFLICT (id) DO UPDATE SET status = 'pending'
			WHERE reviews.status = 'failed'`,
			id, gameID, user, store.Millis(q.Now()), string(content))
		if err != nil || queued == 0 {
			return err
		}
		var pending int
		row := tx.QueryRow(ctx, `SELECT COUNT(*) FROM reviews WHERE status = 'pending' AND requested_by = ?`, user)
		if err := row.Scan(&pending); err != nil {
			return err
		}
		if pending > MaxPending {
			return ErrTooManyPending
		}
		return jobs.Add(ctx, tx, ReviewJob, id)
	})
}

// MergeUser gives a member the reviews that they asked for as a guest, so that
// they hear when those end.
func MergeUser(ctx context.Context, tx *store.Tx, guest, member int64) error {
	_, err := tx.Exec(ctx, `UPDATE reviews SET requested_by = ? WHERE requested_by = ?`, member, guest)
	return err
}

// EraseUser deletes the reviews that a user who closes their account asked for,
// since their tags may name the user. Those of site games hold no names, and stay.
func EraseUser(ctx context.Context, tx *store.Tx, user int64) error {
	_, err := tx.Exec(ctx, `DELETE FROM reviews WHERE requested_by = ? AND game_id IS NULL`, user)
	return err
}

// Find returns a review, or store.ErrNotFound.
func (q *Queue) Find(ctx context.Context, id string) (*Review, error) {
	review := &Review{ID: id}
	var status, treeJSON, findingsJSON string
	row := q.DB.QueryRow(ctx, `SELECT game_id IS NOT NULL, status, tree, findings FROM reviews WHERE id = ?`, id)
	if err := row.Scan(&review.SiteGame, &status, &treeJSON, &findingsJSON); err != nil {
		return nil, err
	}
	review.Status = Status(status)
	if err := review.decode(treeJSON, findingsJSON); err != nil {
		return nil, fmt.Errorf("review %s is damaged: %v", id, err)
	}
	return review, nil
}

func (r *Review) decode(treeJSON, findingsJSON string) (err error) {
	var tree analysis.Tree
	if err = json.Unmarshal([]byte(treeJSON), &tree); err != nil {
		return err
	}
	if r.Record, err = tree.Record(); err != nil {
		return err
	}
	if r.Game, err = r.Record.Replay(xiangqi.Rules{Set: tree.Rules}); err != nil {
		return err
	}
	return json.Unmarshal([]byte(findingsJSON), &r.Findings)
}
