package store

import (
	"context"
	"crypto/rand"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	relayChannel = "chuhe"
	maxPayload   = 7900 // PostgreSQL allows 7,999 bytes
	relayBacklog = 8192
	relayRetry   = 500 * time.Millisecond

	// relayPause lets messages gather between two NOTIFY commands.
	relayPause = 4 * time.Millisecond
)

// relay carries one-line messages to the other nodes by LISTEN and NOTIFY.
// They are sent in batches outside any writing transaction, because a NOTIFY
// inside one makes all commits queue for a single lock. Messages can be lost.
type relay struct {
	backend  *postgresBackend
	log      *slog.Logger
	receive  func(messages []string)
	sender   string // the first line of each payload, by which a node skips its own
	outgoing chan string
	cancel   context.CancelFunc
	running  sync.WaitGroup
}

// startRelay calls receive with each batch from another node, and with nil
// whenever messages may have been missed.
func startRelay(backend *postgresBackend, log *slog.Logger, receive func([]string)) *relay {
	ctx, cancel := context.WithCancel(context.Background())
	r := &relay{
		backend:  backend,
		log:      log,
		receive:  receive,
		sender:   rand.Text(),
		outgoing: make(chan string, relayBacklog),
		cancel:   cancel,
	}
	hear := r.listen
	if backend.pooled {
		hear = r.readNotices
	}
	r.running.Go(func() { r.keepConnected(ctx, r.notify) })
	r.running.Go(func() { r.keepConnected(ctx, hear) })
	return r
}

func (r *relay) stop() {
	r.cancel()
	r.running.Wait()
}

func (r *relay) send(message string) {
	select {
	case r.outgoing <- message:
	default:
	}
}

func (r *relay) keepConnected(ctx context.Context, use func(context.Context, *pgx.Conn) error) {
	for {
		err := r.backend.withConnection(ctx, use)
		select {
		case <-ctx.Done():
			return
		case <-time.After(relayRetry):
			r.log.Debug("reconnecting to the other nodes", "error", err)
		}
	}
}

func (r *relay) notify(ctx context.Context, conn *pgx.Conn) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case first := <-r.outgoing:
			if _, err := conn.Exec(ctx, sendNotice, relayChannel, r.payload(first)); err != nil {
				return err
			}
		}
		if len(r.outgoing) == 0 {
			time.Sleep(relayPause)
		}
	}
}

// payload joins first with as many waiting messages as fit.
func (r *relay) payload(first string) string {
	payload := []byte(r.sender + "\n" + first)
	for len(r.outgoing) > 0 && len(payload)+1+maxMessage <= maxPayload {
		payload = append(append(payload, '\n'), <-r.outgoing...)
	}
	return string(payload)
}

func (r *relay) listen(ctx context.Context, conn *pgx.Conn) error {
	if _, err := conn.Exec(ctx, "LISTEN "+relayChannel); err != nil {
		return err
	}
	r.receive(nil)
	for {
		notification, err := conn.WaitForNotification(ctx)
		if err != nil {
			return err
		}
		r.deliver(notification.Payload)
	}
}

func (r *relay) deliver(payload string) {
	if sender, messages, _ := strings.Cut(payload, "\n"); sender != r.sender {
		r.receive(strings.Split(messages, "\n"))
	}
}
