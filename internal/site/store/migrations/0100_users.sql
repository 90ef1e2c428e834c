-- A guest is a user with no name. Rows are never deleted, since games refer to them.
CREATE TABLE users (
    id         {{serial}},
    name       TEXT NOT NULL DEFAULT '',
    admin      BOOLEAN NOT NULL DEFAULT FALSE,
    banned     BOOLEAN NOT NULL DEFAULT FALSE,
    created_at BIGINT NOT NULL
);

-- Only a hash of each secret is kept, so a stolen backup signs nobody in.
CREATE TABLE tokens (
    id         {{serial}},
    hash       {{blob}} NOT NULL UNIQUE,
    user_id    BIGINT NOT NULL REFERENCES users (id),
    kind       TEXT NOT NULL,
    label      TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    used_at    BIGINT NOT NULL
);
CREATE INDEX tokens_by_user ON tokens (user_id);
