-- A user has departed who closed their account, or was a guest and signed in.
-- Only they have neither a name nor a token.
ALTER TABLE users ADD COLUMN departed BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE users SET departed = TRUE WHERE name = '' AND NOT EXISTS (SELECT 1 FROM tokens WHERE user_id = users.id);

-- The owner of a rated offer will also play unrated.
ALTER TABLE seeks ADD COLUMN or_unrated BOOLEAN NOT NULL DEFAULT FALSE;

-- A game that an organiser made void has a reason of its own.
UPDATE games SET reason = 'voided'
WHERE reason = 'aborted' AND id IN (SELECT game_id FROM admin_actions WHERE action = 'result' AND result = '*');
