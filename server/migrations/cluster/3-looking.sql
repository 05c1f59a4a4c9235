-- The sockets that have said whether their page is being looked at. A node of the release before has no rows here.
CREATE TABLE looking (
    node BIGINT NOT NULL,
    socket BIGINT NOT NULL,
    player TEXT NOT NULL,
    looking BOOLEAN NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (node, socket)
);
CREATE INDEX looking_by_player ON looking (player);
