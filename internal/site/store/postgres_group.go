package store

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	// With two senders, one group can be written while another waits for the disk.
	groupSenders = 2
	maxGroup     = 128
)

// statementGroups sends small statements that arrive together in one batch and
// one transaction, which costs PostgreSQL far less than a commit for each.
type statementGroups struct {
	backend  *postgresBackend
	jobs     chan *groupedStatement
	stopping chan struct{}
	senders  sync.WaitGroup
}

type groupedStatement struct {
	query   string
	args    []any
	changed int64
	done    chan error
}

func startStatementGroups(backend *postgresBackend) *statementGroups {
	g := &statementGroups{backend: backend, jobs: make(chan *groupedStatement), stopping: make(chan struct{})}
	for range groupSenders {
		g.senders.Go(g.run)
	}
	return g
}

func (g *statementGroups) stop() {
	close(g.stopping)
	g.senders.Wait()
}

func (g *statementGroups) exec(ctx context.Context, query string, args []any) (int64, error) {
	job := &groupedStatement{query: query, args: args, done: make(chan error, 1)}
	select {
	case g.jobs <- job:
	case <-ctx.Done():
		return 0, ctx.Err()
	case <-g.stopping:
		return 0, errClosed
	}
	err := <-job.done
	if postgresCode(err) != "" && !postgresUnavailable(err) {
		// The server undid the whole group, perhaps for another statement's fault.
		return g.backend.exec(ctx, query, args)
	}
	if err != nil && !errors.Is(err, ErrUnavailable) {
		err = fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	if err != nil {
		return 0, err
	}
	return job.changed, nil
}

func (g *statementGroups) run() {
	for {
		select {
		case first := <-g.jobs:
			group := g.gather(first)
			err := g.send(group)
			for _, job := range group {
				job.done <- err
			}
		case <-g.stopping:
			return
		}
	}
}

func (g *statementGroups) gather(first *groupedStatement) []*groupedStatement {
	group := []*groupedStatement{first}
	for len(group) < maxGroup {
		select {
		case job := <-g.jobs:
			group = append(group, job)
		default:
			return group
		}
	}
	return group
}

func (g *statementGroups) send(group []*groupedStatement) error {
	ctx, release := g.backend.watchdog.limit(context.Background())
	defer release()
	conn, err := g.backend.pool.Conn(ctx)
	if err != nil {
		return explainEnd(ctx, err)
	}
	defer conn.Close()
	return explainEnd(ctx, conn.Raw(func(driverConn any) error {
		return commitGroup(ctx, driverConn.(*stdlib.Conn).Conn(), group)
	}))
}

// commitGroup sends COMMIT only once the server has answered the rest, for the
// reason that postgresBackend.exec gives.
func commitGroup(ctx context.Context, conn *pgx.Conn, group []*groupedStatement) error {
	var batch pgx.Batch
	batch.Queue(`BEGIN ISOLATION LEVEL READ COMMITTED`)
	batch.Queue(limitWrite)
	for _, job := range group {
		batch.Queue(numberArguments(job.query), job.args...).Exec(func(tag pgconn.CommandTag) error {
			job.changed = tag.RowsAffected()
			return nil
		})
	}
	if err := conn.SendBatch(ctx, &batch).Close(); err != nil {
		conn.Exec(ctx, `ROLLBACK`) // if this fails, the pool discards the connection
		return err
	}
	_, err := conn.Exec(ctx, `COMMIT`)
	return err
}
