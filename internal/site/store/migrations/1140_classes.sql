CREATE TABLE classes (
    id            TEXT PRIMARY KEY,
    coach_id      BIGINT NOT NULL REFERENCES users (id),
    name          TEXT NOT NULL,
    code          TEXT UNIQUE,       -- NULL while nobody can join by code
    stranger_chat BOOLEAN NOT NULL,  -- pupils may chat with people outside their classes
    created_at    BIGINT NOT NULL
);
CREATE INDEX classes_by_coach ON classes (coach_id);

CREATE TABLE class_pupils (
    id        {{serial}},
    class_id  TEXT NOT NULL REFERENCES classes (id),
    user_id   BIGINT NOT NULL REFERENCES users (id),
    name      TEXT NOT NULL,     -- for the coach alone; empty for the account's own
    carded    BOOLEAN NOT NULL,  -- the coach made the account, and its password is still the card's
    joined_at BIGINT NOT NULL,
    UNIQUE (class_id, user_id)
);
CREATE INDEX class_pupils_by_user ON class_pupils (user_id);

-- The pupils' work is in exercise_progress, under the set 'homework.ID'.
CREATE TABLE homework (
    id        TEXT PRIMARY KEY,
    class_id  TEXT NOT NULL REFERENCES classes (id),
    set_id    TEXT NOT NULL,     -- whose items it gives
    chapter   TEXT NOT NULL,     -- of a stage of the path; empty for the whole set
    starts_at BIGINT NOT NULL,
    due_at    BIGINT NOT NULL,
    announced BOOLEAN NOT NULL   -- the pupils have been told of its start
);
CREATE INDEX homework_by_class ON homework (class_id);
CREATE INDEX homework_by_set ON homework (set_id);
