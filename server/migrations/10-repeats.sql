-- A pair has a few places for rated games each day, and a game takes one as it starts. The key keeps two games that
-- start at once from taking the same. `player0` is the lower id, and `day` counts from 1970.
CREATE TABLE rated_places (
    player0 TEXT NOT NULL,
    player1 TEXT NOT NULL,
    day BIGINT NOT NULL,
    place BIGINT NOT NULL,
    game TEXT NOT NULL,
    PRIMARY KEY (player0, player1, day, place)
) WITHOUT ROWID;
CREATE INDEX rated_places1 ON rated_places (player1);
CREATE INDEX old_rated_places ON rated_places (day);

-- How many different people the last 20 rated games were against. Only a settled rating needs it before its next game.
ALTER TABLE ratings ADD COLUMN opponents BIGINT NOT NULL DEFAULT 0;
UPDATE ratings SET opponents = (
    SELECT count(DISTINCT CASE WHEN g.player0 = h.player THEN g.player1 ELSE g.player0 END)
    FROM rating_history h JOIN games g ON g.id = h.game
    WHERE h.player = ratings.player AND h.variant = ratings.variant
    AND h.games > ratings.wins + ratings.draws + ratings.losses - 20
) WHERE settled_until IS NOT NULL;

-- From here on `settled_until` is when the rating leaves the leaderboard, for any reason, and NULL while it is not on it.
UPDATE ratings SET settled_until = CASE
    WHEN opponents < 5 THEN NULL
    WHEN settled_until - rated_at > 2592000000 THEN rated_at + 2592000000
    ELSE settled_until
END WHERE settled_until IS NOT NULL;
