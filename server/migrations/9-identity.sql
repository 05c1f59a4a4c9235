-- The code that takes a player to another device. A new one takes the place of the last.
CREATE TABLE transfer_codes (
    player TEXT PRIMARY KEY,
    code_hash TEXT NOT NULL UNIQUE,
    -- The player's token, encrypted with the code.
    sealed_token TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    -- A random mark of the one request that has used it.
    taken_by TEXT
);

-- Tokens that have just been replaced, so that every node closes their sockets. The key lets each be replaced once.
CREATE TABLE replaced_tokens (
    token_hash TEXT PRIMARY KEY,
    player TEXT NOT NULL,
    at BIGINT NOT NULL
);

-- Finds the events that link a player to a name in a tournament's list, so that deleting the identity can unlink them.
CREATE INDEX claims_by_player ON tournament_events (substr(event, length(event) - 34, 32))
    WHERE substr(event, 1, 11) = '{"claimed":';
