-- These find the whole game of which an imported record is the beginning. See library/cut_off.go.
CREATE INDEX library_games_by_opening ON library_games (substr(moves, 1, 120));
CREATE INDEX library_games_by_filing ON library_games (filing_key);
