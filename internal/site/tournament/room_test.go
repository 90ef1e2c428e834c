package tournament_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	. "github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var blitz = game.TimeControl{Initial: 3 * time.Minute, Increment: 2 * time.Second}

// room is one event on a site whose clock the test moves, and whose background
// work the test runs.
type room struct {
	*testing.T
	*app.App
	events    *Service
	ctx       context.Context
	target    string
	clock     *atomic.Int64
	organiser *store.User
	id        string
	users     map[string]*store.User
}

// eachDatabase runs a test on an event of a format, with its usual settings adjusted.
func eachDatabase(t *testing.T, format Format, adjust func(*Settings), test func(r *room)) {
	storetest.EachTarget(t, func(t *testing.T, target string) { test(newRoom(t, target, format, adjust)) })
}

func sqliteRoom(t *testing.T, format Format, adjust func(*Settings)) *room {
	return newRoom(t, storetest.SQLite(t), format, adjust)
}

func newRoom(t *testing.T, target string, format Format, adjust func(*Settings)) *room {
	r := &room{T: t, ctx: t.Context(), target: target, clock: new(atomic.Int64), users: map[string]*store.User{}}
	r.clock.Store(time.Date(2027, 1, 8, 19, 0, 0, 0, time.UTC).UnixMilli())
	r.App = r.newNode()
	r.events = r.Tournaments
	r.organiser = r.user("organiser")
	r.organiser.Admin = true
	settings := DefaultSettings(format)
	settings.Name = "Friday evening"
	if adjust != nil {
		adjust(&settings)
	}
	var err error
	r.id, err = r.events.Create(r.ctx, r.organiser, settings)
	r.ok(err)
	return r
}

func online(s *Settings) { s.Venue, s.Time = Online, blitz }

// newNode opens the database anew, because each node adds its hooks to its handle.
func (r *room) newNode() *app.App {
	db := storetest.Open(r.T, r.target)
	node := app.New(db, app.Options{Now: func() time.Time { return time.UnixMilli(r.clock.Load()) }})
	r.Cleanup(node.Close)
	return node
}

func (r *room) ok(err error) {
	r.Helper()
	must.Succeed(r.T, err)
}

func (r *room) refused(want, err error) {
	r.Helper()
	if !errors.Is(err, want) {
		r.Fatalf("got %v, want %v", err, want)
	}
}

func (r *room) expect(what string, got, want any) {
	r.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.Fatalf("%s:\n got %v\nwant %v", what, got, want)
	}
}

// user returns a member, or for a name that starts with "guest" a guest.
func (r *room) user(name string) *store.User {
	if r.users[name] == nil {
		r.ok(r.DB.Write(r.ctx, func(tx *store.Tx) (err error) {
			if r.users[name], err = tx.CreateUser(r.ctx, r.Now()); err != nil || strings.HasPrefix(name, "guest") {
				return err
			}
			r.users[name].Name = name
			return tx.UpdateUser(r.ctx, r.users[name])
		}))
	}
	return r.users[name]
}

// add enters people with no account, who are seeded by name.
func (r *room) add(names string) {
	r.Helper()
	var newcomers []Newcomer
	for name := range strings.FieldsSeq(names) {
		newcomers = append(newcomers, Newcomer{Name: name})
	}
	_, err := r.events.AddEntrants(r.ctx, r.organiser, r.id, newcomers)
	r.ok(err)
}

func (r *room) join(names string) {
	r.Helper()
	for name := range strings.FieldsSeq(names) {
		_, err := r.events.Join(r.ctx, r.user(name), r.id, name)
		r.ok(err)
	}
}

func (r *room) load() *Snapshot {
	r.Helper()
	event, err := r.events.Load(r.ctx, r.id)
	r.ok(err)
	return event
}

func (r *room) entrant(name string) *Entrant {
	r.Helper()
	for _, entrant := range r.load().Entrants {
		if entrant.Name == name {
			return entrant
		}
	}
	r.Fatalf("%s has not entered", name)
	return nil
}

// board returns the entrant's latest board.
func (r *room) board(name string) *Board {
	r.Helper()
	boards := r.load().BoardsOf(r.entrant(name).ID)
	if len(boards) == 0 {
		r.Fatalf("%s has no board", name)
	}
	return boards[len(boards)-1]
}

func (r *room) side(name string) xiangqi.Color {
	side, _ := r.board(name).SideOf(r.entrant(name).ID)
	return side
}

func (r *room) game(board *Board) *game.State {
	r.Helper()
	state, err := store.FindGame(r.ctx, r.DB, board.Game)
	r.ok(err)
	return state
}

