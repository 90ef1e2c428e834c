-- The library searches stand-ins by label, and must not walk past every guest.
CREATE INDEX users_standing_in ON users (id) WHERE stand_in;
