-- What one side's moves came to in a finished review. See review/summary.go.
CREATE TABLE review_summaries (
    review_id    TEXT NOT NULL REFERENCES reviews (id) ON DELETE CASCADE,
    side         TEXT NOT NULL,
    game_id      TEXT REFERENCES games (id),  -- NULL unless the game was played here
    requested_at BIGINT NOT NULL,
    moves_key    BIGINT NOT NULL,  -- a hash of the start and the moves
    player       TEXT NOT NULL,    -- the record's name for this side, folded; empty for a site game
    opponent     TEXT NOT NULL,    -- its name for the other side, as written
    phases       TEXT NOT NULL,    -- JSON
    PRIMARY KEY (review_id, side)
) {{clustered}};
CREATE INDEX review_summaries_by_game ON review_summaries (game_id, side) WHERE game_id IS NOT NULL;

INSERT INTO jobs (kind, subject)
SELECT 'review-summaries', 'all' WHERE EXISTS (SELECT 1 FROM reviews WHERE status = 'done');
