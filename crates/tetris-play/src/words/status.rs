//! A line of feedback, and whether it is good or bad news.

use super::message::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Bad,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Status {
    pub message: Message,
    pub tone: Tone,
}

impl Tone {
    pub fn of(self, message: impl Into<Message>) -> Option<Status> {
        Some(Status { message: message.into(), tone: self })
    }
}
