-- Only members follow and block, and only members can be followed and blocked.
CREATE TABLE follows (
    user_id  BIGINT NOT NULL REFERENCES users (id),
    other_id BIGINT NOT NULL REFERENCES users (id),
    PRIMARY KEY (user_id, other_id)
) {{clustered}};
CREATE INDEX follows_by_other ON follows (other_id);

CREATE TABLE blocks (
    user_id  BIGINT NOT NULL REFERENCES users (id),
    other_id BIGINT NOT NULL REFERENCES users (id),
    PRIMARY KEY (user_id, other_id)
) {{clustered}};
CREATE INDEX blocks_by_other ON blocks (other_id);

-- A renamed member can still sign in by these, which are on printed cards.
CREATE TABLE former_names (
    id       {{serial}},
    name_key TEXT NOT NULL UNIQUE,
    user_id  BIGINT NOT NULL REFERENCES users (id)
);
CREATE INDEX former_names_by_user ON former_names (user_id);

ALTER TABLE admin_actions ADD COLUMN former_name TEXT NOT NULL DEFAULT '';

-- 0 is no bound, and an empty position is the usual one.
ALTER TABLE seeks ADD COLUMN min_rating BIGINT NOT NULL DEFAULT 0;
ALTER TABLE seeks ADD COLUMN max_rating BIGINT NOT NULL DEFAULT 0;
ALTER TABLE seeks ADD COLUMN start_fen TEXT NOT NULL DEFAULT '';
