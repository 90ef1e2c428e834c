-- The opening lines that a user plays with one side. Every use needs all of them, and
-- thousands may be added at once, so they are one value. An empty repertoire has no row.
CREATE TABLE repertoires (
    user_id BIGINT NOT NULL REFERENCES users (id),
    side    TEXT NOT NULL,      -- red or black
    moves   {{blob}} NOT NULL,  -- see repertoire/stored.go
    PRIMARY KEY (user_id, side)
);
