package club

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Reasons for refusing to register or sign in.
var (
	ErrRegistrationClosed = errors.New("registration is closed")
	ErrRegistered         = errors.New("already signed in to an account")
	ErrWrongCredentials   = errors.New("the name or the password is wrong")
)

// Credentials are what a person types to register or sign in.
type Credentials struct {
	Name     string
	Password string
	Device   string // labels the session
}

// Session is a member who has just signed in, and the secret that proves it.
type Session struct {
	User   *store.User
	Secret string
}

// Register makes an account. The visitor is nil, or a guest who becomes the
// member and so keeps everything.
func (c *Club) Register(ctx context.Context, visitor *store.User, credentials Credentials) (Session, error) {
	if visitor != nil && !visitor.Guest() {
		return Session{}, ErrRegistered
	}
	if err := requireOpenRegistration(ctx, c.db); err != nil {
		return Session{}, err
	}
	account, err := c.prepareAccount(ctx, credentials.Name, credentials.Password)
	if err != nil {
		return Session{}, err
	}
	var session Session
	err = c.db.Write(ctx, func(tx *store.Tx) (err error) {
		if err := requireOpenRegistration(ctx, tx); err != nil {
			return err
		}
		session, err = c.enrol(ctx, tx, visitor, account, credentials.Device)
		return err
	})
	return session, err
}

// enrol gives an account to the visitor, who may be nil, and signs them in.
func (c *Club) enrol(ctx context.Context, tx *store.Tx, visitor *store.User, account newAccount, device string) (session Session, err error) {
	if session.User, err = c.userToRegister(ctx, tx, visitor); err != nil {
		return Session{}, err
	}
	if err := c.insertAccount(ctx, tx, session.User, account); err != nil {
		return Session{}, err
	}
	if err := c.games.RateAwaitingGames(ctx, tx, session.User.ID); err != nil {
		return Session{}, err
	}
	session.Secret, err = c.openSession(ctx, tx, session.User.ID, device)
	return session, err
}

func (c *Club) userToRegister(ctx context.Context, tx *store.Tx, visitor *store.User) (*store.User, error) {
	if visitor == nil {
		return tx.CreateUser(ctx, c.games.Now())
	}
	guest, err := lockUser(ctx, tx, visitor.ID)
	if err != nil {
		return nil, err
	}
	if !guest.Guest() {
		return nil, ErrRegistered
	}
	// Whoever else knew the guest's token must not gain the account with it.
	return guest, tx.RevokeTokens(ctx, guest.ID, 0)
}

// lockUser reads a user, and keeps other changes to the account waiting.
func lockUser(ctx context.Context, tx *store.Tx, id int64) (*store.User, error) {
	if err := tx.Lock(ctx, "account:"+strconv.FormatInt(id, 10)); err != nil {
		return nil, err
	}
	return store.FindUser(ctx, tx, id)
}

// newAccount is what can be worked out before the transaction.
type newAccount struct {
	name name
	hash string
}

func (c *Club) prepareAccount(ctx context.Context, typedName, password string) (account newAccount, err error) {
	if account.name, err = parseName(typedName); err != nil {
		return account, err
	}
	// Hashing is slow and shared, so it is not spent on a name that must be refused.
	if err := c.requireFreeName(ctx, account.name); err != nil {
		return account, err
	}
	account.hash, err = c.passwords.hash(ctx, password)
	return account, err
}

