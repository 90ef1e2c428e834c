-- A member is a user with an account. The three keys are described in club/name.go.
CREATE TABLE accounts (
    user_id       BIGINT PRIMARY KEY REFERENCES users (id),
    name_key      TEXT NOT NULL UNIQUE,
    lower_shape   TEXT NOT NULL UNIQUE,
    written_shape TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    registered_at BIGINT NOT NULL,
    signed_in_at  BIGINT
);

CREATE TABLE ratings (
    user_id     BIGINT NOT NULL REFERENCES users (id),
    speed       TEXT NOT NULL,
    rating      DOUBLE PRECISION NOT NULL,
    deviation   DOUBLE PRECISION NOT NULL,
    volatility  DOUBLE PRECISION NOT NULL,
    provisional BOOLEAN NOT NULL,
    games       BIGINT NOT NULL,
    rated_at    BIGINT NOT NULL,
    PRIMARY KEY (user_id, speed)
) {{clustered}};
CREATE INDEX ratings_by_rank ON ratings (speed, provisional, rating DESC, user_id);

-- What each rated game did to each player's rating, with all that is needed to
-- work it out again. The unique key makes rating a game twice impossible.
CREATE TABLE rating_steps (
    id                 {{serial}},
    game_id            TEXT NOT NULL REFERENCES games (id),
    user_id            BIGINT NOT NULL REFERENCES users (id),
    speed              TEXT NOT NULL,
    rated_at           BIGINT NOT NULL,
    score              DOUBLE PRECISION NOT NULL,
    opponent_id        BIGINT NOT NULL REFERENCES users (id),
    opponent_rating    DOUBLE PRECISION NOT NULL,  -- before the game
    opponent_deviation DOUBLE PRECISION NOT NULL,
    rating             DOUBLE PRECISION NOT NULL,  -- after the game
    deviation          DOUBLE PRECISION NOT NULL,
    volatility         DOUBLE PRECISION NOT NULL,
    UNIQUE (game_id, user_id)
);
CREATE INDEX rating_steps_by_user ON rating_steps (user_id, speed, id);

-- Each user's finished games, counted in the transaction that stores each result.
CREATE TABLE player_totals (
    user_id  BIGINT NOT NULL REFERENCES users (id),
    opponent TEXT NOT NULL,
    speed    TEXT NOT NULL,
    rated    BOOLEAN NOT NULL,
    side     TEXT NOT NULL,  -- empty for a game at one screen
    reason   TEXT NOT NULL,
    result   TEXT NOT NULL,
    games    BIGINT NOT NULL,
    PRIMARY KEY (user_id, opponent, speed, rated, side, reason, result)
) {{clustered}};

-- Offers to play. One that was answered stays a while, to tell its owner.
CREATE TABLE seeks (
    id               TEXT PRIMARY KEY,
    owner_id         BIGINT NOT NULL REFERENCES users (id),
    target_id        BIGINT NOT NULL,  -- 0 when anyone may accept
    rated            BOOLEAN NOT NULL,
    rules            TEXT NOT NULL,
    side             TEXT NOT NULL,
    handicap         TEXT NOT NULL,
    owner_gives      BOOLEAN NOT NULL,
    speed            TEXT NOT NULL,
    clock_initial    BIGINT NOT NULL,
    clock_increment  BIGINT NOT NULL,
    clock_move_limit BIGINT NOT NULL,
    clock_days       BIGINT NOT NULL,
    created_at       BIGINT NOT NULL,
    expires_at       BIGINT NOT NULL,
    status           TEXT NOT NULL,
    taker_id         BIGINT NOT NULL DEFAULT 0,
    game_id          TEXT NOT NULL DEFAULT ''
) {{clustered}};
CREATE INDEX seeks_by_owner ON seeks (owner_id);
CREATE INDEX seeks_by_target ON seeks (target_id, status, created_at);
CREATE INDEX seeks_by_expiry ON seeks (expires_at);

CREATE TABLE club_settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) {{clustered}};

CREATE TABLE admin_actions (
    id       {{serial}},
    admin_id BIGINT REFERENCES users (id),  -- NULL for the command line
    action   TEXT NOT NULL,
    user_id  BIGINT REFERENCES users (id),
    game_id  TEXT NOT NULL,
    result   TEXT NOT NULL,
    done_at  BIGINT NOT NULL
);
