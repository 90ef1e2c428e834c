-- The endgame tables that every node is to have. See tablebase/orders.go.
CREATE TABLE endgame_orders (
    name         TEXT PRIMARY KEY,  -- a class, or 'standard'
    version      BIGINT NOT NULL,   -- rises with each change, which makes nodes try again
    withdrawn_at BIGINT NOT NULL    -- 0 while the order stands
) {{clustered}};
