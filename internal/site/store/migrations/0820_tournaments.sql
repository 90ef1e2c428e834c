-- A club's events. See package tournament. Durations are milliseconds.
CREATE TABLE tournaments (
    id               TEXT PRIMARY KEY,
    version          BIGINT NOT NULL,  -- grows with every change to the event or its rows
    created_at       BIGINT NOT NULL,
    first_side       TEXT NOT NULL,

    name             TEXT NOT NULL,
    description      TEXT NOT NULL DEFAULT '',
    format           TEXT NOT NULL DEFAULT '',
    venue            TEXT NOT NULL DEFAULT '',
    rules            TEXT NOT NULL DEFAULT '',
    rated            BOOLEAN NOT NULL DEFAULT FALSE,
    clock_initial    BIGINT NOT NULL DEFAULT 0,
    clock_increment  BIGINT NOT NULL DEFAULT 0,
    clock_move_limit BIGINT NOT NULL DEFAULT 0,
    clock_days       BIGINT NOT NULL DEFAULT 0,
    open_entry       BOOLEAN NOT NULL DEFAULT FALSE,
    check_in         BOOLEAN NOT NULL DEFAULT FALSE,
    win_points       DOUBLE PRECISION NOT NULL DEFAULT 0,
    draw_points      DOUBLE PRECISION NOT NULL DEFAULT 0,
    loss_points      DOUBLE PRECISION NOT NULL DEFAULT 0,
    bye_points       DOUBLE PRECISION NOT NULL DEFAULT 0,
    tie_breaks       TEXT NOT NULL DEFAULT '',  -- separated by spaces
    unplayed         TEXT NOT NULL DEFAULT '',
    rounds           BIGINT NOT NULL DEFAULT 0,
    half_byes        BIGINT NOT NULL DEFAULT 0,
    two_cycles       BOOLEAN NOT NULL DEFAULT FALSE,
    all_at_once      BOOLEAN NOT NULL DEFAULT FALSE,
    arena_length     BIGINT NOT NULL DEFAULT 0,
    streaks          BOOLEAN NOT NULL DEFAULT FALSE,
    rematch_days     BIGINT NOT NULL DEFAULT 0,
    starts_at        BIGINT,
    automatic        BOOLEAN NOT NULL DEFAULT FALSE,
    round_break      BIGINT NOT NULL DEFAULT 0,
    round_interval   BIGINT NOT NULL DEFAULT 0,

    status           TEXT NOT NULL DEFAULT '',
    round            BIGINT NOT NULL DEFAULT 0,
    draft            BOOLEAN NOT NULL DEFAULT FALSE,
    hold             TEXT NOT NULL DEFAULT '',
    started_at       BIGINT,
    closed_at        BIGINT,
    wake_at          BIGINT
);
CREATE INDEX tournaments_by_status ON tournaments (status, created_at);
CREATE INDEX tournaments_by_wake ON tournaments (wake_at) WHERE wake_at IS NOT NULL;

CREATE TABLE tournament_arbiters (
    tournament_id TEXT NOT NULL REFERENCES tournaments (id),
    user_id       BIGINT NOT NULL REFERENCES users (id),
    PRIMARY KEY (tournament_id, user_id)
) {{clustered}};

CREATE TABLE tournament_entrants (
    id            {{serial}},
    tournament_id TEXT NOT NULL REFERENCES tournaments (id),
    user_id       BIGINT NOT NULL REFERENCES users (id),  -- a stand-in for one with no account
    name          TEXT NOT NULL,  -- empty once the account is closed
    rating        BIGINT NOT NULL,
    number        BIGINT NOT NULL,  -- the starting number, or 0 until a pairing fixes it
    checked_in    BOOLEAN NOT NULL,
    by_phone      BOOLEAN NOT NULL,
    withdrawal    TEXT NOT NULL,
    UNIQUE (tournament_id, user_id)
);
CREATE INDEX tournament_entrants_by_user ON tournament_entrants (user_id);

CREATE TABLE tournament_boards (
    id            {{serial}},
    tournament_id TEXT NOT NULL REFERENCES tournaments (id),
    version       BIGINT NOT NULL,  -- the event's, when the board last changed
    round         BIGINT NOT NULL,  -- 0 in an arena or a ladder
    number        BIGINT NOT NULL,
    red_id        BIGINT NOT NULL REFERENCES tournament_entrants (id),
    black_id      BIGINT NOT NULL REFERENCES tournament_entrants (id),
    challenger_id BIGINT NOT NULL,  -- 0 unless a player on a ladder asked for the game
    online        BOOLEAN NOT NULL,
    game_id       TEXT NOT NULL,
    plies         BIGINT NOT NULL,
    result        TEXT NOT NULL,
    red_report    TEXT NOT NULL,
    black_report  TEXT NOT NULL,
    ended_at      BIGINT
);
CREATE INDEX tournament_boards_by_version ON tournament_boards (tournament_id, version);
CREATE INDEX tournament_boards_pending ON tournament_boards (tournament_id) WHERE result = '';
CREATE INDEX tournament_boards_by_game ON tournament_boards (game_id);
CREATE INDEX tournament_boards_by_red ON tournament_boards (red_id);
CREATE INDEX tournament_boards_by_black ON tournament_boards (black_id);

CREATE TABLE tournament_byes (
    tournament_id TEXT NOT NULL REFERENCES tournaments (id),
    entrant_id    BIGINT NOT NULL REFERENCES tournament_entrants (id),
    round         BIGINT NOT NULL,
    outcome       TEXT NOT NULL,
    PRIMARY KEY (tournament_id, entrant_id, round)
) {{clustered}};

-- Pairs that a Swiss must not make. The lower ID comes first.
CREATE TABLE tournament_avoids (
    tournament_id TEXT NOT NULL REFERENCES tournaments (id),
    first_id      BIGINT NOT NULL REFERENCES tournament_entrants (id),
    second_id     BIGINT NOT NULL REFERENCES tournament_entrants (id),
    PRIMARY KEY (tournament_id, first_id, second_id)
) {{clustered}};
