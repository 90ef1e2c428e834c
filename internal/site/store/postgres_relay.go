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
	config   *pgx.ConnConfig
	log      *slog.Logger
	sender   string // the first line of each payload, by which a node skips its own
	outgoing chan string
	cancel   context.CancelFunc
	running  sync.WaitGroup
}

// startRelay calls receive with each batch from another node, and with nil
// whenever messages may have been missed.
func startRelay(config *pgx.ConnConfig, log *slog.Logger, receive func([]string)) *relay {
	ctx, cancel := context.WithCancel(context.Background())
	r := &relay{
		config:   config,
		log:      log,
		sender:   rand.Text(),
		outgoing: make(chan string, relayBacklog),
		cancel:   cancel,
	}
	r.running.Go(func() { r.keepConnected(ctx, r.notify) })
	r.running.Go(func() {
		r.keepConnected(ctx, func(ctx context.Context, conn *pgx.Conn) error {
			return r.listen(ctx, conn, receive)
		})
	})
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
		conn, err := pgx.ConnectConfig(ctx, r.config)
		if err == nil {
			err = use(ctx, conn)
			conn.Close(ctx)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(relayRetry):
			r.log.Debug("reconnecting to the other nodes", "error", err)
		}
	}
}

func (r *relay) notify(ctx context.Context, conn *pgx.Conn) error {
	if _, err := conn.Exec(ctx, `SET synchronous_commit = off`); err != nil {
		return err
	}
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case first := <-r.outgoing:
			if _, err := conn.Exec(ctx, `SELECT pg_notify($1, $2)`, relayChannel, r.payload(first)); err != nil {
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

func (r *relay) listen(ctx context.Context, conn *pgx.Conn, receive func([]string)) error {
	if _, err := conn.Exec(ctx, "LISTEN "+relayChannel); err != nil {
		return err
	}
	receive(nil)
	for {
		notification, err := conn.WaitForNotification(ctx)
		if err != nil {
			return err
		}
		if sender, messages, _ := strings.Cut(notification.Payload, "\n"); sender != r.sender {
			receive(strings.Split(messages, "\n"))
		}
	}
}
