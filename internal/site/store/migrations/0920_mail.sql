-- The addresses that members have confirmed. See package mail.
CREATE TABLE email_addresses (
    user_id         BIGINT PRIMARY KEY REFERENCES users (id),
    address         TEXT NOT NULL,
    address_key     TEXT NOT NULL,         -- in lower case; a family may share one
    language        TEXT NOT NULL,
    digests         BOOLEAN NOT NULL,
    unsubscribe_key TEXT NOT NULL UNIQUE,  -- not hashed: every digest repeats it, and it can only stop them
    visited_at      BIGINT NOT NULL,       -- when the member last did something on the site
    digested_at     BIGINT                 -- when the last digest was written
);
CREATE INDEX email_addresses_by_key ON email_addresses (address_key);

-- Links that confirm an address or reset a password. A link that is used is deleted.
-- One that ends otherwise stays, without its address, to count against the limits.
CREATE TABLE email_links (
    id           {{serial}},
    purpose      TEXT NOT NULL,  -- confirm or reset
    state        TEXT NOT NULL,  -- sending, sent, failed or ended
    user_id      BIGINT NOT NULL REFERENCES users (id),
    address      TEXT NOT NULL,
    mailbox      TEXT NOT NULL,  -- a hash that all spellings of the address share
    language     TEXT NOT NULL,
    secret_hash  TEXT NOT NULL DEFAULT '',  -- empty until the message is written
    requested_at BIGINT NOT NULL
);
CREATE INDEX email_links_by_user ON email_links (user_id);
CREATE INDEX email_links_by_mailbox ON email_links (mailbox);
CREATE INDEX email_links_by_secret ON email_links (secret_hash);
