-- The external engine that plays a game or makes a review; empty for our own.
-- Against the computer, level 0 is full strength.
ALTER TABLE games ADD COLUMN engine TEXT NOT NULL DEFAULT '';
ALTER TABLE reviews ADD COLUMN engine TEXT NOT NULL DEFAULT '';

-- How that engine last failed, and in a game what was done about it.
ALTER TABLE reviews ADD COLUMN engine_fault TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN engine_fault TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN engine_remedy TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN engine_replaced BOOLEAN NOT NULL DEFAULT FALSE;
