-- The class of endgame tables that an organiser ordered or removed, or 'standard'.
ALTER TABLE admin_actions ADD COLUMN table_class TEXT NOT NULL DEFAULT '';
