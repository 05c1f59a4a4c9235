-- How each player's games have ended, so that their page need not count their whole history. A trigger keeps it, and
-- so it stays right while nodes of an earlier release are still ending games.
CREATE TABLE results (
    player TEXT NOT NULL,
    kind TEXT NOT NULL,
    wins BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    PRIMARY KEY (player, kind)
) WITHOUT ROWID;

-- On SQLite:
CREATE TRIGGER count_result AFTER UPDATE OF reason ON games
WHEN old.reason IS NULL AND new.reason IN ('stones', 'timeout', 'resign') BEGIN
    INSERT INTO results
    SELECT id, new.kind, new.winner IS (id = new.player1), new.winner IS NULL, new.winner IS (id = new.player0)
    FROM players WHERE id IN (new.player0, new.player1)
    ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, draws = draws + excluded.draws, losses = losses + excluded.losses;
END;

-- In a table ordered by room, each move of a commit dirties a page of its own. So events are first added to the end of
-- `recent_events`, and are copied to `settled_events` later, many of a room's at once. Until its row in the first is
-- deleted, an event may be in both. PostgreSQL's tables are in order of arrival already.
ALTER TABLE events RENAME TO settled_events;
CREATE TABLE recent_events (
    id INTEGER PRIMARY KEY,
    room BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    at BIGINT NOT NULL,
    event TEXT NOT NULL
);

-- For other programs. The server itself finds recent events by an index in its memory.
CREATE VIEW events AS
    SELECT room, seq, at, event FROM settled_events
    UNION ALL SELECT room, seq, at, event FROM recent_events r
    WHERE NOT EXISTS (SELECT 1 FROM settled_events s WHERE s.room = r.room AND s.seq = r.seq);
CREATE TRIGGER insert_event INSTEAD OF INSERT ON events BEGIN
    -- Settling a recent event of the same key first makes the insert fail on it.
    INSERT OR IGNORE INTO settled_events SELECT room, seq, at, event FROM recent_events WHERE room = new.room AND seq = new.seq;
    INSERT INTO settled_events VALUES (new.room, new.seq, new.at, new.event);
END;
CREATE TRIGGER update_event INSTEAD OF UPDATE ON events BEGIN
    UPDATE settled_events SET room = new.room, seq = new.seq, at = new.at, event = new.event
    WHERE room = old.room AND seq = old.seq;
    UPDATE recent_events SET room = new.room, seq = new.seq, at = new.at, event = new.event
    WHERE room = old.room AND seq = old.seq;
END;
CREATE TRIGGER delete_event INSTEAD OF DELETE ON events BEGIN
    DELETE FROM settled_events WHERE room = old.room AND seq = old.seq;
    DELETE FROM recent_events WHERE room = old.room AND seq = old.seq;
END;

-- On PostgreSQL:
CREATE FUNCTION count_result() RETURNS TRIGGER LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO results AS r
    SELECT id, new.kind, (new.winner IS NOT DISTINCT FROM (id = new.player1)::INTEGER)::INTEGER,
        (new.winner IS NULL)::INTEGER, (new.winner IS NOT DISTINCT FROM (id = new.player0)::INTEGER)::INTEGER
    -- In one order everywhere, or two games between the same players could deadlock.
    FROM players WHERE id IN (new.player0, new.player1) ORDER BY id
    ON CONFLICT (player, kind) DO UPDATE
    SET wins = r.wins + excluded.wins, draws = r.draws + excluded.draws, losses = r.losses + excluded.losses;
    RETURN NULL;
END
$$;
CREATE TRIGGER count_result AFTER UPDATE OF reason ON games FOR EACH ROW
    WHEN (old.reason IS NULL AND new.reason IN ('stones', 'timeout', 'resign')) EXECUTE FUNCTION count_result();

-- On both:
INSERT INTO results
SELECT player, kind, count(CASE WHEN winner = seat THEN 1 END), count(CASE WHEN winner IS NULL THEN 1 END),
    count(CASE WHEN winner <> seat THEN 1 END)
FROM (
    SELECT player0 AS player, 0 AS seat, kind, reason, winner FROM games
    UNION ALL SELECT player1, 1, kind, reason, winner FROM games
) AS played
WHERE reason IN ('stones', 'timeout', 'resign') AND player IN (SELECT id FROM players) GROUP BY player, kind;
