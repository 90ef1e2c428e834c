package club

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// announceSeek tells whom it concerns that a seek has changed. For a challenge
// that is an event of the given kind for both sides, and for some of them a notice.
// That one was accepted is told by the notice of its game's start.
func (c *Club) announceSeek(ctx context.Context, tx *store.Tx, seek Seek, kind notify.Kind) {
	refreshLists(tx, seek)
	forOwner := notify.Event{Kind: kind, Subject: seek.ID, At: c.games.Now(), Other: seek.Target, Detail: "yours"}
	if seek.Target == 0 {
		if kind == notify.ChallengeLapsed {
			forOwner.Kind = notify.SeekLapsed
			notify.Tell(ctx, tx, forOwner, seek.Owner)
		}
		return
	}
	forTarget := forOwner
	forTarget.Other, forTarget.Detail = seek.Owner, "theirs"

	toOwner, toTarget := notify.Add, notify.Add
	switch kind {
	case notify.ChallengeMade:
		toTarget = notify.Tell
	case notify.ChallengeDeclined, notify.ChallengeWithdrawn:
		toOwner = notify.Tell
	case notify.ChallengeLapsed:
		toOwner, toTarget = notify.Tell, notify.Tell
	}
	toOwner(ctx, tx, forOwner, seek.Owner)
	toTarget(ctx, tx, forTarget, seek.Target)
}

// announceNewOwner shows a seek under its owner's new name, which is no news.
func (c *Club) announceNewOwner(ctx context.Context, tx *store.Tx, seek Seek) {
	refreshLists(tx, seek)
	if seek.Target != 0 {
		notify.Add(ctx, tx, notify.Event{Kind: notify.ChallengeMade, Subject: seek.ID, At: c.games.Now()}, seek.Owner, seek.Target)
	}
}

func refreshLists(tx *store.Tx, seek Seek) {
	tx.Announce(SeeksTopic(seek.Owner))
	if seek.Target == 0 {
		tx.Announce(LobbyTopic)
	} else {
		tx.Announce(SeeksTopic(seek.Target))
	}
}
