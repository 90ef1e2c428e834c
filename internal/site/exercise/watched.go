package exercise

import (
	"cmp"
	"context"
	"errors"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// ErrWatched refuses to forget progress that somebody else relies on.
var ErrWatched = errors.New("the progress in this set cannot be forgotten")

// A WatchedSource has sets whose progress is a record for somebody else, as homework
// is for a coach. Its learners cannot forget that progress.
type WatchedSource interface {
	Source

	// Progressed runs in the transaction that stores a command.
	Progressed(ctx context.Context, tx *store.Tx, ref Ref, progress Progress) error
}

func (s *Service) watcher(set string) (WatchedSource, bool) {
	source, _ := s.source(set)
	watcher, isWatched := source.(WatchedSource)
	return watcher, isWatched
}

// Forget deletes a user's progress in a set at their own wish.
func (s *Service) Forget(ctx context.Context, user int64, set string) error {
	if _, isWatched := s.watcher(set); isWatched {
		return ErrWatched
	}
	return s.db.Write(ctx, func(tx *store.Tx) error { return ForgetSet(ctx, tx, user, set) })
}

// Learner is one user in one set.
type Learner struct {
	User int64
	Set  string
}

// Work is progress as the person who watches it reads it.
type Work struct {
	Progress
	edition string // of the latest solve, or else of the latest try
}

// Predates reports whether the work was done before the item became the question that it now is.
func (w Work) Predates(item Item) bool { return w.edition != "" && w.edition != item.edition() }

// ReadGroupProgress is ReadProgress for several users and sets, in one query.
func ReadGroupProgress(ctx context.Context, db *store.DB, users []int64, sets []string) (map[Learner]map[string]Work, error) {
	amongUsers, userList := store.In(db, "user_id", users)
	amongSets, setList := store.In(db, "set_id", sets)
	records, err := store.All(ctx, db, scanRecord, selectRecords+`WHERE `+amongUsers+` AND `+amongSets, userList, setList)
	progress := map[Learner]map[string]Work{}
	for _, r := range records {
		learner := Learner{r.User, r.Set}
		if progress[learner] == nil {
			progress[learner] = map[string]Work{}
		}
		progress[learner][r.Item] = Work{r.Progress, cmp.Or(r.attempt.SolvedIn, r.attempt.Tried)}
	}
	return progress, err
}

// CountSolved counts, in one query, what each user has solved of the items that are listed for each set.
func CountSolved(ctx context.Context, db *store.DB, users []int64, items map[string][]string) (map[Learner]int, error) {
	var sets, paths []string
	for set, ids := range items {
		sets = append(sets, set)
		for _, id := range ids {
			paths = append(paths, set+"/"+id)
		}
	}
	type count struct {
		Learner
		solved int
	}
	scan := func(row store.Scanner) (c count, err error) {
		err = row.Scan(&c.User, &c.Set, &c.solved)
		return c, err
	}
	amongUsers, userList := store.In(db, "user_id", users)
	amongSets, setList := store.In(db, "set_id", sets)
	amongItems, pathList := store.In(db, "(set_id || '/' || item_id)", paths)
	counts, err := store.All(ctx, db, scan, `SELECT user_id, set_id, COUNT(*) FROM exercise_progress
		WHERE `+amongUsers+` AND `+amongSets+` AND solved_on_try > 0 AND `+amongItems+` GROUP BY user_id, set_id`,
		userList, setList, pathList)
	solved := make(map[Learner]int, len(counts))
	for _, c := range counts {
		solved[c.Learner] = c.solved
	}
	return solved, err
}
