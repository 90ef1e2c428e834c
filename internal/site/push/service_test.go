package push_test

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

var base64URL = base64.RawURLEncoding

// pushService stands for every push service, on loopback. It is also the transport,
// which takes each request there whatever its host, so no name is ever looked up.
type pushService struct {
	t      *testing.T
	server *httptest.Server

	mu       sync.Mutex
	browsers map[string]*browser // by endpoint
}

// browser holds the keys of one subscription, and what has been sent to it.
type browser struct {
	service  *pushService
	endpoint string
	key      *ecdh.PrivateKey
	secret   []byte

	received []received
	answer   http.HandlerFunc
}

// received is a message, decrypted, with its request's headers and its signed claims.
type received struct {
	Title, Body, Lang, Path, Tag string
	Count                        int

	header http.Header
	claims vapidClaims
}

type vapidClaims struct {
	Aud, Sub string
	Exp      int64
	key      string
}

func newPushService(t *testing.T) *pushService {
	service := &pushService{t: t, browsers: map[string]*browser{}}
	service.server = httptest.NewServer(service)
	t.Cleanup(service.server.Close)
	return service
}

func (s *pushService) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Scheme != "https" {
		s.t.Errorf("a request was made to %s", r.URL)
	}
	local := r.Clone(r.Context())
	local.URL.Scheme, local.URL.Host = "http", s.server.Listener.Addr().String()
	return s.server.Client().Transport.RoundTrip(local)
}

func (s *pushService) newBrowser(host string) *browser {
	key, err := ecdh.P256().GenerateKey(rand.Reader)
	must.Succeed(s.t, err)
	b := &browser{service: s, endpoint: "https://" + host + "/" + rand.Text(), key: key, secret: []byte(rand.Text()[:16])}
	b.answerWith(http.StatusCreated)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.browsers[b.endpoint] = b
	return b
}

func (s *pushService) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	answer, err := s.receive(r)
	if err != nil {
		s.t.Errorf("%s %s%s: %v", r.Method, r.Host, r.URL.Path, err)
		answer = http.NotFound
	}
	answer(w, r)
}

func (s *pushService) receive(r *http.Request) (http.HandlerFunc, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	b := s.browsers["https://"+r.Host+r.URL.Path]
	if b == nil || r.Method != http.MethodPost || r.Header.Get("Content-Encoding") != "aes128gcm" {
		return nil, errors.New("this is no message for a known subscription")
	}
	claims, err := verifyVAPID(r.Header.Get("Authorization"))
	if err != nil {
		return nil, err
	}
	if left := time.Until(time.Unix(claims.Exp, 0)); claims.Aud != "https://"+r.Host || left <= 0 || left > 24*time.Hour {
		return nil, fmt.Errorf("the claims are %+v", claims)
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	plain, err := decrypt(body, b.key, b.secret)
	if err != nil {
		return nil, err
	}
	message := received{header: r.Header, claims: claims}
	if err := json.Unmarshal(plain, &message); err != nil {
		return nil, err
	}
	b.received = append(b.received, message)
	return b.answer, nil
}

func (b *browser) answerWith(status int, header ...string) {
	b.answerBy(func(w http.ResponseWriter, _ *http.Request) {
		if len(header) == 2 {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(status)
	})
}

func (b *browser) answerBy(answer http.HandlerFunc) {
	b.service.mu.Lock()
	defer b.service.mu.Unlock()
	b.answer = answer
}

// take returns what has arrived since it was last called.
func (b *browser) take() (messages []received) {
	b.service.mu.Lock()
	defer b.service.mu.Unlock()
	messages, b.received = b.received, nil
	return messages
}

func (b *browser) publicKey() string  { return base64URL.EncodeToString(b.key.PublicKey().Bytes()) }
func (b *browser) authSecret() string { return base64URL.EncodeToString(b.secret) }

// decrypt follows RFC 8291 for a message of one record, with nothing from the sender's library.
func decrypt(body []byte, key *ecdh.PrivateKey, secret []byte) ([]byte, error) {
	const saltEnd, keyStart, keyEnd = 16, 21, 86
	if len(body) < keyEnd {
		return nil, errors.New("the message has no header")
	}
	salt, senderPoint := body[:saltEnd], body[keyStart:keyEnd]
	sender, err := ecdh.P256().NewPublicKey(senderPoint)
	if err != nil {
		return nil, err
	}
	shared, err := key.ECDH(sender)
	if err != nil {
		return nil, err
	}
	derive := func(material, salt []byte, purpose string, length int) []byte {
		derived, _ := hkdf.Key(sha256.New, material, salt, purpose, length) // fails only for a great length
		return derived
	}
	material := derive(shared, secret, "WebPush: info\x00"+string(key.PublicKey().Bytes())+string(senderPoint), 32)
	block, err := aes.NewCipher(derive(material, salt, "Content-Encoding: aes128gcm\x00", 16))
	if err != nil {
		return nil, err
	}
	sealed, err := cipher.NewGCM(block)
	if err != nil {
		return nil, err
	}
	padded, err := sealed.Open(nil, derive(material, salt, "Content-Encoding: nonce\x00", 12), body[keyEnd:], nil)
	if err != nil {
		return nil, err
	}
	plain, isLast := bytes.CutSuffix(bytes.TrimRight(padded, "\x00"), []byte{2})
	if !isLast {
		return nil, errors.New("the record is not marked as the last")
	}
	return plain, nil
}

// verifyVAPID checks a header of RFC 8292, whose token must be signed by the key beside it.
func verifyVAPID(header string) (claims vapidClaims, err error) {
	token, key, _ := strings.Cut(strings.TrimPrefix(header, "vapid t="), ", k=")
	parts := strings.Split(token, ".")
	if len(parts) != 3 {
		return claims, fmt.Errorf("%q holds no token", header)
	}
	// What does not decode will not verify.
	point, _ := base64URL.DecodeString(key)
	content, _ := base64URL.DecodeString(parts[1])
	signature, _ := base64URL.DecodeString(parts[2])
	public, err := ecdsa.ParseUncompressedPublicKey(elliptic.P256(), point)
	if err != nil {
		return claims, err
	}
	digest, half := sha256.Sum256([]byte(parts[0]+"."+parts[1])), len(signature)/2
	if !ecdsa.Verify(public, digest[:], new(big.Int).SetBytes(signature[:half]), new(big.Int).SetBytes(signature[half:])) {
		return claims, errors.New("the signature is not the key's")
	}
	claims.key = key
	return claims, json.Unmarshal(content, &claims)
}
