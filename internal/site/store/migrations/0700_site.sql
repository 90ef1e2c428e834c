-- One row. The name tells this site's cookies from those of others on the same host.
CREATE TABLE site (
    name TEXT PRIMARY KEY
) {{clustered}};
INSERT INTO site (name)
VALUES ({{if postgres}}substr(md5(random()::text), 1, 8){{else}}lower(hex(randomblob(4))){{end}});
