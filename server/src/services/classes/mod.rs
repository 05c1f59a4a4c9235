//! Classes, as their teachers make, read and change them.

mod cards;
mod pairing;
mod pupils;
mod reports;

use std::collections::HashSet;
use std::sync::Arc;

use mangala_protocol::{ClassChange, ClassLink, ClassSettings, ClassView, ErrorCode, PupilView, Refusal, Task};

use super::learning::check_lesson;
use super::players::Players;
use super::rooms::Rooms;
use super::tournaments::Tournaments;
use super::{Caller, Node, Outcome, bad_message};
use crate::base::limits::Activity;
use crate::model::class::{CLASS_LIFETIME, Class, MOST_HOMEWORK, Pupil, check_label, clean_settings};
use crate::model::ids::{ClassId, Token, is_hex_128};
use crate::model::refusal::with_cause;
use crate::model::time::{DAY, Millis};
use crate::store;

const CLEANED_UP_AT_ONCE: usize = 10;
const MOST_PUZZLES_SET: u32 = 100;

pub struct Classes {
    node: Arc<Node>,
    players: Arc<Players>,
    rooms: Arc<Rooms>,
    tournaments: Arc<Tournaments>,
}

fn no_such_class() -> Refusal {
    Refusal::new(ErrorCode::ClassNotFound, "no class has this link; it may have been replaced")
}

impl Classes {
    pub fn new(node: Arc<Node>, players: Arc<Players>, rooms: Arc<Rooms>, tournaments: Arc<Tournaments>) -> Classes {
        Classes { node, players, rooms, tournaments }
    }

    pub async fn create(&self, caller: &Caller, settings: ClassSettings) -> Outcome<ClassLink> {
        let (settings, key) = (clean_settings(settings)?, Token::generate());
        self.node.limits.spend_on_write(caller.peer.address, Activity::NewClass, self.node.store.is_up())?;
        let class = self.node.store.create_class(&key, &settings).await?;
        Ok(ClassLink { class: class.to_string(), key: key.reveal() })
    }

    pub async fn get(&self, link: &ClassLink) -> Outcome<Box<ClassView>> {
        let (store, class) = (&self.node.store, self.open(link).await?);
        let pupils = store.pupils(class.id).await?;
        let here = self.here(&pupils).await?;
        let view = |pupil: Pupil| PupilView {
            pupil: pupil.id.to_string(),
            code: pupil.code.to_string(),
            left: pupil.player.is_none(),
            here: pupil.player.is_some_and(|player| here.contains(&player)),
            seen_at: pupil.seen_at,
            own_player: pupil.is_linked(),
            alias: pupil.alias.unwrap_or_default(),
            name: pupil.name,
            detail: pupil.detail,
        };
        Ok(Box::new(ClassView {
            class: class.id.to_string(),
            settings: class.settings(),
            removed_at: class.forget_at,
            pupils: pupils.into_iter().map(view).collect(),
            homework: store.homework(class.id).await?,
            boards: self.boards(class.id).await?,
            tournaments: store.class_tournaments(class.id).await?,
        }))
    }

    pub async fn change(&self, caller: &Caller, mut link: ClassLink, change: ClassChange) -> Outcome<Box<ClassView>> {
        let (store, class) = (&self.node.store, self.open(&link).await?);
        match change {
            ClassChange::Configure { settings } => {
                store.configure_class(class.id, &clean_settings(settings)?).await?;
                self.announce(store.pupils(class.id).await?.iter().filter_map(|pupil| pupil.player).collect()).await;
            }
            ClassChange::ChangePupils { add, edit, batch } => {
                self.change_pupils(caller, &class, add, edit, &batch).await?
            }
            ClassChange::ReplaceCard { pupil, code } => self.replace_card(&class, &pupil, &code).await?,
            ClassChange::DeletePupil { pupil } => {
                let pupils = store.pupils(class.id).await?;
                self.delete_pupils(class.id, pupils.iter().filter(|it| it.id.to_string() == pupil)).await?;
            }
            ClassChange::SetHomework { homework, task, due_at } => {
                self.set_homework(&class, &homework, task, due_at).await?
            }
            ClassChange::DeleteHomework { homework } => {
                check_label("homework", &homework)?;
                store.delete_homework(class.id, &homework).await?;
            }
            ClassChange::PairEveryone { except } => self.pair_everyone(caller, &class, &except).await?,
            ClassChange::EnterTournament { tournament } => self.tournaments.enter_class(class.id, &tournament).await?,
            ClassChange::ReplaceKey { key } if is_hex_128(&key) => {
                store.replace_class_key(&class, &key.clone().into()).await?;
                link.key = key;
            }
            ClassChange::ReplaceKey { .. } => {
                return Err(bad_message("a `key` is 32 random hexadecimal digits, in lower case"));
            }
        }
        self.get(&link).await
    }

