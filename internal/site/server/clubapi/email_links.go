package clubapi

import (
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/mail"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
)

// LinkToken is the secret of a link in an email.
type LinkToken struct {
	Token string `json:"token" maxLength:"100" doc:"What follows # in the link"`
}

// ResetRequest asks for a link that resets a password.
type ResetRequest struct {
	Account string `json:"account" minLength:"1" maxLength:"300" doc:"A member's name, or their confirmed email address"`
}

// PasswordReset replaces a forgotten password.
type PasswordReset struct {
	LinkToken
	Password string `json:"password" doc:"The new one: 8 to 256 characters"`
}

type unsubscribePage struct {
	Name    string
	Digests bool
}

// mountEmailLinks adds what links in emails lead to. None of it needs a session, and no
// GET changes anything, because mail scanners open every link.
func (a *api) mountEmailLinks() {
	s := a.Server
	byLink := []server.Guard{a.needsMail, a.limits.signIns.ByAddress}
	describe := server.Post("/email/link", "describe-email-link", "Say whom a link in an email is for, without using it")
	server.Operation(s, server.Guarded(describe, byLink...), a.describeLink)
	confirm := server.Post("/email/confirmation", "confirm-email", "Confirm an email address")
	server.Operation(s, server.Guarded(confirm, byLink...), a.confirmEmail)
	request := server.Post("/email/reset-request", "request-password-reset", "Send a link that resets a password, if there is such a member")
	request.DefaultStatus = http.StatusAccepted
	server.Operation(s, server.Guarded(request, a.needsMail, a.limits.emails.ByAddress), a.requestReset)
	reset := server.Post("/email/reset", "reset-password-by-email", "Set a new password, and end all the member's sessions and tokens")
	server.Operation(s, server.Guarded(reset, byLink...), a.resetByEmail)

	if a.Mail.IsOn() {
		s.Handle("GET /signin/forgotten", pages.Handler("email-forgotten"))
		s.Handle("GET /email/confirm", pages.Handler("email-confirm"))
		s.Handle("GET /email/reset", pages.Handler("email-reset"))
		s.Handle("GET /email/unsubscribe", pages.Loading(s, "email-unsubscribe", a.loadSubscription))
		s.Handle("POST /email/unsubscribe", pages.Loading(s, "email-unsubscribe", a.unsubscribe))
	}
}

func (a *api) describeLink(ctx context.Context, input *struct{ Body LinkToken }) (*server.Reply[mail.EmailLink], error) {
	return server.ReplyWith(a.Mail.Describe(ctx, input.Body.Token))
}

func (a *api) confirmEmail(ctx context.Context, input *struct{ Body LinkToken }) (*struct{}, error) {
	return nil, a.Mail.Confirm(ctx, input.Body.Token)
}

func (a *api) requestReset(ctx context.Context, input *struct{ Body ResetRequest }) (*struct{}, error) {
	return nil, a.Mail.RequestReset(ctx, input.Body.Account)
}

func (a *api) resetByEmail(ctx context.Context, input *struct{ Body PasswordReset }) (*struct{}, error) {
	done, err := a.limits.awaitHashing(ctx, toConfirm, input.Body.Token)
	if err != nil {
		return nil, err
	}
	defer done()
	return nil, a.Mail.ResetPassword(ctx, input.Body.Token, input.Body.Password)
}

func (a *api) loadSubscription(r *http.Request) (any, error) {
	name, digests, err := a.Mail.Subscription(r.Context(), r.URL.Query().Get("key"))
	return unsubscribePage{Name: name, Digests: digests}, err
}

// unsubscribe serves the page's own button, and a mail provider's POST, which RFC 8058
// forbids to redirect.
func (a *api) unsubscribe(r *http.Request) (any, error) {
	if err := a.Mail.Unsubscribe(r.Context(), r.URL.Query().Get("key")); err != nil {
		return nil, err
	}
	return a.loadSubscription(r)
}
