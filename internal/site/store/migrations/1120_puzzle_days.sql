-- Which edition of the tests gave a puzzle its themes.
ALTER TABLE puzzles ADD COLUMN themes_edition BIGINT NOT NULL DEFAULT 1;

-- A day is a date in no particular time zone, counted from 1 January 1970.
CREATE TABLE daily_puzzles (
    day       BIGINT PRIMARY KEY,
    puzzle_id TEXT NOT NULL REFERENCES puzzles (id)
);

-- The days, by a player's own calendar, on which they brought a puzzle to its end.
CREATE TABLE puzzle_days (
    user_id    BIGINT NOT NULL REFERENCES users (id),
    day        BIGINT NOT NULL,
    solved_at  BIGINT,            -- of the day's latest solve; NULL if there was none
    daily_done BOOLEAN NOT NULL,  -- that day's puzzle was solved or given up
    PRIMARY KEY (user_id, day)
) {{clustered}};
