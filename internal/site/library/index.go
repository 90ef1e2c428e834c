package library

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// rowsPerRead bounds the memory that loading takes beyond the index itself.
const rowsPerRead = 2000

// index is what a node remembers of the library.
type index struct {
	revision  int64
	slots     map[int64]int // by game ID
	facts     []facts       // by slot
	texts     []texts       // by slot, apart from facts so that counting stays in the cache
	positions positions
	roster    roster

	siteGames, removedGames int
}

// facts are what the filters and counts need of one game.
type facts struct {
	id      uint32
	date    Date
	players [2]playerNumber // by colour
	plies   uint16
	outcome outcome
	site    bool
	removed bool

	// The opening is worked out from the moves as a game is indexed, so no stored code can be missing or stale.
	opening, taggedOpening codeNumber
}

type texts struct {
	red, black, event string // folded
	redID, blackID    int64
}

type outcome uint8

const (
	unfinished outcome = iota
	redWon
	blackWon
	drawn
)

var outcomes = map[xiangqi.Result]outcome{xiangqi.RedWins: redWon, xiangqi.BlackWins: blackWon, xiangqi.Draw: drawn}

// hidden is true of a removed game, and of a site game whose result was taken away.
func (f *facts) hidden() bool { return f.removed || f.site && f.outcome == unfinished }

// order sorts games by date, and those of one date by when they were added.
func (f *facts) order() int64 { return int64(f.date)<<32 | int64(f.id) }

// An update is a row that is new to the index, or has changed.
type update struct {
	revision int64
	facts
	texts
	line   Line
	names  [2]string // as the library shows them, and empty for a user of the site
	copies []filing  // only if they spell a name in more than one way
}

func scanUpdate(from store.Scanner) (u update, err error) {
	var startFEN, moves string
	var tagged ecco.Code
	var result xiangqi.Result
	var copies []byte
	err = from.Scan(&u.revision, &u.id, &u.date, &tagged, (*string)(&result), &u.site, &u.removed,
		&u.red, &u.black, &u.event, &u.redID, &u.blackID, &startFEN, &moves,
		&u.names[xiangqi.Red], &u.names[xiangqi.Black], &copies)
	if err == nil && len(copies) > 0 {
		err = json.Unmarshal(copies, &u.copies)
	}
	if err == nil {
		u.plies = uint16(len(moves) / moveLength)
		u.outcome = outcomes[result]
		u.line, err = decodeLine(startFEN, moves)
		u.opening, u.taggedOpening = numberOf(u.line.Opening()), numberOf(tagged)
	}
	return u, err
}

func (x *index) apply(u *update) error {
	u.players = x.roster.playersOf(u)
	x.roster.count(&u.facts, 1)
	if slot, known := x.slots[int64(u.id)]; known && !x.facts[slot].removed {
		x.roster.count(&x.facts[slot], -1)
		// A site game's moves may have been corrected without changing in number.
		if !u.removed && !u.site && u.plies == x.facts[slot].plies {
			if u.players != x.facts[slot].players {
				x.roster.place(&u.facts, slot)
			}
			x.facts[slot], x.texts[slot], x.revision = u.facts, u.texts, u.revision
			return nil
		}
		// A game that has other moves gets a new slot, since visits lie in the order of the slots.
		x.facts[slot].removed, x.texts[slot] = true, texts{}
		x.removedGames++
	}
	if u.removed {
		x.revision = u.revision
		return nil
	}
	slot := len(x.facts)
	if slot == maxSlots {
		return errors.New("the library has more games than its index can hold")
	}
	if x.slots == nil {
		x.slots = map[int64]int{}
	}
	if u.site {
		x.siteGames++
	}
	x.slots[int64(u.id)], x.revision = slot, u.revision
	x.facts, x.texts = append(x.facts, u.facts), append(x.texts, u.texts)
	x.roster.place(&u.facts, slot)
	x.positions.addGame(slot, u.line)
	return nil
}

// RefreshLoop keeps the index nearly current, so that searches seldom wait for it.
func (l *Library) RefreshLoop() jobs.Loop {
	return jobs.Loop{Name: "indexing the library", Task: l.Refresh, Every: 2 * time.Second, MaxBackoff: 30 * time.Second}
}

// Refresh brings the index up to date with the database. Every search does so
// first; calling it in the background only spares them the wait.
func (l *Library) Refresh(ctx context.Context) error {
	// A database that takes no writes can still be searched.
	if err := l.addSiteGames(ctx); err != nil && !errors.Is(err, store.ErrUnavailable) {
		return err
	}
	l.refreshing.Lock()
	defer l.refreshing.Unlock()
	for {
		updates, err := store.All(ctx, l.db, scanUpdate, `SELECT revision, id, played_on, ecco, result,
				site_game IS NOT NULL, removed, search_red, search_black, search_event,
				COALESCE(red_id, 0), COALESCE(black_id, 0), start_fen, moves,
				red, black, CASE WHEN search_red || search_black LIKE '% %' THEN filings ELSE '' END
			FROM library_games WHERE revision > ? ORDER BY revision LIMIT ?`, l.index.revision, rowsPerRead)
		if err == nil {
			err = l.applyAll(updates)
		}
		if err != nil || len(updates) < rowsPerRead {
			return err
		}
	}
}

func (l *Library) applyAll(updates []update) error {
	if len(updates) == 0 {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for i := range updates {
		if err := l.index.apply(&updates[i]); err != nil {
			return err
		}
	}
	return nil
}
