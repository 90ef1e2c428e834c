-- What a player has written about a game, for nobody else to read.
CREATE TABLE game_notes (
    game_id TEXT NOT NULL REFERENCES games (id),
    user_id BIGINT NOT NULL REFERENCES users (id),
    text    TEXT NOT NULL,
    PRIMARY KEY (game_id, user_id)
);
CREATE INDEX game_notes_by_user ON game_notes (user_id);
