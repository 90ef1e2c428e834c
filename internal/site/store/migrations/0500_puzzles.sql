CREATE TABLE puzzles (
    id           TEXT PRIMARY KEY,
    line         TEXT NOT NULL,  -- FEN; the move before it; the solution
    themes       TEXT NOT NULL,  -- each between spaces
    library_game BIGINT REFERENCES library_games (id),  -- NULL for one that comes with the program
    library_ply  BIGINT NOT NULL,
    rating       DOUBLE PRECISION NOT NULL,
    deviation    DOUBLE PRECISION NOT NULL,
    volatility   DOUBLE PRECISION NOT NULL,
    attempts     BIGINT NOT NULL DEFAULT 0
) {{clustered}};
CREATE INDEX puzzles_by_rating ON puzzles (rating);
CREATE INDEX puzzles_by_themes ON puzzles (themes);

CREATE TABLE puzzle_players (
    user_id    BIGINT PRIMARY KEY REFERENCES users (id),
    rating     DOUBLE PRECISION NOT NULL,
    deviation  DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL
);

-- Only a player's first try at a puzzle is kept, and rated.
CREATE TABLE puzzle_attempts (
    id            {{serial}},
    user_id       BIGINT NOT NULL REFERENCES users (id),
    puzzle_id     TEXT NOT NULL REFERENCES puzzles (id),
    outcome       TEXT NOT NULL,
    rating_change BIGINT NOT NULL,
    UNIQUE (user_id, puzzle_id)
);

-- One row, once anybody has mined the library.
CREATE TABLE puzzle_mining (
    id        BIGINT PRIMARY KEY,
    running   BOOLEAN NOT NULL,
    last_game BIGINT NOT NULL,  -- every library game up to this ID has been mined
    games     BIGINT NOT NULL,
    found     BIGINT NOT NULL
);
