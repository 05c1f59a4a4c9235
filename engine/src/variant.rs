use std::ops::{Index, IndexMut};
use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A rule set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Variant {
    #[default]
    Mangala,
    Kalah,
    KalahStrict,
}

#[derive(Debug, thiserror::Error)]
#[error("unknown rule set {0:?}; choose mangala, kalah or kalah-strict")]
pub struct UnknownVariant(String);

impl Variant {
    pub const ALL: [Variant; 3] = [Variant::Mangala, Variant::Kalah, Variant::KalahStrict];

    pub fn name(self) -> &'static str {
        match self {
            Variant::Mangala => "mangala",
            Variant::Kalah => "kalah",
            Variant::KalahStrict => "kalah-strict",
        }
    }

    /// Whether the first of several stones goes back into the chosen pit.
    pub const fn leaves_first_stone(self) -> bool {
        matches!(self, Variant::Mangala)
    }

    /// Whether a last stone that makes an opposing pit even takes it.
    pub const fn captures_even(self) -> bool {
        matches!(self, Variant::Mangala)
    }

    /// Whether a last stone in an own empty pit goes to the store even with nothing across.
    pub const fn captures_alone(self) -> bool {
        matches!(self, Variant::Kalah)
    }

    /// Whether the last row goes to the player who ran out, rather than to its owner.
    pub const fn rewards_running_out(self) -> bool {
        matches!(self, Variant::Mangala)
    }
}

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Variant, UnknownVariant> {
        Variant::ALL.into_iter().find(|variant| variant.name() == name).ok_or_else(|| UnknownVariant(name.into()))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A value for each rule set, in the order of [`Variant::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByVariant<T>(pub [T; Variant::ALL.len()]);

impl<T> ByVariant<T> {
    pub fn from_fn(value: impl FnMut(Variant) -> T) -> ByVariant<T> {
        ByVariant(Variant::ALL.map(value))
    }
}

impl<T> Index<Variant> for ByVariant<T> {
    type Output = T;

    fn index(&self, variant: Variant) -> &T {
        &self.0[variant as usize]
    }
}

impl<T> IndexMut<Variant> for ByVariant<T> {
    fn index_mut(&mut self, variant: Variant) -> &mut T {
        &mut self.0[variant as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_set_indexes_its_own_value() {
        let names = ByVariant::from_fn(Variant::name);
        assert!(Variant::ALL.into_iter().all(|variant| names[variant] == variant.name()));
    }
}
