//! One socket's latest request to the coach.
//!
//! A task sends its later answers, so the socket is free for moves meanwhile. A new request ends the task of the last.

use mangala_protocol::{Refusal, ServerMessage};
use tokio_util::task::AbortOnDropHandle;

use crate::services::Caller;
use crate::services::coach::Answers;

#[derive(Default)]
pub struct CoachSession {
    task: Option<AbortOnDropHandle<()>>,
}

impl CoachSession {
    /// If the later answers are refused, the error names the `request` and `room`.
    pub fn start(&mut self, caller: &Caller, answers: Answers, request: &'static str, room: Option<String>) {
        self.task = None;
        caller.answer(&answers.first);
        let peer = caller.peer.clone();
        self.task = Some(AbortOnDropHandle::new(tokio::spawn(async move {
            if let Err(refusal) = answers.rest.await {
                peer.outbox.send(&ServerMessage::Error(Refusal { request: Some(request.into()), room, ..refusal }));
            }
        })));
    }
}
