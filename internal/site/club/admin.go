package club

import (
	"context"
	"errors"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Limits on what an admin does on the site. The command line has neither.
var (
	ErrOtherAdmin = errors.New("an admin's account is managed from the command line")
	ErrOwnResult  = errors.New("an admin cannot decide their own game")
)

// Admin holds the organiser's powers, and logs each use of them.
type Admin struct {
	club *Club
	user int64 // 0 for the command line
}

// AsAdmin returns the user's powers, or ErrAdminsOnly.
func (c *Club) AsAdmin(ctx context.Context, user *store.User) (*Admin, error) {
	allowed, err := role.InCharge(ctx, c.db, role.Person{User: user}, role.Site{})
	if err != nil {
		return nil, err
	}
	if !allowed {
		return nil, ErrAdminsOnly
	}
	return &Admin{club: c, user: user.ID}, nil
}

// AsHost returns the powers of whoever can open the database.
func (c *Club) AsHost() *Admin { return &Admin{club: c} }

func (a *Admin) isHost() bool { return a.user == 0 }

// CreateAccount registers a member, also while registration is closed. Only the
// host can make an admin.
func (a *Admin) CreateAccount(ctx context.Context, name, password string, admin bool) (user *store.User, err error) {
	if admin && !a.isHost() {
		return nil, ErrOtherAdmin
	}
	account, err := a.club.prepareAccount(ctx, name, password)
	if err != nil {
		return nil, err
	}
	err = a.club.db.Write(ctx, func(tx *store.Tx) error {
		user, err = a.insertMember(ctx, tx, account, admin)
		return err
	})
	return user, err
}

func (a *Admin) insertMember(ctx context.Context, tx *store.Tx, account newAccount, admin bool) (*store.User, error) {
	user, err := tx.CreateUser(ctx, a.club.games.Now())
	if err != nil {
		return nil, err
	}
	user.Admin = admin
	if err := a.club.insertAccount(ctx, tx, user, account); err != nil {
		return nil, err
	}
	return user, a.log(ctx, tx, logEntry{action: "create", user: user.ID})
}

// changeMember runs a change to the named member in a transaction, and logs it.
func (a *Admin) changeMember(ctx context.Context, name, action string, change func(*store.Tx, *store.User) error) (id int64, err error) {
	member, err := a.club.Member(ctx, name)
	if err != nil {
		return 0, err
	}
	return member.ID, a.club.db.Write(ctx, func(tx *store.Tx) error {
		return a.changeLocked(ctx, tx, member.ID, action, change)
	})
}

func (a *Admin) changeLocked(ctx context.Context, tx *store.Tx, member int64, action string, change func(*store.Tx, *store.User) error) error {
	user, err := lockUser(ctx, tx, member)
	switch {
	case err != nil:
		return err
	case user.Guest():
		return ErrNoPlayer
	case role.IsOrganiser(user) && !a.isHost():
		return ErrOtherAdmin
	}
	entry := logEntry{action: action, user: user.ID}
	if action == renameAction {
		entry.formerName = user.Name
	}
	if err := change(tx, user); err != nil {
		return err
	}
	return a.log(ctx, tx, entry)
}

// SetAdmin gives or takes a member's powers. Only the host can.
func (a *Admin) SetAdmin(ctx context.Context, name string, admin bool) error {
	if !a.isHost() {
		return ErrOtherAdmin
	}
	action := "revoke"
	if admin {
		action = "grant"
	}
	_, err := a.changeMember(ctx, name, action, func(tx *store.Tx, user *store.User) error {
		user.Admin = admin
		return tx.UpdateUser(ctx, user)
	})
	return err
}

// ResetPassword sets a member's password, and ends all their sessions and API tokens.
func (a *Admin) ResetPassword(ctx context.Context, name, password string) error {
	hash, err := a.club.passwords.hash(ctx, password)
	if err != nil {
		return err
	}
	_, err = a.changeMember(ctx, name, "reset-password", func(tx *store.Tx, user *store.User) error {
		return a.club.issuePassword(ctx, tx, user.ID, hash)
	})
	return err
}

// Ban shuts a member out, removes their seeks and gives up their unfinished games.
func (a *Admin) Ban(ctx context.Context, name string) error {
	id, err := a.changeMember(ctx, name, "ban", func(tx *store.Tx, user *store.User) error {
		if err := a.club.DropSeeks(ctx, tx, user.ID); err != nil {
			return err
		}
		if err := queueWithdrawal(ctx, tx, user.ID); err != nil {
			return err
		}
		user.Banned = true
		return tx.UpdateUser(ctx, user)
	})
	if err != nil {
		return err
	}
	return a.club.games.Withdraw(ctx, id)
}

// Unban lets a member back in.
func (a *Admin) Unban(ctx context.Context, name string) error {
	_, err := a.changeMember(ctx, name, "unban", func(tx *store.Tx, user *store.User) error {
		user.Banned = false
		return tx.UpdateUser(ctx, user)
	})
	return err
}

// CorrectResult decides a game, finished or not; xiangqi.Ongoing voids it.
// Ratings and totals change in the same transaction.
func (a *Admin) CorrectResult(ctx context.Context, id string, result xiangqi.Result) (*game.Snapshot, error) {
	before, err := a.club.games.Game(ctx, id)
	if err != nil {
		return nil, err
	}
	if _, seated := before.SideOf(a.user); seated {
		return nil, ErrOwnResult
	}
	after, err := a.club.games.Adjudicate(ctx, id, result)
	if err != nil || after.Version == before.Version {
		return after, err
	}
	ctx = context.WithoutCancel(ctx) // the result stands, so it must be logged
	return after, a.club.db.Write(ctx, func(tx *store.Tx) error {
		return a.log(ctx, tx, logEntry{action: "result", game: id, result: result})
	})
}

// SetRegistration opens or closes registration. Guests can play either way.
func (a *Admin) SetRegistration(ctx context.Context, open bool) error {
	value, action := "closed", "close-registration"
	if open {
		value, action = "open", "open-registration"
	}
	return a.club.db.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, `INSERT INTO club_settings (name, value) VALUES ('registration', ?)
			ON CONFLICT (name) DO UPDATE SET value = excluded.value`, value)
		if err != nil {
			return err
		}
		return a.log(ctx, tx, logEntry{action: action})
	})
}

// RegistrationOpen reports whether anyone may register.
func (c *Club) RegistrationOpen(ctx context.Context) (bool, error) {
	err := requireOpenRegistration(ctx, c.db)
	if errors.Is(err, ErrRegistrationClosed) {
		return false, nil
	}
	return err == nil, err
}

func requireOpenRegistration(ctx context.Context, from store.Querier) error {
	var value string
	err := from.QueryRow(ctx, `SELECT value FROM club_settings WHERE name = 'registration'`).Scan(&value)
	if value == "closed" {
		return ErrRegistrationClosed
	}
	return notFoundAs(err, nil)
}
