-- The ladder of opponents is read from a user's wins over the computer.
CREATE INDEX games_computer_beaten_by_red ON games (red_id) WHERE opponent = 'computer' AND result = '1-0';
CREATE INDEX games_computer_beaten_by_black ON games (black_id) WHERE opponent = 'computer' AND result = '0-1';
