package load

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
)

// play adds a game between two of the record's players, who are numbered from 1.
func (r *eventRecord) play(round int, red, black int64, result string, plies int) {
	game := listedGame{ID: fmt.Sprint("g", len(r.boards)+1), Result: result, Ply: plies}
	game.Players.Red.ID, game.Players.Black.ID = red, black
	board := listedBoard{Round: round, Result: map[string]string{"1-0": "red", "0-1": "black", "1/2-1/2": "draw"}[result]}
	board.Red.ID, board.Black.ID = red, black
	r.boards[game.ID] = board
	for _, user := range []int64{red, black} {
		player := &r.histories[user-1]
		player.games = append(player.games, game)
		player.notices = append(player.notices,
			notice{Kind: "tournament-round"}, notice{Kind: "game-started", Subject: game.ID}, notice{Kind: "game-ended", Subject: game.ID})
	}
}

func (r *eventRecord) list(entry int64, line listedStanding) {
	line.Entrant.ID = entry
	r.standings = append(r.standings, line)
}

func newRecord(players int64, rounds int) *eventRecord {
	r := &eventRecord{rounds: rounds, boards: map[string]listedBoard{}, closedAt: time.Unix(100, 0)}
	for i := range players {
		r.histories = append(r.histories, history{user: i + 1, entry: i + 1})
	}
	return r
}

func soundSwiss() *eventRecord {
	r := newRecord(4, 2)
	r.play(1, 1, 3, "1-0", 9)
	r.play(1, 4, 2, "1/2-1/2", 9)
	r.play(2, 2, 1, "0-1", 9)
	r.play(2, 3, 4, "1-0", 9)
	r.list(1, listedStanding{Rank: 1, Points: 4, TieBreaks: []float64{3, 6, 6, 2}})
	r.list(3, listedStanding{Rank: 2, Points: 2, TieBreaks: []float64{5, 2, 2, 1}})
	r.list(2, listedStanding{Rank: 3, Points: 1, TieBreaks: []float64{5, 1, 2, 0}})
	r.list(4, listedStanding{Rank: 4, Points: 1, TieBreaks: []float64{3, 1, 2, 0}})
	return r
}

func TestTheAuditFindsWhatWentWrongInASwiss(t *testing.T) {
	for want, spoil := range map[string]func(*eventRecord){
		"<nil>": func(*eventRecord) {},
		"one at a time": func(r *eventRecord) {
			heard := r.histories[0].notices
			heard[2], heard[4] = heard[4], heard[2]
		},
		"3 rounds started": func(r *eventRecord) {
			r.histories[0].notices = append(r.histories[0].notices, notice{Kind: "tournament-round"})
		},
		"brought 3 games":    func(r *eventRecord) { r.play(2, 1, 4, "1-0", 9) },
		"but its board is":   func(r *eventRecord) { r.histories[0].games[0].Result = "0-1" },
		"but the games give": func(r *eventRecord) { r.standings[2].TieBreaks[0]++ },
		"comes after rank":   func(r *eventRecord) { r.standings[2], r.standings[3] = r.standings[3], r.standings[2] },
		"3 lines":            func(r *eventRecord) { r.standings = r.standings[:3] },
	} {
		record := soundSwiss()
		spoil(record)
		if got := fmt.Sprint(errors.Join(record.check()...)); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheRecountFollowsAnArenasRules(t *testing.T) {
	r := newRecord(2, 0)
	r.play(0, 1, 2, "1-0", 5)      // 2
	r.play(0, 2, 1, "0-1", 5)      // 2
	r.play(0, 1, 2, "1/2-1/2", 20) // 2 on a streak, and 1 for the opponent
	r.play(0, 2, 1, "1/2-1/2", 59) // too short after a draw
	r.play(0, 1, 2, "0-1", 5)      // after the bell
	late := r.boards["g5"]
	late.EndedAt = r.closedAt.Add(time.Millisecond)
	r.boards["g5"] = late
	r.list(1, listedStanding{Rank: 1, Points: 6, Performance: 1750})
	r.list(2, listedStanding{Rank: 2, Points: 1, Performance: 1250})
	if err := errors.Join(r.check()...); err != nil {
		t.Error(err)
	}
}
