-- The number of each user's latest event. See package notify.
CREATE TABLE event_counters (
    user_id BIGINT PRIMARY KEY REFERENCES users (id),
    latest  BIGINT NOT NULL
);

CREATE TABLE events (
    user_id     BIGINT NOT NULL REFERENCES users (id),
    number      BIGINT NOT NULL,  -- counts the user's events from 1, in the order of commits
    kind        TEXT NOT NULL,
    subject     TEXT NOT NULL,
    happened_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, number)
) {{clustered}};
CREATE INDEX events_by_age ON events (happened_at);
