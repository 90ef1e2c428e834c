package clubapi

import (
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/mail"
	"github.com/chuhe-xiangqi/chuhe/internal/site/mail/relay"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// EmailRequest asks for the link that confirms an address.
type EmailRequest struct {
	Address  string `json:"address" maxLength:"500"`
	Password string `json:"password"`
}

// EmailChoices changes the fields that it has.
type EmailChoices struct {
	Digests  *bool  `json:"digests,omitempty"`
	Language string `json:"language,omitempty" maxLength:"35" doc:"The tag of one of the site's languages"`
}

type emailReply = server.Reply[mail.EmailSettings]

func (a *api) mountEmail() {
	s := a.Server
	s.Recognise(mail.ErrOff, http.StatusNotFound, "mail.problem.no-mail")
	s.Recognise(mail.ErrNoAddress, http.StatusConflict, "mail.problem.no-address")
	s.Recognise(mail.ErrBadLink, http.StatusGone, "mail.problem.bad-link")
	s.Recognise(mail.ErrTooManyLinks, http.StatusTooManyRequests, "mail.problem.too-many-emails")
	s.Recognise(relay.ErrBadAddress, http.StatusUnprocessableEntity, "mail.problem.bad-address")

	get := server.Get("/account/email", "get-email", "Show my email address and its settings")
	server.Operation(s, server.Guarded(get, server.NeedsMember, a.needsMail), a.getEmail)
	add := server.Post("/account/email", "add-email", "Send a link that confirms an email address")
	server.Operation(s, server.Guarded(add, server.NeedsMember, a.needsMail, a.limits.emails.ByAddress), a.addEmail)
	choose := server.Post("/account/email/settings", "choose-email-settings", "Start or stop my digests, or choose their language")
	server.Operation(s, server.Guarded(choose, server.NeedsMember, a.needsMail), a.chooseEmailSettings)
	cancel := server.Delete("/account/email/pending", "cancel-email", "Forget the address that waits to be confirmed")
	server.Operation(s, server.Guarded(cancel, server.NeedsMember, a.needsMail), a.cancelEmail)
	remove := server.Delete("/account/email", "remove-email", "Forget my email addresses")
	server.Operation(s, server.Guarded(remove, server.NeedsMember, a.needsMail), a.removeEmail)
}

func (a *api) needsMail(context.Context) error {
	if !a.Mail.IsOn() {
		return mail.ErrOff
	}
	return nil
}

func (a *api) getEmail(ctx context.Context, _ *struct{}) (*emailReply, error) {
	user, err := server.RequireMember(ctx)
	if err != nil {
		return nil, err
	}
	return server.ReplyWith(a.Mail.Settings(ctx, user.ID))
}

func (a *api) addEmail(ctx context.Context, input *struct{ Body EmailRequest }) (*emailReply, error) {
	user, done, err := a.memberWithPassword(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	if err := a.Mail.AddAddress(ctx, user, input.Body.Password, input.Body.Address, server.VisitorFrom(ctx).Text); err != nil {
		return nil, err
	}
	return server.ReplyWith(a.Mail.Settings(ctx, user.ID))
}

func (a *api) chooseEmailSettings(ctx context.Context, input *struct{ Body EmailChoices }) (*emailReply, error) {
	user, err := server.RequireMember(ctx)
	if err != nil {
		return nil, err
	}
	language, known := i18n.Lookup(input.Body.Language)
	if !known && input.Body.Language != "" {
		return nil, server.Refuse(http.StatusUnprocessableEntity, "mail.problem.unknown-language", "Tag", input.Body.Language)
	}
	if err := a.Mail.Choose(ctx, user.ID, input.Body.Digests, language); err != nil {
		return nil, err
	}
	return server.ReplyWith(a.Mail.Settings(ctx, user.ID))
}

func (a *api) cancelEmail(ctx context.Context, _ *struct{}) (*struct{}, error) {
	user, err := server.RequireMember(ctx)
	if err != nil {
		return nil, err
	}
	return nil, a.Mail.DropPending(ctx, user.ID)
}

func (a *api) removeEmail(ctx context.Context, _ *struct{}) (*struct{}, error) {
	user, err := server.RequireMember(ctx)
	if err != nil {
		return nil, err
	}
	return nil, a.Mail.RemoveAddresses(ctx, user.ID)
}
