package cli

import (
	"context"
	"errors"
	"fmt"
	netmail "net/mail"
	"net/url"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/mail"
	"github.com/chuhe-xiangqi/chuhe/internal/site/mail/relay"
)

// mailFlags are those of serve and check-mail.
type mailFlags struct {
	SMTP      string `name:"smtp" env:"CHUHE_SMTP" placeholder:"URL" help:"Send email through this server, as in smtp://USER:PASSWORD@mail.example.org:587."`
	MailFrom  string `env:"CHUHE_MAIL_FROM" placeholder:"ADDRESS" help:"The sender of emails. By default, the SMTP user if that is an address, or else chuhe@ the site's host."`
	PublicURL string `env:"CHUHE_PUBLIC_URL" placeholder:"URL" help:"The site's address for links in emails, as in https://xiangqi.example.org."`
}

func (f mailFlags) mailOptions() (options mail.Options, err error) {
	if f.SMTP == "" {
		return options, nil
	}
	if options.Server, err = relay.Parse(f.SMTP); err != nil {
		return options, usageError{fmt.Errorf("--smtp: %w", err)}
	}
	site, err := parsePublicURL(f.PublicURL)
	if err != nil {
		return options, usageError{err}
	}
	options.SiteURL = site.String()
	if options.From, err = f.sender(options.Server, site); err != nil {
		return options, usageError{err}
	}
	return options, nil
}

func parsePublicURL(text string) (*url.URL, error) {
	if text == "" {
		return nil, errors.New("--smtp needs --public-url, the site's address for the links in emails, as in https://xiangqi.example.org")
	}
	site, err := url.Parse(strings.TrimSuffix(strings.TrimSpace(text), "/"))
	if err != nil || site.Hostname() == "" || site.Scheme != "https" && site.Scheme != "http" ||
		*site != (url.URL{Scheme: site.Scheme, Host: site.Host}) {
		return nil, fmt.Errorf("--public-url: %q is not like https://xiangqi.example.org, with no path", text)
	}
	return site, nil
}

func (f mailFlags) sender(server *relay.Server, site *url.URL) (netmail.Address, error) {
	if f.MailFrom == "" {
		if address, err := relay.ParseAddress(server.User()); err == nil {
			return netmail.Address{Address: address}, nil
		}
		return netmail.Address{Address: "chuhe@" + site.Hostname()}, nil
	}
	from, err := netmail.ParseAddress(f.MailFrom)
	if err != nil {
		return netmail.Address{}, fmt.Errorf(`--mail-from: %q is not like club@example.org or "Our club <club@example.org>"`, f.MailFrom)
	}
	return *from, nil
}

type checkMailCommand struct {
	To string `arg:"" name:"address" help:"Where to send the test."`
	mailFlags
}

const testMessage = `Chuhe can send email.

Links in its messages lead to the address below. Check that it opens your site.

%s
`

func (c *checkMailCommand) Run(ctx context.Context, con *console) error {
	ctx, stop := untilInterrupted(ctx)
	defer stop()
	if c.SMTP == "" {
		return usageError{errors.New("name the mail server with --smtp or CHUHE_SMTP, as for chuhe serve")}
	}
	options, err := c.mailOptions()
	if err != nil {
		return err
	}
	to, err := relay.ParseAddress(c.To)
	if err != nil {
		return usageError{fmt.Errorf("%q: %w", c.To, err)}
	}
	fmt.Fprintf(con.err, "Sending from %s through %s\n", options.From.Address, options.Server)
	message := relay.Message{From: options.From, To: to, Subject: "A test from Chuhe", Body: fmt.Sprintf(testMessage, options.SiteURL)}
	if err := options.Server.Send(ctx, message); err != nil {
		return err
	}
	fmt.Fprintf(con.out, "The server accepted a message for %s. If it does not arrive, look among the spam.\n", to)
	return nil
}
