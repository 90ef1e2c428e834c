-- At most one row: the key pair by which push services know this site (VAPID).
-- Every subscription is tied to it, so all nodes and restored copies must share it.
CREATE TABLE push_keys (
    id          BIGINT PRIMARY KEY CHECK (id = 1),
    private_key TEXT NOT NULL,
    public_key  TEXT NOT NULL
);

-- The browsers that have asked for pushes. Each goes with the session that asked.
CREATE TABLE push_devices (
    token_id     BIGINT PRIMARY KEY REFERENCES tokens (id) ON DELETE CASCADE,
    endpoint     TEXT NOT NULL UNIQUE,
    public_key   TEXT NOT NULL,
    auth_secret  TEXT NOT NULL,
    language     TEXT NOT NULL,
    site_host    TEXT NOT NULL,                   -- the name by which the browser knows the site
    done_through BIGINT NOT NULL,                 -- the last notice that was sent or passed over
    failures     BIGINT NOT NULL DEFAULT 0,       -- attempts in a row that the service did not take
    wants_test   BOOLEAN NOT NULL DEFAULT FALSE
);
