package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type adminCommand struct {
	databaseFlag

	Create        adminCreateCommand       `cmd:"" help:"Make a new account that is an admin."`
	Grant         adminGrantCommand        `cmd:"" help:"Make a member an admin."`
	Revoke        adminRevokeCommand       `cmd:"" help:"Make an admin a plain member."`
	ResetPassword adminResetCommand        `cmd:"" help:"Give a member a new password, sign them out everywhere, and remove their email address."`
	Rename        adminRenameCommand       `cmd:"" help:"Give a member another name."`
	Ban           adminBanCommand          `cmd:"" help:"Shut a member out, and end their unfinished games."`
	Unban         adminUnbanCommand        `cmd:"" help:"Let a banned member back in."`
	Registration  adminRegistrationCommand `cmd:"" help:"Open or close registration."`
	Result        adminResultCommand       `cmd:"" help:"Set or correct a game's result, with ratings and totals."`
}

// actAsHost may be called while the site is running.
func actAsHost(db *store.DB, action func(*club.Admin) error) error {
	services := app.New(db, app.Options{})
	defer services.Close()
	return action(services.Club.AsHost())
}

// change acts on a database that must exist.
func (c *adminCommand) change(ctx context.Context, action func(*club.Admin) error) error {
	db, err := c.openExisting(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	return actAsHost(db, action)
}

type memberArgument struct {
	Name string `arg:"" help:"The member's name."`
}

// report says what became of the member, or why nothing did.
func (m memberArgument) report(con *console, err error, outcome string) error {
	if err != nil {
		return fmt.Errorf("%q: %w", m.Name, err)
	}
	fmt.Fprintf(con.err, "%q %s.\n", m.Name, outcome)
	return nil
}

type adminCreateCommand struct {
	memberArgument
	passwordFlag
}

func (c *adminCreateCommand) Run(ctx context.Context, con *console, parent *adminCommand) error {
	return c.withPassword(con, func(password string) error {
		db, err := parent.openOrCreate(ctx, nil, con.madeDatabase)
		if err != nil {
			return err
		}
		defer db.Close()
		err = actAsHost(db, func(host *club.Admin) error {
			_, err := host.CreateAccount(ctx, c.Name, password, true)
			return err
		})
		if errors.Is(err, club.ErrNameTaken) {
			err = fmt.Errorf(`%w; "chuhe admin grant" makes a member an admin`, err)
		}
		return c.report(con, err, "is a new admin, who can sign in and open /admin")
	})
}

type adminResetCommand struct {
	memberArgument
	passwordFlag
}

func (c *adminResetCommand) Run(ctx context.Context, con *console, parent *adminCommand) error {
	return c.withPassword(con, func(password string) error {
		err := parent.change(ctx, func(host *club.Admin) error { return host.ResetPassword(ctx, c.Name, password) })
		return c.report(con, err, "has a new password")
	})
}

type adminGrantCommand struct{ memberArgument }

func (c *adminGrantCommand) Run(ctx context.Context, con *console, parent *adminCommand) error {
	err := parent.change(ctx, func(host *club.Admin) error { return host.SetAdmin(ctx, c.Name, true) })
	return c.report(con, err, "is an admin")
}

type adminRevokeCommand struct{ memberArgument }

func (c *adminRevokeCommand) Run(ctx context.Context, con *console, parent *adminCommand) error {
	err := parent.change(ctx, func(host *club.Admin) error { return host.SetAdmin(ctx, c.Name, false) })
	return c.report(con, err, "is not an admin")
}

type adminRenameCommand struct {
	memberArgument
	NewName string `arg:"" help:"The new name, which follows the rules for registering."`
}

func (c *adminRenameCommand) Run(ctx context.Context, con *console, parent *adminCommand) error {
	var shown string
	err := parent.change(ctx, func(host *club.Admin) (err error) {
		shown, err = host.Rename(ctx, c.Name, c.NewName)
		return err
	})
	if err != nil && !errors.Is(err, club.ErrNoPlayer) {
		err = fmt.Errorf("cannot become %q: %w", c.NewName, err)
	}
	return c.report(con, err, fmt.Sprintf("is now %q, and signs in with that name and the same password", shown))
}

type adminBanCommand struct{ memberArgument }

func (c *adminBanCommand) Run(ctx context.Context, con *console, parent *adminCommand) error {
	err := parent.change(ctx, func(host *club.Admin) error { return host.Ban(ctx, c.Name) })
	return c.report(con, err, "is banned")
}

type adminUnbanCommand struct{ memberArgument }

func (c *adminUnbanCommand) Run(ctx context.Context, con *console, parent *adminCommand) error {
	err := parent.change(ctx, func(host *club.Admin) error { return host.Unban(ctx, c.Name) })
	return c.report(con, err, "is not banned")
}

type adminRegistrationCommand struct {
	State string `arg:"" enum:"open,closed" help:"open or closed."`
}

func (c *adminRegistrationCommand) Run(ctx context.Context, con *console, parent *adminCommand) error {
	err := parent.change(ctx, func(host *club.Admin) error { return host.SetRegistration(ctx, c.State == "open") })
	if err == nil {
		fmt.Fprintf(con.err, "Registration is %s.\n", c.State)
	}
	return err
}

type adminResultCommand struct {
	Game   string `arg:"" help:"The game's ID or link."`
	Result string `arg:"" enum:"1-0,0-1,1/2-1/2,void" help:"1-0 (Red won), 0-1, 1/2-1/2, or void for a game that does not count."`
}

func (c *adminResultCommand) Run(ctx context.Context, con *console, parent *adminCommand) error {
	id, result := strings.TrimSpace(c.Game), xiangqi.Result(c.Result)
	if link, err := url.Parse(id); err == nil {
		id = cmp.Or(link.Query().Get("game"), path.Base(link.Path))
	}
	if c.Result == "void" {
		result = xiangqi.Ongoing
	}
	return parent.change(ctx, func(host *club.Admin) error {
		_, err := host.CorrectResult(ctx, id, result)
		if errors.Is(err, store.ErrNotFound) {
			return fmt.Errorf("there is no game %q", id)
		} else if err != nil {
			return fmt.Errorf("game %s: %w", id, err)
		}
		fmt.Fprintf(con.err, "Game %s is %s.\n", id, c.Result)
		return nil
	})
}
