package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"sync"
	"time"
)

const (
	// A group takes no more jobs once it has run for groupTime, which bounds the
	// wait of its first one.
	groupTime = 5 * time.Millisecond

	// When jobs are many, groups begin at least this far apart. A quick disk would
	// otherwise have us spend much of a processor on commits of two or three moves.
	groupGap = 2 * time.Millisecond

	// queuedJobs may wait without their callers being woken to hand them over.
	queuedJobs = 4096
)

// groupWriter owns SQLite's one writing connection. Jobs that arrive while a
// commit waits for the disk share the next commit.
type groupWriter struct {
	path       string
	file       os.FileInfo
	pool       *sql.DB
	conn       *sql.Conn
	statements statements
	writing    sync.Mutex // held for each group
	jobs       chan *writeJob
	stopping   chan struct{}
	stopped    chan struct{}
}

type writeJob struct {
	ctx    context.Context
	work   func(*Tx) error
	atomic bool // one statement, which needs no savepoint
	tx     Tx
	err    error
	done   chan struct{}
}

func startGroupWriter(ctx context.Context, path string) (*groupWriter, error) {
	pool := openSQLitePool(path, "journal_mode(WAL)", "temp_store(MEMORY)",
		"cache_size(-32768)", "wal_autocheckpoint(8192)", "journal_size_limit(67108864)")
	conn, err := connectInWALMode(ctx, pool)
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	file, err := os.Stat(path)
	if err != nil {
		return nil, errors.Join(err, conn.Close(), pool.Close())
	}
	w := &groupWriter{
		path:       path,
		file:       file,
		pool:       pool,
		conn:       conn,
		statements: statements{on: conn},
		jobs:       make(chan *writeJob, queuedJobs),
		stopping:   make(chan struct{}),
		stopped:    make(chan struct{}),
	}
	go w.run()
	return w, nil
}

// connectInWALMode tries again while the file is busy. When processes switch a new
// file to that mode at once, SQLite refuses some of them without waiting.
func connectInWALMode(ctx context.Context, pool *sql.DB) (*sql.Conn, error) {
	const pause = 10 * time.Millisecond
	for began := time.Now(); ; time.Sleep(pause) {
		conn, err := pool.Conn(ctx)
		if !sqliteBusy(err) || time.Since(began) > lockPatience {
			return conn, classify(err)
		}
	}
}

func (w *groupWriter) stop() error {
	close(w.stopping)
	<-w.stopped
	w.statements.close()
	return errors.Join(w.conn.Close(), w.pool.Close())
}

func (w *groupWriter) exec(ctx context.Context, query string, args []any) (changed int64, err error) {
	job := &writeJob{atomic: true, work: func(tx *Tx) (err error) {
		changed, err = tx.Exec(ctx, query, args...)
		return err
	}}
	if err := w.submit(ctx, job); err != nil {
		return 0, err
	}
	return changed, nil
}

func (w *groupWriter) execSmall(ctx context.Context, query string, args ...any) (int64, error) {
	return w.exec(ctx, query, args)
}

func (w *groupWriter) write(ctx context.Context, work func(*Tx) error) (*Tx, error) {
	job := &writeJob{work: work}
	return &job.tx, w.submit(ctx, job)
}

// submit waits for the outcome of a queued job even if ctx ends, so that the
// caller always learns whether it was stored.
func (w *groupWriter) submit(ctx context.Context, job *writeJob) error {
	job.ctx, job.done = ctx, make(chan struct{})
	select {
	case w.jobs <- job:
	case <-ctx.Done():
		return ctx.Err()
	case <-w.stopping:
		return errClosed
	}
	select {
	case <-job.done:
	case <-w.stopped:
	}
	select {
	case <-job.done:
		return job.err
	default:
		return errClosed
	}
}

func (w *groupWriter) run() {
	defer close(w.stopped)
	for {
		select {
		case first := <-w.jobs:
			began := time.Now()
			if jobs := w.commitGroup(first); jobs > 1 {
				time.Sleep(groupGap - time.Since(began))
			}
		case <-w.stopping:
			return
		}
	}
}

func (w *groupWriter) commitGroup(first *writeJob) (jobs int) {
	w.writing.Lock()
	defer w.writing.Unlock()
	group, err := w.runGroup(first)
	if err != nil {
		w.command("ROLLBACK") // fails harmlessly if SQLite has done so itself
	}
	if errors.Is(err, ErrLocked) {
		// Otherwise each of those behind it would wait for the lock in turn.
		for job := w.waitingJob(); job != nil; job = w.waitingJob() {
			group = append(group, job)
		}
	}
	for _, job := range group {
		if err != nil {
			job.err = err
		}
		close(job.done)
	}
	return len(group)
}

func (w *groupWriter) betweenWrites(action func()) {
	w.writing.Lock()
	defer w.writing.Unlock()
	action()
}

// runGroup runs job and those waiting behind it in one transaction. An error
// means that none of them was stored.
func (w *groupWriter) runGroup(job *writeJob) ([]*writeJob, error) {
	group := []*writeJob{job}
	if err := w.command("BEGIN IMMEDIATE"); err != nil {
		return group, err
	}
	for started := time.Now(); ; group = append(group, job) {
		if err := w.runJob(job); err != nil {
			return group, err
		}
		if time.Since(started) > groupTime {
			break
		}
		if job = w.waitingJob(); job == nil {
			break
		}
	}
	if err := w.checkFile(); err != nil {
		return group, err
	}
	return group, w.command("COMMIT")
}

func (w *groupWriter) waitingJob() *writeJob {
	select {
	case job := <-w.jobs:
		return job
	default:
		return nil
	}
}

// runJob keeps a job's own error in the job, and returns one that ends the group.
func (w *groupWriter) runJob(job *writeJob) error {
	if job.err = job.ctx.Err(); job.err != nil {
		return nil
	}
	job.tx.session = &w.statements
	if job.atomic {
		job.err = job.work(&job.tx)
		return job.tx.failure
	}
	if err := w.command("SAVEPOINT job"); err != nil {
		return err
	}
	job.err = runGuarded(job.work, &job.tx)
	if job.tx.failure != nil {
		return job.tx.failure
	}
	if job.err != nil {
		if err := w.command("ROLLBACK TO job"); err != nil {
			return err
		}
	}
	return w.command("RELEASE job")
}

// runGuarded turns a panic into an error, so that one caller's bug does not
// stop every write.
func runGuarded(work func(*Tx) error, tx *Tx) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a transaction: %v\n%s", cause, debug.Stack())
		}
	}()
	return work(tx)
}

func (w *groupWriter) command(statement string) error {
	_, err := w.statements.exec(statement, nil)
	return classify(err)
}

// checkFile notices a database that was deleted or replaced. The system would
// let SQLite go on writing to the nameless file, and all of it would be lost.
func (w *groupWriter) checkFile() error {
	current, err := os.Stat(w.path)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	if !os.SameFile(current, w.file) {
		return fmt.Errorf("%w: %s was replaced; restart to use the new file", ErrUnavailable, w.path)
	}
	return nil
}
