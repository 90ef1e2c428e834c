package jobs

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// timesOfRuns repeats a loop whose task fails in the runs with the given numbers,
// and returns the second at which each run began, and the log.
func timesOfRuns(t *testing.T, loop Loop, failing []int, meanwhile func(*store.DB)) (seconds []int, log string) {
	synctest.Test(t, func(t *testing.T) {
		var written strings.Builder
		db, began := &store.DB{}, time.Now() // topics need no connection
		runner := NewRunner(db, slog.New(slog.NewTextHandler(&written, nil)))
		loop.Task = func(context.Context) error {
			if seconds = append(seconds, int(time.Since(began).Seconds())); slices.Contains(failing, len(seconds)) {
				return errors.New("failure")
			}
			return nil
		}
		runner.Repeat(loop)
		meanwhile(db)
		runner.Close()
		runner.Go(func(context.Context) { t.Error("work began after Close") })
		log = written.String()
	})
	return seconds, log
}

func TestALoopBacksOffAndRecovers(t *testing.T) {
	wait := func(*store.DB) { time.Sleep(15*time.Second + time.Millisecond) }
	got, log := timesOfRuns(t, Loop{Every: time.Second, MaxBackoff: 5 * time.Second}, []int{2, 3, 4, 5}, wait)
	if want := []int{0, 1, 2, 4, 8, 13, 14, 15}; !slices.Equal(got, want) {
		t.Errorf("it ran at %v, want %v", got, want)
	}
	if strings.Count(log, "task failed") != 1 || strings.Count(log, "works again") != 1 {
		t.Errorf("the log is\n%s", log)
	}

	got, _ = timesOfRuns(t, Loop{Every: 5 * time.Second}, []int{1, 2, 3}, wait)
	if want := []int{0, 5, 10, 15}; !slices.Equal(got, want) {
		t.Errorf("with no backoff it ran at %v, want %v", got, want)
	}
}

func TestAnAnnouncementWakesALoop(t *testing.T) {
	got, _ := timesOfRuns(t, Loop{Every: time.Hour, Topic: "news"}, nil, func(db *store.DB) {
		for _, topic := range []string{"other", "news"} {
			time.Sleep(time.Second)
			db.Announce(topic)
			synctest.Wait()
		}
	})
	if want := []int{0, 2}; !slices.Equal(got, want) {
		t.Errorf("it ran at %v, want %v", got, want)
	}
}
