package club

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
)

func TestOnlyThePasswordMatchesItsHash(t *testing.T) {
	h, ctx := newHasher(), t.Context()
	hash, err := h.hash(ctx, "Mã hồi 123")
	if err != nil || !strings.HasPrefix(hash, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Fatalf("got %q, %v", hash, err)
	}
	if other, _ := h.hash(ctx, "Mã hồi 123"); other == hash {
		t.Error("two hashes have the same salt")
	}
	if err := h.verify(ctx, "Ma\u0303 hồi １２３", hash); err != nil {
		t.Errorf("the same password from another keyboard: %v", err)
	}
	if err := h.verify(ctx, "mã hồi 123", hash); !errors.Is(err, ErrWrongPassword) {
		t.Errorf("another password: %v", err)
	}
	for _, damaged := range []string{"", "$argon2id$v=19$m=8,t=0,p=1$c2FsdA$a2V5", hash + "!"} {
		if err := h.verify(ctx, "Mã hồi 123", damaged); !errors.Is(err, errDamagedHash) {
			t.Errorf("hash %q: %v", damaged, err)
		}
	}
}

func TestHashingWaitsItsTurnInABoundedQueue(t *testing.T) {
	h := newHasher()
	for range cap(h.turns) {
		h.turns <- struct{}{}
	}
	ctx, cancel := context.WithCancel(t.Context())
	outcomes := make(chan error)
	for range maxWaiting + 1 {
		go func() {
			_, err := h.hash(ctx, "a long password")
			outcomes <- err
		}()
	}
	if err := <-outcomes; !errors.Is(err, ErrBusy) {
		t.Errorf("the one too many got %v", err)
	}
	cancel()
	for range maxWaiting {
		if err := <-outcomes; !errors.Is(err, context.Canceled) {
			t.Fatalf("one who gave up waiting got %v", err)
		}
	}
	<-h.turns
	if _, err := h.hash(t.Context(), "a long password"); err != nil {
		t.Errorf("after the rush: %v", err)
	}
}

func BenchmarkPasswordHash(b *testing.B) {
	h := newHasher()
	for b.Loop() {
		if _, err := h.hash(b.Context(), "a long password"); err != nil {
			b.Fatal(err)
		}
	}
}

func TestATakenNameIsRefusedWithoutHashing(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		c := New(db, play.New(db, play.Options{}))
		if _, err := c.Register(t.Context(), nil, Credentials{Name: "Ann", Password: "a long password"}); err != nil {
			t.Fatal(err)
		}
		c.passwords.waiting.Store(maxWaiting) // whatever is hashed from now on is refused
		for name, want := range map[string]error{"Ann": ErrNameTaken, "ANN": ErrNameTaken, "Bob": ErrBusy} {
			if _, err := c.Register(t.Context(), nil, Credentials{Name: name, Password: "a long password"}); !errors.Is(err, want) {
				t.Errorf("%s: got %v, want %v", name, err, want)
			}
		}
	})
}
