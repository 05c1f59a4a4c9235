//! Reviews, analysis, hints and puzzles.
//!
//! A request is answered at once with what is known, and the rest follows as the engine finds it.

mod positions;
mod reviews;
mod work_queue;

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use mangala_engine::coach::Review;
use mangala_engine::{BadPosition, BySeat, Position, Seat, Variant};
use mangala_protocol::{
    Analysis, ErrorCode, ExerciseList, ExerciseView, PuzzleList, PuzzleView, Refusal, RoomKind, ServerMessage,
};
use tokio::sync::watch;

use super::bots::Bots;
use super::games::{self, Games};
use super::learning::Learning;
use super::rooms::Rooms;
use super::{Caller, Node, Outcome, bad_message, fair_play};
use crate::base::limits::SocketActivity;
use crate::model::room::{Action, Attendance, Command};
use crate::model::time::DAY;
use positions::{Counsel, Positions};
use reviews::Reviews;

const TIME_FOR_ANALYSIS: Duration = Duration::from_millis(1500);
const TIME_FOR_A_HINT: Duration = Duration::from_millis(500);
const REVIEW_POLLED_EVERY: Duration = Duration::from_millis(200);

/// It costs nothing until it is first asked something.
pub struct Coach {
    node: Arc<Node>,
    games: Games,
    rooms: Arc<Rooms>,
    reviews: Arc<Reviews>,
    positions: Positions,
}

/// What the coach has to say to one request.
pub struct Answers {
    pub first: ServerMessage,
    /// Sends the later answers. Dropping it gives up on them.
    pub rest: BoxFuture<'static, Outcome>,
}

/// Whoever is waiting for the later answers.
struct Requester {
    node: Arc<Node>,
    caller: Caller,
}

impl Requester {
    /// Checks fair play again, since a game may have begun after the request.
    async fn send(&self, message: ServerMessage) -> Outcome {
        fair_play::may_use_engine(&self.node.store, self.caller.player).await?;
        self.caller.peer.outbox.send(&message);
        Ok(())
    }
}

impl Coach {
    pub fn new(node: Arc<Node>, games: Games, rooms: Arc<Rooms>, bots: &Arc<Bots>) -> Coach {
        let (reviews, positions) = (Reviews::new(node.store.clone(), bots.clone()), Positions::new(bots.clone()));
        Coach { node, games, rooms, reviews, positions }
    }

    pub async fn review(&self, caller: &Caller, game: String) -> Outcome<Answers> {
        let requester = self.admit(caller)?;
        let (record, played) = self.games.find(&game).await?;
        fair_play::may_use_engine(&self.node.store, caller.player).await?;
        games::require_finished(&played)?;
        let message = move |review: &Review| ServerMessage::Review {
            game: game.clone(),
            report: review.report(),
            debrief: (review.left() == 0).then(|| review.debrief().into()),
        };
        let (reviews, mut review) = (self.reviews.clone(), Review::new(played.opening(), &played.moves));
        let (learning, player, id) = (Learning::new(self.node.clone()), caller.player, caller.player.to_string());
        // On one device, nothing says whose a mistake was.
        let seat = record.players.find(|it| it.id == id).filter(|_| record.kind != RoomKind::Local);
        reviews.catch_up(played.id, &mut review).await?;
        learning.note_review(player, seat, played.id, &review).await;
        let first = message(&review);
        let rest = Box::pin(async move {
            while review.left() > 0 {
                tokio::time::sleep(REVIEW_POLLED_EVERY).await;
                let sent = review.findings().clone();
                reviews.catch_up(played.id, &mut review).await?;
                learning.note_review(player, seat, played.id, &review).await;
                if *review.findings() != sent {
                    requester.send(message(&review)).await?;
                }
            }
            Ok(())
        });
        Ok(Answers { first, rest })
    }

