-- The browsers that asked for Web Push. The key gives a shared device to one player at a time.
CREATE TABLE push_subscriptions (
    endpoint TEXT PRIMARY KEY,
    player TEXT NOT NULL,
    p256dh TEXT NOT NULL,
    auth TEXT NOT NULL,
    language TEXT NOT NULL,
    subscribed_at BIGINT NOT NULL
);
CREATE INDEX push_subscriptions_by_player ON push_subscriptions (player);

-- The site's VAPID key, made on first use. There is at most one row.
CREATE TABLE push_key (
    id BIGINT PRIMARY KEY CHECK (id = 1),
    secret TEXT NOT NULL
);
