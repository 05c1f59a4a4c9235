//! One socket's dealings with the coach.
//!
//! A request is answered at once with what is known, and a task sends the rest, so the socket is free for moves
//! meanwhile. A new request ends the task of the last.

use std::sync::Arc;
use std::time::Duration;

use mangala_engine::coach::{Advice, Review};
use mangala_engine::{BadPosition, BySeat, Position, Seat, Variant};
use mangala_protocol::{Analysis, ErrorCode, Refusal, ServerMessage};
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;

use crate::api::App;
use crate::api::ws::Peer;
use crate::base::limits::{Allowance, Rate};
use crate::model::ids::PlayerId;
use crate::model::room::{Action, Command, Occupant, Room};
use crate::services::fair_play::may_be_coached;

const QUESTIONS_A_SOCKET: Rate = Rate { burst: 60, every_ms: 500 };
const TIME_FOR_ANALYSIS: Duration = Duration::from_millis(1500);
const TIME_FOR_A_HINT: Duration = Duration::from_millis(500);
const POLL_EVERY: Duration = Duration::from_millis(200);

type Outcome<T = ()> = Result<T, Refusal>;

#[derive(Default)]
pub struct Desk {
    questions: Allowance,
    follow_up: Option<AbortOnDropHandle<()>>,
}

/// Whoever is asking.
pub struct Pupil {
    app: Arc<App>,
    peer: Arc<Peer>,
    player: PlayerId,
}

impl Pupil {
    pub fn new(app: &Arc<App>, peer: &Arc<Peer>, player: PlayerId) -> Pupil {
        Pupil { app: app.clone(), peer: peer.clone(), player }
    }

    /// A game may have begun since the question was asked.
    async fn tell(&self, message: ServerMessage) -> Outcome {
        may_be_coached(&self.app.store, self.player).await?;
        self.peer.outbox.answer(&message);
        Ok(())
    }
}

impl Desk {
    pub async fn review(&mut self, pupil: Pupil, game: String) -> Outcome {
        self.spend(&pupil)?;
        let (_, played) = pupil.app.game(&game).await?;
        may_be_coached(&pupil.app.store, pupil.player).await?;
        if played.result.is_none() {
            return Err(Refusal::new(ErrorCode::WrongStatus, "that game is still being played"));
        }
        let message = move |review: &Review| ServerMessage::Review { game: game.clone(), report: review.report() };
        let (reviews, mut review) = (pupil.app.coach.reviews.clone(), Review::new(played.opening(), &played.moves));
        reviews.catch_up(played.id, &mut review).await?;
        self.answer(pupil, message(&review), ("review", None), |pupil| async move {
            while review.left() > 0 {
                tokio::time::sleep(POLL_EVERY).await;
                let told = review.findings().clone();
                reviews.catch_up(played.id, &mut review).await?;
                if *review.findings() != told {
                    pupil.tell(message(&review)).await?;
                }
            }
            Ok(())
        });
        Ok(())
    }

    pub async fn analyse(&mut self, pupil: Pupil, variant: Variant, text: Option<&str>, turn: Option<Seat>) -> Outcome {
        self.spend(&pupil)?;
        let position = seated(variant, text, turn.unwrap_or(Seat::Zero))
            .map_err(|error| Refusal::new(ErrorCode::BadMessage, error.to_string()))?;
        may_be_coached(&pupil.app.store, pupil.player).await?;
        let message = move |advice: Option<Advice>, done| {
            ServerMessage::Analysis(Box::new(Analysis { position: (&position).into(), advice, done }))
        };
        if position.is_over() {
            self.answer(pupil, message(None, true), ("analyse", None), |_| async { Ok(()) });
            return Ok(());
        }
        let mut results = pupil.app.coach.positions.advise(position, TIME_FOR_ANALYSIS)?;
        self.answer(pupil, message(None, false), ("analyse", None), |pupil| async move {
            if results.changed().await.is_ok() {
                let glance = results.borrow().clone();
                pupil.tell(message(glance, false)).await?;
            }
            pupil.tell(message(Some(last(results).await?), true)).await
        });
        Ok(())
    }

    pub async fn hint(&mut self, pupil: Pupil, state: &Room, round: i64, ply: i64) -> Outcome {
        self.spend(&pupil)?;
        let command = Command { by: Occupant::Player(pupil.player), action: Action::Hint { round, ply } };
        let allowed = state.authorize(command, BySeat::default());
        // Fair play's refusal ranks below those about the seat, and above those about the moment.
        if !allowed.as_ref().is_err_and(|refusal| matches!(refusal.code, ErrorCode::NotAPlayer | ErrorCode::NotAllowed))
        {
            may_be_coached(&pupil.app.store, pupil.player).await?;
        }
        allowed?;
        let results = pupil.app.coach.positions.advise(state.position(), TIME_FOR_A_HINT)?;
        let (room, round, ply) = (state.code.to_string(), state.round(), state.ply());
        let about = ("hint", Some(room.clone()));
        let message = move |advice| ServerMessage::Hint { room: room.clone(), round, ply, advice };
        self.answer(pupil, message(None), about, |pupil| async move {
            pupil.tell(message(Some(last(results).await?))).await
        });
        Ok(())
    }

    fn spend(&mut self, pupil: &Pupil) -> Outcome {
        if !pupil.app.limits.spend_from(&mut self.questions, QUESTIONS_A_SOCKET) {
            return Err(Refusal::new(ErrorCode::RateLimited, "too many questions for the coach; slow down"));
        }
        Ok(())
    }

    /// Sends `first`, and leaves the `rest` running. If that is refused, the error names the `request` and `room`.
    fn answer<F: Future<Output = Outcome> + Send + 'static>(
        &mut self,
        pupil: Pupil,
        first: ServerMessage,
        (request, room): (&'static str, Option<String>),
        rest: impl FnOnce(Pupil) -> F,
    ) {
        self.follow_up = None;
        let peer = pupil.peer.clone();
        peer.outbox.answer(&first);
        let rest = rest(pupil);
        self.follow_up = Some(AbortOnDropHandle::new(tokio::spawn(async move {
            if let Err(refusal) = rest.await {
                peer.outbox.answer(&ServerMessage::Error(Refusal { request: Some(request.into()), room, ..refusal }));
            }
        })));
    }
}

/// The advice that stands when the thinking ends.
async fn last(mut results: watch::Receiver<Option<Advice>>) -> Outcome<Advice> {
    while results.changed().await.is_ok() {}
    let advice = results.borrow().clone();
    advice.ok_or_else(|| Refusal::new(ErrorCode::Unavailable, "the coach could not think just now; try again"))
}

/// Position text has the side to move first. This seats it at `turn`, so that a board need not turn between moves.
fn seated(variant: Variant, text: Option<&str>, turn: Seat) -> Result<Position, BadPosition> {
    let position = text.map_or(Ok(Position::start(variant, Seat::Zero)), |text| Position::parse(variant, text))?;
    let side = |seat| if seat == turn { Seat::Zero } else { Seat::One };
    let (rows, stores) = (BySeat::from_fn(|it| position.row(side(it))), BySeat::from_fn(|it| position.store(side(it))));
    Position::new(variant, rows, stores, turn)
}
