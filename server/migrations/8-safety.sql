-- `name` stays the name that anyone may be given, so a node of an earlier release never shows a private one.
-- A row of such a release has no alias until its names next change; one is worked out from its id.
ALTER TABLE players ADD COLUMN alias TEXT;
ALTER TABLE players ADD COLUMN private_name TEXT;
-- The host's action that made the name private.
ALTER TABLE players ADD COLUMN hidden_by BIGINT;
CREATE INDEX hidden_names ON players (hidden_by) WHERE hidden_by IS NOT NULL;
-- 1 where the host has taken them off the leaderboard, or barred them from strangers.
ALTER TABLE players ADD COLUMN unlisted BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN barred BIGINT NOT NULL DEFAULT 0;
-- The last day on which they were counted, in days since 1970.
ALTER TABLE players ADD COLUMN seen_day BIGINT NOT NULL DEFAULT 0;

-- 1 for a challenge, whose games are of the kind `invite` though no link was shared.
ALTER TABLE rooms ADD COLUMN challenge BIGINT NOT NULL DEFAULT 0;
CREATE INDEX damaged_rooms ON rooms (key) WHERE status = 'damaged';
-- 1 once the two have played through a link.
ALTER TABLE opponents ADD COLUMN friends BIGINT NOT NULL DEFAULT 0;
UPDATE opponents SET friends = 1 WHERE (player, opponent) IN (
    SELECT player0, player1 FROM games WHERE kind = 'invite' UNION ALL SELECT player1, player0 FROM games WHERE kind = 'invite'
);

CREATE TABLE blocks (
    player TEXT NOT NULL,
    blocked TEXT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (player, blocked)
) WITHOUT ROWID;
CREATE INDEX blocks_by_blocked ON blocks (blocked);

CREATE TABLE reports (
    player TEXT NOT NULL,
    reporter TEXT NOT NULL,
    cause TEXT NOT NULL,
    at BIGINT NOT NULL,
    -- The ids of the latest games between the two, with spaces between.
    games TEXT NOT NULL,
    -- The host's action that closed it.
    closed_by BIGINT,
    PRIMARY KEY (player, reporter, cause)
) WITHOUT ROWID;
CREATE INDEX reports_by_reporter ON reports (reporter);
CREATE INDEX reports_by_time ON reports (at);

CREATE TABLE admin_actions (
    id BIGINT PRIMARY KEY,
    at BIGINT NOT NULL,
    action TEXT NOT NULL,
    player TEXT,
    -- What a reset took away: one or the other.
    old_name TEXT,
    old_private_name TEXT,
    undone BIGINT NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE INDEX admin_actions_by_player ON admin_actions (player);

-- The key in the host's link, made by `mangala admin-link`. There is at most one row.
CREATE TABLE admin_key (
    id BIGINT PRIMARY KEY CHECK (id = 1),
    secret TEXT NOT NULL
);

CREATE TABLE daily_counts (
    day BIGINT PRIMARY KEY,
    players BIGINT NOT NULL,
    games BIGINT NOT NULL,
    unmatched BIGINT NOT NULL
) WITHOUT ROWID;
