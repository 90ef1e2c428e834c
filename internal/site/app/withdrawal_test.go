package app_test

import (
	"context"
	"errors"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestAnotherNodeEndsTheGamesOfABanThatWasCutShort(t *testing.T) {
	storetest.EachTarget(t, func(t *testing.T, target string) {
		ctx := t.Context()
		crash := errors.New("the node died")
		dying := app.New(storetest.Open(t, target), app.Options{})
		defer dying.Close()
		dying.Games.OnResult(func(context.Context, *store.Tx, *game.State, *game.State) error { return crash })

		host := dying.Club.AsHost()
		games := map[string]string{}
		for _, name := range []string{"banned", "pardoned"} {
			user, err := host.CreateAccount(ctx, name, "across the river", false)
			must.Succeed(t, err)
			created, err := dying.Games.Create(ctx, game.Standard(), user, xiangqi.Red)
			must.Succeed(t, err)
			games[name] = created.ID
			if err := host.Ban(ctx, name); !errors.Is(err, crash) {
				t.Fatalf("the ban gave %v", err)
			}
		}
		must.Succeed(t, host.Unban(ctx, "pardoned"))

		next := app.New(storetest.Open(t, target), app.Options{})
		defer next.Close()
		must.Succeed(t, next.Jobs.Drain(ctx, next.Club.WithdrawalWorker()))
		for name, id := range games {
			stored, err := next.Games.Game(ctx, id)
			must.Succeed(t, err)
			if stored.Over() != (name == "banned") {
				t.Errorf("the game of the %s member is %s", name, stored.Status())
			}
		}
	})
}
