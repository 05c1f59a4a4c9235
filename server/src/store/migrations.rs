//! The schema's history. A database's format version is how many of these it has had; a released one never changes.

pub const MIGRATIONS: &[&str] = &[
    include_str!("../../migrations/1-games.sql"),
    include_str!("../../migrations/2-tournaments.sql"),
    include_str!("../../migrations/3-ratings.sql"),
    include_str!("../../migrations/4-reviews.sql"),
    include_str!("../../migrations/5-challenges.sql"),
];

/// What only a cluster needs. It has a version of its own, so that SQLite's format stays the same without it.
pub const CLUSTER_MIGRATIONS: &[&str] =
    &[include_str!("../../migrations/cluster/1-nodes.sql"), include_str!("../../migrations/cluster/2-searches.sql")];

/// The migrations that a database of this format still needs.
pub fn pending(version: i64) -> anyhow::Result<&'static [&'static str]> {
    pending_of(MIGRATIONS, version)
}

pub fn pending_of(history: &'static [&'static str], version: i64) -> anyhow::Result<&'static [&'static str]> {
    usize::try_from(version).ok().and_then(|done| history.get(done..)).ok_or_else(|| {
        let known = history.len();
        anyhow::anyhow!(
            "it is from a newer release (format {version}, and this one reads up to {known}); upgrade mangala"
        )
    })
}
