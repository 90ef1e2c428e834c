package store

import "context"

// ShelteredPlayers returns those of a game's players who may not chat in it. Such a
// player is a pupil of a class that has switched chat with strangers off, and the
// opponent is neither a pupil nor the coach of any of their classes. An empty seat
// counts as a stranger's.
func ShelteredPlayers(ctx context.Context, from Querier, gameID string) ([]int64, error) {
	return All(ctx, from, Column[int64], `SELECT DISTINCT pupil.user_id `+fromSheltered, gameID)
}

// fromSheltered takes a game.
const fromSheltered = `FROM games g
	JOIN class_pupils pupil ON pupil.user_id IN (g.red_id, g.black_id)
	JOIN classes quiet ON quiet.id = pupil.class_id AND NOT quiet.stranger_chat
	WHERE g.id = ? AND NOT EXISTS (
		SELECT 1 FROM class_pupils own
		JOIN classes c ON c.id = own.class_id
		LEFT JOIN class_pupils mate ON mate.class_id = c.id AND mate.user_id IN (g.red_id, g.black_id)
			AND mate.user_id <> own.user_id
		WHERE own.user_id = pupil.user_id AND (mate.id IS NOT NULL OR c.coach_id IN (g.red_id, g.black_id)))`
