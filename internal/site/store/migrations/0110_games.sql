-- Durations are milliseconds.
CREATE TABLE games (
    number              {{serial}},
    id                  TEXT NOT NULL UNIQUE,
    version             BIGINT NOT NULL,

    opponent            TEXT NOT NULL,
    level               BIGINT NOT NULL,
    rules               TEXT NOT NULL,
    start_fen           TEXT NOT NULL,  -- empty for the standard position
    handicap            TEXT NOT NULL,
    rated               BOOLEAN NOT NULL,
    speed               TEXT NOT NULL,
    clock_initial       BIGINT NOT NULL,
    clock_increment     BIGINT NOT NULL,
    clock_move_limit    BIGINT NOT NULL,
    clock_days          BIGINT NOT NULL,
    created_at          BIGINT NOT NULL,

    red_id              BIGINT REFERENCES users (id),  -- NULL for the computer or a free seat
    black_id            BIGINT REFERENCES users (id),
    red_rating          BIGINT NOT NULL DEFAULT 0,
    black_rating        BIGINT NOT NULL DEFAULT 0,
    red_rating_change   BIGINT NOT NULL DEFAULT 0,
    black_rating_change BIGINT NOT NULL DEFAULT 0,

    moves               TEXT NOT NULL DEFAULT '',  -- ICCS, four characters each
    user_to_move        BIGINT NOT NULL DEFAULT 0,
    red_left            BIGINT NOT NULL DEFAULT 0,
    black_left          BIGINT NOT NULL DEFAULT 0,
    red_lag_quota       BIGINT NOT NULL DEFAULT 0,
    black_lag_quota     BIGINT NOT NULL DEFAULT 0,
    turn_started_at     BIGINT,
    wake_at             BIGINT,
    draw_offer          TEXT NOT NULL DEFAULT '',
    takeback_offer      TEXT NOT NULL DEFAULT '',
    rematch_offer       TEXT NOT NULL DEFAULT '',

    rematch_id          TEXT NOT NULL DEFAULT '',
    result              TEXT NOT NULL DEFAULT '*',
    reason              TEXT NOT NULL DEFAULT '',
    ended_at            BIGINT
){{if postgres}} WITH (fillfactor = 70){{end}};
CREATE INDEX games_by_red ON games (red_id, number);
CREATE INDEX games_by_black ON games (black_id, number);
CREATE INDEX games_ongoing_by_red ON games (red_id, number) WHERE reason = '';
CREATE INDEX games_ongoing_by_black ON games (black_id, number) WHERE reason = '';
CREATE INDEX games_by_wake ON games (wake_at) WHERE wake_at IS NOT NULL;

-- Finished games, counted in the transaction that stores each result.
CREATE TABLE game_totals (
    opponent TEXT NOT NULL,
    speed    TEXT NOT NULL,
    rated    BOOLEAN NOT NULL,
    reason   TEXT NOT NULL,
    result   TEXT NOT NULL,
    games    BIGINT NOT NULL,
    PRIMARY KEY (opponent, speed, rated, reason, result)
) {{clustered}};

CREATE TABLE chat_messages (
    id      {{serial}},
    game_id TEXT NOT NULL REFERENCES games (id),
    user_id BIGINT NOT NULL REFERENCES users (id),
    text    TEXT NOT NULL,
    sent_at BIGINT NOT NULL
);
CREATE INDEX chat_messages_by_game ON chat_messages (game_id, id);
CREATE INDEX chat_messages_by_user ON chat_messages (user_id);

CREATE TABLE chat_mutes (
    game_id TEXT NOT NULL REFERENCES games (id),
    user_id BIGINT NOT NULL REFERENCES users (id),
    PRIMARY KEY (game_id, user_id)
) {{clustered}};

-- Each running copy of the program notes here that it is alive.
CREATE TABLE nodes (
    id      TEXT PRIMARY KEY,
    seen_at BIGINT NOT NULL
) {{clustered}};

-- Open sockets on games between two people. A player's row stays after it
-- closes, to say since when the player is gone.
CREATE TABLE attendance (
    game_id TEXT NOT NULL,
    node_id TEXT NOT NULL,
    socket  BIGINT NOT NULL,
    user_id BIGINT NOT NULL,  -- 0 for a spectator
    left_at BIGINT,
    PRIMARY KEY (game_id, node_id, socket)
) {{clustered}};
