package store

import (
	"context"
	"slices"
	"time"
)

// chatHistory is how many of a game's latest messages are shown.
const chatHistory = 100

// ChatMessage is a line that one player wrote to the other.
type ChatMessage struct {
	ID     int64
	User   int64
	Text   string
	SentAt time.Time
}

// Chat is a game's chat as one player sees it.
type Chat struct {
	Muted    bool          // the player does not want the opponent's messages
	Closed   bool          // one of the players has blocked the other
	Messages []ChatMessage // oldest first

	// Sheltered lists the ShelteredPlayers. If there is one, neither sees the other's messages.
	Sheltered []int64
}

// ChatTopic is announced when a game's chat changes.
func ChatTopic(gameID string) string { return "chat:" + gameID }

// AddChat stores a message.
func (tx *Tx) AddChat(ctx context.Context, gameID string, user int64, text string, now time.Time) error {
	tx.Announce(ChatTopic(gameID))
	_, err := tx.Exec(ctx, `INSERT INTO chat_messages (game_id, user_id, text, sent_at) VALUES (?, ?, ?, ?)`,
		gameID, user, text, Millis(now))
	return err
}

// ChatMuted reports whether a player has hidden the opponent's messages.
func (tx *Tx) ChatMuted(ctx context.Context, gameID string, user int64) (muted bool, err error) {
	err = tx.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM chat_mutes WHERE game_id = ? AND user_id = ?)`,
		gameID, user).Scan(&muted)
	return muted, err
}

// MuteChat hides or shows the opponent's messages for one player.
func (db *DB) MuteChat(ctx context.Context, gameID string, user int64, muted bool) error {
	query := `DELETE FROM chat_mutes WHERE game_id = ? AND user_id = ?`
	if muted {
		query = `INSERT INTO chat_mutes (game_id, user_id) VALUES (?, ?) ON CONFLICT DO NOTHING`
	}
	_, err := db.Exec(ctx, query, gameID, user)
	if err == nil {
		db.Announce(ChatTopic(gameID))
	}
	return err
}

// Chat returns the latest messages that the player wants to see.
func (db *DB) Chat(ctx context.Context, gameID string, reader int64) (chat Chat, err error) {
	const blockInGame = `SELECT 1 FROM games g JOIN blocks b
		ON b.user_id IN (g.red_id, g.black_id) AND b.other_id IN (g.red_id, g.black_id) WHERE g.id = ?`
	var blocking, sheltered, anySaid bool
	err = db.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM chat_mutes WHERE game_id = ? AND user_id = ?),
		EXISTS (`+blockInGame+`), EXISTS (`+blockInGame+` AND b.user_id = ?),
		EXISTS (SELECT 1 FROM chat_messages WHERE game_id = ?), EXISTS (SELECT 1 `+fromSheltered+`)`,
		gameID, reader, gameID, gameID, reader, gameID, gameID).
		Scan(&chat.Muted, &chat.Closed, &blocking, &anySaid, &sheltered)
	if err == nil && sheltered {
		chat.Sheltered, err = ShelteredPlayers(ctx, db, gameID)
	}
	if err != nil || !anySaid {
		return chat, err
	}
	scan := func(row Scanner) (m ChatMessage, err error) {
		err = row.Scan(&m.ID, &m.User, &m.Text, Time(&m.SentAt))
		return m, err
	}
	chat.Messages, err = All(ctx, db, scan, `SELECT id, user_id, text, sent_at FROM chat_messages
		WHERE game_id = ? AND (user_id = ? OR NOT ?) ORDER BY id DESC LIMIT ?`, gameID, reader, chat.Muted || blocking || sheltered, chatHistory)
	slices.Reverse(chat.Messages)
	return chat, err
}
