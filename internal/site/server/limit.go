package server

import (
	"context"
	"math"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Limit allows each user, address or other key so many uses in a period, all at
// once if it likes. Each node counts by itself.
type Limit struct {
	server *Server
	uses   int
	period time.Duration

	mu      sync.Mutex
	buckets map[string]*rate.Limiter
	swept   time.Time
}

// NewLimit returns a limit of so many uses in a period.
func (s *Server) NewLimit(uses int, period time.Duration) *Limit {
	return &Limit{server: s, uses: uses, period: period, buckets: map[string]*rate.Limiter{}}
}

// ByUser counts a use by the request's user, or by its address if it has none.
// Past the limit it returns a 429 problem.
func (l *Limit) ByUser(ctx context.Context) error { return l.By(VisitorFrom(ctx).Key()) }

// ByAddress counts a use by the request's address, which a whole club may share.
func (l *Limit) ByAddress(ctx context.Context) error {
	return l.By(VisitorFrom(ctx).Network().String())
}

// By counts a use by any key.
func (l *Limit) By(key string) error {
	if l.server.options.NoRateLimits {
		return nil
	}
	now := l.server.Now()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.forgetIdle(now)
	bucket := l.buckets[key]
	if bucket == nil {
		bucket = rate.NewLimiter(rate.Limit(float64(l.uses)/l.period.Seconds()), l.uses)
		l.buckets[key] = bucket
	}
	if bucket.AllowN(now, 1) {
		return nil
	}
	seconds := max(int(math.Ceil((1-bucket.TokensAt(now))/float64(bucket.Limit()))), 1)
	problem := Refuse(http.StatusTooManyRequests, "problem.too-often", "Count", seconds)
	problem.RetryAfter = seconds
	return problem
}

// Refund takes back a use that By has allowed. A limit on failures counts each try
// first, so that tries at the same moment cannot pass it, and refunds a success.
func (l *Limit) Refund(key string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if bucket := l.buckets[key]; bucket != nil {
		bucket.AllowN(l.server.Now(), -1)
	}
}

// forgetIdle drops the buckets that have filled up again.
func (l *Limit) forgetIdle(now time.Time) {
	if now.Sub(l.swept) < time.Minute {
		return
	}
	l.swept = now
	for key, bucket := range l.buckets {
		if bucket.TokensAt(now) >= float64(l.uses) {
			delete(l.buckets, key)
		}
	}
}
