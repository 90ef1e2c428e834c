CREATE TABLE club_notices (
    id        {{serial}},
    text      TEXT NOT NULL,
    posted_at BIGINT NOT NULL
);

-- The members who are on the site through each node, as a JSON list of their IDs.
CREATE TABLE presence (
    node     TEXT PRIMARY KEY,
    members  TEXT NOT NULL,
    noted_at BIGINT NOT NULL
);

-- Sign-in cards. A card's password follows from its salt and the key of its set,
-- which only the organiser's browser holds. See club/cards.go.
CREATE TABLE sign_in_cards (
    key_hash TEXT NOT NULL,
    place    BIGINT NOT NULL,
    user_id  BIGINT NOT NULL REFERENCES users (id),
    salt     TEXT NOT NULL,  -- empty once the member has another password
    PRIMARY KEY (key_hash, place)
) {{clustered}};
CREATE INDEX sign_in_cards_by_user ON sign_in_cards (user_id);
