package review

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
)

// IsOutdated reports whether a finished review judged moves by the engine alone
// that the endgame tables could now judge. Asking for it again has that done.
func (q *Queue) IsOutdated(r *Review) bool { return q.firstOutdated(r) >= 0 }

// firstOutdated returns the first ply that is in a table or leads into one, and has no verdict; or -1.
func (q *Queue) firstOutdated(r *Review) int {
	if r.Status != Done || q.Tables == nil {
		return -1
	}
	classes := tablebase.ClassesOf(r.Game)
	offered := map[material.Class]bool{}
	for _, class := range slices.Compact(slices.Clone(classes)) {
		offered[class] = q.Tables.Offers(class)
	}
	for ply, finding := range r.Findings {
		if finding.Played.Table == nil && finding.Withheld == "" && (offered[classes[ply]] || offered[classes[ply+1]]) {
			return ply
		}
	}
	return -1
}

// reopening returns the step that makes an outdated review go on from its first
// outdated move. For any other, the step does nothing.
func (q *Queue) reopening(ctx context.Context, id string) (func(*store.Tx) error, error) {
	nothing := func(*store.Tx) error { return nil }
	review, err := q.Find(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return nothing, nil
	} else if err != nil {
		return nil, err
	}
	kept := q.firstOutdated(review)
	if kept < 0 {
		return nothing, nil
	}
	findings, err := json.Marshal(review.Findings[:kept])
	return func(tx *store.Tx) error {
		reopened, err := tx.Exec(ctx, `UPDATE reviews SET status = 'pending', findings = ?, judged = ?
			WHERE id = ? AND status = 'done' AND judged = ?`, string(findings), kept, id, len(review.Findings))
		if err == nil && reopened > 0 {
			_, err = tx.Exec(ctx, `DELETE FROM review_summaries WHERE review_id = ?`, id)
		}
		return err
	}, err
}

// AwaitsTables reports whether a review must wait for the standard set, and has
// that built. With only a part of the set, its findings would depend on timing.
func (q *Queue) AwaitsTables(r *Review) bool {
	return r.Status == Pending && q.Tables != nil && q.Tables.WantFor(r.Game).State == tablebase.Building
}

func (q *Queue) folder() *tablebase.Folder {
	if q.Tables == nil {
		return nil
	}
	return q.Tables.Folder
}
