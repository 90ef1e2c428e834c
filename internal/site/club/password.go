package club

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

// The limits on a password, in characters.
const (
	MinPasswordLength = 8
	MaxPasswordLength = 256
)

const (
	// Each hash states its own cost, so these can rise without locking anyone out.
	argonMemory = 19 << 10 // KiB
	argonPasses = 2
	argonLanes  = 1
	saltLength  = 16
	keyLength   = 32
	costFormat  = "m=%d,t=%d,p=%d"

	// Hashing gets half the CPUs at most, and a bounded amount of memory however
	// many people sign in at once.
	maxHashers = 4
	maxWaiting = 400
)

// Reasons for refusing a password.
var (
	ErrPasswordLength = fmt.Errorf("a password has %d to %d characters", MinPasswordLength, MaxPasswordLength)
	ErrWrongPassword  = errors.New("the password is wrong")
	ErrBusy           = errors.New("too many people are signing in")

	errDamagedHash = errors.New("a stored password hash is damaged")
)

type argonCost struct {
	memory, passes uint32
	lanes          uint8
}

// hasher runs argon2id, a few at a time.
type hasher struct {
	cost    argonCost // of new hashes
	turns   chan struct{}
	waiting atomic.Int64
}

func newHasher() *hasher {
	return &hasher{
		cost:  argonCost{argonMemory, argonPasses, argonLanes},
		turns: make(chan struct{}, min(max(runtime.GOMAXPROCS(0)/2, 1), maxHashers)),
	}
}

// HashCheaply gives new passwords the least cost that argon2 allows. It is only for tests.
func (c *Club) HashCheaply() { c.passwords.cost = argonCost{memory: 8, passes: 1, lanes: 1} }

// hash returns a new password as it is stored, in the PHC string format.
func (h *hasher) hash(ctx context.Context, password string) (string, error) {
	if length := utf8.RuneCountInString(password); length < MinPasswordLength || length > MaxPasswordLength {
		return "", ErrPasswordLength
	}
	salt := make([]byte, saltLength)
	rand.Read(salt)
	key, err := h.derive(ctx, password, salt, h.cost)
	if err != nil {
		return "", err
	}
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s",
		argon2.Version, h.cost.memory, h.cost.passes, h.cost.lanes, encode(salt), encode(key)), nil
}

// verify returns ErrWrongPassword unless the hash was made from the password.
func (h *hasher) verify(ctx context.Context, password, hash string) error {
	fields := strings.Split(hash, "$")
	if len(fields) != 6 || fields[1] != "argon2id" {
		return errDamagedHash
	}
	var cost argonCost
	_, costErr := fmt.Sscanf(fields[3], costFormat, &cost.memory, &cost.passes, &cost.lanes)
	salt, saltErr := base64.RawStdEncoding.DecodeString(fields[4])
	stored, keyErr := base64.RawStdEncoding.DecodeString(fields[5])
	if errors.Join(costErr, saltErr, keyErr) != nil || cost.passes == 0 || cost.lanes == 0 {
		return errDamagedHash
	}
	key, err := h.derive(ctx, password, salt, cost)
	if err == nil && subtle.ConstantTimeCompare(key, stored) != 1 {
		return ErrWrongPassword
	}
	return err
}

func (h *hasher) derive(ctx context.Context, password string, salt []byte, cost argonCost) ([]byte, error) {
	defer h.waiting.Add(-1)
	if h.waiting.Add(1) > maxWaiting {
		return nil, ErrBusy
	}
	select {
	case h.turns <- struct{}{}:
		defer func() { <-h.turns }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// Keyboards differ in how they spell an accented or full-width character.
	return argon2.IDKey(norm.NFKC.Bytes([]byte(password)), salt, cost.passes, cost.memory, cost.lanes, keyLength), nil
}

// RandomPassword returns a password of 80 random bits that is easy to read out.
func RandomPassword() string {
	text := strings.ToLower(rand.Text())
	return text[:4] + "-" + text[4:8] + "-" + text[8:12] + "-" + text[12:16]
}
