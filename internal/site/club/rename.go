package club

import (
	"context"
	"errors"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const renameAction = "rename"

// maxFormerNames is small because each name has its own allowance of guesses at the password.
const maxFormerNames = 3

// errUnchanged undoes a change that would be none, and so keeps it out of the log.
var errUnchanged = errors.New("nothing has changed")

// Rename gives a member another name, which it returns as it will be shown. The old
// name becomes free, and signs the member in until somebody else takes it.
func (a *Admin) Rename(ctx context.Context, current, typed string) (string, error) {
	wanted, err := parseName(typed)
	if err != nil {
		return "", err
	}
	_, err = a.changeMember(ctx, current, renameAction, func(tx *store.Tx, user *store.User) error {
		if user.Name == wanted.text {
			return errUnchanged
		}
		_, err := tx.Exec(ctx, `UPDATE accounts SET name_key = ?, lower_shape = ?, written_shape = ? WHERE user_id = ?`,
			wanted.key, wanted.lowerShape, wanted.writtenShape, user.ID)
		if errors.Is(err, store.ErrDuplicate) {
			return ErrNameTaken
		} else if err != nil {
			return err
		}
		if err := keepFormerName(ctx, tx, user, wanted); err != nil {
			return err
		}
		subject := strconv.FormatInt(user.ID, 10)
		notify.Tell(ctx, tx, notify.Event{Kind: notify.AccountRenamed, Subject: subject, At: a.club.games.Now(), Other: user.ID}, user.ID)
		return tx.RenameUser(ctx, user, wanted.text)
	})
	if errors.Is(err, errUnchanged) {
		err = nil
	}
	return wanted.text, err
}

// keepFormerName notes the name that a user is about to lose. Of all who have had a
// name, it serves only the latest.
func keepFormerName(ctx context.Context, tx *store.Tx, user *store.User, next name) error {
	key := NameKey(user.Name)
	if key == next.key {
		return nil
	}
	_, err := tx.Exec(ctx, `DELETE FROM former_names WHERE name_key = ? OR (name_key = ? AND user_id = ?)`, key, next.key, user.ID)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `INSERT INTO former_names (name_key, user_id) VALUES (?, ?)`, key, user.ID); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `DELETE FROM former_names WHERE user_id = ? AND id NOT IN
		(SELECT id FROM former_names WHERE user_id = ? ORDER BY id DESC LIMIT ?)`, user.ID, user.ID, maxFormerNames)
	return err
}

// HolderOfName returns the one account that a NameKey leads to: that of the member who
// has the name, or else who last had it. If there is none, the error is store.ErrNotFound.
func (c *Club) HolderOfName(ctx context.Context, key string) (member int64, err error) {
	err = c.db.QueryRow(ctx, `SELECT user_id FROM (
		SELECT user_id, 1 AS turn FROM accounts WHERE name_key = ?
		UNION ALL SELECT user_id, 2 FROM former_names WHERE name_key = ?) AS holders
		ORDER BY turn LIMIT 1`, key, key).Scan(&member)
	return member, err
}

// ForgetFormerNames is the hook for a member who closes their account.
func ForgetFormerNames(ctx context.Context, tx *store.Tx, user int64) error {
	if _, err := tx.Exec(ctx, `DELETE FROM former_names WHERE user_id = ?`, user); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `UPDATE admin_actions SET former_name = '' WHERE user_id = ?`, user)
	return err
}
