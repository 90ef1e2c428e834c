-- The latest game that a user has started from the course.
CREATE TABLE course_games (
    user_id     BIGINT PRIMARY KEY REFERENCES users (id),
    game_number BIGINT NOT NULL REFERENCES games (number)
);
CREATE INDEX course_games_by_game ON course_games (game_number);
