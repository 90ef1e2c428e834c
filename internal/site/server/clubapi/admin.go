package clubapi

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// IssuedPassword is shown to the admin once, to pass on.
type IssuedPassword struct {
	Name     string `json:"name"`
	Password string `json:"password"`
}

// AccountRequest asks for an account on someone's behalf.
type AccountRequest struct {
	Name string `json:"name" maxLength:"200"`
}

// MemberName is a member's new name.
type MemberName struct {
	Name string `json:"name" maxLength:"200"`
}

// BanRequest bans a member or lets them back in.
type BanRequest struct {
	Banned bool `json:"banned"`
}

// Registration says whether anyone may register.
type Registration struct {
	Open bool `json:"open"`
}

// ResultRequest decides a game.
type ResultRequest struct {
	Result xiangqi.Result `json:"result" enum:"1-0,0-1,1/2-1/2,*" doc:"* voids the game"`
}

// AdminLog is what admins have done lately.
type AdminLog struct {
	Actions []club.AdminAction `json:"actions"`
	server.NextPage
}

type banInput struct {
	PlayerPath
	Body BanRequest
}

type renameInput struct {
	PlayerPath
	Body MemberName
}

type resultInput struct {
	gameapi.GamePath
	Body ResultRequest
}

type logInput struct {
	Before int64 `query:"before" minimum:"0" doc:"The next of the previous page"`
	Limit  int   `query:"limit" minimum:"1" maximum:"1000" default:"30"`
}

func (a *api) mountAdmin() {
	adminOperation(a, server.Created(server.Post("/admin/players", "create-account", "Make an account for someone")), a.createAccount)
	adminOperation(a, server.Post("/admin/players/{name}/password", "reset-password", "Give a member a new password"), a.resetPassword)
	adminOperation(a, server.Post("/admin/players/{name}/name", "rename-player", "Give a member another name"), rename)
	adminOperation(a, server.Post("/admin/players/{name}/ban", "ban-player", "Ban a member, or lift the ban"), ban)
	adminOperation(a, server.Post("/admin/registration", "set-registration", "Open or close registration"), setRegistration)
	adminOperation(a, server.Post("/admin/games/{id}/result", "correct-result", "Set or correct a result"), a.correctResult)
	adminOperation(a, server.Get("/admin/log", "get-admin-log", "List what admins have done"), readLog)
}

// adminOperation adds an operation whose handler runs only for an admin.
func adminOperation[In, Out any](a *api, operation huma.Operation, handler func(context.Context, *club.Admin, *In) (*Out, error)) {
	server.Operation(a.Server, operation, func(ctx context.Context, input *In) (*Out, error) {
		admin, err := a.requireAdmin(ctx)
		if err != nil {
			return nil, err
		}
		return handler(ctx, admin, input)
	})
}

func (a *api) requireAdmin(ctx context.Context) (*club.Admin, error) {
	user, err := server.RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	return a.Club.AsAdmin(ctx, user)
}

func (a *api) createAccount(ctx context.Context, admin *club.Admin, input *struct{ Body AccountRequest }) (*server.Reply[IssuedPassword], error) {
	password := club.RandomPassword()
	user, err := admin.CreateAccount(ctx, input.Body.Name, password, false)
	if err != nil {
		return nil, explainName(err)
	}
	return server.ReplyWith(IssuedPassword{Name: user.Name, Password: password}, nil)
}

func (a *api) resetPassword(ctx context.Context, admin *club.Admin, input *PlayerPath) (*server.Reply[IssuedPassword], error) {
	member, err := a.Club.Member(ctx, input.Name)
	if err != nil {
		return nil, err
	}
	issued := IssuedPassword{Name: member.Name, Password: club.RandomPassword()}
	return server.ReplyWith(issued, admin.ResetPassword(ctx, issued.Name, issued.Password))
}

func rename(ctx context.Context, admin *club.Admin, input *renameInput) (*server.Reply[MemberName], error) {
	name, err := admin.Rename(ctx, input.Name, input.Body.Name)
	return server.ReplyWith(MemberName{name}, explainName(err))
}

func ban(ctx context.Context, admin *club.Admin, input *banInput) (*struct{}, error) {
	if input.Body.Banned {
		return nil, admin.Ban(ctx, input.Name)
	}
	return nil, admin.Unban(ctx, input.Name)
}

func setRegistration(ctx context.Context, admin *club.Admin, input *struct{ Body Registration }) (*struct{}, error) {
	return nil, admin.SetRegistration(ctx, input.Body.Open)
}

func (a *api) correctResult(ctx context.Context, admin *club.Admin, input *resultInput) (*server.Reply[gameapi.GameView], error) {
	if _, err := admin.CorrectResult(ctx, input.ID, input.Body.Result); err != nil {
		return nil, err
	}
	return server.ReplyWith(gameapi.View(ctx, a.Server, input.ID))
}

func readLog(ctx context.Context, admin *club.Admin, input *logInput) (*server.Reply[AdminLog], error) {
	actions, err := admin.Log(ctx, input.Before, input.Limit+1)
	log := AdminLog{Actions: actions}
	if len(actions) > input.Limit {
		log = AdminLog{actions[:input.Limit], server.PageAt(actions[input.Limit-1].ID)}
	}
	return server.ReplyWith(log, err)
}