    pub async fn analyse(&self, caller: &Caller, variant: Variant, text: Option<&str>, turn: Seat) -> Outcome<Answers> {
        let requester = self.admit(caller)?;
        let position = parse_with_turn(variant, text, turn).map_err(bad_message)?;
        fair_play::may_use_engine(&self.node.store, caller.player).await?;
        let message = move |Counsel { advice, idea }, done| {
            ServerMessage::Analysis(Box::new(Analysis { position: (&position).into(), advice, idea, done }))
        };
        if position.is_over() {
            return Ok(Answers { first: message(Counsel::default(), true), rest: Box::pin(async { Ok(()) }) });
        }
        let mut results = self.positions.advise(position, TIME_FOR_ANALYSIS)?;
        let rest = Box::pin(async move {
            if results.changed().await.is_ok() {
                let early = results.borrow().clone();
                requester.send(message(early, false)).await?;
            }
            requester.send(message(final_counsel(results).await?, true)).await
        });
        Ok(Answers { first: message(Counsel::default(), false), rest })
    }

    pub async fn hint(&self, caller: &Caller, room: &str, round: i64, ply: i64) -> Outcome<Answers> {
        let state = self.rooms.snapshot(caller, room).await?;
        let requester = self.admit(caller)?;
        let command = Command { by: caller.occupant(), action: Action::Hint { round, ply } };
        let allowed = state.authorize(command, Attendance::default());
        // Fair play's refusal ranks below those about the seat, and above those about the moment.
        if !allowed.as_ref().is_err_and(|refusal| matches!(refusal.code, ErrorCode::NotAPlayer | ErrorCode::NotAllowed))
        {
            fair_play::may_use_engine(&self.node.store, caller.player).await?;
        }
        allowed?;
        let results = self.positions.advise(state.position(), TIME_FOR_A_HINT)?;
        self.node.store.note_hint(&state).await?;
        let (room, round, ply) = (state.code.to_string(), state.round(), state.ply());
        let message =
            move |Counsel { advice, idea }| ServerMessage::Hint { room: room.clone(), round, ply, advice, idea };
        let first = message(Counsel::default());
        let rest = Box::pin(async move { requester.send(message(final_counsel(results).await?)).await });
        Ok(Answers { first, rest })
    }

    /// Puzzles are proven in advance and say nothing of anyone's game, so fair play doesn't limit them.
    pub fn puzzles(&self, variant: Variant) -> PuzzleList {
        PuzzleList::new(variant, self.today())
    }

    pub fn puzzle(&self, variant: Variant, id: &str) -> Outcome<PuzzleView> {
        PuzzleView::find(variant, id).ok_or_else(no_such_puzzle)
    }

    pub fn exercises(&self, variant: Variant) -> ExerciseList {
        ExerciseList::new(variant, self.today())
    }

    pub fn exercise(&self, variant: Variant, id: &str) -> Outcome<ExerciseView> {
        ExerciseView::find(variant, id).ok_or_else(no_such_puzzle)
    }

    fn today(&self) -> u64 {
        (self.node.store.time().now / DAY).unsigned_abs()
    }

    /// Counts the request against the socket's limit.
    fn admit(&self, caller: &Caller) -> Outcome<Requester> {
        self.node.limits.spend_on_socket(&caller.peer.allowances, SocketActivity::CoachRequest)?;
        Ok(Requester { node: self.node.clone(), caller: caller.clone() })
    }
}

fn no_such_puzzle() -> Refusal {
    Refusal::new(ErrorCode::PuzzleNotFound, "there is no such puzzle; check the link")
}

async fn final_counsel(mut results: watch::Receiver<Counsel>) -> Outcome<Counsel> {
    while results.changed().await.is_ok() {}
    let counsel = Some(results.borrow().clone()).filter(|counsel| counsel.advice.is_some());
    counsel.ok_or_else(|| Refusal::new(ErrorCode::Unavailable, "the coach could not think just now; try again"))
}

/// Position text has the side to move first. This gives that side the seat `turn`, so that the page's board need not
/// turn round between moves.
fn parse_with_turn(variant: Variant, text: Option<&str>, turn: Seat) -> Result<Position, BadPosition> {
    let position = text.map_or(Ok(Position::start(variant, Seat::Zero)), |text| Position::parse(variant, text))?;
    let side = |seat| if seat == turn { Seat::Zero } else { Seat::One };
    let (rows, stores) = (BySeat::from_fn(|it| position.row(side(it))), BySeat::from_fn(|it| position.store(side(it))));
    Position::new(variant, rows, stores, turn)
}
