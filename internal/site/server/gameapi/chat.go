package gameapi

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// maxChatLength is in characters.
const maxChatLength = 300

// Chat is a game's chat as one of its players sees it.
type Chat struct {
	Muted    bool          `json:"muted" doc:"The opponent's messages are hidden"`
	Closed   bool          `json:"closed,omitempty" doc:"One player has blocked the other, so neither can write"`
	Off      string        `json:"off,omitempty" enum:"my-class,opponent" doc:"Whose class allows no chat with strangers, so that neither can write"`
	Messages []ChatMessage `json:"messages" doc:"The latest 100, oldest first"`
}

// ChatMessage is one line of chat.
type ChatMessage struct {
	ID   int64     `json:"id"`
	Side string    `json:"side" enum:"red,black"`
	Text string    `json:"text"`
	At   time.Time `json:"at"`
}

// ChatRequest says something to the opponent.
type ChatRequest struct {
	Text string `json:"text" doc:"Plain text of up to 300 characters"`
}

// MuteRequest hides or shows the opponent's messages.
type MuteRequest struct {
	Muted bool `json:"muted"`
}

type sayInput struct {
	ID   string `path:"id"`
	Body ChatRequest
}

type muteInput struct {
	ID   string `path:"id"`
	Body MuteRequest
}

func (a *area) mountChat() {
	server.Operation(a.Server, server.Get("/games/{id}/chat", "get-chat", "Read the players' chat"), a.getChat)
	say := server.Post("/games/{id}/chat", "send-chat", "Write to the opponent")
	server.Operation(a.Server, server.Guarded(say, server.NeedsUser, a.limits.chat.ByUser), a.say)
	mute := server.Post("/games/{id}/mute", "mute-chat", "Hide or show the opponent's messages")
	server.Operation(a.Server, server.Guarded(mute, server.NeedsUser, a.limits.offers.ByUser), a.mute)
}

func (a *area) getChat(ctx context.Context, input *GamePath) (*server.Reply[Chat], error) {
	return a.inChat(ctx, input.ID, func(*game.State, int64) error { return nil })
}

func (a *area) say(ctx context.Context, input *sayInput) (*server.Reply[Chat], error) {
	return a.inChat(ctx, input.ID, func(state *game.State, user int64) error {
		text := oneLine(input.Body.Text)
		if text == "" || utf8.RuneCountInString(text) > maxChatLength {
			return server.Refuse(http.StatusUnprocessableEntity, "problem.chat-length", "Limit", maxChatLength)
		}
		if err := a.Games.RequireNoBlock(ctx, state, user); err != nil {
			return err
		}
		return a.DB.Write(ctx, func(tx *store.Tx) error {
			if err := requireNoShelter(ctx, tx, state.ID, user); err != nil {
				return err
			}
			if err := tx.AddChat(ctx, state.ID, user, text, a.Now()); err != nil {
				return err
			}
			return a.Events.GameChat(ctx, tx, state, user)
		})
	})
}

func requireNoShelter(ctx context.Context, tx *store.Tx, gameID string, writer int64) error {
	sheltered, err := store.ShelteredPlayers(ctx, tx, gameID)
	if err != nil || len(sheltered) == 0 {
		return err
	}
	return server.Refuse(http.StatusForbidden, "classes.chat."+whyChatIsOff(sheltered, writer)+".chat-off")
}

// whyChatIsOff returns the value of Chat.Off.
func whyChatIsOff(sheltered []int64, reader int64) string {
	switch {
	case len(sheltered) == 0:
		return ""
	case slices.Contains(sheltered, reader):
		return "my-class"
	default:
		return "opponent"
	}
}

func (a *area) mute(ctx context.Context, input *muteInput) (*server.Reply[Chat], error) {
	return a.inChat(ctx, input.ID, func(_ *game.State, user int64) error {
		return a.DB.MuteChat(ctx, input.ID, user, input.Body.Muted)
	})
}

// inChat lets one of a game's players act, and replies with the chat.
func (a *area) inChat(ctx context.Context, id string, act func(state *game.State, user int64) error) (*server.Reply[Chat], error) {
	user, err := server.RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	snapshot, err := a.Games.Game(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := snapshot.MayChat(user.ID); err != nil {
		return nil, err
	}
	if err := act(&snapshot.State, user.ID); err != nil {
		return nil, err
	}
	chat, err := a.viewChat(ctx, &snapshot.State, user.ID)
	return &server.Reply[Chat]{Body: chat}, err
}

func (a *area) viewChat(ctx context.Context, state *game.State, reader int64) (Chat, error) {
	stored, err := a.DB.Chat(ctx, state.ID, reader)
	chat := Chat{Muted: stored.Muted, Closed: stored.Closed, Messages: make([]ChatMessage, len(stored.Messages))}
	chat.Off = whyChatIsOff(stored.Sheltered, reader)
	for i, message := range stored.Messages {
		side, _ := state.SideOf(message.User)
		chat.Messages[i] = ChatMessage{ID: message.ID, Side: side.String(), Text: message.Text, At: message.SentAt}
	}
	return chat, err
}

// oneLine replaces control characters, and those that would reorder the text
// around the message, with spaces.
func oneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text))
}
