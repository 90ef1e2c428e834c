package push_test

import (
	"net/http"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/push"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pushapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
)

type object = sitetest.Object

func startSite(t *testing.T) (*sitetest.Site, *browser) {
	service := newPushService(t)
	site := sitetest.Start(t, storetest.SQLite(t), server.Options{App: app.Options{PushTransport: service}})
	return site, service.newBrowser("push.example")
}

func subscription(endpoint, publicKey, authSecret string) object {
	return object{"endpoint": endpoint, "expirationTime": nil, "keys": object{"p256dh": publicKey, "auth": authSecret}}
}

func stateOf(client *sitetest.Client) (state pushapi.PushState) {
	client.Get("/push").Into(&state)
	return state
}

func TestAMoveIsPushedInTheDevicesLanguage(t *testing.T) {
	site, phone := startSite(t)
	red, black := site.Guest(), site.Guest()
	var account struct{ Token string }
	red.Post("/accounts", object{"name": "測試棋手", "password": "across the river"}).Into(&account)
	red.Token = account.Token
	game := sitetest.StartGame(red, black, object{"clock": object{"days": 3}})
	black.Do(http.MethodPut, "/push?lang=et", subscription(phone.endpoint, phone.publicKey(), phone.authSecret())).OK()

	// The service does not answer until the game has gone on, so no move can have waited for it.
	reached, answer := make(chan struct{}), make(chan struct{})
	phone.answerBy(func(http.ResponseWriter, *http.Request) {
		close(reached)
		<-answer
	})
	sitetest.Play(game, red, black, "h2e2")
	site.Advance(3 * time.Second)
	<-reached
	var inbox struct{ Notices []struct{ Text string } }
	black.Get("/inbox?lang=et").Into(&inbox)
	sitetest.Play(game, red, black, "h9g7")
	close(answer)

	got := phone.take()[0]
	if got.Body != inbox.Notices[0].Text || !strings.Contains(got.Body, "測試棋手") || got.Lang != "et" {
		t.Errorf("the message is %q in %q, and the inbox has %+v", got.Body, got.Lang, inbox.Notices)
	}
	if got.Title != "Chuhe" || got.Path != "/game/"+path.Base(game) || got.Count != 1 {
		t.Errorf("the message is %+v", got)
	}
	if got.claims.key != stateOf(black).PublicKey || got.claims.Sub != "https://127.0.0.1" {
		t.Errorf("the claims are %+v", got.claims)
	}
	if ttl := got.header.Get("TTL"); !strings.HasPrefix(ttl, "259") || got.header.Get("Urgency") != "normal" {
		t.Errorf("the headers are %v", got.header)
	}
}

func TestSubscribing(t *testing.T) {
	site, phone := startSite(t)
	key, secret := phone.publicKey(), phone.authSecret()
	good := subscription(phone.endpoint, key+"=", secret+"==")
	site.Visitor().Do(http.MethodPut, "/push", good).Refused(http.StatusUnauthorized, "sign-in")

	guest := site.Guest()
	guest.Post("/push/test", nil).Refused(http.StatusConflict, "not-subscribed")
	guest.Do(http.MethodPut, "/push", good).OK()
	guest.Do(http.MethodPut, "/push", good).OK()
	for _, bad := range []struct {
		code string
		body object
	}{
		{"push-address", subscription("http://push.example/a", key, secret)},
		{"push-address-private", subscription("https://localhost/a", key, secret)},
		{"push-key", subscription(phone.endpoint, "B"+strings.Repeat("A", 86), secret)},
		{"push-key", subscription(phone.endpoint, key, secret[:12])},
		{"push-key", subscription(phone.endpoint, key, secret+"!")},
	} {
		guest.Do(http.MethodPut, "/push", bad.body).Refused(http.StatusUnprocessableEntity, bad.code)
	}
	long := subscription(phone.endpoint+strings.Repeat("a", push.MaxEndpoint), key, secret)
	if status := guest.Do(http.MethodPut, "/push", long).Status; status != http.StatusUnprocessableEntity {
		t.Errorf("a long address gave status %d", status)
	}
	if got := stateOf(guest).Endpoint; got != phone.endpoint {
		t.Errorf("after the refusals the address is %q", got)
	}

	guest.Do(http.MethodDelete, "/push", nil).OK()
	guest.Do(http.MethodDelete, "/push", nil).OK()
	if got := stateOf(guest).Endpoint; got != "" {
		t.Errorf("after unsubscribing the address is %q", got)
	}

	guest.Do(http.MethodPut, "/push", good).OK()
	guest.Do(http.MethodDelete, "/sessions/current", nil).OK()
	var devices int
	if err := site.DB.QueryRow(t.Context(), `SELECT COUNT(*) FROM push_devices`).Scan(&devices); err != nil || devices != 0 {
		t.Errorf("after signing out %d devices are stored: %v", devices, err)
	}
}
