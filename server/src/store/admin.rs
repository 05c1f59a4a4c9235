//! The host's key, what the host is shown, and what the host has done.

use std::path::Path;

use mangala_protocol::{ActionKind, ReportCause};
use serde::Deserialize;

use super::players::renaming;
use super::{Player, Result, Statement, Store, postgres, sql, sqlite};
use crate::model::ids::{PlayerId, Token};
use crate::model::names::Names;
use crate::model::time::Millis;

const SELECT_KEY: &str = "SELECT secret FROM admin_key";
const KEEP_KEY: &str = "INSERT INTO admin_key (id, secret) VALUES (1, ?1) ON CONFLICT DO NOTHING";
const REPLACE_KEY: &str =
    "INSERT INTO admin_key (id, secret) VALUES (1, ?1) ON CONFLICT (id) DO UPDATE SET secret = ?1";
const ROWS_SHOWN: usize = 500;
const NAMES_A_WRITE: usize = 200;

#[derive(Deserialize)]
pub struct Report {
    pub player: PlayerId,
    pub cause: ReportCause,
    pub at: Millis,
    pub games: String,
}

#[derive(Deserialize)]
pub struct Action {
    pub id: i64,
    pub at: Millis,
    pub kind: ActionKind,
    pub player: Option<PlayerId>,
    pub old_name: Option<String>,
    pub old_private_name: Option<String>,
    pub undone: u8,
}

/// The site's key, made now if there is none or it is to be replaced. A server may be running meanwhile.
pub async fn admin_key_offline(data_dir: &Path, database_url: Option<&str>, replace: bool) -> anyhow::Result<String> {
    let (write, candidate) = (if replace { REPLACE_KEY } else { KEEP_KEY }, Token::generate().reveal());
    if let Some(url) = database_url {
        let client = &postgres::open_beside_nodes(url).await?.client;
        client.execute(&write.replace("?1", "$1"), &[&candidate]).await?;
        return Ok(client.query_one(SELECT_KEY, &[]).await?.try_get(0)?);
    }
    let db = sqlite::open_beside_server(data_dir)?;
    db.execute(write, [candidate])?;
    Ok(db.query_one(SELECT_KEY, (), |row| row.get(0))?)
}

impl Store {
    pub async fn admin_key(&self) -> Result<Option<Token>> {
        Ok(self.read_column::<String>(sql!(SELECT_KEY).for_page()).await?.pop().map(Token::from))
    }

    pub async fn replace_admin_key(&self, key: &str) -> Result<()> {
        self.write(vec![sql!(REPLACE_KEY, key)]).await
    }

    pub async fn count_damaged_rooms(&self) -> Result<u32> {
        let query = sql!("SELECT count(*) FROM rooms WHERE status = 'damaged'");
        Ok(self.read_column(query.for_page()).await?.pop().unwrap_or(0))
    }

    /// Newest first.
    pub async fn open_reports(&self) -> Result<Vec<Report>> {
        let query = "SELECT player, cause, at, games FROM reports WHERE closed_by IS NULL ORDER BY at DESC LIMIT ?1";
        self.read(sql!(query, ROWS_SHOWN).for_page()).await
    }

    /// Newest first.
    pub async fn admin_actions(&self) -> Result<Vec<Action>> {
        let query = "SELECT id, at, action, player, old_name, old_private_name, undone FROM admin_actions
            ORDER BY id DESC LIMIT ?1";
        self.read(sql!(query, ROWS_SHOWN).for_page()).await
    }

    pub async fn reset_name(&self, Player { id, names, .. }: &Player) -> Result<()> {
        let record = "INSERT INTO admin_actions (id, at, action, player, old_name, old_private_name)
            SELECT ?1, ?2, 'reset_name', id, ?4, ?5 FROM players WHERE id = ?3 AND (name <> ?6 OR private_name IS NOT NULL)";
        let (public, plain) =
            (names.typed.as_ref().filter(|_| names.is_public), Names { typed: None, ..names.clone() });
        let (action, now) = self.new_action();
        self.write(vec![sql!(record, action, now, id, public, names.private(), names.alias), renaming(*id, &plain)])
            .await
    }

    pub async fn unlist(&self, player: PlayerId) -> Result<()> {
        let record = "INSERT INTO admin_actions (id, at, action, player)
            SELECT ?1, ?2, 'unlist', id FROM players WHERE id = ?3 AND unlisted = 0";
        let (action, now) = self.new_action();
        self.write(vec![
            sql!(record, action, now, player),
            sql!("UPDATE players SET unlisted = 1 WHERE id = ?1", player),
        ])
        .await
    }

