//! What the privacy notice says of this site, taken from the flags and from the constants that enforce it.

use crate::base::config::{BACKUPS_KEPT, Config};
use crate::model::device::COOKIE_LIFETIME;
use crate::model::room::WALK_OUTS_COUNT_FOR;
use crate::model::time::{DAY, HOUR, MINUTE};
use crate::store::{
    EXPIRED_LIFETIME, PLAYED_LIFETIME, REPORTS_KEPT_FOR, TRANSFER_CODE_LIFETIME, UNPLAYED_LIFETIME, VISITOR_LIFETIME,
};

/// Each value by its name in `static/web/guide/LANG/privacy.md`. A flag that is not set is left out.
pub fn notice_values(config: &Config) -> impl Iterator<Item = (&'static str, String)> {
    let numbers = [
        ("visitor-days", VISITOR_LIFETIME / DAY),
        ("invite-days", EXPIRED_LIFETIME / DAY),
        ("report-days", REPORTS_KEPT_FOR / DAY),
        ("walk-out-hours", WALK_OUTS_COUNT_FOR / HOUR),
        ("tournament-days", PLAYED_LIFETIME / DAY),
        ("unplayed-tournament-days", UNPLAYED_LIFETIME / DAY),
        ("code-minutes", TRANSFER_CODE_LIFETIME / MINUTE),
        ("cookie-days", COOKIE_LIFETIME / DAY),
        ("backups", BACKUPS_KEPT as i64),
    ];
    let flags = [("operator", config.operator.clone()), ("contact", config.contact.clone())];
    let numbers = numbers.map(|(name, number)| (name, Some(number.to_string())));
    numbers.into_iter().chain(flags).filter_map(|(name, value)| Some((name, value.filter(|it| !it.trim().is_empty())?)))
}

pub fn names_the_host(config: &Config) -> bool {
    notice_values(config).filter(|(name, _)| ["operator", "contact"].contains(name)).count() == 2
}
