CREATE TABLE classes (
    id TEXT PRIMARY KEY,
    key_hash TEXT NOT NULL,
    name TEXT NOT NULL,
    variant TEXT NOT NULL,
    -- 1 where its pupils may play strangers.
    strangers BIGINT NOT NULL,
    -- Rises with each change to its pupils or its key, so that a tournament can poll for one.
    version BIGINT NOT NULL DEFAULT 0,
    forget_at BIGINT NOT NULL
) WITHOUT ROWID;
CREATE INDEX classes_to_forget ON classes (forget_at);

-- The one place where a pupil's name is kept.
CREATE TABLE pupils (
    id TEXT PRIMARY KEY,
    class TEXT NOT NULL,
    -- The request that added them, and their place in it. The key keeps it from adding them twice.
    batch TEXT NOT NULL,
    place BIGINT NOT NULL,
    added_at BIGINT NOT NULL,
    name TEXT NOT NULL,
    detail TEXT NOT NULL,
    code TEXT NOT NULL UNIQUE,
    -- The player that the class made for them.
    class_player TEXT NOT NULL UNIQUE,
    -- Who they are now: that one, or a player of their own. NULL once they have left.
    player TEXT UNIQUE,
    seen_at BIGINT,
    UNIQUE (class, batch, place)
);

-- One for each device that has used a card. It works only while the pupil has this code and is this player.
CREATE TABLE card_tokens (
    token_hash TEXT PRIMARY KEY,
    pupil TEXT NOT NULL,
    code TEXT NOT NULL,
    player TEXT NOT NULL,
    created_at BIGINT NOT NULL
) WITHOUT ROWID;
CREATE INDEX card_tokens_by_pupil ON card_tokens (pupil, created_at);

-- The codes of the rooms and tournaments outside the class that a card's token has joined, and so may list.
CREATE TABLE card_visits (
    token_hash TEXT NOT NULL,
    code TEXT NOT NULL,
    PRIMARY KEY (token_hash, code)
) WITHOUT ROWID;

CREATE TABLE homework (
    class TEXT NOT NULL,
    id TEXT NOT NULL,
    task TEXT NOT NULL,
    set_at BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    PRIMARY KEY (class, id)
) WITHOUT ROWID;

-- Each pupil's latest board. The key keeps two pairings at once from seating them twice.
CREATE TABLE class_seats (
    pupil TEXT PRIMARY KEY,
    room BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    opponent TEXT NOT NULL,
    paired_at BIGINT NOT NULL
) WITHOUT ROWID;

CREATE TABLE class_tournaments (
    class TEXT NOT NULL,
    tournament TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (class, tournament)
) WITHOUT ROWID;
CREATE INDEX classes_by_tournament ON class_tournaments (tournament);

-- 1 for a board of a class's pairing, or of a class's tournament.
ALTER TABLE rooms ADD COLUMN class_board BIGINT NOT NULL DEFAULT 0;
