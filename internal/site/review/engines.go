package review

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// An external engine's review of a game is another review, whose ID is that of ours
// with a suffix. The kind of its job has the suffix too, so that only the nodes which
// have the engine claim it.

const engineMark = "~"

func engineSuffix(engine string) string {
	if engine == "" {
		return ""
	}
	digest := sha256.Sum256([]byte(engine))
	return engineMark + hex.EncodeToString(digest[:5])
}

func jobKindOf(id string) jobs.Kind {
	if start := strings.Index(id, engineMark); start >= 0 {
		return ReviewJob + jobs.Kind(id[start:])
	}
	return ReviewJob
}

// GameID returns the ID of the game that was played here, or "" for any other.
func (r *Review) GameID() string {
	if !r.SiteGame {
		return ""
	}
	return strings.TrimSuffix(r.ID, engineSuffix(r.Engine))
}

// ExternalWorkers returns a Worker for the reviews of each external engine.
func (q *Queue) ExternalWorkers() (workers []jobs.Worker) {
	for _, name := range q.Externals.Names() {
		worker := q.Worker()
		worker.Kind += jobs.Kind(engineSuffix(name))
		workers = append(workers, worker)
	}
	return workers
}

// SearchersOf returns the engine that makes a review, or an *external.Failure if this
// node lacks it.
func (q *Queue) SearchersOf(review *Review) (*enginepool.Searchers, error) {
	if review.Engine == "" {
		return q.Engines, nil
	}
	found, err := q.Externals.Find(review.Engine)
	return found.Searchers, err
}

// examineTwice gives examineWith a second try for an external engine, which starts anew after a failure.
func examineTwice(ctx context.Context, e enginepool.Searcher, tables *tablebase.Folder, game *xiangqi.Game, move xiangqi.Move, nodes int64) (Finding, error) {
	finding, err := examineWith(ctx, e, tables, game, move, nodes)
	if _, failed := errors.AsType[*external.Failure](err); failed && ctx.Err() == nil {
		return examineWith(ctx, e, tables, game, move, nodes)
	}
	return finding, err
}
