-- The sets of exercises that members make. See package teach.
CREATE TABLE coach_sets (
    id          TEXT PRIMARY KEY,
    owner_id    BIGINT NOT NULL REFERENCES users (id),
    title       TEXT NOT NULL,
    description TEXT NOT NULL,
    shared      BOOLEAN NOT NULL,  -- whoever has the link may solve it
    updated_at  BIGINT NOT NULL
);
CREATE INDEX coach_sets_by_owner ON coach_sets (owner_id);

CREATE TABLE coach_items (
    set_id   TEXT NOT NULL REFERENCES coach_sets (id),
    id       TEXT NOT NULL,
    place    BIGINT NOT NULL,  -- gives the order, and may have gaps
    version  BIGINT NOT NULL,  -- grows with every edit
    edition  BIGINT NOT NULL,  -- grows with those that change more than words
    bytes    BIGINT NOT NULL,  -- of the content
    content  TEXT NOT NULL,    -- JSON
    warnings TEXT,             -- JSON; NULL until the engine has checked this edition
    PRIMARY KEY (set_id, id)
);

-- For deleting everybody's progress along with a set or an item.
CREATE INDEX exercise_progress_by_set ON exercise_progress (set_id);
