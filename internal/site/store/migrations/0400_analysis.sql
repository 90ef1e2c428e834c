CREATE TABLE analyses (
    id         TEXT PRIMARY KEY,
    owner_id   BIGINT NOT NULL REFERENCES users (id),
    version    BIGINT NOT NULL,
    title      TEXT NOT NULL,
    moves      BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    tree       TEXT NOT NULL  -- JSON
);

CREATE INDEX analyses_by_owner ON analyses (owner_id, updated_at);

-- A review is also its own job: a node works on it for as long as it holds the lease.
CREATE TABLE reviews (
    id           TEXT PRIMARY KEY,
    game_id      TEXT REFERENCES games (id),  -- NULL unless the game was played here
    requested_by BIGINT NOT NULL REFERENCES users (id),
    requested_at BIGINT NOT NULL,
    status       TEXT NOT NULL,
    lease        BIGINT NOT NULL DEFAULT 0,  -- counts the claims; only the latest may write
    leased_until BIGINT NOT NULL DEFAULT 0,
    stalls       BIGINT NOT NULL DEFAULT 0,  -- claims since the last progress
    tree         TEXT NOT NULL,              -- JSON
    findings     TEXT NOT NULL DEFAULT '[]'  -- JSON, one for each move judged so far
);

CREATE INDEX reviews_by_requester ON reviews (requested_by, status);
CREATE INDEX reviews_pending ON reviews (requested_at) WHERE status = 'pending';
