-- Recent stretches in which no node could write.
CREATE TABLE outages (
    ended_at   BIGINT PRIMARY KEY,
    started_at BIGINT NOT NULL
) {{clustered}};
