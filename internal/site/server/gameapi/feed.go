package gameapi

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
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

// What a feed has to do, as bits.
const (
	feedGame uint32 = 1 << iota
	feedAttendance
	feedChat
	feedClose
	feedBusy // a worker has the feed, or it is not open
)

// gameFeed sends a game's changes down one socket. It has no goroutine of its
// own: signals gather in pending, and one worker at a time works them off.
//
// A failing database does not close the socket. Moves are then refused one by
// one, and play goes on when it is back.
type gameFeed struct {
	area        *area
	socket      *server.Socket
	visitor     *server.Visitor
	watch       *play.Watch
	unsubscribe func()

	pending atomic.Uint32
	work    func() // f.drain, made once

	sent       *game.Snapshot
	attendance *store.Attendance // nil until read, and in games with one person
	presence   *presence         // as last sent
	chatSent   bool
}

// newGameFeed follows a game, but sends nothing until open is called.
func (a *area) newGameFeed(ctx context.Context, id string) (f *gameFeed, err error) {
	f = &gameFeed{area: a}
	f.work = f.drain
	f.pending.Store(feedBusy | feedChat)
	f.watch, err = a.Games.Watch(ctx, id, func() { f.signal(feedGame) }, func() { f.signal(feedAttendance) })
	if err != nil {
		return nil, err
	}
	return f, nil
}

// open sends the first update, without the moves if the client has them.
func (f *gameFeed) open(socket *server.Socket, knownVersion int64) {
	f.socket, f.visitor = socket, server.VisitorFrom(socket.Context())
	first := f.watch.Latest()
	f.unsubscribe = f.area.DB.SubscribeFunc(store.ChatTopic(first.ID), func() { f.signal(feedChat) })
	from := 0
	if knownVersion == first.Version {
		from = len(first.Moves)
	}
	f.sendUpdate(first, from)
	f.drain()
}

func (f *gameFeed) signal(tasks uint32) {
	if f.pending.Or(tasks|feedBusy)&feedBusy == 0 {
		f.area.Dispatch(f.work)
	}
}

// drain ignores errors in sending, since they close the socket, and its reader
// then signals feedClose.
func (f *gameFeed) drain() {
	for !f.pending.CompareAndSwap(feedBusy, 0) {
		tasks := f.pending.Swap(feedBusy)
		if tasks&feedClose != 0 {
			f.unsubscribe()
			f.socket.Drop()
			f.watch.Close(f.area.Context())
			f.socket.Close()
			return
		}
		if tasks&feedGame != 0 {
			f.sendChanges()
		}
		if f.sent.Opponent == game.Friend {
			f.watch.Attend(f.socket.Context(), f.visitor.UserID()) // after a failure, tried again next time
		}
		if tasks&feedAttendance != 0 {
			f.readAttendance()
		}
		if tasks&feedChat != 0 {
			f.sendChat()
		}
	}
}

func (f *gameFeed) sendChanges() {
	if latest := f.watch.Latest(); latest != f.sent {
		if usersOf(latest) != usersOf(f.sent) {
			f.signal(feedChat) // whether a pupil may chat depends on the opponent
		}
		f.sendUpdate(latest, commonLength(f.sent.Moves, latest.Moves))
		f.sendPresence()
	}
}

func usersOf(snapshot *game.Snapshot) [2]int64 {
	return [2]int64{snapshot.Seats[xiangqi.Red].User, snapshot.Seats[xiangqi.Black].User}
}

func commonLength(a, b []xiangqi.Move) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

// spareUpdates saves the collector the largest part of what a move would allocate.
var spareUpdates = sync.Pool{New: func() any { return &GameUpdate{State: GameState{Legal: []string{}}} }}

func (f *gameFeed) sendUpdate(latest *game.Snapshot, from int) {
	update := spareUpdates.Get().(*GameUpdate)
	defer spareUpdates.Put(update)
	legal := appendMoveNames(update.State.Legal[:0], latest.Legal)
	*update = GameUpdate{
		Type:  "update",
		From:  from,
		Plies: viewPlies(f.visitor, latest, from),
		State: viewState(f.visitor, latest, f.area.Now(), legal),
	}
	if f.sent == nil || f.sent.Seats != latest.Seats {
		update.Players = new(viewSeats(f.visitor, &latest.State))
	}
	f.sent = latest
	f.socket.Send(update)
}

func (f *gameFeed) readAttendance() {
	if f.sent.Opponent != game.Friend {
		return
	}
	if attendance, err := f.watch.Attendance(f.socket.Context()); err == nil {
		f.attendance = &attendance
	}
	f.sendPresence()
}

func (f *gameFeed) sendPresence() {
	if f.attendance == nil {
		return
	}
	current := presence{
		red:        f.attendance.Present[f.sent.Seats[xiangqi.Red].User],
		black:      f.attendance.Present[f.sent.Seats[xiangqi.Black].User],
		spectators: f.attendance.Spectators,
		claimTime:  f.sent.ClaimTime(f.visitor.UserID(), f.attendance.Left[f.sent.UserToMove()]),
	}
	if f.presence != nil && *f.presence == current {
		return
	}
	f.presence = new(current)
	message := presenceMessage{Type: "presence", Red: current.red, Black: current.black, Spectators: current.spectators}
	if !current.claimTime.IsZero() {
		message.ClaimIn = new(max(current.claimTime.Sub(f.area.Now()).Milliseconds(), 0))
	}
	f.socket.Send(message)
}

func (f *gameFeed) sendChat() {
	state := &f.watch.Latest().State
	if state.MayChat(f.visitor.UserID()) != nil {
		return
	}
	chat, err := f.area.viewChat(f.socket.Context(), state, f.visitor.UserID())
	if err != nil || !f.chatSent && !chat.Muted && !chat.Closed && chat.Off == "" && len(chat.Messages) == 0 {
		return
	}
	// The chat is private, and a socket that only listens is checked nowhere else.
	if err := f.area.Reidentify(f.socket.Context(), f.visitor); err != nil {
		f.socket.Drop()
		return
	}
	f.chatSent = true
	f.socket.Send(chatMessage{Type: "chat", Chat: chat})
}
