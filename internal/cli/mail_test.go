package cli

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/mail/mailtest"
)

func TestCheckMailSaysWhyNotButNeverThePassword(t *testing.T) {
	post := mailtest.Start(t)
	const site = "https://xiangqi.example.org"
	for _, c := range []struct {
		smtp, site, from string
		status           int
		says             string
	}{
		{post.URL(), site + "/", "", exitSuccess, "Sending from " + mailtest.User},
		{post.URL(), site, "楚河 <news@example.org>", exitSuccess, "Sending from news@example.org"},
		{post.Address, site, "", exitBadInput, "Sending from chuhe@xiangqi.example.org"},
		{"smtp://me:secret@" + post.Address, site, "", exitBadInput, "535"},
		{"smtp://me:secret", site, "", exitBadUsage, "--smtp: the address must end in HOST"},
		{"", site, "", exitBadUsage, "CHUHE_SMTP"},
		{post.URL(), "", "", exitBadUsage, "--smtp needs --public-url"},
		{post.URL(), "xiangqi.example.org", "", exitBadUsage, "--public-url:"},
		{post.URL(), site + "/club", "", exitBadUsage, "with no path"},
		{post.URL(), site, "the club", exitBadUsage, "--mail-from:"},
	} {
		t.Setenv("CHUHE_SMTP", c.smtp)
		t.Setenv("CHUHE_PUBLIC_URL", c.site)
		t.Setenv("CHUHE_MAIL_FROM", c.from)
		var output strings.Builder
		status := run(t.Context(), []string{"check-mail", "host@example.org"}, &console{out: &output, err: &output})
		if said := output.String(); status != c.status || !strings.Contains(said, c.says) || strings.Contains(said, "secret") {
			t.Errorf("%+v: status %d:\n%s", c, status, said)
		}
	}
	if sent := post.Messages(); len(sent) != 2 || sent[0].To != "host@example.org" || sent[0].Links()[0] != site {
		t.Errorf("got %+v", sent)
	}
}
