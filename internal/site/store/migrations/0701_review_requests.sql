-- Everyone who has asked for a review. See review/requests.go.
CREATE TABLE review_requests (
    review_id TEXT NOT NULL REFERENCES reviews (id),
    user_id   BIGINT NOT NULL REFERENCES users (id),
    waiting   BOOLEAN NOT NULL,  -- until the review ends or the user cancels
    bytes     BIGINT NOT NULL,   -- that count against the user's quota
    PRIMARY KEY (review_id, user_id)
) {{clustered}};
CREATE INDEX review_requests_by_user ON review_requests (user_id, waiting);

INSERT INTO review_requests (review_id, user_id, waiting, bytes)
SELECT id, requested_by, status = 'pending', CASE WHEN game_id IS NULL THEN octet_length(tree) ELSE 0 END FROM reviews;

-- Jobs that have owners take turns by owner. See jobs/turns.go.
ALTER TABLE jobs ADD COLUMN owner BIGINT NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN turn BIGINT NOT NULL DEFAULT 0;
CREATE INDEX jobs_by_turn ON jobs (kind, turn, id);

UPDATE jobs SET owner = COALESCE((SELECT requested_by FROM reviews WHERE reviews.id = jobs.subject), 0)
WHERE kind = 'review';

DROP INDEX reviews_by_requester;
ALTER TABLE reviews DROP COLUMN requested_by;

-- The number of findings, so that following a review need not load them.
ALTER TABLE reviews ADD COLUMN judged BIGINT NOT NULL DEFAULT 0;
UPDATE reviews SET judged = json_array_length(findings{{if postgres}}::json{{end}});
