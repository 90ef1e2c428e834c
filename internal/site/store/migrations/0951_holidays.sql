-- Every holiday that a member has taken. What is left of a year is worked out from these.
CREATE TABLE holidays (
    user_id    BIGINT NOT NULL REFERENCES users (id),
    number     BIGINT NOT NULL,  -- among the user's, from 1
    started_at BIGINT NOT NULL,
    ends_at    BIGINT NOT NULL,
    automatic  BOOLEAN NOT NULL,
    PRIMARY KEY (user_id, number)
) {{clustered}};

-- The members who would rather begin a holiday than lose on time.
CREATE TABLE automatic_holidays (
    user_id BIGINT PRIMARY KEY REFERENCES users (id)
) {{clustered}};

ALTER TABLE tournaments ADD COLUMN holidays BOOLEAN NOT NULL DEFAULT TRUE;
