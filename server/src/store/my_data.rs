//! The rows about one player that no page shows them.

use mangala_protocol::{Account, ActionKind, HostAction};

use super::{Player, Result, Store, sql};
use crate::model::person::as_themselves;
use crate::model::time::{DAY, Millis};

impl Store {
    /// Each of these lists is bounded by a limit, or by how long its rows are kept.
    pub async fn account(
        &self,
        Player { id, names, unlisted, barred, pupil, seen_day, .. }: Player,
    ) -> Result<Account> {
        let about = |query| sql!(query, id).for_page();
        let actions = "SELECT action, at, coalesce(old_name, old_private_name), undone FROM admin_actions
            WHERE player = ?1 ORDER BY id";
        let action = |(action, at, old_name, undone): (ActionKind, Millis, _, u8)| HostAction {
            action,
            at,
            old_name,
            undone: undone != 0,
        };
        let created_at = self.read_column(about("SELECT created_at FROM players WHERE id = ?1")).await?.pop();
        Ok(Account {
            player: as_themselves(id, &names),
            name_is: names.kind(),
            created_at: created_at.unwrap_or_default(),
            seen_at: seen_day.saturating_mul(DAY),
            unlisted,
            barred,
            ratings: self.profile(id).await?.map(|profile| profile.ratings).unwrap_or_default(),
            blocks: self.blocks(id).await?,
            reports_sent: self.read(about("SELECT player, cause, at FROM reports WHERE reporter = ?1")).await?,
            host_actions: self.read(about(actions)).await?.into_iter().map(action).collect(),
            walk_outs: self.read_column(about("SELECT game FROM walk_outs WHERE player = ?1")).await?,
            push_endpoints: self.subscriptions(id).await?.into_iter().map(|it| it.endpoint).collect(),
            pupil: pupil.map(|pupil| pupil.view(false)),
            tournaments: self.entries_of(id).await?,
        })
    }
}
