package review

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external"
	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Status says how far a review has come.
type Status string

// The statuses.
const (
	Pending   Status = "pending"
	Done      Status = "done"
	Failed    Status = "failed"
	Cancelled Status = "cancelled"
)

// Review is one that the site keeps, finished or not.
type Review struct {
	ID       string
	SiteGame bool           // GameID names a game played here, whose tags are not copied
	Engine   string         // the external engine that makes it, or empty
	Fault    external.Fault // of that engine, if it is why the review has failed
	Status   Status
	Record   *record.Game  // the main line only
	Game     *xiangqi.Game // at its end
	Findings []Finding     // of the moves judged so far
}

// Queue keeps reviews in the database, and has any node's Worker do them.
type Queue struct {
	DB        *store.DB
	Engines   *enginepool.Searchers
	Externals enginepool.Externals
	Tables    *tablebase.Service // may be nil
	Now       func() time.Time
}

// Request queues a review of a record's main line and returns its ID, which is
// siteGame if that is not empty. The same game is reviewed only once, but asking
// again goes on with a review that failed, was cancelled or is outdated.
func (q *Queue) Request(ctx context.Context, user int64, siteGame string, game *record.Game, rules xiangqi.RuleSet) (string, error) {
	return q.RequestFrom(ctx, "", user, siteGame, game, rules)
}

// RequestFrom is Request for a review by an external engine, which has an ID of its own.
func (q *Queue) RequestFrom(ctx context.Context, engine string, user int64, siteGame string, game *record.Game, rules xiangqi.RuleSet) (string, error) {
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
	if tagBytes(mainLine.Tags) > MaxTagBytes {
		return "", ErrLongTags
	}
	tree, err := analysis.TreeOf(mainLine, cmp.Or(rules, xiangqi.WXF))
	if err != nil {
		return "", err
	}
	content, err := json.Marshal(tree)
	if err != nil {
		return "", err
	}

	id, gameID, size := siteGame, any(siteGame), 0
	if siteGame == "" {
		digest := sha256.Sum256(content)
		id, gameID, size = hex.EncodeToString(digest[:10]), nil, len(content)
	}
	id += engineSuffix(engine)
	reopen, err := q.reopening(ctx, id)
	if err != nil {
		return "", err
	}
	return id, q.DB.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, requestsLock); err != nil {
			return err
		}
		if siteGame != "" {
			if err := requireMoves(ctx, tx, siteGame, played.Moves()); err != nil {
				return err
			}
		}
		_, err := tx.Exec(ctx, `INSERT INTO reviews (id, engine, game_id, requested_at, status, tree)
			VALUES (?, ?, ?, ?, 'pending', ?) ON CONFLICT (id) DO NOTHING`, id, engine, gameID, store.Millis(q.Now()), string(content))
		if err != nil {
			return err
		}
		if err := reopen(tx); err != nil {
			return err
		}
		return addRequest(ctx, tx, id, user, size)
	})
}

func tagBytes(tags record.Tags) (size int) {
	for _, tag := range tags {
		size += len(tag.Name) + len(tag.Value)
	}
	return size
}

// Progress returns a review's status and how many moves are judged, or store.ErrNotFound.
func (q *Queue) Progress(ctx context.Context, id string) (status Status, judged int, err error) {
	err = q.DB.QueryRow(ctx, `SELECT status, judged FROM reviews WHERE id = ?`, id).Scan(&status, &judged)
	return status, judged, err
}

var errDamaged = errors.New("damaged")

// Find returns a review, or store.ErrNotFound.
func (q *Queue) Find(ctx context.Context, id string) (*Review, error) {
	review := &Review{ID: id}
	var status, treeJSON, findingsJSON string
	row := q.DB.QueryRow(ctx, `SELECT game_id IS NOT NULL, engine, engine_fault, status, tree, findings FROM reviews WHERE id = ?`, id)
	if err := row.Scan(&review.SiteGame, &review.Engine, &review.Fault, &status, &treeJSON, &findingsJSON); err != nil {
		return nil, err
	}
	review.Status = Status(status)
	if err := review.decode(treeJSON, findingsJSON); err != nil {
		return nil, fmt.Errorf("review %s is %w: %v", id, errDamaged, err)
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
