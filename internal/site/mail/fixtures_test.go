package mail_test

import (
	"log/slog"
	"net/http/httptest"
	netmail "net/mail"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/mail"
	"github.com/chuhe-xiangqi/chuhe/internal/site/mail/mailtest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/mail/relay"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/site"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

type object = sitetest.Object

const (
	siteURL  = "https://xiangqi.example.org"
	password = "across the river"
)

// world is a site and its mail server. The clock stands still, and no background work
// runs, until the test says so.
type world struct {
	*testing.T
	site     *server.Server
	url      string
	database string
	post     *mailtest.Server
	read     int // how many messages the test has seen
	millis   atomic.Int64
}

func eachWorld(t *testing.T, test func(w *world)) {
	storetest.EachTarget(t, func(t *testing.T, target string) {
		w := &world{T: t, database: target, post: mailtest.Start(t)}
		w.millis.Store(time.Now().UnixMilli())
		w.site = w.newNode()
		web := httptest.NewServer(w.site)
		t.Cleanup(web.Close)
		w.url = web.URL
		test(w)
	})
}

func (w *world) newNode() *server.Server {
	smtp, err := relay.Parse(w.post.URL())
	must.Succeed(w, err)
	node, err := site.New(storetest.Open(w.T, w.database), server.Options{App: app.Options{
		Log:  slog.New(slog.NewTextHandler(w.Output(), nil)),
		Now:  func() time.Time { return time.UnixMilli(w.millis.Load()) },
		Mail: mail.Options{Server: smtp, From: netmail.Address{Address: "club@example.org"}, SiteURL: siteURL},

		CheapPasswords: true,
	}})
	must.Succeed(w, err)
	w.Cleanup(node.Close)
	return node
}

// work runs each of a node's loops for mail once.
func (w *world) work(node *server.Server) {
	for _, loop := range node.Mail.Loops(node.Jobs) {
		if err := loop.Task(w.Context()); err != nil {
			w.Error(err)
		}
	}
}

// pass leaves a sign of life from the new time, or games would take the jump for an outage.
func (w *world) pass(d time.Duration) {
	_, err := w.site.DB.Exec(w.Context(), `INSERT INTO nodes (id, seen_at) VALUES ('test clock', ?)
		ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at`, w.millis.Add(d.Milliseconds()))
	must.Succeed(w, err)
}

// expect does the work that is due, and checks how many new messages there are.
func (w *world) expect(count int) []mailtest.Message {
	w.Helper()
	w.work(w.site)
	messages := w.post.Messages()[w.read:]
	w.read += len(messages)
	if len(messages) != count {
		w.Fatalf("got %d messages, want %d: %+v", len(messages), count, messages)
	}
	return messages
}

// expectAfter also checks that nothing was sent at once.
func (w *world) expectAfter(d time.Duration, count int) []mailtest.Message {
	w.Helper()
	w.expect(0)
	w.pass(d)
	return w.expect(count)
}

func (w *world) stranger() *sitetest.Client { return sitetest.NewClient(w.T, w.url) }

func (w *world) register(name string) *sitetest.Client {
	client := w.stranger()
	var session struct{ Token string }
	client.Post("/accounts", object{"name": name, "password": password}).Into(&session)
	client.Token = session.Token
	return client
}

func addAddress(member *sitetest.Client, address string) *sitetest.Response {
	return member.Post("/account/email", object{"address": address, "password": password})
}

// subscribe registers a member and confirms their address.
func (w *world) subscribe(name, address string) *sitetest.Client {
	w.Helper()
	member := w.register(name)
	addAddress(member, address).OK()
	w.stranger().Post("/email/confirmation", tokenOf(w.expect(1)[0])).OK()
	return member
}

func tokenOf(message mailtest.Message) object {
	_, token, _ := strings.Cut(message.Links()[0], "#")
	return object{"token": token}
}

// local turns a link from a message into one that reaches the test's site.
func (w *world) local(link string) string {
	w.Helper()
	path, ok := strings.CutPrefix(link, siteURL)
	if !ok {
		w.Fatalf("%s does not lead to the public address", link)
	}
	return w.url + path
}

func settingsOf(member *sitetest.Client) (settings mail.EmailSettings) {
	member.Get("/account/email").Into(&settings)
	return settings
}

func (w *world) wantInOrder(text string, parts ...string) {
	w.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			w.Fatalf("%q is missing or out of order in:\n%s", part, text)
		}
	}
}
