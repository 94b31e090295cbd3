//! What the trainers share: a position to play from, marks on its board, and a line of feedback.

use tetris_core::modern::Batch;
use tetris_core::{Action, Config, Error, Handling, Lock, Piece, Playback, Replay, Setup, State};
use tetris_play::cells::Mark;
use tetris_play::game::{Conditions, GameSpec, Match, Pausing, PlayerInput, Seat};
use tetris_play::words::{Message, Status, Text, Tone, text};

use crate::context::Context;
use crate::engine::Reply;
use crate::screens::hint::needs_hold;

pub struct Drill {
    pub game: Match,
    pub marks: Vec<Mark>,
    pub(super) status: Option<Status>,
    /// The move that is being shown, if one is.
    pub(super) shown: Option<Piece>,
    /// Once this is set, the piece no longer moves, and a hard drop calls [`Exercise::go_on`] instead.
    pub is_settled: bool,
    /// Where pieces fall by themselves, time stands still until the player has pressed a key.
    pub(super) has_begun: bool,
}

impl Drill {
    pub(super) fn new(cx: &Context, config: Config) -> Drill {
        Drill::of(cx, GameSpec::new(config, Conditions::default()))
    }

    /// Starts a drill whose solutions may need the piece stopped part of the way down. An instant soft drop
    /// cannot do that, so a player who has one gets the default soft drop here.
    pub(super) fn with_stepped_drop(cx: &Context, position: &Config) -> Result<Drill, Error> {
        let own = cx.settings.handling;
        let handling = if own.soft_drop == 0 {
            Handling { soft_drop: Handling::default().soft_drop, ..own }
        } else {
            own
        };
        let conditions = Conditions { keeps_handling: handling != own, ..Conditions::default() };
        Ok(Drill::of(
            cx,
            GameSpec::new((Setup { handling, ..position.setup().clone() }).validate()?, conditions),
        ))
    }

    fn of(cx: &Context, spec: GameSpec) -> Drill {
        let game = Match::solo(Seat::keys(spec), Pausing::Always, 0, cx.now);
        Drill { game, marks: Vec::new(), status: None, shown: None, is_settled: false, has_begun: false }
    }

    /// Starts the drill again, with these batches of garbage waiting.
    pub(super) fn with_garbage(self, cx: &Context, batches: impl Iterator<Item = Batch>) -> Drill {
        let spec = self.game.own().spec();
        Drill::of(cx, GameSpec { replay: Replay::with_garbage(spec.config().clone(), batches), ..spec })
    }

    pub fn state(&self) -> &State {
        self.game.own().state()
    }

    /// Catches up with the page's time, and returns the lock if gravity has made one.
    pub(super) fn advance(&mut self, player: PlayerInput) -> Option<Lock> {
        if self.state().modern().is_none() && (!self.has_begun || self.is_settled) {
            self.game.stand_still(player.now);
        }
        self.game.advance(player).first().map(|locked| locked.lock)
    }

    /// Goes back to the drill's starting position, and keeps its marks.
    pub(super) fn reset(&mut self, cx: &Context) {
        let position = self.state().config();
        if let Ok(config) = (Setup { held: None, ..position.setup().clone() }).validate() {
            let fresh = Drill::of(cx, GameSpec::new(config, self.game.own().spec().conditions))
                .with_garbage(cx, self.game.own().replay().first_garbage());
            *self = Drill { marks: std::mem::take(&mut self.marks), ..fresh };
        }
    }

    /// Goes back to where the piece in play appeared, before any hold.
    pub(super) fn reset_piece(&mut self, cx: &Context) {
        let (spec, pieces) = (self.game.own().spec(), self.state().pieces());
        let mut playback = Playback::new(spec.replay);
        playback.seek_piece(pieces);
        *self = Drill::of(cx, GameSpec { replay: playback.take_over().replay().clone(), ..spec });
    }

    pub fn status(&self) -> Option<Status> {
        if needs_hold(self.shown.as_slice(), self.state()) {
            let can_hold = self.state().modern().is_some_and(|modern| modern.can_hold());
            Tone::Plain.of(if can_hold { text::HINT_HOLD } else { text::TRAINER_HOLD_SPENT })
        } else {
            self.status.clone()
        }
    }
}

/// The behaviour that differs from one trainer to another.
pub trait Exercise {
    fn title(&self) -> Text;
    fn task(&self) -> Message;

    /// What stands beside the board, such as a rating or a clock. Each figure has its title.
    fn figures(&self) -> Vec<(Text, Message)> {
        Vec::new()
    }

    /// The height to which the stack must come down, if that is the task.
    fn goal_height(&self) -> Option<u32> {
        None
    }

    fn shows_previews(&self) -> bool {
        true
    }

    /// How many next pieces belong to the task, if the rest are to be hidden.
    fn pieces_to_come(&self, _drill: &Drill) -> Option<usize> {
        None
    }

    /// Whether the task can be tried again, and its answer shown.
    fn offers_help(&self) -> bool {
        true
    }

    fn next_title(&self) -> Text {
        text::TRAINER_NEXT
    }

    /// Catches up with the page's time.
    fn advance(&mut self, _cx: &mut Context, _drill: &mut Drill) {}

    fn allows(&self, _action: Action) -> bool {
        true
    }

    fn judge(&mut self, cx: &mut Context, drill: &mut Drill, lock: Lock);
    fn retry(&mut self, cx: &mut Context, drill: &mut Drill);
    fn restart(&mut self, cx: &mut Context, drill: &mut Drill) {
        self.retry(cx, drill);
    }

    fn reveal(&mut self, cx: &mut Context, drill: &mut Drill);
    fn next(&mut self, cx: &mut Context, drill: &mut Drill);

    /// What a hard drop does once the drill is settled.
    fn go_on(&mut self, cx: &mut Context, drill: &mut Drill) {
        self.next(cx, drill);
    }

    /// Whether the position can be thrown away for good.
    fn can_discard(&self) -> bool {
        false
    }

    fn discard(&mut self, _cx: &mut Context, _drill: &mut Drill) {}

    /// Called when what is stored may have changed.
    fn reread(&mut self, _cx: &mut Context, _drill: &mut Drill) {}

    fn receive(&mut self, _cx: &mut Context, _drill: &mut Drill, _reply: &Reply) {}

    /// Why there is nothing more to do, once that is so.
    fn exit_message(&self) -> Option<Text> {
        None
    }
}
