-- A stand-in is a user for an entrant who has no account. Games show its label.
ALTER TABLE users ADD COLUMN stand_in BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE users ADD COLUMN label TEXT NOT NULL DEFAULT '';

-- The event that a game belongs to, if any.
ALTER TABLE games ADD COLUMN event_id TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN event_round BIGINT NOT NULL DEFAULT 0;

-- A game from a real board that will be rated once both players are members.
ALTER TABLE games ADD COLUMN awaits_members BOOLEAN NOT NULL DEFAULT FALSE;
