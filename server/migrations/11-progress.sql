CREATE TABLE lesson_records (
    player TEXT NOT NULL,
    lesson TEXT NOT NULL,
    -- Wrong moves before it was first finished.
    misses BIGINT NOT NULL,
    finished_at BIGINT,
    PRIMARY KEY (player, lesson)
) WITHOUT ROWID;

-- Written in the transaction that ends a game against a bot.
CREATE TABLE rung_records (
    player TEXT NOT NULL,
    variant TEXT NOT NULL,
    rung BIGINT NOT NULL,
    played_at BIGINT NOT NULL,
    -- Of the best win.
    stars BIGINT NOT NULL DEFAULT 0,
    first_won_at BIGINT,
    -- The latest win, and 1 for each kind of help that it had.
    won_game TEXT,
    hinted BIGINT NOT NULL DEFAULT 0,
    took_back BIGINT NOT NULL DEFAULT 0,
    losses BIGINT NOT NULL DEFAULT 0,
    -- The latest game, if it was lost and the player has not had it reviewed.
    lost_game TEXT,
    PRIMARY KEY (player, variant, rung)
) WITHOUT ROWID;

-- The latest round in which a hint was given. A hint changes nothing in the room, so it is not in the log.
ALTER TABLE rooms ADD COLUMN hinted_round BIGINT NOT NULL DEFAULT 0;

-- Nothing says what help an earlier win had, so it gets one star.
INSERT INTO rung_records (player, variant, rung, played_at, stars, first_won_at)
SELECT player0, variant, CASE player1 WHEN 'easy' THEN 2 WHEN 'medium' THEN 5 WHEN 'hard' THEN 9 ELSE 12 END,
    max(started_at), 1, min(started_at)
FROM games g WHERE kind = 'bot' AND winner = 0 AND player1 IN ('easy', 'medium', 'hard', 'master')
    AND player0 IN (SELECT id FROM players)
    AND EXISTS (SELECT 1 FROM events e WHERE e.room = g.room AND e.seq = g.first_seq AND e.event LIKE '%"kept":[]%')
GROUP BY player0, variant, player1;

CREATE TABLE puzzle_records (
    player TEXT NOT NULL,
    variant TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    -- The first try: when it was, 1 if it went wrong or had help, and the player's skill after it.
    -- `tried_at` is NULL for a puzzle that only a browser has said was solved.
    tried_at BIGINT,
    missed BIGINT NOT NULL DEFAULT 0,
    skill BIGINT NOT NULL DEFAULT 0,
    -- When the server first saw it solved.
    solved_at BIGINT,
    -- 1 where a browser has said so.
    imported BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (player, variant, puzzle)
) WITHOUT ROWID;

-- Positions in which a player went wrong, as puzzles.
CREATE TABLE mistakes (
    player TEXT NOT NULL,
    variant TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    exercise TEXT NOT NULL,
    game TEXT NOT NULL,
    ply BIGINT NOT NULL,
    -- How many times running it has been solved.
    solves BIGINT NOT NULL DEFAULT 0,
    -- Exactly one of these two is NULL.
    due_at BIGINT,
    learned_at BIGINT,
    PRIMARY KEY (player, variant, puzzle)
);
