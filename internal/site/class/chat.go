package class

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// maxOpenChats is how many of a pupil's latest games hear of a change at once. The
// page of an older one finds out when somebody writes there.
const maxOpenChats = 20

// reviewChats follows a change in whom the pupils may chat with, which
// store.ShelteredPlayers decides. It has open pages look again, and takes back the
// notices of messages that are no longer shown, so that none is pushed or mailed.
func (s *Service) reviewChats(ctx context.Context, tx *store.Tx, pupils ...int64) error {
	for _, pupil := range pupils {
		games, err := store.All(ctx, tx, store.Column[string], `SELECT id FROM games
			WHERE (red_id = ? OR black_id = ?) AND opponent = 'friend' ORDER BY reason <> '', number DESC LIMIT ?`,
			pupil, pupil, maxOpenChats)
		if err != nil {
			return err
		}
		for _, id := range games {
			tx.Announce(store.ChatTopic(id))
		}
	}
	untrue, err := s.untrueChatNotices(ctx, tx, pupils)
	for _, notice := range untrue {
		if err == nil {
			err = notify.Retract(ctx, tx, notice.game, []notify.Kind{notify.GameChat}, s.Now(), notice.reader)
		}
	}
	return err
}

// retractGuestsChat deletes the notices at once, or they would be copied to the member.
func (s *Service) retractGuestsChat(ctx context.Context, tx *store.Tx, guest int64) error {
	untrue, err := s.untrueChatNotices(ctx, tx, []int64{guest})
	for _, notice := range untrue {
		if err == nil {
			_, err = tx.Exec(ctx, `DELETE FROM inbox WHERE user_id = ? AND subject = ? AND kind = ?`,
				notice.reader, notice.game, string(notify.GameChat))
		}
	}
	return err
}

// chatNotice tells a reader of messages in a game.
type chatNotice struct {
	reader int64
	game   string
}

// untrueChatNotices returns the notices, to and from the users, of messages that are no longer shown.
func (s *Service) untrueChatNotices(ctx context.Context, tx *store.Tx, users []int64) (untrue []chatNotice, err error) {
	scan := func(row store.Scanner) (u chatNotice, err error) {
		err = row.Scan(&u.reader, &u.game)
		return u, err
	}
	toUsers, list := store.In(s.DB, "user_id", users)
	fromUsers, _ := store.In(s.DB, "other_id", users)
	notices, err := store.All(ctx, tx, scan, `SELECT user_id, subject FROM inbox WHERE kind = ? AND (`+toUsers+` OR `+fromUsers+`)`,
		string(notify.GameChat), list, list)
	if err != nil {
		return nil, err
	}
	for _, notice := range notices {
		sheltered, err := store.ShelteredPlayers(ctx, tx, notice.game)
		if err != nil {
			return nil, err
		}
		if len(sheltered) > 0 {
			untrue = append(untrue, notice)
		}
	}
	return untrue, nil
}