func (c *Club) requireFreeName(ctx context.Context, wanted name) error {
	var taken bool
	err := c.db.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM accounts WHERE name_key = ? OR lower_shape = ? OR written_shape = ?)`,
		wanted.key, wanted.lowerShape, wanted.writtenShape).Scan(&taken)
	if err == nil && taken {
		return ErrNameTaken
	}
	return err
}

func (c *Club) insertAccount(ctx context.Context, tx *store.Tx, user *store.User, account newAccount) error {
	_, err := tx.Exec(ctx, `INSERT INTO accounts (user_id, name_key, lower_shape, written_shape, password_hash,
		registered_at) VALUES (?, ?, ?, ?, ?, ?)`, user.ID, account.name.key, account.name.lowerShape,
		account.name.writtenShape, account.hash, store.Millis(c.games.Now()))
	if errors.Is(err, store.ErrDuplicate) {
		return ErrNameTaken
	} else if err != nil {
		return err
	}
	user.Name = account.name.text
	return tx.UpdateUser(ctx, user)
}

// SignIn opens a session. If the visitor, who may be nil, is a guest, the
// member gets the guest's games.
func (c *Club) SignIn(ctx context.Context, visitor *store.User, credentials Credentials) (Session, error) {
	member, hash, err := c.checkCredentials(ctx, credentials)
	if err != nil {
		return Session{}, err
	}

	var session Session
	merged := false
	err = c.db.Write(ctx, func(tx *store.Tx) (err error) {
		if session.User, err = lockAccount(ctx, tx, member, hash); err != nil {
			return err
		}
		if merged, err = mergeVisitor(ctx, tx, visitor, member); err != nil {
			return err
		}
		session.Secret, err = c.openSession(ctx, tx, member, credentials.Device)
		return err
	})
	if err == nil && merged {
		// What the guest still has are games against this very member, which nobody
		// can continue. If this fails the job ends them, and the session stands.
		_ = c.games.Withdraw(ctx, visitor.ID)
	}
	return session, err
}

// checkCredentials returns whose password it is, and the hash for lockAccount.
func (c *Club) checkCredentials(ctx context.Context, credentials Credentials) (member int64, hash string, err error) {
	key := NameKey(credentials.Name)
	if strings.ContainsRune(key, 0) {
		return 0, "", ErrWrongCredentials // and PostgreSQL would refuse the question
	}
	member, err = c.HolderOfName(ctx, key)
	if err != nil {
		// Names are public, so answering sooner for one that nobody has tells nothing.
		return 0, "", notFoundAs(err, ErrWrongCredentials)
	}
	hash, err = c.checkPassword(ctx, member, credentials.Password)
	if errors.Is(err, ErrWrongPassword) {
		return 0, "", ErrWrongCredentials
	}
	return member, hash, err
}

func mergeVisitor(ctx context.Context, tx *store.Tx, visitor *store.User, member int64) (bool, error) {
	if visitor == nil || !visitor.Guest() {
		return false, nil
	}
	guest, err := lockUser(ctx, tx, visitor.ID)
	if err != nil || !guest.Guest() {
		return false, err
	}
	if err := queueWithdrawal(ctx, tx, guest.ID); err != nil {
		return false, err
	}
	return true, tx.MergeUser(ctx, guest.ID, member)
}

// checkPassword returns the hash that the password matches, for lockAccount.
func (c *Club) checkPassword(ctx context.Context, user int64, password string) (string, error) {
	hash, err := passwordHash(ctx, c.db, user)
	if err != nil {
		return "", err
	}
	if password, err = c.asOnCard(ctx, user, password); err != nil {
		return "", err
	}
	return hash, c.passwords.verify(ctx, password, hash)
}

func passwordHash(ctx context.Context, from store.Querier, user int64) (hash string, err error) {
	err = from.QueryRow(ctx, `SELECT password_hash FROM accounts WHERE user_id = ?`, user).Scan(&hash)
	return hash, notFoundAs(err, ErrMembersOnly)
}

// lockAccount is lockUser for someone whose password was checked outside the
// transaction, and may have been changed since.
func lockAccount(ctx context.Context, tx *store.Tx, id int64, checkedHash string) (*store.User, error) {
	user, err := lockUser(ctx, tx, id)
	if err != nil {
		return nil, err
	}
	hash, err := passwordHash(ctx, tx, id)
	switch {
	case err != nil:
		return nil, err
	case hash != checkedHash:
		return nil, ErrWrongPassword
	case user.Banned:
		return nil, ErrBanned
	}
	return user, nil
}

// ChangePassword sets a new password, and ends every session and API token but
// the one in use.
func (c *Club) ChangePassword(ctx context.Context, user *store.User, current, next string) error {
	oldHash, err := c.checkPassword(ctx, user.ID, current)
	if err != nil {
		return err
	}
	newHash, err := c.passwords.hash(ctx, next)
	if err != nil {
		return err
	}
	return c.db.Write(ctx, func(tx *store.Tx) error {
		if _, err := lockAccount(ctx, tx, user.ID, oldHash); err != nil {
			return err
		}
		return c.replacePassword(ctx, tx, user.ID, newHash, user.Token)
	})
}

func (c *Club) replacePassword(ctx context.Context, tx *store.Tx, user int64, hash string, keptToken int64) error {
	if _, err := tx.Exec(ctx, `UPDATE accounts SET password_hash = ? WHERE user_id = ?`, hash, user); err != nil {
		return err
	}
	if err := EndCards(ctx, tx, user); err != nil {
		return err
	}
	for _, hook := range c.passwordHooks {
		if err := hook(ctx, tx, user); err != nil {
			return err
		}
	}
	return tx.RevokeTokens(ctx, user, keptToken)
}

// DeleteAccount gives up the member's unfinished games and erases the account.
// Finished games stay, as a guest's, and the name becomes free.
func (c *Club) DeleteAccount(ctx context.Context, user *store.User, password string) error {
	hash, err := c.checkPassword(ctx, user.ID, password)
	if err != nil {
		return err
	}
	// Games go first: after a failure here the member can still try again.
	if err := c.games.Withdraw(ctx, user.ID); err != nil {
		return err
	}
	err = c.db.Write(ctx, func(tx *store.Tx) error {
		if _, err := lockAccount(ctx, tx, user.ID, hash); err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, `DELETE FROM accounts WHERE user_id = ?`, user.ID); err != nil {
			return err
		}
		if err := queueWithdrawal(ctx, tx, user.ID); err != nil {
			return err
		}
		return tx.EraseUser(ctx, user.ID)
	})
	if err != nil {
		return err
	}
	return c.games.Withdraw(ctx, user.ID) // a seek may have been accepted meanwhile
}