func (r *room) pair(round int) error {
	return r.events.PairRound(r.ctx, r.organiser, r.id, round, ByRules, true)
}

func (r *room) set(board *Board, result Result) {
	r.Helper()
	r.ok(r.events.SetResult(r.ctx, r.organiser, r.id, board.ID, result))
}

func winFor(side xiangqi.Color) Result {
	return [2]Result{xiangqi.Red: RedWins, xiangqi.Black: BlackWins}[side]
}

func (r *room) win(name string) { r.set(r.board(name), winFor(r.side(name))) }

// favouritesWin gives each pending board to the name that comes first.
func (r *room) favouritesWin() {
	event := r.load()
	for _, board := range event.PendingBoards() {
		if event.Entrant(board.Players[xiangqi.Red]).Name < event.Entrant(board.Players[xiangqi.Black]).Name {
			r.set(board, RedWins)
		} else {
			r.set(board, BlackWins)
		}
	}
}

func (r *room) seat(round int, red, black string) error {
	return r.events.Seat(r.ctx, r.organiser, r.id, Seating{Round: round, Red: r.entrant(red).ID, Black: r.entrant(black).ID})
}

func (r *room) change(by *store.User, name string, change EntrantChange) error {
	return r.events.ChangeEntrant(r.ctx, by, r.id, r.entrant(name).ID, change)
}

func (r *room) update(adjust func(*Settings)) error {
	settings := r.load().Settings
	adjust(&settings)
	return r.events.Update(r.ctx, r.organiser, r.id, settings)
}

func (r *room) ban(name string, banned bool) {
	r.Helper()
	user := r.user(name)
	user.Banned = banned
	r.ok(r.DB.Write(r.ctx, func(tx *store.Tx) error { return tx.UpdateUser(r.ctx, user) }))
}

func (r *room) signIn(guest, member string) {
	r.Helper()
	from, to := r.user(guest).ID, r.user(member).ID
	r.ok(r.DB.Write(r.ctx, func(tx *store.Tx) error { return tx.MergeUser(r.ctx, from, to) }))
}

func (r *room) erase(name string) {
	r.Helper()
	user := r.user(name).ID
	r.ok(r.DB.Write(r.ctx, func(tx *store.Tx) error { return tx.EraseUser(r.ctx, user) }))
}

// failToShow forfeits an online game in which Red has not moved.
func (r *room) failToShow(board *Board) {
	r.Helper()
	r.ok(r.Games.Withdraw(r.ctx, r.game(board).Seats[xiangqi.Red].User))
}

// wait moves the clock, without that counting as an outage, and does what is then due.
func (r *room) wait(length time.Duration) {
	r.Helper()
	r.clock.Add(length.Milliseconds())
	_, err := r.DB.Exec(r.ctx, `UPDATE nodes SET seen_at = ?`, r.clock.Load())
	r.ok(err)
	r.ok(r.events.Advance(r.ctx))
}

// resign ends an online game after a move by each side.
func (r *room) resign(name string) {
	r.Helper()
	r.open(r.board(name))
	_, err := r.Games.Resign(r.ctx, r.board(name).Game, r.user(name).ID)
	r.ok(err)
}

func (r *room) open(board *Board) {
	r.Helper()
	seats := r.game(board).Seats
	for ply, move := range []string{"h2e2", "h9g7"} {
		_, err := r.Games.Move(r.ctx, board.Game, play.Move{User: seats[ply].User, Ply: ply, Text: move})
		r.ok(err)
	}
}

// pairs writes boards without their colours, which are drawn by lot.
func (r *room) pairs(boards []*Board) string {
	event := r.load()
	var pairs []string
	for _, board := range boards {
		red, black := event.Entrant(board.Players[xiangqi.Red]).Name, event.Entrant(board.Players[xiangqi.Black]).Name
		pairs = append(pairs, min(red, black)+"-"+max(red, black))
	}
	return strings.Join(pairs, " ")
}

func (r *room) round(round int) string { return r.pairs(r.load().BoardsOfRound(round)) }

func (r *room) standing(name string) *Standing {
	r.Helper()
	for _, standing := range r.load().Standings() {
		if standing.Entrant.Name == name {
			return standing
		}
	}
	r.Fatalf("%s is not in the standings", name)
	return nil
}

// points lists the standings' points by starting number.
func (r *room) points() string {
	var lines []string
	for _, entrant := range r.load().Entrants {
		if entrant.Number > 0 {
			lines = append(lines, fmt.Sprint(entrant.Name, "=", r.standing(entrant.Name).Points))
		}
	}
	return strings.Join(lines, " ")
}
