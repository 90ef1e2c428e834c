package push

import (
	"context"
	"crypto/ecdh"
	"encoding/base64"
	"errors"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

const (
	// MaxDevices is how many a user may have. One more replaces the one whose
	// session has been idle longest.
	MaxDevices = 10

	authSecretBytes = 16
	maxHostName     = 253

	// devicesLock covers all subscribing, since an address can move between users.
	devicesLock = "push-devices"
)

// Faults of a subscription's keys, and the lack of one.
var (
	ErrBadPublicKey  = errors.New("a subscription's p256dh must be a point of the curve P-256, in base64url")
	ErrBadAuthSecret = errors.New("a subscription's auth must be 16 bytes, in base64url")
	ErrNotSubscribed = errors.New("this session has no push subscription")
)

// Subscription is where a browser's messages go, and how they are made.
type Subscription struct {
	Endpoint   string
	PublicKey  string
	AuthSecret string
	Language   *i18n.Language

	// SiteHost is the site's host name, which tells a push service whom to contact.
	SiteHost string
}

// Subscribe makes the user's present session a device, or brings it up to date.
// A new device is sent nothing that is already in the inbox.
func (s *Service) Subscribe(ctx context.Context, user *store.User, wanted Subscription) error {
	wanted, err := wanted.checked()
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, devicesLock); err != nil {
			return err
		}
		if err := startAfresh(ctx, tx, user.Token, wanted); err != nil {
			return err
		}
		if err := makeRoom(ctx, tx, user, wanted.Endpoint); err != nil {
			return err
		}
		unread, err := notify.Unread(ctx, tx, user.ID)
		if err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `INSERT INTO push_devices
			(token_id, endpoint, public_key, auth_secret, language, site_host, done_through)
			SELECT id, ?, ?, ?, ?, ?, ? FROM tokens WHERE id = ?
			ON CONFLICT (token_id) DO UPDATE SET endpoint = excluded.endpoint, public_key = excluded.public_key,
				auth_secret = excluded.auth_secret, language = excluded.language, site_host = excluded.site_host`,
			wanted.Endpoint, wanted.PublicKey, wanted.AuthSecret, wanted.Language.Tag, wanted.SiteHost,
			highestID(unread), user.Token)
		return err
	})
}

// startAfresh keeps the failures of a session's earlier address from delaying a new one.
func startAfresh(ctx context.Context, tx *store.Tx, token int64, wanted Subscription) error {
	earlier, err := endpointOf(ctx, tx, token)
	if err != nil || earlier == wanted.Endpoint {
		return err
	}
	d := device{token: token, Subscription: wanted}
	if err := jobs.Drop(ctx, tx, deliveryJob, d.subject()); err != nil || earlier == "" {
		return err
	}
	if err := d.queue(ctx, tx); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `UPDATE push_devices SET failures = 0 WHERE token_id = ?`, token)
	return err
}

// makeRoom drops the device of an earlier session in the same browser, and the
// user's idlest ones past the limit.
func makeRoom(ctx context.Context, tx *store.Tx, user *store.User, endpoint string) error {
	_, err := tx.Exec(ctx, `DELETE FROM push_devices WHERE endpoint = ? AND token_id <> ?`, endpoint, user.Token)
	if err != nil {
		return err
	}
	others, err := store.All(ctx, tx, store.Column[int64], `SELECT t.id`+devicesOfUser+`
		AND t.id <> ? ORDER BY t.used_at DESC, t.id DESC`, user.ID, user.Token)
	if err != nil {
		return err
	}
	for _, idle := range others[min(len(others), MaxDevices-1):] {
		if _, err := tx.Exec(ctx, `DELETE FROM push_devices WHERE token_id = ?`, idle); err != nil {
			return err
		}
	}
	return nil
}

// devicesOfUser takes a user.
const devicesOfUser = ` FROM tokens t JOIN push_devices d ON d.token_id = t.id WHERE t.user_id = ?`

// checked returns the subscription as it is stored, or what is wrong with it.
func (s Subscription) checked() (Subscription, error) {
	own, err := ownNetworks()
	if err != nil {
		return s, err
	}
	if err := checkEndpoint(s.Endpoint, own); err != nil {
		return s, err
	}
	point := decodeKey(s.PublicKey)
	if _, err := ecdh.P256().NewPublicKey(point); err != nil {
		return s, ErrBadPublicKey
	}
	secret := decodeKey(s.AuthSecret)
	if len(secret) != authSecretBytes {
		return s, ErrBadAuthSecret
	}
	s.PublicKey = base64.RawURLEncoding.EncodeToString(point)
	s.AuthSecret = base64.RawURLEncoding.EncodeToString(secret)
	s.SiteHost = s.SiteHost[:min(len(s.SiteHost), maxHostName)]
	return s, nil
}

// decodeKey reads base64url with or without padding, and returns nil for anything else.
func decodeKey(text string) []byte {
	key, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(text, "="))
	if err != nil {
		return nil
	}
	return key
}

// Unsubscribe ends the pushes to the user's present session, if it has any.
func (s *Service) Unsubscribe(ctx context.Context, user *store.User) error {
	_, err := s.db.Exec(ctx, `DELETE FROM push_devices WHERE token_id = ?`, user.Token)
	return err
}

// Endpoint returns the push address of the user's present session, or "" if it has none.
func (s *Service) Endpoint(ctx context.Context, user *store.User) (string, error) {
	return endpointOf(ctx, s.db, user.Token)
}

func endpointOf(ctx context.Context, from store.Querier, token int64) (endpoint string, err error) {
	err = from.QueryRow(ctx, `SELECT endpoint FROM push_devices WHERE token_id = ?`, token).Scan(&endpoint)
	if errors.Is(err, store.ErrNotFound) {
		return "", nil
	}
	return endpoint, err
}

// device is a subscription with the state of its deliveries.
type device struct {
	Subscription
	token, user int64
	doneThrough int64
	failures    int
	wantsTest   bool
}

// findDevice returns store.ErrNotFound also if its session can no longer be used.
func (s *Service) findDevice(ctx context.Context, token int64) (device, error) {
	d := device{token: token}
	var language string
	err := s.db.QueryRow(ctx, `SELECT u.id, d.endpoint, d.public_key, d.auth_secret, d.language, d.site_host,
		d.done_through, d.failures, d.wants_test
		FROM push_devices d JOIN tokens t ON t.id = d.token_id JOIN users u ON u.id = t.user_id
		WHERE d.token_id = ? AND NOT u.banned`, token).
		Scan(&d.user, &d.Endpoint, &d.PublicKey, &d.AuthSecret, &language, &d.SiteHost, &d.doneThrough, &d.failures, &d.wantsTest)
	if err != nil {
		return d, err
	}
	d.Language = i18n.Match(language)
	sessions, err := s.db.Tokens(ctx, d.user, s.options.Now())
	if err == nil && !slices.ContainsFunc(sessions, func(live store.Token) bool { return live.ID == token }) {
		err = store.ErrNotFound
	}
	return d, err
}

func highestID(notices []notify.Notice) (highest int64) {
	for _, notice := range notices {
		highest = max(highest, notice.ID)
	}
	return highest
}
