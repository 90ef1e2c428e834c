package client

import (
	"context"
	"errors"
	"time"
)

// uciHeadStart is how long an engine has to answer "uci" before it is asked "ucci" too.
const uciHeadStart = time.Second

// NeedsUCCI finds out which protocol a program speaks. One that speaks both is
// taken for a UCI engine.
func NeedsUCCI(ctx context.Context, config Config) (bool, error) {
	ucci, err := greetWith(ctx, config, "uci")
	if errors.Is(err, ErrExited) {
		// Some UCCI engines leave unless the first line is their own greeting.
		return greetWith(ctx, config, "ucci")
	}
	return ucci, err
}

func greetWith(ctx context.Context, config Config, greeting string) (ucci bool, err error) {
	p, err := startProcess(config)
	if err != nil {
		return false, err
	}
	defer p.close()
	if greeting == "uci" {
		defer time.AfterFunc(uciHeadStart, func() { p.send("ucci") }).Stop()
	}
	err = p.exchange(ctx, []string{greeting}, func(words []string) bool {
		ucci = words[0] == "ucciok"
		return ucci || words[0] == "uciok"
	})
	return ucci, err
}
