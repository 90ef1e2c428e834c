package clubapi

import (
	"context"
	"sync"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
)

const (
	// boardPoll finds the changes that nobody announces, such as a new game to watch.
	boardPoll = 2 * time.Second

	// boardPause bounds how often a busy lobby is sent to everyone in it.
	boardPause = 200 * time.Millisecond
)

// seekBoard reads and draws the open seeks, and the games to watch, once for all
// of this node's lobby sockets.
type seekBoard struct {
	club  *club.Club
	seeks pages.SharedList[club.Seek]
	games pages.SharedList[*game.State]

	reading sync.Mutex // keeps an older reading from replacing a newer one

	watchers
}

func newSeekBoard(c *club.Club) *seekBoard {
	b := &seekBoard{club: c}
	b.seeks.Identify = func(seek club.Seek) any {
		seek.ExpiresAt = time.Time{} // renewed all the time, and not shown
		return seek
	}
	b.games.Identify = func(state *game.State) any {
		// A card's board follows the moves by itself.
		return [...]any{state.ID, state.Seats}
	}
	return b
}

func (b *seekBoard) loop() jobs.Loop {
	return jobs.Loop{Name: "reading the lobby", Task: b.refresher(b.read), Every: boardPoll, Topic: club.LobbyTopic}
}

func (b *seekBoard) read(ctx context.Context) error {
	b.reading.Lock()
	defer b.reading.Unlock()
	seeks, err := b.club.OpenSeeks(ctx)
	if err != nil {
		return err
	}
	b.seeks.Set(seeks)
	games, err := b.club.LiveGames(ctx)
	if err != nil {
		return err
	}
	b.games.Set(games)
	return nil
}
