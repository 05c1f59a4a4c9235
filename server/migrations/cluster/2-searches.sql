-- What pairing by rating needs. The defaults are for a node of the release before, which sets none of them.
ALTER TABLE searches
    ADD COLUMN rating BIGINT NOT NULL DEFAULT 1500,
    ADD COLUMN since BIGINT NOT NULL DEFAULT 0,
    -- The search may wait a little for a closer rating.
    ADD COLUMN patient BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX recent_searches ON searches (since);
