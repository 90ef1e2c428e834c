package store

import (
	"context"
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

// statementGroups sends small statements that arrive together in one round trip
// and one transaction, which costs PostgreSQL far less than a commit for each.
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
	if err != nil {
		return 0, fmt.Errorf("%w: %w", ErrUnavailable, err)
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

// send relies on PostgreSQL running a pipeline as one transaction.
func (g *statementGroups) send(group []*groupedStatement) error {
	ctx, cancel := writeContext(context.Background())
	defer cancel()
	conn, err := g.backend.pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	var batch pgx.Batch
	for _, job := range group {
		batch.Queue(numberArguments(job.query), job.args...).Exec(func(tag pgconn.CommandTag) error {
			job.changed = tag.RowsAffected()
			return nil
		})
	}
	return conn.Raw(func(driverConn any) error {
		return driverConn.(*stdlib.Conn).Conn().SendBatch(ctx, &batch).Close()
	})
}
