//! The players that one browser holds, and their form in its cookie.

use mangala_protocol::{DeviceChange, DeviceView, ErrorCode, Refusal, SavedPlayer};

use super::ids::is_hex_128;
use super::refusal::{refuse, with_cause};
use super::time::{DAY, Millis};

/// Counted from the last visit. Browsers allow no more.
pub const COOKIE_LIFETIME: Millis = 400 * DAY;
/// With a spare token, this many fit in a cookie, and in the 4 KiB that nginx allows a response's headers.
pub const PLAYERS_A_DEVICE: usize = 40;
/// A player has two tokens while one is being replaced.
pub const TOKENS_A_DEVICE: usize = PLAYERS_A_DEVICE + 5;

#[derive(Debug, Default, PartialEq)]
pub struct Device {
    /// The latest to play first.
    players: Vec<SavedPlayer>,
    /// Whether the first of them is playing.
    is_playing: bool,
    pub forget: bool,
}

fn is_well_formed(saved: &SavedPlayer) -> bool {
    is_hex_128(&saved.id) && is_hex_128(&saved.token)
}

impl Device {
    /// Reads `ID-TOKEN.ID-TOKEN`, which begins with a dot if nobody is playing. A damaged entry is left out.
    pub fn from_cookie(value: &str, forget: bool) -> Device {
        let read = |entry: &str| {
            let (id, token) = entry.split_once('-')?;
            Some(SavedPlayer { id: id.into(), token: token.into() }).filter(is_well_formed)
        };
        let players = value.split('.').filter_map(read).take(TOKENS_A_DEVICE).collect();
        Device { players, is_playing: value.split('.').next().and_then(read).is_some(), forget }
    }

    /// `None` if there is nobody to remember.
    pub fn to_cookie(&self) -> Option<String> {
        let entries: Vec<_> = self.players.iter().map(|SavedPlayer { id, token }| format!("{id}-{token}")).collect();
        let start = if self.is_playing { "" } else { "." };
        (!entries.is_empty()).then(|| format!("{start}{}", entries.join(".")))
    }

    /// A change adds to the cookie and never replaces it, so a page that has lost its storage loses nobody.
    pub fn apply(mut self, DeviceChange { keep, play, remove, forget }: DeviceChange) -> Result<Device, Refusal> {
        let remove = remove.unwrap_or_default();
        self.is_playing &= self.players.first().is_some_and(|first| !remove.contains(&first.token));
        self.players.retain(|saved| !remove.contains(&saved.token));
        // A page's storage may be damaged, which must not cost it the cookie as well.
        for saved in keep.into_iter().flatten().filter(|saved| is_well_formed(saved) && !remove.contains(&saved.token))
        {
            if self.players.len() < TOKENS_A_DEVICE && !self.players.contains(&saved) {
                self.players.push(saved);
            }
        }
        if let Some(saved) = play {
            self.play(saved)?;
        }
        Ok(Device { forget: forget.unwrap_or(self.forget), ..self })
    }

    fn play(&mut self, saved: SavedPlayer) -> Result<(), Refusal> {
        if !is_well_formed(&saved) {
            return refuse(ErrorCode::BadMessage, "`play` needs the `id` and the `token` of a `welcome`");
        }
        let is_new = self.players.iter().all(|other| other.id != saved.id);
        if is_new && self.players.len() >= PLAYERS_A_DEVICE {
            let message = format!("a device holds at most {PLAYERS_A_DEVICE} players; remove one");
            return Err(with_cause(ErrorCode::NotAllowed, "device_full", message));
        }
        self.players.retain(|other| *other != saved);
        self.players.insert(0, saved);
        self.players.truncate(TOKENS_A_DEVICE);
        self.is_playing = true;
        Ok(())
    }

    pub fn view(self) -> DeviceView {
        let playing = self.players.first().filter(|_| self.is_playing).cloned();
        DeviceView { players: self.players, playing, forget: self.forget }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saved(n: usize) -> SavedPlayer {
        SavedPlayer { id: format!("{n:032x}"), token: format!("{:032x}", n + 1000) }
    }

    fn play(n: usize) -> DeviceChange {
        DeviceChange { play: Some(saved(n)), ..Default::default() }
    }

    /// Each change goes through the cookie, as it does between two requests.
    fn after(changes: impl IntoIterator<Item = DeviceChange>) -> Device {
        changes.into_iter().fold(Device::default(), |device, change| {
            Device::from_cookie(&device.apply(change).unwrap().to_cookie().unwrap_or_default(), false)
        })
    }

    #[test]
    fn the_latest_to_play_comes_first_and_nobody_is_listed_twice() {
        let keep = DeviceChange { keep: Some(vec![saved(2), saved(3)]), ..Default::default() };
        let view = after([play(1), play(2), play(1), keep]).view();
        assert_eq!((view.players, view.playing), ([1, 2, 3].map(saved).into(), Some(saved(1))));
    }

    #[test]
    fn signing_out_makes_nobody_else_the_player() {
        let sign_out =
            |n| DeviceChange { keep: Some(vec![saved(n)]), remove: Some(vec![saved(n).token]), ..Default::default() };
        let view = after([play(1), play(2), sign_out(2)]).view();
        assert_eq!((view.players, view.playing), (vec![saved(1)], None));
        assert_eq!(after([play(1), play(2), sign_out(1)]).view().playing, Some(saved(2)));
        assert_eq!(after([play(1), sign_out(1)]).to_cookie(), None);
    }

    #[test]
    fn a_full_device_drops_nobody_and_its_players_still_switch() {
        let full = || after((0..PLAYERS_A_DEVICE).map(play));
        assert_eq!(full().apply(play(99)).unwrap_err().cause.as_deref(), Some("device_full"));
        let spares = DeviceChange { keep: Some((100..200).map(saved).collect()), ..play(0) };
        assert!(full().apply(spares).unwrap().to_cookie().unwrap().len() < 3000);
    }

    #[test]
    fn damage_costs_only_its_own_entry() {
        let cookie = format!("x-y; Path=/.{}", after([play(1)]).to_cookie().unwrap());
        let rubbish = SavedPlayer { id: "; Domain=example.org".into(), ..saved(2) };
        let keep = DeviceChange { keep: Some(vec![rubbish.clone()]), ..Default::default() };
        let view = Device::from_cookie(&cookie, false).apply(keep).unwrap().view();
        assert_eq!((view.players, view.playing), (vec![saved(1)], None));
        assert!(Device::default().apply(DeviceChange { play: Some(rubbish), ..Default::default() }).is_err());
    }
}
