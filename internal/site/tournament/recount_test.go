package tournament_test

import (
	"reflect"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	. "github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// checkWhole compares all that follows from an event's boards with a recount.
func (r *room) checkWhole() {
	event := r.load()
	fresh, err := New(r.DB, r.Games).Load(r.ctx, r.id)
	r.ok(err)
	if !reflect.DeepEqual(event.Boards, fresh.Boards) || !reflect.DeepEqual(event.Entrants, fresh.Entrants) {
		r.Fatal("the event that the node keeps differs from that stored")
	}
	if event.Format.InRounds() {
		r.checkRounds(event)
	}
	r.checkGames(event)
	r.checkTotals()
}

func (r *room) checkRounds(event *Snapshot) {
	type place struct {
		entrant int64
		round   int
	}
	placed, recount, left := map[place]bool{}, map[int64]float64{}, map[int64]bool{}
	for _, standing := range event.Standings() {
		left[standing.Entrant.ID] = standing.Rank == 0
	}
	count := func(entrant, opponent int64, round int, outcome crosstable.Outcome) {
		if placed[place{entrant, round}] {
			r.Fatalf("entrant %d has two places in round %d", entrant, round)
		}
		placed[place{entrant, round}] = true
		if round <= event.StartedRounds() && !left[opponent] {
			recount[entrant] += event.Points.For(outcome)
		}
	}
	for _, bye := range event.Byes {
		count(bye.Entrant, 0, bye.Round, bye.Outcome)
	}
	met := map[[2]int64]bool{}
	for _, board := range event.Boards {
		red, black := board.Players[xiangqi.Red], board.Players[xiangqi.Black]
		count(red, black, board.Round, board.Result.For(xiangqi.Red))
		count(black, red, board.Round, board.Result.For(xiangqi.Black))
		pair := [2]int64{min(red, black), max(red, black)}
		if met[pair] && event.Format == RoundRobin || event.Entrant(red).Number == 0 || event.Entrant(black).Number == 0 {
			r.Fatalf("board %+v is a rematch or has a player outside the table", board)
		}
		met[pair] = true
	}
	for _, standing := range event.Standings() {
		r.expect("the points of "+standing.Entrant.Name, standing.Points, recount[standing.Entrant.ID])
	}
}

func (r *room) checkGames(event *Snapshot) {
	standing := 0
	for _, board := range event.Boards {
		if board.Game == "" {
			continue
		}
		state := r.game(board)
		r.expect("the board's game counts", state.Counts(), board.Result.Played())
		if state.Counts() {
			r.expect("the board's game", state.Result, board.Result.OfGame())
		}
		if state.Reason != game.ByVoiding {
			standing++
		}
	}
	r.expect("games that are not void", r.count(`SELECT count(*) FROM games WHERE reason <> 'voided'`), standing)
}

func (r *room) checkTotals() {
	const played = `SELECT count(*) FROM games WHERE result <> '*' AND reason <> 'no-show'`
	const ofUser = played + ` AND users.id IN (red_id, black_id)`
	r.expect("the site's total", r.count(`SELECT COALESCE(sum(games), 0) FROM game_totals`), r.count(played))
	r.expect("players whose totals or rated games are wrong", r.count(`SELECT count(*) FROM users
		WHERE (SELECT COALESCE(sum(games), 0) FROM player_totals WHERE user_id = users.id) <> (`+ofUser+`)
		OR (SELECT COALESCE(sum(games), 0) FROM ratings WHERE user_id = users.id) <> (`+ofUser+` AND rated)`), 0)
}

func (r *room) count(query string) (count int) {
	r.Helper()
	r.ok(r.DB.QueryRow(r.ctx, `SELECT CAST((`+query+`) AS BIGINT)`).Scan(&count))
	return count
}
