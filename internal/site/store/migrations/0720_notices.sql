{{if postgres}}
-- The nodes' latest messages to each other, for those that cannot LISTEN. It is
-- no part of the site's data, so it needs neither a flush nor a backup.
CREATE UNLOGGED TABLE notices (
    id      {{serial}},
    payload TEXT NOT NULL
);
{{end}}
