//! What the privacy notice says of this site: who runs it, and the periods, from the constants that enforce them.

use std::fs;

use anyhow::Context;
use mangala_protocol::Operator;
use parking_lot::Mutex;

use crate::base::config::{BACKUPS_KEPT, Config};
use crate::model::class::CLASS_LIFETIME;
use crate::model::device::COOKIE_LIFETIME;
use crate::model::room::WALK_OUTS_COUNT_FOR;
use crate::model::time::{DAY, HOUR, MINUTE};
use crate::store::{
    EXPIRED_LIFETIME, PLAYED_LIFETIME, REPORTS_KEPT_FOR, TRANSFER_CODE_LIFETIME, UNPLAYED_LIFETIME, VISITOR_LIFETIME,
};

/// In the data folder. It holds what was typed on the host's page in desktop mode, which takes the flags' place.
const FILE: &str = "operator.json";

pub struct Notice {
    operator: Mutex<Operator>,
}

impl Notice {
    pub fn open(config: &Config) -> Notice {
        // If the file is damaged, the host's page asks again.
        let saved = || serde_json::from_slice(&fs::read(config.data_dir.path().ok()?.join(FILE)).ok()?).ok();
        let [name, contact] = [&config.operator, &config.contact].map(|flag| flag.clone().unwrap_or_default());
        Notice { operator: Mutex::new(config.desktop.then(saved).flatten().unwrap_or(Operator { name, contact })) }
    }

    pub fn operator(&self) -> Operator {
        self.operator.lock().clone()
    }

    pub fn save(&self, config: &Config, operator: Operator) -> anyhow::Result<()> {
        let (file, mut held) = (config.data_dir.path()?.join(FILE), self.operator.lock());
        fs::write(&file, serde_json::to_vec(&operator)?).with_context(|| format!("cannot write {}", file.display()))?;
        *held = operator;
        Ok(())
    }

    pub fn names_the_host(&self) -> bool {
        self.stated().count() == 2
    }

    /// Each value by its name in `static/web/guide/LANG/privacy.md`.
    pub fn values(&self) -> impl Iterator<Item = (&'static str, String)> {
        let numbers = [
            ("visitor-days", VISITOR_LIFETIME / DAY),
            ("invite-days", EXPIRED_LIFETIME / DAY),
            ("report-days", REPORTS_KEPT_FOR / DAY),
            ("walk-out-hours", WALK_OUTS_COUNT_FOR / HOUR),
            ("tournament-days", PLAYED_LIFETIME / DAY),
            ("unplayed-tournament-days", UNPLAYED_LIFETIME / DAY),
            ("class-days", CLASS_LIFETIME / DAY),
            ("code-minutes", TRANSFER_CODE_LIFETIME / MINUTE),
            ("cookie-days", COOKIE_LIFETIME / DAY),
            ("backups", BACKUPS_KEPT as i64),
        ];
        numbers.into_iter().map(|(name, number)| (name, number.to_string())).chain(self.stated())
    }

    fn stated(&self) -> impl Iterator<Item = (&'static str, String)> {
        let Operator { name, contact } = self.operator();
        [("operator", name), ("contact", contact)].into_iter().filter(|(_, value)| !value.trim().is_empty())
    }
}
