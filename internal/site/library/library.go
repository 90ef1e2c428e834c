// Package library keeps a collection of games, imported or played on the site,
// and finds them by their tags and by the positions that they reach.
//
// The database holds one row for each game. Each node indexes those rows in
// memory, which keeps imports, backups and people's moves clear of the millions
// of scattered writes that a table of positions would take.
package library

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Library is safe for concurrent use. It builds its index at the first search,
// so one that only reads or imports records costs nothing to make.
type Library struct {
	db *store.DB

	refreshing sync.Mutex   // held by the one goroutine that changes the index
	mu         sync.RWMutex // guards the index
	index      index

	users atomic.Pointer[userList]
}

// New returns the library in a database.
func New(db *store.DB) *Library { return &Library{db: db} }

// Game is a game as a list shows it.
type Game struct {
	ID int64
	// SiteGame is the ID of a game played here. Its guests have no name.
	SiteGame          string
	Red, Black, Event string
	// Players are the names, by colour, under which FindPlayer knows the two. Only lists set them.
	Players   [2]string
	Date      Date
	Result    xiangqi.Result
	ECCO      string // as its file gave it; Opening gives the code of its moves
	Annotated bool
	Line
}

const (
	fromGames = ` FROM library_games g LEFT JOIN users r ON r.id = g.red_id LEFT JOIN users b ON b.id = g.black_id
		WHERE NOT g.removed `

	// A user has a name or a label, never both.
	playerNames = `COALESCE(r.name || r.label, g.red), COALESCE(b.name || b.label, g.black)`

	selectGames = `SELECT g.id, COALESCE(g.site_game, ''), ` + playerNames + `,
		g.event, g.played_on, g.result, g.ecco, g.notes <> '', g.start_fen, g.moves` + fromGames
)

func scanGame(from store.Scanner) (Game, error) {
	var g Game
	var startFEN, moves string
	err := from.Scan(&g.ID, &g.SiteGame, &g.Red, &g.Black, &g.Event, &g.Date, &g.Result, &g.ECCO, &g.Annotated,
		&startFEN, &moves)
	if err == nil {
		g.Line, err = decodeLine(startFEN, moves)
	}
	return g, err
}

// Game returns the game with that ID, or store.ErrNotFound.
func (l *Library) Game(ctx context.Context, id int64) (Game, error) {
	return scanGame(l.db.QueryRow(ctx, selectGames+`AND g.id = ?`, id))
}

// GameAfter returns the game with the lowest ID above this one, or store.ErrNotFound.
func (l *Library) GameAfter(ctx context.Context, id int64) (Game, error) {
	if err := l.addSiteGames(ctx); err != nil {
		return Game{}, err
	}
	return scanGame(l.db.QueryRow(ctx, selectGames+`AND g.id > ? ORDER BY g.id LIMIT 1`, id))
}

// IsEmpty reports whether the library had no game at the last search.
func (l *Library) IsEmpty() bool {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return len(l.index.facts) == l.index.removedGames
}

// CountAfter returns the number of games with an ID above this one.
func (l *Library) CountAfter(ctx context.Context, id int64) (count int, err error) {
	if err := l.Refresh(ctx); err != nil {
		return 0, err
	}
	l.mu.RLock()
	defer l.mu.RUnlock()
	for _, game := range l.index.facts {
		if int64(game.id) > id && !game.removed {
			count++
		}
	}
	return count, nil
}

// Games returns games in the order of their IDs in the list.
func (l *Library) Games(ctx context.Context, ids []int64) ([]Game, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	condition, list := store.In(l.db, "g.id", ids)
	found, err := store.All(ctx, l.db, scanGame, selectGames+`AND `+condition, list)
	var ordered []Game
	for _, id := range ids {
		for _, game := range found {
			if game.ID == id {
				game.Players = l.playerNames(game)
				ordered = append(ordered, game)
			}
		}
	}
	return ordered, err
}
