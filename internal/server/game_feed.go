package server

import (
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/game"
	"github.com/chuhe-xiangqi/chuhe/internal/play"
	"github.com/chuhe-xiangqi/chuhe/internal/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// GameUpdate brings a client's copy of a game up to date: it keeps its first
// From plies, appends Plies and replaces its state.
type GameUpdate struct {
	Type    string    `json:"type"`
	From    int       `json:"from"`
	Plies   []Ply     `json:"plies"`
	Players *Seats    `json:"players,omitempty"`
	State   GameState `json:"state"`
}

type presenceMessage struct {
	Type       string `json:"type"`
	Red        bool   `json:"red"`
	Black      bool   `json:"black"`
	Spectators int    `json:"spectators"`
	ClaimIn    *int64 `json:"claimIn,omitempty"`
}

type chatMessage struct {
	Type string `json:"type"`
	Chat Chat   `json:"chat"`
}

// presence is what a presenceMessage says, in a form that time does not change.
type presence struct {
	red, black bool
	spectators int
	claimTime  time.Time
}

// gameFeed sends a game's changes down one socket.
type gameFeed struct {
	server  *Server
	socket  *Socket
	visitor *Visitor
	watch   *play.Watch

	sent       *game.Snapshot
	attendance *store.Attendance // nil until read, and in games with one person
	presence   *presence         // as last sent
	chatSent   bool
}

// run returns when the socket is to be closed. The database failing does not
// close it: moves are then refused one by one, and play goes on when it is back.
func (f *gameFeed) run(knownVersion int64) {
	first := f.watch.Latest()
	chatChanged := make(chan struct{}, 1)
	defer f.server.DB.Subscribe(store.ChatTopic(first.ID), chatChanged)()

	from := 0
	if knownVersion == first.Version {
		from = len(first.Moves)
	}
	err := f.sendUpdate(first, from)
	if err == nil {
		err = f.sendChat()
	}
	for err == nil {
		if f.sent.Opponent == game.Friend {
			f.watch.Attend(f.socket.Context(), f.visitor.UserID()) // tried again at the next change
		}
		select {
		case <-f.socket.Context().Done():
			return
		case <-f.watch.GameChanged:
			err = f.sendChanges()
		case <-f.watch.AttendanceChanged:
			err = f.readAttendance()
		case <-chatChanged:
			err = f.sendChat()
		}
	}
}

func (f *gameFeed) sendChanges() error {
	latest := f.watch.Latest()
	if latest == f.sent {
		return nil
	}
	if err := f.sendUpdate(latest, commonLength(f.sent.Moves, latest.Moves)); err != nil {
		return err
	}
	return f.sendPresence()
}

func commonLength(a, b []xiangqi.Move) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

func (f *gameFeed) sendUpdate(latest *game.Snapshot, from int) error {
	update := GameUpdate{
		Type:  "update",
		From:  from,
		Plies: f.visitor.viewPlies(latest, from),
		State: f.visitor.viewState(latest, f.server.Now()),
	}
	if f.sent == nil || f.sent.Seats != latest.Seats {
		update.Players = new(f.visitor.viewSeats(&latest.State))
	}
	f.sent = latest
	return f.socket.Send(&update)
}

func (f *gameFeed) readAttendance() error {
	if f.sent.Opponent != game.Friend {
		return nil
	}
	if attendance, err := f.watch.Attendance(f.socket.Context()); err == nil {
		f.attendance = &attendance
	}
	return f.sendPresence()
}

func (f *gameFeed) sendPresence() error {
	if f.attendance == nil {
		return nil
	}
	current := presence{
		red:        f.attendance.Present[f.sent.Seats[xiangqi.Red].User],
		black:      f.attendance.Present[f.sent.Seats[xiangqi.Black].User],
		spectators: f.attendance.Spectators,
		claimTime:  f.sent.ClaimTime(f.visitor.UserID(), f.attendance.Left[f.sent.UserToMove()]),
	}
	if f.presence != nil && *f.presence == current {
		return nil
	}
	f.presence = new(current)
	message := presenceMessage{Type: "presence", Red: current.red, Black: current.black, Spectators: current.spectators}
	if !current.claimTime.IsZero() {
		message.ClaimIn = new(max(current.claimTime.Sub(f.server.Now()).Milliseconds(), 0))
	}
	return f.socket.Send(message)
}

func (f *gameFeed) sendChat() error {
	state := &f.watch.Latest().State
	if state.MayChat(f.visitor.UserID()) != nil {
		return nil
	}
	chat, err := f.server.viewChat(f.socket.Context(), state, f.visitor.UserID())
	if err != nil || !f.chatSent && !chat.Muted && len(chat.Messages) == 0 {
		return nil
	}
	f.chatSent = true
	return f.socket.Send(chatMessage{Type: "chat", Chat: chat})
}
