-- A latecomer's bye for a round that was paired without them. It goes if the round is undone.
ALTER TABLE tournament_byes ADD COLUMN late BOOLEAN NOT NULL DEFAULT FALSE;
