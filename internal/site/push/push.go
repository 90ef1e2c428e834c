// Package push sends users' notices to their browsers by Web Push (RFC 8030).
//
// A device is a browser that has subscribed. It belongs to a session and ends with
// it. A new notice adds a job for each of its user's devices, and the job sends
// whatever is still unread after the last notice that the device was sent.
package push

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"time"

	webpush "github.com/SherClockHolmes/webpush-go"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Options configure a Service.
type Options struct {
	Log *slog.Logger
	Now func() time.Time

	// ClubName returns the title of messages, or "" for the site's own name.
	ClubName func() string

	// Transport replaces the internet, and with it the check of each connection, for tests.
	Transport Transport
}

// Service keeps devices and delivers to them. It is safe for concurrent use.
type Service struct {
	options Options
	db      *store.DB
	client  *http.Client
}

// New returns a Service, which contacts nobody until a device has subscribed.
func New(db *store.DB, options Options) *Service {
	if options.Transport == nil {
		options.Transport = publicTransport()
	}
	return &Service{options: options, db: db, client: newClient(options.Transport)}
}

// PublicKey returns the key with which browsers subscribe, in unpadded base64url.
func (s *Service) PublicKey(ctx context.Context) (string, error) {
	keys, err := s.keys(ctx)
	return keys.public, err
}

type keyPair struct{ private, public string }

// keys makes the pair when it is first needed. If two nodes do, the first one's stands.
func (s *Service) keys(ctx context.Context) (keyPair, error) {
	keys, err := s.storedKeys(ctx)
	if !errors.Is(err, store.ErrNotFound) {
		return keys, err
	}
	private, public, err := webpush.GenerateVAPIDKeys()
	if err != nil {
		return keyPair{}, err
	}
	_, err = s.db.Exec(ctx, `INSERT INTO push_keys (id, private_key, public_key) VALUES (1, ?, ?)
		ON CONFLICT (id) DO NOTHING`, private, public)
	if err != nil {
		return keyPair{}, err
	}
	return s.storedKeys(ctx)
}

func (s *Service) storedKeys(ctx context.Context) (keys keyPair, err error) {
	err = s.db.QueryRow(ctx, `SELECT private_key, public_key FROM push_keys`).Scan(&keys.private, &keys.public)
	return keys, err
}
