-- Where a game came from, and what it allows. See game/permissions.go.
ALTER TABLE games ADD COLUMN origin TEXT NOT NULL DEFAULT 'link';
ALTER TABLE games ADD COLUMN real_board BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN allows_hints BOOLEAN NOT NULL DEFAULT TRUE;
ALTER TABLE games ADD COLUMN allows_takebacks BOOLEAN NOT NULL DEFAULT TRUE;
ALTER TABLE games ADD COLUMN allows_abort BOOLEAN NOT NULL DEFAULT TRUE;
ALTER TABLE games ADD COLUMN allows_engine_help BOOLEAN NOT NULL DEFAULT TRUE;
ALTER TABLE games ADD COLUMN no_show TEXT NOT NULL DEFAULT 'abort';

-- Every rated game came from the lobby, and allowed no help.
UPDATE games SET origin = 'lobby', allows_hints = FALSE, allows_takebacks = FALSE, allows_engine_help = FALSE
WHERE rated;

-- An unrated one is known to have come from there only while its offer is kept.
UPDATE games SET origin = 'lobby' WHERE id IN (SELECT game_id FROM seeks);
