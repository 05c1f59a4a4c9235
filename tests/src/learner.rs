//! A player on the learning path.

use mangala_engine::coach::Exercise;
use mangala_engine::{Engine, Position, Rung, Seat, Variant};
use mangala_protocol::{Progress, RoomView, Status};
use serde_json::{Value, json};

use crate::Client;

/// A request that solves the exercise, or else makes a wrong first move.
pub fn try_at(kind: &str, exercise: &Exercise, solve: bool) -> Value {
    let wrong = exercise.steps()[0].branches().iter().filter(|branch| !exercise.is_good(branch)).take(1);
    let branches: Vec<_> =
        if solve { exercise.steps().iter().map(|step| step.answer()).collect() } else { wrong.collect() };
    let pits: Vec<_> = branches.iter().map(|branch| branch.pit()).collect();
    json!({ "type": kind, "variant": "mangala", "puzzle": format!("{:08x}", exercise.id()), "pits": pits, "hinted": false })
}

impl Client {
    pub async fn progress(&mut self) -> Progress {
        let answer = self.answer_to(json!({ "type": "get_progress", "variant": "mangala" })).await;
        serde_json::from_value(answer["progress"].clone()).unwrap_or_else(|_| panic!("{answer}"))
    }

    pub async fn play_rung(&mut self, rung: u8) -> RoomView {
        serde_json::from_value(self.answer_to(json!({ "type": "play_rung", "variant": "mangala", "rung": rung })).await)
            .unwrap()
    }

    /// Plays on as the strongest cheap rung would, until the game ends or `stop` says so on the player's turn.
    pub async fn play_well(&mut self, mut view: RoomView, stop: impl Fn(&RoomView) -> bool) -> RoomView {
        while view.status == Status::Playing {
            if view.turn == Some(Seat::Zero) {
                if stop(&view) {
                    break;
                }
                let position = Position::new(Variant::Mangala, view.pits, view.stores, Seat::Zero).unwrap();
                let pit = Engine::new().choose_for(Rung::ALL[10], &position, &mut rand::rng(), &|| false).unwrap();
                self.play(&view, pit).await;
            }
            let seq = view.seq;
            view = self.room_where(|next| next.seq > seq).await;
        }
        view
    }
}
