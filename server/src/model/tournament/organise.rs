//! What the organiser may do. Whoever calls this has checked the key.

use mangala_protocol::{ErrorCode, Format, NewEntrant, TournamentChange, TournamentSettings, TournamentStatus};
use rand::Rng;

use super::draft::Outcome;
use super::entry::{clean_name, most_entrants};
use super::{Draft, Event};
use crate::model::ids::Token;
use crate::model::refusal::refuse;
use crate::model::room::Terms;

const TITLE_CHARS: usize = 80;
const MAX_SWISS_ROUNDS: u32 = 15;

impl Draft {
    pub fn create(&mut self, key: &Token, settings: &TournamentSettings) -> Outcome {
        self.push(Event::Created { key_hash: key.hash() })?;
        self.configure(settings)
    }

    pub fn organise(&mut self, change: &TournamentChange, rng: &mut impl Rng) -> Outcome {
        match *change {
            TournamentChange::Configure { ref settings } => self.configure(settings),
            TournamentChange::AddEntrants { ref names, ref batch } => {
                let entrant = |name: &String| NewEntrant { name: name.clone(), ..NewEntrant::default() };
                self.add_batch(&names.iter().map(entrant).collect::<Vec<_>>(), batch)
            }
            TournamentChange::Enrol { ref entrants, ref batch } => self.add_batch(entrants, batch),
            TournamentChange::SetDetails { entrant, ref school, ref category } => {
                self.set_details(entrant, school.as_deref(), category.as_deref())
            }
            TournamentChange::SetSchoolRules { rules } => self.set_school_rules(rules),
            TournamentChange::Rename { entrant, ref name } => self.rename(entrant, name),
            TournamentChange::SetWithdrawn { entrant, withdrawn } => self.set_withdrawn(entrant, withdrawn),
            TournamentChange::Remove { entrant } => self.remove(entrant),
            TournamentChange::StartRound { round, wooden } => self.start_round(round, wooden.unwrap_or(false), rng),
            TournamentChange::CancelRound { round } => self.cancel_round(round),
            TournamentChange::SetResult { round, board, result } => self.set_result(round, board, result),
            TournamentChange::SetMatchResult { round, board, entrants, result } => {
                self.check_pairing(round, board, entrants)?;
                self.set_result(round, board, result)
            }
            TournamentChange::SetFinished { finished } => self.set_finished(finished),
            TournamentChange::Delete => self.push(Event::Deleted),
        }?;
        self.open_rooms()
    }

    pub(super) fn set_finished(&mut self, finished: bool) -> Outcome {
        match (finished, self.status()) {
            (true, TournamentStatus::Entering) => refuse(ErrorCode::WrongStatus, "no round has been played"),
            (true, TournamentStatus::Playing) => refuse(ErrorCode::RoundUnfinished, "a board has no result yet"),
            (true, TournamentStatus::BetweenRounds) => self.push(Event::EndedEarly(true)),
            (false, _) if self.ended_early => self.push(Event::EndedEarly(false)),
            _ => Ok(()),
        }
    }

    fn configure(&mut self, settings: &TournamentSettings) -> Outcome {
        let settings = checked(settings)?;
        let fixed = |settings: &TournamentSettings| (settings.format, settings.variant, settings.sets);
        let most = most_entrants(settings.format);
        if self.round() > 0 && fixed(&settings) != fixed(&self.settings) {
            return refuse(ErrorCode::WrongStatus, "`format`, `variant` and `sets` are fixed once a round has started");
        }
        if settings.rounds.is_some_and(|rounds| rounds < self.round()) {
            return refuse(ErrorCode::WrongStatus, format!("{} rounds have started already", self.round()));
        }
        if self.entered() > most {
            return refuse(ErrorCode::TournamentFull, format!("a tournament of that format takes {most} entrants"));
        }
        self.push(Event::Configured(settings.into()))
    }
}

fn checked(settings: &TournamentSettings) -> Outcome<TournamentSettings> {
    let TournamentSettings { sets, move_seconds, .. } = *settings;
    let rounds = settings.rounds.filter(|_| settings.format == Format::Swiss);
    Terms::choose(sets.into(), move_seconds.into())?;
    if let Some(rounds) = rounds.filter(|rounds| !(1..=MAX_SWISS_ROUNDS).contains(rounds)) {
        return refuse(ErrorCode::BadMessage, format!("`rounds` is from 1 to {MAX_SWISS_ROUNDS}, not {rounds}"));
    }
    Ok(TournamentSettings { name: clean_name(&settings.name, TITLE_CHARS)?, rounds, ..*settings })
}
