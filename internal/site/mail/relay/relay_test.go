package relay

import (
	"context"
	"crypto/x509"
	"errors"
	"net"
	"net/http/httptest"
	"net/mail"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/mail/mailtest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

var greeting = Message{From: mail.Address{Address: "club@example.org"}, To: "reader@example.org", Subject: "Hello", Body: "Hello"}

func parse(t *testing.T, address string) *Server {
	t.Helper()
	server, err := Parse(address)
	must.Succeed(t, err)
	return server
}

func TestServersAsHostsWriteThem(t *testing.T) {
	for address, want := range map[string]Server{
		"smtp://mail.example.org":                         {security: startTLS, host: "mail.example.org", port: 587},
		" Mail.Example.org:25\n":                          {security: startTLS, host: "mail.example.org", port: 25},
		"mail.example.org:465":                            {security: implicitTLS, host: "mail.example.org", port: 465},
		"SMTPS://mail.example.org/":                       {security: implicitTLS, host: "mail.example.org", port: 465},
		"smtp+plain://relay.test":                         {security: unencrypted, host: "relay.test", port: 25},
		"smtp://[::1]:2525":                               {security: unencrypted, host: "::1", port: 2525},
		"smtp://me@example.org:a/b#c?d@e:f@mail.test":     {security: startTLS, host: "mail.test", port: 587, user: "me@example.org", password: "a/b#c?d@e:f"},
		"smtp://me%40example.org:100%25+a b@mail.test:26": {security: startTLS, host: "mail.test", port: 26, user: "me@example.org", password: "100%+a b"},
	} {
		if got := *parse(t, address); got != want {
			t.Errorf("%q: got %#v", address, got)
		}
	}
}

func TestAMistypedServerIsRefusedWithoutItsPassword(t *testing.T) {
	for address, want := range map[string]error{
		"https://me:hush@mail.test":      errScheme,
		"me:hush://x@mail.test":          errScheme,
		"smtp://me:hush":                 errHost,
		"smtp://me:hush@":                errHost,
		"smtp://me:hush@mail.test:99999": errHost,
		"smtp://me:hush@mail.test?tls=0": errHost,
		"smtp://me:hush%@mail.test":      errPercent,
		"smtp://hush@mail.test":          errPassword,
		"smtp+plain://me:hush@mail.test": errExposed,
	} {
		if _, err := Parse(address); err != want {
			t.Errorf("%q: got %v, want %v", address, err, want)
		}
	}
}

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"Red.Horse+club@Example.ORG":              "Red.Horse+club@example.org",
		"\u00a0horse@example.org\r\n":             "horse@example.org",
		"ｈｏｒｓｅ＠ｅｘａｍｐｌｅ。ｏｒｇ":                       "horse@example.org",
		"紅馬 <horse@example.org>":                  "horse@example.org",
		"mailto:horse@example.org":                "horse@example.org",
		"o'horse@jõgi.test":                       "o'horse@xn--jgi-ona.test",
		"":                                        "",
		"horse":                                   "",
		"horse@localhost":                         "",
		"horse@example,org":                       "",
		"horse@example.org.":                      "",
		"horse@[127.0.0.1]":                       "",
		"馬@example.org":                           "",
		`"a@b.test"@example.org`:                  "",
		"a%b.test@example.org":                    "",
		"a@example.org, b@example.org":            "",
		"a@example.org\r\nBcc: b@example.org":     "",
		strings.Repeat("a", 243) + "@example.org": "",
	} {
		got, err := ParseAddress(typed)
		if got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q and %v, want %q", typed, got, err, want)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	post := mailtest.Start(t)
	sent := greeting
	sent.From.Name = `楚河 "club", <x@example.org>` + "\r\nBcc: x@example.org"
	sent.Subject = "Đến lượt bạn\r\nBcc: x@example.org " + strings.Repeat("輪到你走", 30)
	sent.Body = "one\n.\nMAIL FROM:<x@example.org>\n" + strings.Repeat("=長", 1000) + "\n"
	must.Succeed(t, parse(t, post.URL()).Send(t.Context(), sent))

	got := post.Messages()[0]
	from, err := got.Header.AddressList("From")
	must.Succeed(t, err)
	if len(from) != 1 || *from[0] != sent.From || got.Subject != sent.Subject || got.Body != sent.Body || got.Header.Get("Bcc") != "" {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyTheRecipientsRefusalIsFinal(t *testing.T) {
	post := mailtest.Start(t)
	for code, final := range map[int]bool{550: true, 451: false, 530: false} {
		post.Refuse(code)
		if err := parse(t, post.URL()).Send(t.Context(), greeting); err == nil || errors.Is(err, ErrRefused) != final {
			t.Errorf("%d: got %v", code, err)
		}
	}
	post.Refuse(0)
	for _, credentials := range []string{"", "me:hush@"} {
		err := parse(t, credentials+post.Address).Send(t.Context(), greeting)
		if err == nil || errors.Is(err, ErrRefused) || strings.Contains(err.Error(), "hush") {
			t.Errorf("signed in as %q: got %v", credentials, err)
		}
	}
}

func TestTLSIsDemandedAndChecked(t *testing.T) {
	web := httptest.NewTLSServer(nil) // for its certificate
	web.Close()
	config, roots := web.TLS.Clone(), x509.NewCertPool()
	config.NextProtos = nil
	roots.AddCert(web.Certificate())
	for _, security := range []security{startTLS, implicitTLS} {
		send := func(post *mailtest.Server, roots *x509.CertPool) error {
			server := parse(t, post.URL())
			server.security, server.roots = security, roots
			return server.Send(t.Context(), greeting)
		}
		if send(mailtest.Start(t), roots) == nil {
			t.Errorf("%s: a server without TLS got the message", security)
		}
		post := mailtest.StartTLS(t, config, security == implicitTLS)
		if send(post, x509.NewCertPool()) == nil {
			t.Errorf("%s: a server with an unknown certificate got the message", security)
		}
		must.Succeed(t, send(post, roots))
	}
}

func TestASilentServerDoesNotHoldUpAShutdown(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must.Succeed(t, err)
	defer listener.Close()
	server := parse(t, listener.Addr().String())
	ctx, shutDown := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- server.Send(ctx, greeting) }()
	connection, err := listener.Accept()
	must.Succeed(t, err)
	defer connection.Close()
	shutDown()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
