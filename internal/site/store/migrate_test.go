package store_test

import (
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// firstRelease is the last migration of v1.0.0.
const firstRelease = 500

const releasedGames = `
INSERT INTO users (id, created_at) VALUES (1, 0), (2, 0);
INSERT INTO games (id, rated, version, opponent, level, rules, start_fen, handicap, speed,
	clock_initial, clock_increment, clock_move_limit, clock_days, created_at, red_id, black_id)
VALUES ('rated', TRUE, 1, 'friend', 0, 'wxf', '', '', 'correspondence', 0, 0, 0, 3, 0, 1, 2),
	('casual', FALSE, 1, 'friend', 0, 'wxf', '', '', 'correspondence', 0, 0, 0, 3, 0, 1, 2),
	('sought', FALSE, 1, 'friend', 0, 'wxf', '', '', 'correspondence', 0, 0, 0, 3, 0, 1, 2);
INSERT INTO seeks (id, game_id, owner_id, target_id, rated, rules, side, handicap, owner_gives, speed,
	clock_initial, clock_increment, clock_move_limit, clock_days, created_at, expires_at, status)
VALUES ('seek', 'sought', 1, 0, FALSE, 'wxf', 'red', '', FALSE, 'correspondence', 0, 0, 0, 3, 0, 0, 'matched');
`

func eachUpgraded(t *testing.T, script string, test func(t *testing.T, db *store.DB)) {
	storetest.EachTarget(t, func(t *testing.T, target string) {
		must.Succeed(t, store.CreateAtVersion(ctx, target, firstRelease, script))
		test(t, storetest.Open(t, target))
	})
}

func TestReleasedGamesKeepWhatTheyAllowed(t *testing.T) {
	everything := game.Permissions{Hints: true, Takebacks: true, Abort: true, EngineHelp: true, Holidays: true, NoShow: game.NoShowAborts}
	eachUpgraded(t, releasedGames, func(t *testing.T, db *store.DB) {
		for id, want := range map[string]game.Terms{
			"rated":  {Origin: game.FromLobby, Permissions: game.Permissions{Abort: true, Holidays: true, NoShow: game.NoShowAborts}},
			"casual": {Origin: game.FromLink, Permissions: everything},
			"sought": {Origin: game.FromLobby, Permissions: everything},
		} {
			got, err := store.FindGame(ctx, db, id)
			must.Succeed(t, err)
			if got.Origin != want.Origin || got.Permissions != want.Permissions || got.RealBoard {
				t.Errorf("%s is from %q and allows %+v; real board = %v", id, got.Origin, got.Permissions, got.RealBoard)
			}
		}
	})
}

const releasedWork = releasedGames + `
INSERT INTO library_arrivals (game_id) VALUES ('sought'), ('casual'), ('sought');
INSERT INTO reviews (id, requested_by, requested_at, status, lease, leased_until, tree)
VALUES ('later', 1, 2, 'pending', 0, 0, ''), ('sooner', 1, 1, 'pending', 3, 9000000000000, ''),
	('done', 1, 0, 'done', 1, 0, ''), ('failed', 1, 0, 'failed', 6, 0, '');
INSERT INTO puzzle_mining (id, running, last_game, games, found) VALUES (1, TRUE, 0, 0, 0);
`

func TestWorkThatAReleaseLeftUndoneBecomesJobs(t *testing.T) {
	eachUpgraded(t, releasedWork, func(t *testing.T, db *store.DB) {
		got, err := store.All(ctx, db, store.Column[string], `SELECT kind || ' ' || subject FROM jobs WHERE free_at = 0 ORDER BY id`)
		must.Succeed(t, err)
		want := []string{
			"library-game sought", "library-game casual", "review sooner", "review later", "puzzle-mining library",
			"review-summaries all",
		}
		if !slices.Equal(got, want) {
			t.Errorf("the jobs are %q, want %q", got, want)
		}
	})
}
