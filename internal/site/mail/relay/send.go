package relay

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/mail"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"
)

// patience is how long the server may take over connecting, and again over a message.
const patience = 30 * time.Second

// ErrRefused marks a server's final refusal of one recipient. Other failures may
// pass, or be mended by the host.
var ErrRefused = errors.New("the recipient was refused")

// Message is plain text for one recipient.
type Message struct {
	From     mail.Address
	To       string
	Subject  string
	Body     string
	Language string // a tag

	// Unsubscribe, if set, is a URL to which a POST stops such messages (RFC 8058).
	Unsubscribe string
}

// Send returns nil once the server has accepted the message. Its errors never hold
// the password.
func (s *Server) Send(ctx context.Context, message Message) error {
	written, err := message.write()
	if err != nil {
		return err
	}
	err = s.deliver(ctx, written)
	switch {
	case written.IsDelivered():
		return nil // even if the farewell failed, or a retry would send it twice
	case ctx.Err() != nil:
		return ctx.Err()
	}
	text := err.Error()
	if s.password != "" {
		text = strings.ReplaceAll(text, s.password, "…")
	}
	if refusesRecipient(err) {
		return fmt.Errorf("%s: %w: %s", s, ErrRefused, text)
	}
	return fmt.Errorf("%s: %s", s, text)
}

// refusesRecipient leaves out the class 5.7 and the code 530, by which a server
// refuses the site itself: for want of a password, or of leave to relay.
func refusesRecipient(err error) bool {
	failure, ok := errors.AsType[*gomail.SendError](err)
	if !ok || failure.Reason != gomail.ErrSMTPRcptTo {
		return false
	}
	code := failure.ErrorCode()
	return code >= 500 && code != 530 && !strings.HasPrefix(failure.EnhancedStatusCode(), "5.7.")
}

func (m Message) write() (*gomail.Msg, error) {
	written := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	written.FromMailAddress(&m.From)
	if err := written.To(m.To); err != nil {
		return nil, err
	}
	written.Subject(m.Subject)
	// The library's own ID would give away the computer's name.
	written.SetMessageIDWithValue(rand.Text() + m.From.Address[strings.LastIndex(m.From.Address, "@"):])
	written.SetGenHeader(gomail.HeaderContentLang, cmp.Or(m.Language, "en"))
	written.SetGenHeader("Auto-Submitted", "auto-generated") // so that no holiday notice answers it
	if m.Unsubscribe != "" {
		written.SetListUnsubscribe(m.Unsubscribe)
		written.SetListUnsubscribePost()
	}
	written.SetBodyString(gomail.TypeTextPlain, m.Body)
	return written, nil
}

func (s *Server) deliver(ctx context.Context, message *gomail.Msg) error {
	// The library heeds a context only while it dials, and leaves the connection open
	// after some failures. So the connection is ours, and closes when this one ends.
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	dial := func(dialling context.Context, _, _ string) (net.Conn, error) {
		connection, err := s.dial(dialling)
		if err == nil {
			context.AfterFunc(ctx, func() { connection.Close() })
		}
		return connection, err
	}
	options := []gomail.Option{
		gomail.WithDialContextFunc(dial),
		gomail.WithTimeout(patience),
		gomail.WithTLSPolicy(s.startTLSPolicy()),
		gomail.WithTLSConfig(s.tlsConfig()),
		gomail.WithoutSMTPUTF8(), // all is ASCII, and asking for it keeps mail from servers that lack it
	}
	if s.user != "" {
		options = append(options, gomail.WithUsername(s.user), gomail.WithPassword(s.password),
			gomail.WithOpportunisticSMTPAuth(gomail.SMTPAuthPlain, gomail.SMTPAuthLogin))
	}
	client, err := gomail.NewClient(s.host, options...)
	if err != nil {
		return err
	}
	return client.DialAndSendWithContext(ctx, message)
}

func (s *Server) dial(ctx context.Context) (net.Conn, error) {
	if s.security == implicitTLS {
		return (&tls.Dialer{Config: s.tlsConfig()}).DialContext(ctx, "tcp", s.hostPort())
	}
	return new(net.Dialer).DialContext(ctx, "tcp", s.hostPort())
}

func (s *Server) tlsConfig() *tls.Config { return &tls.Config{ServerName: s.host, RootCAs: s.roots} }

func (s *Server) startTLSPolicy() gomail.TLSPolicy {
	if s.security == startTLS {
		return gomail.TLSMandatory
	}
	return gomail.NoTLS
}
