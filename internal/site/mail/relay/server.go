// Package relay hands messages to the mail server that the site's host has named.
package relay

import (
	"crypto/x509"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
)

// security is how the connection is protected. Its values are the schemes of a URL.
type security string

const (
	startTLS    security = "smtp"
	implicitTLS security = "smtps"
	unencrypted security = "smtp+plain"
)

var usualPorts = map[security]int{startTLS: 587, implicitTLS: 465, unencrypted: 25}

// These errors quote nothing, because any part of a mistyped URL may be the password.
var (
	errScheme   = errors.New("the address must start with smtp://, smtps:// or smtp+plain://")
	errHost     = errors.New("the address must end in HOST or HOST:PORT, as smtp://USER:PASSWORD@mail.example.org:587 does")
	errPercent  = errors.New("write a % in the user's name or the password as %25")
	errPassword = errors.New("a user needs a password, as in smtp://USER:PASSWORD@mail.example.org")
	errExposed  = errors.New("smtp+plain:// would send the password unencrypted; use smtp:// or smtps://")
)

// Server is a mail server, and the way to sign in to it.
type Server struct {
	security       security
	host           string
	port           int
	user, password string

	roots *x509.CertPool // nil for the system's
}

// Parse reads an address like smtp://USER:PASSWORD@HOST:PORT, of which only the host
// is required. Unlike url.Parse, it lets a password hold "/", "?" and "#" as they are.
func Parse(address string) (*Server, error) {
	s := &Server{}
	scheme, rest, hasScheme := strings.Cut(strings.TrimSpace(address), "://")
	if !hasScheme {
		scheme, rest = string(startTLS), scheme
	}
	s.security = security(strings.ToLower(scheme))
	if usualPorts[s.security] == 0 {
		return nil, errScheme
	}
	if at := strings.LastIndex(rest, "@"); at >= 0 {
		if err := s.readCredentials(rest[:at]); err != nil {
			return nil, err
		}
		rest = rest[at+1:]
	}
	if err := s.readHost(strings.TrimSuffix(rest, "/")); err != nil {
		return nil, err
	}
	if !hasScheme && s.port == usualPorts[implicitTLS] {
		s.security = implicitTLS
	}
	if s.security == unencrypted && s.user != "" && !s.isLocal() {
		return nil, errExposed
	}
	if s.security == startTLS && s.isLocal() {
		// Nobody can overhear it, and its certificate is seldom valid for "localhost".
		s.security = unencrypted
	}
	return s, nil
}

func (s *Server) readCredentials(text string) error {
	user, password, _ := strings.Cut(text, ":")
	if user == "" || password == "" {
		return errPassword
	}
	var userErr, passwordErr error
	s.user, userErr = url.PathUnescape(user)
	s.password, passwordErr = url.PathUnescape(password)
	if userErr != nil || passwordErr != nil {
		return errPercent
	}
	return nil
}

func (s *Server) readHost(text string) error {
	parsed, err := url.Parse("//" + text)
	if err != nil || parsed.Host != text || parsed.Hostname() == "" {
		return errHost
	}
	s.host, s.port = strings.ToLower(parsed.Hostname()), usualPorts[s.security]
	if parsed.Port() == "" {
		return nil
	}
	port, err := strconv.ParseUint(parsed.Port(), 10, 16)
	if err != nil || port == 0 {
		return errHost
	}
	s.port = int(port)
	return nil
}

// String names the server without its user and password.
func (s *Server) String() string { return string(s.security) + "://" + s.hostPort() }

// User is the name by which the site signs in, if it does.
func (s *Server) User() string { return s.user }

func (s *Server) hostPort() string { return net.JoinHostPort(s.host, strconv.Itoa(s.port)) }

func (s *Server) isLocal() bool {
	address, _ := netip.ParseAddr(s.host)
	return s.host == "localhost" || address.IsLoopback()
}
