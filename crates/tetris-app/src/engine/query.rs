//! Waiting for one of the engine's answers.

use super::requests::{Answer, RequestId};

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Answer(RequestId, Answer),
    /// The worker could not be started, or has died: no request that is waiting will be answered.
    Failed,
}

/// The engine has failed while an answer was awaited.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unanswered;

/// Holds the id of the request whose answer is awaited, if there is one.
#[derive(Default)]
pub(crate) struct Query(pub Option<RequestId>);

impl Query {
    pub fn is_waiting(&self) -> bool {
        self.0.is_some()
    }

    pub fn cancel(&mut self) {
        self.0 = None;
    }

    /// Returns the outcome of the awaited request, or `None` if the reply is not about it.
    pub fn receive<'a>(&mut self, reply: &'a Reply) -> Option<Result<&'a Answer, Unanswered>> {
        match reply {
            Reply::Answer(id, answer) => self.0.take_if(|own| own == id).map(|_| Ok(answer)),
            Reply::Failed => self.0.take().map(|_| Err(Unanswered)),
        }
    }
}
