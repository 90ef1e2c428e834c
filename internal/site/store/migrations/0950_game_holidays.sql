-- Each player's holiday, as far as it pauses the game. See game/holiday.go.
ALTER TABLE games ADD COLUMN allows_holidays BOOLEAN NOT NULL DEFAULT TRUE;
ALTER TABLE games ADD COLUMN red_holiday_until BIGINT;
ALTER TABLE games ADD COLUMN black_holiday_until BIGINT;
ALTER TABLE games ADD COLUMN red_holiday_automatic BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN black_holiday_automatic BOOLEAN NOT NULL DEFAULT FALSE;

-- The player to move has been told, in this turn, that time runs low.
ALTER TABLE games ADD COLUMN warned BOOLEAN NOT NULL DEFAULT FALSE;

-- A turn that is under way gets its warning too, which is at most a day before its end.
UPDATE games SET wake_at = wake_at - 86400000 WHERE clock_days > 0 AND wake_at IS NOT NULL;