    pub async fn bar(&self, player: PlayerId) -> Result<()> {
        let record = "INSERT INTO admin_actions (id, at, action, player)
            SELECT ?1, ?2, 'bar', id FROM players WHERE id = ?3 AND barred = 0";
        let (action, now) = self.new_action();
        self.write(vec![sql!(record, action, now, player), sql!("UPDATE players SET barred = 1 WHERE id = ?1", player)])
            .await
    }

    pub async fn dismiss_reports(&self, player: PlayerId) -> Result<()> {
        let record = "INSERT INTO admin_actions (id, at, action, player)
            SELECT ?1, ?2, 'dismiss', player FROM reports WHERE player = ?3 AND closed_by IS NULL LIMIT 1";
        let close = "UPDATE reports SET closed_by = ?1 WHERE player = ?2 AND closed_by IS NULL";
        let (action, now) = self.new_action();
        self.write(vec![sql!(record, action, now, player), sql!(close, action, player)]).await
    }

    /// Makes every public typed name private, a few at a time so that games go on.
    pub async fn hide_names(&self) -> Result<()> {
        let query =
            "SELECT id, name, alias FROM players WHERE id > ?1 AND name <> coalesce(alias, '') ORDER BY id LIMIT ?2";
        let record = "INSERT INTO admin_actions (id, at, action) VALUES (?1, ?2, 'hide_names') ON CONFLICT DO NOTHING";
        let hide =
            "UPDATE players SET name = ?3, alias = ?3, private_name = ?4, hidden_by = ?5 WHERE id = ?1 AND name = ?2";
        let ((action, now), mut after) = (self.new_action(), String::new());
        loop {
            let rows: Vec<(PlayerId, String, Option<String>)> =
                self.read(sql!(query, after, NAMES_A_WRITE).for_page()).await?;
            let Some((last, ..)) = rows.last() else { return Ok(()) };
            after = last.to_string();
            let hiding = |(id, name, alias): (PlayerId, String, _)| {
                let names = Names::from_stored(id, name.clone(), alias, None);
                (name != names.alias).then(|| sql!(hide, id, name, names.alias, names.typed, action))
            };
            let mut statements: Vec<Statement> = rows.into_iter().filter_map(hiding).collect();
            if !statements.is_empty() {
                statements.push(sql!(record, action, now));
            }
            self.write(statements).await?;
        }
    }

    /// A name that its owner has changed since is left as it is.
    pub async fn undo(&self, Action { id, kind, player, old_name, old_private_name, .. }: &Action) -> Result<()> {
        let restore = "UPDATE players SET name = coalesce(?2, name), private_name = ?3
            WHERE id = ?1 AND name = alias AND private_name IS NULL";
        let undoing = match kind {
            ActionKind::ResetName => Some(sql!(restore, player, old_name, old_private_name)),
            ActionKind::Unlist => Some(sql!("UPDATE players SET unlisted = 0 WHERE id = ?1", player)),
            ActionKind::Bar => Some(sql!("UPDATE players SET barred = 0 WHERE id = ?1", player)),
            ActionKind::Dismiss => {
                Some(sql!("UPDATE reports SET closed_by = NULL WHERE player = ?1 AND closed_by = ?2", player, id))
            }
            ActionKind::HideNames => self.show_names(*id).await.map(|()| None)?,
        };
        self.write(undoing.into_iter().chain([sql!("UPDATE admin_actions SET undone = 1 WHERE id = ?1", id)]).collect())
            .await
    }

    async fn show_names(&self, hidden_by: i64) -> Result<()> {
        let show = "UPDATE players SET name = coalesce(private_name, name), private_name = NULL, hidden_by = NULL
            WHERE id IN (SELECT id FROM players WHERE hidden_by = ?1 LIMIT ?2)";
        while !self.rows(sql!("SELECT id FROM players WHERE hidden_by = ?1 LIMIT 1", hidden_by)).await?.is_empty() {
            self.write(vec![sql!(show, hidden_by, NAMES_A_WRITE)]).await?;
        }
        Ok(())
    }

    /// An id that is ordered by time and fits a JavaScript number, and the time.
    fn new_action(&self) -> (i64, Millis) {
        let now = self.time().now;
        (now * 1000 + rand::random_range(0..1000), now)
    }
}
