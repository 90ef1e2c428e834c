-- What a user has done at an item of a set of exercises. The sets themselves belong
-- to their sources, and most are not in the database.
CREATE TABLE exercise_progress (
    user_id       BIGINT NOT NULL REFERENCES users (id),
    set_id        TEXT NOT NULL,
    item_id       TEXT NOT NULL,
    version       BIGINT NOT NULL,
    tries         BIGINT NOT NULL,
    solved_on_try BIGINT NOT NULL,  -- 0 until it is solved
    solved_at     BIGINT,
    helped        BOOLEAN NOT NULL,
    solves        BIGINT NOT NULL,
    clean_solves  BIGINT NOT NULL,
    tried_at      BIGINT NOT NULL,
    due_at        BIGINT,           -- NULL unless the item is spaced
    interval_ms   BIGINT NOT NULL,
    wrong_moves   TEXT NOT NULL,    -- JSON
    attempt       TEXT NOT NULL,    -- JSON: the latest one
    PRIMARY KEY (user_id, set_id, item_id)
);
