package clubapi

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
)

// peopleBoard reads who is online and what they play, once for all of this node's visitors.
type peopleBoard struct {
	club *club.Club
	watchers
	whereabouts atomic.Pointer[club.Whereabouts] // nil until the first reading

	reading sync.Mutex // keeps an older reading from replacing a newer one
}

// loop also finds the games that start and end, which nobody announces.
func (b *peopleBoard) loop() jobs.Loop {
	return jobs.Loop{Name: "reading who is where", Task: b.refresher(b.read), Every: boardPoll, Topic: club.PageTopic}
}

// readUnlessWatched is for a newcomer. While there are watchers, the board is fresh.
func (b *peopleBoard) readUnlessWatched(ctx context.Context) error {
	if b.watched() {
		return nil
	}
	return b.read(ctx)
}

func (b *peopleBoard) read(ctx context.Context) error {
	b.reading.Lock()
	defer b.reading.Unlock()
	whereabouts, err := b.club.Whereabouts(ctx)
	if err == nil {
		b.whereabouts.Store(&whereabouts)
	}
	return err
}

// locate says what each member is doing, and puts those who are online first.
func (b *peopleBoard) locate(members []club.Member) []FollowedMember {
	whereabouts := *b.whereabouts.Load()
	online, away := []FollowedMember{}, []FollowedMember{}
	for _, member := range members {
		if game, present := whereabouts[member.ID]; present && !member.Banned {
			online = append(online, FollowedMember{Member: member, Online: true, Game: game})
		} else {
			away = append(away, FollowedMember{Member: member})
		}
	}
	return append(online, away...)
}
