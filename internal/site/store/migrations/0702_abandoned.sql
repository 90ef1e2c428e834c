-- Deleting a user or a game checks every row that could refer to it.
CREATE INDEX chat_mutes_by_user ON chat_mutes (user_id);
CREATE INDEX rating_steps_by_opponent ON rating_steps (opponent_id);
CREATE INDEX library_games_by_red ON library_games (red_id) WHERE red_id IS NOT NULL;
CREATE INDEX library_games_by_black ON library_games (black_id) WHERE black_id IS NOT NULL;
CREATE INDEX reviews_by_game ON reviews (game_id) WHERE game_id IS NOT NULL;
