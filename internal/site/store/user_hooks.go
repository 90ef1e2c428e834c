package store

import "context"

// MergeHook gives a member what a guest had, when the guest signs in.
type MergeHook func(ctx context.Context, tx *Tx, guest, member int64) error

// EraseHook deletes what is kept about a user who closes their account.
type EraseHook func(ctx context.Context, tx *Tx, user int64) error

// UpdateHook follows a change to a user's name or flags, after it is stored.
type UpdateHook func(ctx context.Context, tx *Tx, user int64) error

// NewNotice names a notice that has just been put in a user's inbox.
type NewNotice struct {
	User, ID      int64
	Kind, Subject string
}

// NoticeHook runs once for each new notice, in the transaction that stores it.
// That is among the last steps, so the hook must not call BeforeCommit.
type NoticeHook func(ctx context.Context, tx *Tx, notice NewNotice) error

// RenameHook follows an organiser's change of a member's name, after the UpdateHooks.
type RenameHook func(ctx context.Context, tx *Tx, user int64, former string) error

// BlockHook follows the beginning or the end of one user's block of another.
type BlockHook func(ctx context.Context, tx *Tx, user, other int64) error

// userHooks let each area of the site look after its own tables.
type userHooks struct {
	merge  []MergeHook
	erase  []EraseHook
	update []UpdateHook
	notice []NoticeHook
	rename []RenameHook
	block  []BlockHook
}

// OnMerge adds a hook to MergeUser. Call it before serving requests.
func (db *DB) OnMerge(hook MergeHook) { db.userHooks.merge = append(db.userHooks.merge, hook) }

// OnErase adds a hook to EraseUser. Call it before serving requests.
func (db *DB) OnErase(hook EraseHook) { db.userHooks.erase = append(db.userHooks.erase, hook) }

// OnUpdate adds a hook to UpdateUser. Call it before serving requests.
func (db *DB) OnUpdate(hook UpdateHook) { db.userHooks.update = append(db.userHooks.update, hook) }

// OnNotice adds a hook to RunNoticeHooks. Call it before serving requests.
func (db *DB) OnNotice(hook NoticeHook) { db.userHooks.notice = append(db.userHooks.notice, hook) }

// RunNoticeHooks is for package notify, which stores the notices.
func (tx *Tx) RunNoticeHooks(ctx context.Context, notice NewNotice) error {
	for _, hook := range tx.db.userHooks.notice {
		if err := hook(ctx, tx, notice); err != nil {
			return err
		}
	}
	return nil
}

// OnRename adds a hook to RenameUser. Call it before serving requests.
func (db *DB) OnRename(hook RenameHook) { db.userHooks.rename = append(db.userHooks.rename, hook) }

// OnBlock adds a hook to SetBlock. Call it before serving requests.
func (db *DB) OnBlock(hook BlockHook) { db.userHooks.block = append(db.userHooks.block, hook) }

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
