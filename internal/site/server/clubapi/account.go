package clubapi

import (
	"context"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// PasswordChange replaces the password.
type PasswordChange struct {
	Password    string `json:"password" doc:"The present one"`
	NewPassword string `json:"newPassword" doc:"8 to 256 characters"`
}

// AccountDeletion confirms that the account is to go.
type AccountDeletion struct {
	Password string `json:"password"`
}

// TokenRequest asks for an API token.
type TokenRequest struct {
	Label    string `json:"label" minLength:"1" maxLength:"60" doc:"What the token is for"`
	Password string `json:"password"`
}

// TokenSecret is shown once.
type TokenSecret struct {
	Token string `json:"token" doc:"Send it as Authorization: Bearer"`
}

// Token is a session or an API token, without its secret.
type Token struct {
	ID        int64           `json:"id"`
	Kind      store.TokenKind `json:"kind" enum:"session,api"`
	Label     string          `json:"label"`
	CreatedAt time.Time       `json:"createdAt"`
	UsedAt    time.Time       `json:"usedAt" doc:"To within an hour"`
	Current   bool            `json:"current" doc:"It made this request"`
}

// TokenList is a member's sessions and API tokens.
type TokenList struct {
	Tokens []Token `json:"tokens"`
}

type tokenPath struct {
	ID int64 `path:"id"`
}

func (a *api) mountAccount() {
	s := a.Server
	server.Operation(s, server.Post("/account/password", "change-password", "Change my password and end my other sessions and tokens"), a.changePassword)
	server.Operation(s, server.Post("/account/deletion", "delete-account", "Delete my account"), a.deleteAccount)
	server.Operation(s, server.Get("/account/tokens", "list-tokens", "List my sessions and API tokens"), a.listTokens)
	server.Operation(s, server.Created(server.Post("/account/tokens", "create-token", "Make an API token")), a.createToken)
	server.Operation(s, server.Delete("/account/tokens/{id}", "revoke-token", "End a session or an API token"), a.revokeToken)
	server.Operation(s, server.Get("/account/games", "export-games", "Download all my games"), a.exportGames)
}

// memberWithPassword admits a request that will check the member's password. It
// must then call done.
func (a *api) memberWithPassword(ctx context.Context) (user *store.User, done func(), err error) {
	if user, err = server.RequireMember(ctx); err != nil {
		return nil, nil, err
	}
	if err := a.limits.passwords.ByUser(ctx); err != nil {
		return nil, nil, err
	}
	done, err = a.limits.awaitHashing(ctx, toConfirm, user.Name)
	return user, done, err
}

func (a *api) changePassword(ctx context.Context, input *struct{ Body PasswordChange }) (*struct{}, error) {
	user, done, err := a.memberWithPassword(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	return nil, a.Club.ChangePassword(ctx, user, input.Body.Password, input.Body.NewPassword)
}

func (a *api) deleteAccount(ctx context.Context, input *struct{ Body AccountDeletion }) (*struct{}, error) {
	user, done, err := a.memberWithPassword(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	// Closing the page must not leave the account half deleted.
	if err := a.Club.DeleteAccount(context.WithoutCancel(ctx), user, input.Body.Password); err != nil {
		return nil, err
	}
	server.VisitorFrom(ctx).SetSession("")
	return nil, nil
}

func (a *api) listTokens(ctx context.Context, _ *struct{}) (*server.Reply[TokenList], error) {
	user, err := server.RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	stored, err := a.Club.Tokens(ctx, user)
	list := TokenList{Tokens: make([]Token, len(stored))}
	for i, token := range stored {
		list.Tokens[i] = Token{
			ID:        token.ID,
			Kind:      token.Kind,
			Label:     token.Label,
			CreatedAt: token.CreatedAt,
			UsedAt:    token.UsedAt,
			Current:   token.ID == user.Token,
		}
	}
	return server.ReplyWith(list, err)
}

func (a *api) createToken(ctx context.Context, input *struct{ Body TokenRequest }) (*server.Reply[TokenSecret], error) {
	user, done, err := a.memberWithPassword(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	secret, err := a.Club.CreateAPIToken(ctx, user, input.Body.Password, input.Body.Label)
	return server.ReplyWith(TokenSecret{Token: secret}, err)
}

func (a *api) revokeToken(ctx context.Context, input *tokenPath) (*struct{}, error) {
	user, err := server.RequireMember(ctx)
	if err != nil {
		return nil, err
	}
	return nil, a.Club.RevokeToken(ctx, user, input.ID)
}
