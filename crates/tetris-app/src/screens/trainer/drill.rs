//! What the trainers share: a position to play from, marks on its board, and a line of feedback.

use tetris_core::{Action, Config, Lock, Setup, State};

use crate::cells::Mark;
use crate::context::Context;
use crate::engine::Reply;
use crate::play::{Match, Pausing, Seat};
use crate::ticket::{Terms, Ticket};
use crate::words::{Message, Status, Text};

pub struct Drill {
    pub game: Match,
    pub marks: Vec<Mark>,
    pub status: Option<Status>,
    /// Once set, the piece no longer moves, and a hard drop goes on instead.
    pub(super) is_settled: bool,
}

impl Drill {
    pub(super) fn new(cx: &Context, config: Config) -> Drill {
        let game = Match::solo(Seat::keys(Ticket::new(config, Terms::default())), Pausing::Always, 0, cx.now);
        Drill { game, marks: Vec::new(), status: None, is_settled: false }
    }

    pub fn state(&self) -> &State {
        self.game.own().state()
    }

    /// Back to its position, with its marks.
    pub(super) fn reset(&mut self, cx: &Context) {
        if let Ok(config) = (Setup { held: None, ..self.state().config().setup().clone() }).validate() {
            *self = Drill { marks: std::mem::take(&mut self.marks), ..Drill::new(cx, config) };
        }
    }
}

/// One trainer's own decisions.
pub trait Exercise {
    fn title(&self) -> Text;
    fn task(&self) -> Message;

    fn shows_previews(&self) -> bool {
        true
    }

    fn allows(&self, _action: Action) -> bool {
        true
    }

    fn judge(&mut self, cx: &mut Context, drill: &mut Drill, lock: Lock);
    fn retry(&mut self, cx: &mut Context, drill: &mut Drill);
    fn reveal(&mut self, cx: &mut Context, drill: &mut Drill);
    fn next(&mut self, cx: &mut Context, drill: &mut Drill);

    /// What a hard drop does once the drill is settled.
    fn go_on(&mut self, cx: &mut Context, drill: &mut Drill) {
        self.next(cx, drill);
    }

    fn hear(&mut self, _cx: &mut Context, _drill: &mut Drill, _reply: &Reply) {}

    /// Why there is nothing more to do, once that is so.
    fn parting_words(&self) -> Option<Text> {
        None
    }
}
