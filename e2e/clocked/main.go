// Clocked is chuhe with a clock that a test can put forward. Users never get it.
//
//	clocked AHEAD DATABASE serve --db DATABASE …
//
// The clock starts AHEAD of the real one. Each line of standard input is a further
// duration, such as "72h", and is answered by the line "advanced".
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"sync/atomic"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/cli"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

type clock struct {
	database string
	ahead    atomic.Int64
}

func main() {
	if len(os.Args) < 4 {
		log.Fatal("usage: clocked AHEAD DATABASE serve --db DATABASE …")
	}
	ahead, err := time.ParseDuration(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	c := &clock{database: os.Args[2]}
	c.ahead.Store(int64(ahead))
	go c.followInput()
	os.Exit(cli.MainWithClock(os.Args[3:], c.now))
}

func (c *clock) now() time.Time { return time.Now().Add(time.Duration(c.ahead.Load())) }

func (c *clock) followInput() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if err := c.advance(context.Background(), lines.Text()); err != nil {
			log.Fatal(err)
		}
		fmt.Println("advanced")
	}
}

// advance first stores a sign of life from the new time. Otherwise the site would
// take the jump for an outage, and give the time back.
func (c *clock) advance(ctx context.Context, duration string) (err error) {
	step, err := time.ParseDuration(duration)
	if err != nil {
		return err
	}
	db, err := store.Open(ctx, c.database, nil)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	_, err = db.Exec(ctx, `INSERT INTO nodes (id, seen_at) VALUES ('test clock', ?)
		ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at`, store.Millis(c.now().Add(step)))
	if err != nil {
		return err
	}
	c.ahead.Add(int64(step))
	return nil
}
