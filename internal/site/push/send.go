package push

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	webpush "github.com/SherClockHolmes/webpush-go"
)

const (
	// recordSize is the size to which every message is padded, so that its length
	// tells a push service nothing. Firefox for Android refuses the library's 4,096.
	recordSize = 2048

	// longestPause bounds a service's Retry-After.
	longestPause = 24 * time.Hour
)

// outcome is what became of one attempt.
type outcome int

const (
	accepted outcome = iota
	gone             // the subscription has ended
	refused          // sending the same again would not help
	failed           // it may work later
)

type answer struct {
	outcome outcome
	pause   time.Duration // that the service asks for
	cause   error         // for the log; it never holds the push address, which is a secret
}

// send makes one attempt.
func (s *Service) send(ctx context.Context, keys keyPair, to Subscription, m message) answer {
	content, err := json.Marshal(m.payload)
	if err != nil {
		return answer{outcome: refused, cause: err}
	}
	target := &webpush.Subscription{Endpoint: to.Endpoint, Keys: webpush.Keys{Auth: to.AuthSecret, P256dh: to.PublicKey}}
	options := &webpush.Options{
		HTTPClient:      s.client,
		RecordSize:      recordSize,
		Subscriber:      "https://" + to.SiteHost,
		Topic:           topic(to, m.payload.Tag),
		TTL:             int(m.timeToLive.Seconds()),
		Urgency:         webpush.UrgencyNormal,
		VAPIDPublicKey:  keys.public,
		VAPIDPrivateKey: keys.private,
	}
	if m.urgent {
		options.Urgency = webpush.UrgencyHigh
	}
	reply, err := webpush.SendNotificationWithContext(ctx, content, target, options)
	if err != nil {
		return answerToError(err)
	}
	defer reply.Body.Close()
	// Reading a short body to its end lets the connection be used again.
	_, _ = io.Copy(io.Discard, io.LimitReader(reply.Body, maxReply))
	return answerToReply(reply, s.options.Now())
}

// topic lets a service replace a message that waits for a device that is switched
// off. The service sees it, so it is a hash that does not give the game away.
func topic(to Subscription, tag string) string {
	const longestTopic = 32
	hash := sha256.Sum256([]byte(to.AuthSecret + tag))
	return base64.RawURLEncoding.EncodeToString(hash[:])[:longestTopic]
}

func answerToError(err error) answer {
	ofRequest, wasTried := errors.AsType[*url.Error](err)
	switch {
	case !wasTried:
		return answer{outcome: refused, cause: err}
	case errors.Is(err, ErrPrivateAddress):
		return answer{outcome: refused, cause: ofRequest.Err}
	default:
		return answer{outcome: failed, cause: ofRequest.Err}
	}
}

func answerToReply(reply *http.Response, now time.Time) answer {
	cause := fmt.Errorf("status %d", reply.StatusCode)
	switch status := reply.StatusCode; {
	case status/100 == 2:
		return answer{outcome: accepted}
	case status == http.StatusNotFound, status == http.StatusGone:
		return answer{outcome: gone}
	case status == http.StatusRequestTimeout, status == http.StatusTooManyRequests, status/100 == 5:
		return answer{outcome: failed, pause: retryAfter(reply.Header.Get("Retry-After"), now), cause: cause}
	default:
		return answer{outcome: refused, cause: cause}
	}
}

// retryAfter reads a number of seconds or a date. Anything else asks for no pause.
func retryAfter(header string, now time.Time) time.Duration {
	var pause time.Duration
	// For too large a number, ParseUint returns the largest that fits.
	if seconds, _ := strconv.ParseUint(header, 10, 32); seconds > 0 {
		pause = time.Duration(seconds) * time.Second
	} else if date, err := http.ParseTime(header); err == nil {
		pause = date.Sub(now)
	}
	return min(max(pause, 0), longestPause)
}
