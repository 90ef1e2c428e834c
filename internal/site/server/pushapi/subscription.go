// Package pushapi is the API by which a browser asks for Web Push.
package pushapi

import (
	"context"
	"net/http"
	"net/url"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/site/push"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// PushState is what a browser needs to subscribe, and whether this session has.
type PushState struct {
	PublicKey string `json:"publicKey" doc:"The site's VAPID key, in base64url: the applicationServerKey"`
	Session   int64  `json:"session" doc:"The ID of the session or API token, with which a subscription ends"`
	Endpoint  string `json:"endpoint,omitempty" doc:"Where this session's pushes go, if anywhere"`
}

// PushDevice is a browser's PushSubscription, as its toJSON gives it.
type PushDevice struct {
	Endpoint       string   `json:"endpoint" maxLength:"2000" doc:"An https URL on the public internet"`
	Keys           PushKeys `json:"keys"`
	ExpirationTime *float64 `json:"expirationTime,omitempty" nullable:"true" doc:"Ignored"`
}

// PushKeys are those of RFC 8291, in base64url.
type PushKeys struct {
	P256dh string `json:"p256dh" maxLength:"100"`
	Auth   string `json:"auth" maxLength:"100"`
}

type subscribeInput struct {
	Body PushDevice
	host string
}

// Resolve is how huma shows an input the request's host, which is not among its headers.
func (input *subscribeInput) Resolve(ctx huma.Context) []error {
	input.host = (&url.URL{Host: ctx.Host()}).Hostname()
	return nil
}

type api struct{ *server.Server }

// Mount adds the operations.
func Mount(s *server.Server) error {
	a := api{s}
	s.Recognise(push.ErrMalformedAddress, http.StatusUnprocessableEntity, "device.problem.push-address")
	s.Recognise(push.ErrPrivateAddress, http.StatusUnprocessableEntity, "device.problem.push-address-private")
	s.Recognise(push.ErrBadPublicKey, http.StatusUnprocessableEntity, "device.problem.push-key", "Key", "p256dh")
	s.Recognise(push.ErrBadAuthSecret, http.StatusUnprocessableEntity, "device.problem.push-key", "Key", "auth")
	s.Recognise(push.ErrNotSubscribed, http.StatusConflict, "device.problem.not-subscribed")

	changes, tests := s.NewLimit(60, 10*time.Minute), s.NewLimit(10, 10*time.Minute)
	subscribe := server.Post("/push", "subscribe-to-push", "Push my notices to this session's browser")
	subscribe.Method = http.MethodPut
	unsubscribe := server.Delete("/push", "unsubscribe-from-push", "End this session's pushes")
	test := server.Post("/push/test", "test-push", "Push a test message to this session's browser")

	server.Operation(s, server.Get("/push", "get-push", "Get the site's push key and this session's subscription"), a.state)
	server.Operation(s, server.Guarded(subscribe, server.NeedsUser, changes.ByUser), a.subscribe)
	server.Operation(s, server.Guarded(unsubscribe, server.NeedsUser, changes.ByUser), a.unsubscribe)
	server.Operation(s, server.Guarded(test, server.NeedsUser, tests.ByUser), a.test)
	return nil
}

func (a api) state(ctx context.Context, _ *struct{}) (*server.Reply[PushState], error) {
	user, err := server.RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	state := PushState{Session: user.Token}
	if state.PublicKey, err = a.Push.PublicKey(ctx); err != nil {
		return nil, err
	}
	state.Endpoint, err = a.Push.Endpoint(ctx, user)
	return &server.Reply[PushState]{Body: state}, err
}

func (a api) subscribe(ctx context.Context, input *subscribeInput) (*struct{}, error) {
	visitor := server.VisitorFrom(ctx)
	return nil, a.Push.Subscribe(ctx, visitor.User, push.Subscription{
		Endpoint:   input.Body.Endpoint,
		PublicKey:  input.Body.Keys.P256dh,
		AuthSecret: input.Body.Keys.Auth,
		Language:   visitor.Text,
		SiteHost:   input.host,
	})
}

func (a api) unsubscribe(ctx context.Context, _ *struct{}) (*struct{}, error) {
	return nil, a.Push.Unsubscribe(ctx, server.VisitorFrom(ctx).User)
}

func (a api) test(ctx context.Context, _ *struct{}) (*struct{}, error) {
	return nil, a.Push.QueueTest(ctx, server.VisitorFrom(ctx).User)
}
