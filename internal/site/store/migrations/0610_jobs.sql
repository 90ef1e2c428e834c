-- Background work that is not yet done. See package jobs.
CREATE TABLE jobs (
    id       {{serial}},
    kind     TEXT NOT NULL,
    subject  TEXT NOT NULL,
    requests BIGINT NOT NULL DEFAULT 1,  -- grows when the same work is asked for again
    lease    BIGINT NOT NULL DEFAULT 0,  -- grows when the job changes hands; only the latest may write
    free_at  BIGINT NOT NULL DEFAULT 0,  -- the end of the lease, or of the wait after a failure
    stalls   BIGINT NOT NULL DEFAULT 0,  -- claims since the last progress
    UNIQUE (kind, subject)
);
CREATE INDEX jobs_by_kind ON jobs (kind, id);

-- Work that is waiting in an older database keeps its order.
INSERT INTO jobs (kind, subject)
SELECT 'library-game', game_id FROM library_arrivals GROUP BY game_id ORDER BY MIN(id);
DROP TABLE library_arrivals;

INSERT INTO jobs (kind, subject)
SELECT 'review', id FROM reviews WHERE status = 'pending' ORDER BY requested_at, id;
DROP INDEX reviews_pending;
ALTER TABLE reviews DROP COLUMN lease;
ALTER TABLE reviews DROP COLUMN leased_until;
ALTER TABLE reviews DROP COLUMN stalls;

INSERT INTO jobs (kind, subject) SELECT 'puzzle-mining', 'library' FROM puzzle_mining WHERE running;
