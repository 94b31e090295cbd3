//! A question for the engine's worker. Only the answer to the latest one is heard.

use std::cell::Cell;

use tetris_core::Replay;

use crate::app::context::Cx;
use crate::app::{notice, text};
use crate::engine::Ask;
use crate::js::Js;

thread_local! {
    static LAST_ID: Cell<u32> = const { Cell::new(0) };
}

#[derive(Default)]
pub struct Query {
    waiting_for: Option<u32>,
}

/// The details of a question about a game.
pub fn about(replay: &Replay) -> Js {
    Js::object().with("replay", replay.encode().ok())
}

impl Query {
    pub fn ask(&mut self, cx: &Cx, ask: Ask, details: Js) {
        LAST_ID.set(LAST_ID.get().wrapping_add(1));
        self.waiting_for = Some(LAST_ID.get());
        cx.host.ask(details.with("ask", ask as u32).with("id", LAST_ID.get()).into());
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting_for.is_some()
    }

    pub fn cancel(&mut self) {
        self.waiting_for = None;
    }

    /// The answer, if this notice from the host brings it. If the worker has failed, the player is told.
    pub fn hear(&mut self, kind: &str, message: &Js) -> Option<Js> {
        if kind == "engine-failed" && self.waiting_for.take().is_some() {
            notice::warn(text::t("engine.failed"));
        }
        self.waiting_for.take_if(|&mut id| kind == "engine" && message.get("id").whole() == Some(id))?;
        Some(message.get("answer"))
    }
}
