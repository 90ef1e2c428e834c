-- The notices that each user has yet to read. See package notify.
CREATE TABLE inbox (
    user_id     BIGINT NOT NULL REFERENCES users (id),
    number      BIGINT NOT NULL,  -- of the user's event that brought it
    kind        TEXT NOT NULL,
    subject     TEXT NOT NULL,
    happened_at BIGINT NOT NULL,
    other_id    BIGINT NOT NULL,  -- the user whom it names, who may be gone, or 0
    detail      TEXT NOT NULL,
    times       BIGINT NOT NULL,  -- how many lines of chat it stands for
    PRIMARY KEY (user_id, subject, kind)
) {{clustered}};
CREATE INDEX inbox_by_other ON inbox (other_id);