    pub async fn delete(&self, link: &ClassLink) -> Outcome {
        self.erase(self.open(link).await?.id).await
    }

    /// Deletes the classes whose time is up. One that fails is still due next time.
    pub async fn clean_up(&self) -> Outcome {
        let mut outcome = Ok(());
        for class in self.node.store.classes_to_forget(CLEANED_UP_AT_ONCE).await? {
            outcome = outcome.and(self.erase(class).await.map(|()| store::log_clean_up("classes that nobody used", 1)));
        }
        outcome
    }

    /// Checks the link, and keeps the class for another year.
    async fn open(&self, ClassLink { class, key }: &ClassLink) -> Outcome<Class> {
        let store = &self.node.store;
        let class = store.class(class.parse().map_err(|_| no_such_class())?).await?;
        let mut class = class.filter(|class| class.is_opened_by(&key.clone().into())).ok_or_else(no_such_class)?;
        let forget_at = store.time().now + CLASS_LIFETIME;
        // A store that can't be written is no reason not to show what it has.
        if class.forget_at < forget_at - DAY && store.keep_class_until(class.id, forget_at).await.is_ok() {
            class.forget_at = forget_at;
        }
        Ok(class)
    }

    /// The class's own row goes last, so that its link can finish a deletion that was cut short.
    async fn erase(&self, class: ClassId) -> Outcome {
        let store = &self.node.store;
        for tournament in store.tournaments_only_of(class).await? {
            self.tournaments.delete(&tournament).await?;
        }
        self.delete_pupils(class, store.pupils(class).await?.iter()).await?;
        Ok(store.delete_class(class).await?)
    }

    async fn set_homework(&self, class: &Class, id: &str, mut task: Task, due_at: Millis) -> Outcome {
        let store = &self.node.store;
        check_label("homework", id)?;
        match &mut task {
            Task::Lessons { lessons } if lessons.is_empty() => return Err(bad_message("`lessons` is empty")),
            Task::Lessons { lessons } => {
                lessons.iter().try_for_each(|lesson| check_lesson(lesson))?;
                let mut seen = HashSet::new();
                lessons.retain(|lesson| seen.insert(lesson.clone()));
            }
            Task::Puzzles { count } if !(1..=MOST_PUZZLES_SET).contains(count) => {
                return Err(bad_message(format!("`count` is from 1 to {MOST_PUZZLES_SET}, not {count}")));
            }
            Task::Puzzles { .. } | Task::Rung { .. } => {}
        }
        if due_at.abs_diff(store.time().now) > CLASS_LIFETIME.unsigned_abs() {
            return Err(with_cause(ErrorCode::BadMessage, "bad_date", "`due_at` is more than a year from now"));
        }
        if store.homework(class.id).await?.iter().filter(|it| it.homework != id).count() >= MOST_HOMEWORK {
            let message = format!("a class keeps {MOST_HOMEWORK} pieces of homework; delete an old one");
            return Err(with_cause(ErrorCode::ClassFull, "homework", message));
        }
        Ok(store.set_homework(class.id, id, task.into(), due_at).await?)
    }
}
