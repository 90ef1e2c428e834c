package promises

import (
	netmail "net/mail"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/mail"
	"github.com/chuhe-xiangqi/chuhe/internal/site/mail/mailtest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/mail/relay"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func (s *story) startMailServer() mail.Options {
	s.post = mailtest.Start(s.t)
	server, err := relay.Parse(s.post.URL())
	must.Succeed(s.t, err)
	return mail.Options{Server: server, From: netmail.Address{Address: mailtest.User}, SiteURL: "https://xiangqi.example.org"}
}

// confirmsAnAddress leaves a second one unconfirmed. It leaves no job, since a fixture
// is opened with no mail server.
func (s *story) confirmsAnAddress() {
	reader, password := s.register("TestReader")
	send := func(address string) {
		reader.Post("/account/email", object{"address": address, "password": password}).OK()
		sitetest.Eventually(s.t, "the link is sent", func() bool {
			var waiting bool
			must.Succeed(s.t, s.site.DB.QueryRow(s.t.Context(), `SELECT EXISTS (SELECT 1 FROM jobs WHERE kind LIKE 'mail-%')`).Scan(&waiting))
			return !waiting
		})
	}
	send("reader@example.org")
	_, token, _ := strings.Cut(s.post.Messages()[0].Links()[0], "#")
	reader.Post("/email/confirmation", object{"token": token}).OK()
	send("reader@example.test")
}
