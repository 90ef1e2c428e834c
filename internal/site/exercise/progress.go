package exercise

import (
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// maxWrongMoves is how many of an item's wrong moves are kept, the earliest first.
const maxWrongMoves = 20

// Progress is what one user has done at one item.
type Progress struct {
	Tries       int       // each slip, giving up and solve is one
	SolvedOnTry int       // the try of the first solve, or 0
	SolvedAt    time.Time // of the first solve
	Helped      bool      // a hint or the solution came before it
	Solves      int
	CleanSolves int // those with no slip or help in the same attempt
	Wrong       []WrongMove
	TriedAt     time.Time // of the latest command
	Schedule
}

// WrongMove is a slip, with the position before it.
type WrongMove struct {
	Position xiangqi.Position `json:"fen"`
	Move     xiangqi.Move     `json:"move"`
}

// Solved reports whether the item has ever been solved.
func (p Progress) Solved() bool { return p.SolvedOnTry > 0 }

func (p *Progress) addWrong(wrong WrongMove) {
	isKnown := slices.ContainsFunc(p.Wrong, func(known WrongMove) bool {
		return known.Move == wrong.Move && known.Position.Hash() == wrong.Position.Hash()
	})
	if !isKnown && len(p.Wrong) < maxWrongMoves {
		p.Wrong = append(slices.Clip(p.Wrong), wrong)
	}
}

// followedBy returns the progress of somebody who did p and then later.
func (p Progress) followedBy(later Progress) Progress {
	if !p.Solved() {
		p.Helped = p.Helped || later.Helped
		if later.Solved() {
			p.SolvedOnTry, p.SolvedAt = p.Tries+later.SolvedOnTry, later.SolvedAt
		}
	}
	p.Tries += later.Tries
	p.Solves += later.Solves
	p.CleanSolves += later.CleanSolves
	for _, wrong := range later.Wrong {
		p.addWrong(wrong)
	}
	p.TriedAt = later.TriedAt
	if !later.Due.IsZero() {
		p.Schedule = later.Schedule
	}
	return p
}

// Summary is one user's progress through a set.
type Summary struct {
	Items    []string
	Progress map[string]Progress // lacks the items that were never tried
	Solved   int
	Due      int

	// Next is the item that has been due for longest, or else the first that is
	// neither solved nor scheduled. It is empty when there is nothing to do.
	Next string
}

func summarise(items []string, progress map[string]Progress, now time.Time) Summary {
	summary := Summary{Items: items, Progress: progress}
	var firstNew string
	for _, item := range items {
		done := progress[item]
		if done.Solved() {
			summary.Solved++
		} else if firstNew == "" && done.Due.IsZero() {
			firstNew = item
		}
		if done.IsDue(now) {
			if summary.Due == 0 || done.Due.Before(progress[summary.Next].Due) {
				summary.Next = item
			}
			summary.Due++
		}
	}
	if summary.Due == 0 {
		summary.Next = firstNew
	}
	return summary
}
