//! The finesse trainer: a target, and the fewest keys that reach it.

use tetris_core::modern::finesse::{self, Press, Route};
use tetris_core::modern::{self, Tetromino};
use tetris_core::{Action, Error, Lock, Mode, Setup};
use tetris_play::cells::Style;
use tetris_play::input::Control;
use tetris_play::sound::Sound;
use tetris_play::words::{Message, Text, Tone, text};

use super::drill::{Drill, Exercise};
use crate::context::Context;
use crate::context::effect::Effect;
use crate::screens::lesson;
use crate::store::coach::Coach;

/// Each fumble makes a placement as likely as this many that are known.
const FUMBLE_WEIGHT: u32 = 8;

pub struct Finesse {
    target: Route,
    streak: u32,
    /// The try after a fault is made with the answer in view, and proves nothing.
    has_seen_keys: bool,
}

/// Picks a placement by the random number `roll`. Placements that have been fumbled are more likely.
fn pick(routes: &[Route], fumbles: impl Fn(&Route) -> u32, roll: u32) -> &Route {
    let weight = |route: &Route| (1 + FUMBLE_WEIGHT * fumbles(route)) as usize;
    let lots: Vec<_> = routes.iter().flat_map(|route| std::iter::repeat_n(route, weight(route))).collect();
    lots[roll as usize % lots.len()]
}

/// Names a press with the player's key for it, or by its action alone if it has no key or the device is handheld.
fn describe_press(cx: &Context, press: Press) -> Message {
    let control = Control::Action(press.action);
    let label = match cx.settings.bindings.keys(control, Mode::Practice).next() {
        Some(code) if !cx.environment.is_handheld => Message::Joined(
            "",
            vec!["[".into(), cx.input.key_names.label(code), "] ".into(), control.title()],
        ),
        _ => control.title(),
    };
    if press.to_wall { text::FINESSE_TO_WALL.with([label]) } else { label }
}

impl Finesse {
    pub fn start(cx: &mut Context) -> Result<(Finesse, Drill), Error> {
        let coach: Coach = cx.store.load();
        let available = lesson::available_actions(cx);
        let routes = Tetromino::ALL.into_iter().flat_map(|kind| finesse::routes(kind, cx.settings.kicks));
        let routes: Vec<_> = routes
            .filter(|route| route.presses.iter().all(|press| available.contains(&press.action)))
            .collect();
        let target = pick(&routes, |route| coach.fumbles(&route.piece), cx.device.random()).clone();
        let setup = Setup { queue: target.piece.kind().letter().into(), ..cx.setup(Mode::Practice) };
        let mut drill = Drill::new(cx, setup.validate()?);
        drill.marks = vec![(modern::empty_board().landing(&target.piece), Style::Suggested)];
        Ok((Finesse { target, streak: 0, has_seen_keys: false }, drill))
    }

    fn show_keys(&mut self, cx: &Context, drill: &mut Drill, message: Text, tone: Tone) {
        let presses =
            self.target.presses.iter().copied().chain([Press { action: Action::HardDrop, to_wall: false }]);
        let keys = presses.map(|press| describe_press(cx, press)).collect();
        self.has_seen_keys = true;
        drill.status = tone.of(message.with([Message::Joined(" · ", keys)]));
    }
}

impl Exercise for Finesse {
    fn title(&self) -> Text {
        text::PAGE_FINESSE
    }

    fn task(&self) -> Message {
        text::FINESSE_TASK.into()
    }

    fn figures(&self) -> Vec<(Text, Message)> {
        vec![(text::FINESSE_STREAK, Message::number(self.streak))]
    }

    fn shows_previews(&self) -> bool {
        false
    }

    /// A soft drop would excuse any number of presses, and a hold would change the piece.
    fn allows(&self, action: Action) -> bool {
        !matches!(action, Action::SoftDrop | Action::Hold)
    }

    fn judge(&mut self, cx: &mut Context, drill: &mut Drill, lock: Lock) {
        let is_on_target = finesse::footprint(&lock.piece) == finesse::footprint(&self.target.piece);
        let is_clean = is_on_target && drill.game.own().tally().faults(1) == 0;
        if !self.has_seen_keys {
            cx.store.update(|coach: &mut Coach| coach.note_try(&self.target.piece, is_clean));
        }
        if is_clean {
            cx.play(Sound::Clear { combo: 0 });
            self.streak += u32::from(!self.has_seen_keys);
            self.next(cx, drill);
            cx.request(Effect::CallOut(text::FINESSE_RIGHT.into()));
        } else {
            cx.play(Sound::Garbage);
            self.streak = 0;
            drill.reset(cx);
            self.show_keys(
                cx,
                drill,
                if is_on_target { text::FINESSE_FAULT } else { text::FINESSE_MISSED },
                Tone::Bad,
            );
        }
    }

    fn retry(&mut self, cx: &mut Context, drill: &mut Drill) {
        let status = drill.status.take();
        drill.reset(cx);
        drill.status = status;
    }

    fn reveal(&mut self, cx: &mut Context, drill: &mut Drill) {
        self.show_keys(cx, drill, text::FINESSE_KEYS, Tone::Plain);
    }

    fn next(&mut self, cx: &mut Context, drill: &mut Drill) {
        if let Ok((next, next_drill)) = Finesse::start(cx) {
            (*self, *drill) = (Finesse { streak: self.streak, ..next }, next_drill);
        }
    }
}

#[cfg(test)]
mod tests {
    use tetris_core::modern::Kicks;

    use super::*;

    #[test]
    fn a_fumbled_placement_is_asked_more_often() {
        let routes = finesse::routes(Tetromino::O, Kicks::Srs);
        let fumbled = &routes[4];
        let rolls = routes.len() as u32 + FUMBLE_WEIGHT;
        let picks = (0..rolls).map(|roll| pick(&routes, |route| u32::from(route == fumbled), roll));
        assert_eq!(picks.filter(|&route| route == fumbled).count() as u32, 1 + FUMBLE_WEIGHT);
    }
}
