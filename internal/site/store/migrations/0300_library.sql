-- One run of the import command, or one upload, that added a game.
CREATE TABLE library_imports (
    id         {{serial}},
    name       TEXT NOT NULL,
    created_at BIGINT NOT NULL
);

-- Positions and search terms have no index here: each node builds one in memory
-- from these rows, and follows revision to keep it current.
CREATE TABLE library_games (
    id           {{serial}},
    revision     BIGINT NOT NULL UNIQUE,  -- grows with every change, in the order of commits
    site_game    TEXT REFERENCES games (id),  -- NULL for an imported game
    red_id       BIGINT REFERENCES users (id),  -- of a site game, whose names are read from users
    black_id     BIGINT REFERENCES users (id),
    import_id    BIGINT REFERENCES library_imports (id),  -- NULL for a site game or a removed one
    removed      BOOLEAN NOT NULL DEFAULT FALSE,  -- the emptied row stays, so that every node's index learns of it

    moves_key    BIGINT NOT NULL,  -- a hash of the start and the moves
    filing_key   BIGINT NOT NULL,  -- a hash of the first filing
    start_fen    TEXT NOT NULL,    -- empty for the standard position
    moves        TEXT NOT NULL,    -- ICCS, four characters each

    red          TEXT NOT NULL,
    black        TEXT NOT NULL,
    event        TEXT NOT NULL,
    played_on    BIGINT NOT NULL,  -- YYYYMMDD, with zeros for what is not known
    result       TEXT NOT NULL,
    ecco         TEXT NOT NULL,

    -- Every spelling met, folded, with spaces between.
    search_red   TEXT NOT NULL,
    search_black TEXT NOT NULL,
    search_event TEXT NOT NULL,

    filings      TEXT NOT NULL,  -- JSON: how each differing copy described the game
    tags         TEXT NOT NULL,  -- JSON
    notes        TEXT NOT NULL   -- the record as JSON if it has comments or variations, else empty
);
CREATE INDEX library_games_by_moves ON library_games (moves_key, filing_key);
CREATE INDEX library_games_by_import ON library_games (import_id) WHERE import_id IS NOT NULL;
CREATE UNIQUE INDEX library_games_by_site_game ON library_games (site_game) WHERE site_game IS NOT NULL;

-- Site games whose result the library has yet to take in.
CREATE TABLE library_arrivals (
    id      {{serial}},
    game_id TEXT NOT NULL REFERENCES games (id)
);

-- A search by player reads the members' names without passing over the guests.
CREATE INDEX users_with_names ON users (id, name) WHERE name <> '';
