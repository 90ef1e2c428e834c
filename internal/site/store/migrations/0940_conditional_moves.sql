-- The replies that are prepared in a game. They belong to the player who is not to move,
-- so they need no owner, and go with the seat when a guest signs in.
CREATE TABLE conditional_moves (
    game_id TEXT PRIMARY KEY REFERENCES games (id),
    ply     BIGINT NOT NULL,  -- how many moves had been played
    lines   TEXT NOT NULL     -- each like games.moves, with spaces between
) {{clustered}};
