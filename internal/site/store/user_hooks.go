package store

import "context"

// MergeHook gives a member what a guest had, when the guest signs in.
type MergeHook func(ctx context.Context, tx *Tx, guest, member int64) error

// EraseHook deletes what is kept about a user who closes their account.
type EraseHook func(ctx context.Context, tx *Tx, user int64) error

// UpdateHook follows a change to a user's name or flags, after it is stored.
type UpdateHook func(ctx context.Context, tx *Tx, user int64) error

// userHooks let each area of the site look after its own tables.
type userHooks struct {
	merge  []MergeHook
	erase  []EraseHook
	update []UpdateHook
}

// OnMerge adds a hook to MergeUser. Call it before serving requests.
func (db *DB) OnMerge(hook MergeHook) { db.userHooks.merge = append(db.userHooks.merge, hook) }

// OnErase adds a hook to EraseUser. Call it before serving requests.
func (db *DB) OnErase(hook EraseHook) { db.userHooks.erase = append(db.userHooks.erase, hook) }

// OnUpdate adds a hook to UpdateUser. Call it before serving requests.
func (db *DB) OnUpdate(hook UpdateHook) { db.userHooks.update = append(db.userHooks.update, hook) }

// MergeUser gives a member all that a guest or a stand-in had, through the hooks,
// and ends the guest's tokens.
func (tx *Tx) MergeUser(ctx context.Context, guest, member int64) error {
	for _, hook := range tx.db.userHooks.merge {
		if err := hook(ctx, tx, guest, member); err != nil {
			return err
		}
	}
	return tx.markDeparted(ctx, guest)
}

func (tx *Tx) runEraseHooks(ctx context.Context, user int64) error {
	for _, hook := range tx.db.userHooks.erase {
		if err := hook(ctx, tx, user); err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) runUpdateHooks(ctx context.Context, user int64) error {
	for _, hook := range tx.db.userHooks.update {
		if err := hook(ctx, tx, user); err != nil {
			return err
		}
	}
	return nil
}
