-- A pair's waiting or declined challenge. The key lets a pair have only one; `player0` is the lower id.
CREATE TABLE challenges (
    player0 TEXT NOT NULL,
    player1 TEXT NOT NULL,
    -- When a declined one stops standing in the way; NULL while it waits.
    declined_until BIGINT,
    PRIMARY KEY (player0, player1)
) WITHOUT ROWID;

-- Games from the queue that a player left, for as long as those count.
CREATE TABLE walk_outs (
    player TEXT NOT NULL,
    game TEXT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;

-- Who has finished a game with whom, in which both moved. Each pair has a row in each direction.
CREATE TABLE opponents (
    player TEXT NOT NULL,
    opponent TEXT NOT NULL,
    -- Of their latest such game.
    variant TEXT NOT NULL,
    played_at BIGINT NOT NULL,
    PRIMARY KEY (player, opponent)
) WITHOUT ROWID;
CREATE INDEX recent_opponents ON opponents (player, played_at);

-- In every rule set the opener has one ply, or two after the only opening that gives a free turn.
INSERT INTO opponents (player, opponent, variant, played_at)
WITH met AS (
    SELECT player0, player1, variant, started_at FROM games g
    WHERE kind NOT IN ('bot', 'local') AND last_seq IS NOT NULL AND (reason = 'stones' OR (
        SELECT count(*) FROM events e
        WHERE e.room = g.room AND e.seq BETWEEN g.first_seq AND g.last_seq AND e.event LIKE '{"moved":%'
    ) > CASE (
        SELECT e.event FROM events e
        WHERE e.room = g.room AND e.seq BETWEEN g.first_seq AND g.last_seq AND e.event LIKE '{"moved":%'
        ORDER BY e.seq LIMIT 1
    ) WHEN CASE variant WHEN 'mangala' THEN '{"moved":4}' ELSE '{"moved":3}' END THEN 2 ELSE 1 END)
), ranked AS (
    SELECT *, row_number() OVER (PARTITION BY player, opponent ORDER BY started_at DESC) AS recency FROM (
        SELECT player0 AS player, player1 AS opponent, variant, started_at FROM met
        UNION ALL SELECT player1, player0, variant, started_at FROM met
    ) AS both_ways
)
SELECT player, opponent, variant, started_at FROM ranked
WHERE recency = 1 AND player IN (SELECT id FROM players) AND opponent IN (SELECT id FROM players);

-- The player who is challenged in a waiting room, or offered a rematch in a finished one.
ALTER TABLE rooms ADD COLUMN asked TEXT;
CREATE INDEX rooms_by_asked ON rooms (asked) WHERE asked IS NOT NULL;
-- 1 where each move may take days.
ALTER TABLE rooms ADD COLUMN slow BIGINT NOT NULL DEFAULT 0;
