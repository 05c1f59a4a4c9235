//! Who is waiting for an opponent, in order of arrival. Pure: no sockets, store or clock.

use mangala_engine::Variant;

use crate::model::ids::PlayerId;

/// `S` stands for the socket that the search belongs to.
#[derive(Clone, Debug, PartialEq)]
pub struct Search<S> {
    pub ticket: u64,
    pub player: PlayerId,
    pub variant: Variant,
    pub socket: S,
}

pub struct Queue<S> {
    /// Each search, and whether a room is being stored for it. It keeps its place meanwhile, in case that fails.
    searches: Vec<(Search<S>, bool)>,
}

/// The search in question is being paired; ask again once that is settled.
#[derive(Debug, PartialEq)]
pub struct Busy;

#[derive(Debug, PartialEq)]
pub struct Entered<S> {
    /// The player's earlier search, which this one ends.
    pub replaced: Option<Search<S>>,
    /// Whom to open a room with, and then [`Queue::settle`]. `None` if the search waits.
    pub partner: Option<Search<S>>,
}

impl<S> Default for Queue<S> {
    fn default() -> Self {
        Queue { searches: Vec::new() }
    }
}

impl<S: Clone> Queue<S> {
    pub fn enter(&mut self, search: Search<S>) -> Result<Entered<S>, Busy> {
        let replaced = self.withdraw(|earlier| earlier.player == search.player)?;
        let longest_waiting =
            self.searches.iter_mut().find(|(other, pairing)| other.variant == search.variant && !pairing);
        let partner = longest_waiting.map(|(partner, pairing)| {
            *pairing = true;
            partner.clone()
        });
        if partner.is_none() {
            self.searches.push((search, false));
        }
        Ok(Entered { replaced, partner })
    }

    pub fn withdraw(&mut self, which: impl Fn(&Search<S>) -> bool) -> Result<Option<Search<S>>, Busy> {
        match self.searches.iter().position(|(search, _)| which(search)) {
            Some(at) if self.searches[at].1 => Err(Busy),
            found => Ok(found.map(|at| self.searches.remove(at).0)),
        }
    }

    /// Ends the partner's search if their room was stored, and else lets it go on.
    pub fn settle(&mut self, ticket: u64, paired: bool) {
        self.searches.retain_mut(|(search, pairing)| {
            *pairing &= search.ticket != ticket;
            search.ticket != ticket || !paired
        });
    }

    pub fn waiting(&self, variant: Variant) -> usize {
        self.searches.iter().filter(|(search, pairing)| search.variant == variant && !pairing).count()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(48), failure_persistence: None, ..Default::default() })]

        /// The model: every live search by ticket, which is also by age, and whether it is being paired.
        #[test]
        fn random_commands_keep_the_queue_fair(commands in prop::collection::vec((0..6u8, 0..5usize, 0..3usize), 1..200)) {
            let players = [(); 5].map(|()| PlayerId::generate());
            let (mut queue, mut model) = (Queue::default(), BTreeMap::<u64, (Search<()>, bool)>::new());
            for ((command, player, variant), ticket) in commands.into_iter().zip(0..) {
                let (player, variant) = (players[player], Variant::ALL[variant]);
                let own = model.values().find(|(search, _)| search.player == player).cloned();
                let search = Search { ticket, player, variant, socket: () };
                match (command, own) {
                    (0..=2, Some((_, true))) => prop_assert_eq!(queue.enter(search), Err(Busy)),
                    (0..=2, own) => {
                        let replaced = own.and_then(|(own, _)| model.remove(&own.ticket)).map(|(own, _)| own);
                        let oldest = model.values_mut().find(|(other, pairing)| other.variant == variant && !pairing);
                        let partner = oldest.map(|entry| { entry.1 = true; entry.0.clone() });
                        prop_assert!(partner.iter().all(|partner| partner.player != player));
                        if partner.is_none() {
                            model.insert(ticket, (search.clone(), false));
                        }
                        prop_assert_eq!(queue.enter(search), Ok(Entered { replaced, partner }));
                    }
                    (3, Some((_, true))) => prop_assert_eq!(queue.withdraw(|search| search.player == player), Err(Busy)),
                    (3, own) => {
                        let ended = own.and_then(|(own, _)| model.remove(&own.ticket)).map(|(own, _)| own);
                        prop_assert_eq!(queue.withdraw(|search| search.player == player), Ok(ended));
                    }
                    (_, Some((own, true))) => {
                        let paired = command == 4;
                        queue.settle(own.ticket, paired);
                        if paired { model.remove(&own.ticket) } else { model.insert(own.ticket, (own, false)) };
                    }
                    _ => {}
                }
                prop_assert!(queue.searches.iter().eq(model.values()));
                prop_assert!(players.iter().all(|&p| queue.searches.iter().filter(|(s, _)| s.player == p).count() <= 1));
            }
        }
    }
}
