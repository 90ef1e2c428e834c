package review

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A finished review is summed up once for each side, so that adding up a player's
// games needs neither their moves nor their findings.

// SummaryJob sums up the reviews that were finished before summaries were kept.
const SummaryJob jobs.Kind = "review-summaries"

const summariesPerWrite = 20

// A phaseSummary is one side's play in one phase of a game. It is stored.
type phaseSummary struct {
	Moves  int           `json:"moves"`
	Grades map[Grade]int `json:"grades,omitempty"`
	Loss   float64       `json:"loss"`
	Worst  Slip          `json:"worst,omitzero"`
}

// Slip is a move that earned a grade.
type Slip struct {
	Ply        int     `json:"ply"` // the moves up to and including it
	MoveNumber int     `json:"moveNumber"`
	Grade      Grade   `json:"grade"`
	Loss       float64 `json:"loss"`
}

// summarise returns each side's phases, by colour.
func summarise(start xiangqi.Position, findings []Finding) [2]map[Phase]phaseSummary {
	sides := [2]map[Phase]phaseSummary{{}, {}}
	position := start
	for ply, finding := range findings {
		phases, phase := sides[position.Turn()], phaseOf(start, position, ply)
		slip := Slip{Ply: ply + 1, MoveNumber: position.MoveNumber(), Grade: finding.Grade(), Loss: finding.Loss()}
		phases[phase] = phases[phase].with(slip)
		position, _ = position.Play(finding.Played.Moves[0]) // a move of the game
	}
	return sides
}

func (s phaseSummary) with(move Slip) phaseSummary {
	s.Moves++
	s.Loss += move.Loss
	if move.Grade == "" {
		return s
	}
	if s.Grades == nil {
		s.Grades = map[Grade]int{}
	}
	s.Grades[move.Grade]++
	if s.Worst.Grade == "" || move.Loss > s.Worst.Loss {
		s.Worst = move
	}
	return s
}

// saveSummaries does nothing for a review that has them already, or has been deleted.
func saveSummaries(ctx context.Context, tx *store.Tx, r *Review) error {
	key := fnv.New64a()
	fmt.Fprint(key, r.Game.Start().Hash(), r.Game.Moves())
	names := [2]string{xiangqi.Red: r.Record.Tags.Get("Red"), xiangqi.Black: r.Record.Tags.Get("Black")}
	for i, phases := range summarise(r.Game.Start(), r.Findings) {
		side := xiangqi.Color(i)
		content, err := json.Marshal(phases)
		if err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `INSERT INTO review_summaries
				(review_id, game_id, requested_at, side, moves_key, player, opponent, phases)
			SELECT id, game_id, requested_at, ?, CAST(? AS BIGINT), ?, ?, ? FROM reviews WHERE id = ?
			ON CONFLICT (review_id, side) DO NOTHING`,
			side.String(), int64(key.Sum64()), library.PersonKey(names[side]), shownName(names[side.Other()]), string(content), r.ID)
		if err != nil {
			return err
		}
	}
	return nil
}

// shownName cuts a tag down to what a list can show. It also drops any NUL, which PostgreSQL refuses.
func shownName(tag string) string {
	return fmt.Sprintf("%.100s", strings.ReplaceAll(tag, "\x00", ""))
}

// SummaryWorker returns the worker for SummaryJob.
func (q *Queue) SummaryWorker() jobs.Worker {
	return jobs.Worker{Kind: SummaryJob, Do: q.summariseOlder}
}

func (q *Queue) summariseOlder(ctx context.Context, lease *jobs.Lease) error {
	for last := ""; ; {
		ids, err := store.All(ctx, q.DB, store.Column[string], `SELECT id FROM reviews r WHERE id > ? AND status = 'done'
			AND NOT EXISTS (SELECT 1 FROM review_summaries WHERE review_id = r.id) ORDER BY id LIMIT ?`, last, summariesPerWrite)
		if err != nil || len(ids) == 0 {
			return err
		}
		if err := q.summariseAll(ctx, lease, ids); err != nil {
			return err
		}
		last = ids[len(ids)-1]
	}
}

func (q *Queue) summariseAll(ctx context.Context, lease *jobs.Lease, ids []string) error {
	var reviews []*Review
	for _, id := range ids {
		switch review, err := q.Find(ctx, id); {
		case errors.Is(err, store.ErrNotFound), errors.Is(err, errDamaged):
			continue // and the others are still counted
		case err != nil:
			return err
		default:
			reviews = append(reviews, review)
		}
	}
	return lease.Write(ctx, func(tx *store.Tx) error {
		for _, review := range reviews {
			if err := saveSummaries(ctx, tx, review); err != nil {
				return err
			}
		}
		return nil
	})
}
