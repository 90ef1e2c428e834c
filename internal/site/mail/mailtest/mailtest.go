// Package mailtest is a mail server on loopback, which keeps what a test sends it.
package mailtest

import (
	"crypto/tls"
	"io"
	"log"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// The server takes mail only from this user.
const (
	User     = "club@example.org"
	Password = "a/secret#of?the:test"
)

// Message is a message as its reader sees it.
type Message struct {
	To      string // as the envelope says
	Header  mail.Header
	Subject string
	Body    string
}

var link = regexp.MustCompile(`https?://\S+`)

// Links returns the URLs in the body.
func (m Message) Links() []string { return link.FindAllString(m.Body, -1) }

// Server runs until its test ends.
type Server struct {
	Address string // HOST:PORT

	mu       sync.Mutex
	messages []Message
	refusal  error
	refused  int
}

// Start starts a server that speaks no TLS.
func Start(t testing.TB) *Server {
	t.Helper()
	return StartTLS(t, nil, false)
}

// StartTLS starts a server that speaks TLS from the first byte, or else after STARTTLS.
func StartTLS(t testing.TB, config *tls.Config, implicit bool) *Server {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{Address: listener.Addr().String()}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) {
		return &session{server: s}, nil
	}))
	server.TLSConfig, server.AllowInsecureAuth = config, config == nil
	server.ErrorLog = log.New(io.Discard, "", 0)
	if implicit {
		listener = tls.NewListener(listener, config)
	}
	go server.Serve(listener)
	t.Cleanup(func() {
		server.Close()
		listener.Close() // in case Serve has yet to begin
	})
	return s
}

// URL is the server's address as a host would give it.
func (s *Server) URL() string { return "smtp://" + User + ":" + Password + "@" + s.Address }

// Messages returns all that the server has accepted.
func (s *Server) Messages() []Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.messages)
}

// Refuse makes the server answer every recipient with a code, or with 0 accept them again.
func (s *Server) Refuse(code int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refusal = nil
	if code != 0 {
		s.refusal = &smtp.SMTPError{Code: code, Message: "refused by the test"}
	}
}

// Refused returns how many recipients the server has refused.
func (s *Server) Refused() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.refused
}

type session struct {
	server   *Server
	signedIn bool
	to       string
}

func (s *session) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *session) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		if user != User || password != Password {
			return &smtp.SMTPError{Code: 535, Message: "no user has the password " + password}
		}
		s.signedIn = true
		return nil
	}), nil
}

func (s *session) Mail(string, *smtp.MailOptions) error { return nil }

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	if !s.signedIn {
		return smtp.ErrAuthRequired
	}
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	if s.server.refusal != nil {
		s.server.refused++
	}
	s.to = to
	return s.server.refusal
}

func (s *session) Data(r io.Reader) error {
	read, err := mail.ReadMessage(r)
	if err != nil {
		return err
	}
	subject, err := new(mime.WordDecoder).DecodeHeader(read.Header.Get("Subject"))
	if err != nil {
		return err
	}
	body, err := io.ReadAll(quotedprintable.NewReader(read.Body))
	if err != nil {
		return err
	}
	message := Message{To: s.to, Header: read.Header, Subject: subject, Body: strings.ReplaceAll(string(body), "\r\n", "\n")}
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	s.server.messages = append(s.server.messages, message)
	return nil
}

func (s *session) Reset() {}

func (s *session) Logout() error { return nil }
