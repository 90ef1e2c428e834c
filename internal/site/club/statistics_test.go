package club

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
)

// millionGames stores a million finished games among a thousand users, in every
// mix of speed, ending and result, and the totals that they add up to.
var millionGames = []string{
	`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000)
	INSERT INTO users (created_at) SELECT 0 FROM n`,

	`WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 999999)
	INSERT INTO games (id, version, opponent, level, rules, start_fen, handicap, rated, speed, clock_initial,
		clock_increment, clock_move_limit, clock_days, created_at, red_id, black_id, result, reason)
	SELECT 'game-' || (1000000 + i), 1, 'friend', 0, 'wxf', '', '', i / 1000 % 2 = 0,
		CASE i / 2000 % 5 WHEN 0 THEN 'bullet' WHEN 1 THEN 'blitz' WHEN 2 THEN 'rapid' WHEN 3 THEN 'classical'
			ELSE 'correspondence' END,
		0, 0, 0, 0, 0, i % 1000 + 1, (i + 1) % 1000 + 1,
		CASE i % 3 WHEN 0 THEN '1-0' WHEN 1 THEN '0-1' ELSE '1/2-1/2' END,
		CASE i % 7 WHEN 0 THEN 'checkmate' WHEN 1 THEN 'stalemate' WHEN 2 THEN 'timeout' WHEN 3 THEN 'abandonment'
			WHEN 4 THEN 'perpetual-check' WHEN 5 THEN 'perpetual-chase' ELSE 'resignation' END
	FROM n`,

	`INSERT INTO game_totals SELECT opponent, speed, rated, reason, result, COUNT(*) FROM games GROUP BY 1, 2, 3, 4, 5`,

	`INSERT INTO player_totals SELECT red_id, opponent, speed, rated, 'red', reason, result, COUNT(*)
	FROM games GROUP BY 1, 2, 3, 4, 6, 7`,

	`INSERT INTO player_totals SELECT black_id, opponent, speed, rated, 'black', reason, result, COUNT(*)
	FROM games GROUP BY 1, 2, 3, 4, 6, 7`,

	`ANALYZE`,
}

func storeMillionGames(ctx context.Context, db *store.DB, target string) error {
	script := strings.Join(millionGames, ";\n")
	if !db.Postgres() {
		_, err := db.Exec(ctx, script)
		return err
	}
	// A connection of our own has no time limit, and can skip the foreign keys.
	conn, err := pgx.Connect(ctx, target)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, "SET session_replication_role = replica;\n"+script)
	return err
}

// BenchmarkMillionGames times the club's questions beside counting the games themselves.
func BenchmarkMillionGames(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { benchmarkMillionGames(b, storetest.SQLite(b)) })
	b.Run("postgres", func(b *testing.B) { benchmarkMillionGames(b, storetest.Postgres(b)) })
}

func benchmarkMillionGames(b *testing.B, target string) {
	ctx, db := b.Context(), storetest.Open(b, target)
	if err := storeMillionGames(ctx, db, target); err != nil {
		b.Fatal(err)
	}
	c := New(db, play.New(db, play.Options{}))
	statistics := func(player int64) (int64, error) {
		stats, err := c.Statistics(ctx, StatisticsFilter{Player: player, Opponent: game.Friend})
		return stats.Total.games(), err
	}
	run := func(name string, want int64, count func() (int64, error)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if got, err := count(); err != nil || got != want {
					b.Fatalf("got %d, %v; want %d", got, err, want)
				}
			}
		})
	}
	run("site", 1_000_000, func() (int64, error) { return statistics(0) })
	run("player", 2000, func() (int64, error) { return statistics(500) })
	run("live-games", 0, func() (int64, error) {
		c.live.readAt = time.Time{}
		games, err := c.LiveGames(ctx)
		return int64(len(games)), err
	})
	run("recount", 5*7*3, func() (int64, error) {
		rows, err := store.All(ctx, db, store.Column[int64],
			`SELECT COUNT(*) FROM games WHERE opponent = 'friend' GROUP BY speed, reason, result`)
		return int64(len(rows)), err
	})
}
