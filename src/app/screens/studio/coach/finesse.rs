//! The finesse trainer: a target, and the fewest keys that reach it.

use tetris_core::modern::finesse::{self, Press, Route};
use tetris_core::modern::{self, Tetromino};
use tetris_core::{Action, Lock, Mode, Setup};

use super::drill::{Drill, Lesson, say, set_task};
use crate::app::context::Cx;
use crate::app::dom::{self, el};
use crate::app::input::{Control, bindings};
use crate::app::screens::studio::Tone;
use crate::app::sound::Phrase;
use crate::app::storage::coach::Coach;
use crate::app::text;
use crate::cells::Style;
use crate::facade::config::random_seed;

/// Each fumble makes a placement as likely as this many that are known.
const FUMBLE_WEIGHT: u32 = 8;

pub struct FinesseTrainer {
    target: Route,
    drill: Drill,
    streak: u32,
    /// The try after a fault is made with the answer in view, and proves nothing.
    has_seen_keys: bool,
}

/// `roll` is any number; placements that have been fumbled take up more of its range.
fn pick(routes: Vec<Route>, fumbles: impl Fn(&Route) -> u32, roll: u32) -> Option<Route> {
    let weight = |route: &Route| 1 + FUMBLE_WEIGHT * fumbles(route);
    let mut left = roll.checked_rem(routes.iter().map(weight).sum())?;
    routes.into_iter().find(|route| left.checked_sub(weight(route)).map(|rest| left = rest).is_none())
}

fn choose_target(cx: &Cx) -> Result<(Route, Drill), String> {
    let coach: Coach = cx.store.load();
    let routes =
        Tetromino::ALL.into_iter().flat_map(|kind| finesse::routes(kind, cx.settings.kicks)).collect();
    let target =
        pick(routes, |route| coach.fumbles(&route.piece), random_seed()).ok_or(text::t("load.failed"))?;
    let mut drill =
        Drill::new(cx, Setup { queue: target.piece.kind().letter().into(), ..cx.setup(Mode::Practice) })?;
    drill.marks = vec![(modern::empty_board().landing(&target.piece), Style::Suggested)];
    Ok((target, drill))
}

/// In the player's own bindings, or by its name alone if the action has no key or is on a button.
fn describe_press(cx: &Cx, press: Press) -> String {
    let name = text::named("control", press.action.name());
    let key = cx.settings.bindings.keys(Control::Action(press.action), Mode::Practice).next();
    let key = key.filter(|_| !dom::media_matches("(pointer: coarse)"));
    let label = key
        .map_or_else(|| name.to_owned(), |code| format!("[{}] {name}", bindings::label(code, &cx.key_names)));
    if press.to_wall { text::fill("finesse.toWall", &[&label]) } else { label }
}

impl FinesseTrainer {
    pub fn new(cx: &Cx) -> Result<FinesseTrainer, String> {
        let (target, drill) = choose_target(cx)?;
        Ok(FinesseTrainer { target, drill, streak: 0, has_seen_keys: false })
    }

    fn show_keys(&mut self, cx: &Cx, message: &str, tone: Tone) {
        let presses =
            self.target.presses.iter().copied().chain([Press { action: Action::HardDrop, to_wall: false }]);
        let keys: Vec<_> = presses.map(|press| describe_press(cx, press)).collect();
        self.has_seen_keys = true;
        say(&text::fill(message, &[&keys.join(" · ")]), tone);
    }
}

impl Lesson for FinesseTrainer {
    const NAME: &str = "finesse";

    fn drill(&self) -> &Drill {
        &self.drill
    }

    fn drill_mut(&mut self) -> &mut Drill {
        &mut self.drill
    }

    fn introduce(&mut self, _cx: &mut Cx) {
        set_task(text::t("finesse.task"));
        el("#game").all(".box").iter().for_each(|preview| _ = preview.show(false));
    }

    /// A soft drop would excuse any number of presses, and a hold would change the piece.
    fn allows(&self, action: Action) -> bool {
        !matches!(action, Action::SoftDrop | Action::Hold)
    }

    fn judge(&mut self, cx: &mut Cx, lock: Lock) {
        let is_on_target = finesse::footprint(&lock.piece) == finesse::footprint(&self.target.piece);
        let is_clean = is_on_target && lock.faults == 0;
        if !self.has_seen_keys {
            cx.store.update(&|coach: &mut Coach| coach.note_try(&self.target.piece, is_clean));
        }
        cx.sound.play(if is_clean { Phrase::CLEAR } else { Phrase::GARBAGE });
        self.streak = if is_clean { self.streak + 1 } else { 0 };
        if is_clean {
            self.next(cx);
            say(&text::fill("finesse.right", &[&self.streak]), Tone::Good);
        } else {
            self.retry(cx);
            self.show_keys(cx, if is_on_target { "finesse.fault" } else { "finesse.missed" }, Tone::Bad);
        }
    }

    fn retry(&mut self, cx: &mut Cx) {
        self.drill.reset(cx);
    }

    fn reveal(&mut self, cx: &mut Cx) {
        self.show_keys(cx, "finesse.keys", Tone::Plain);
    }

    fn next(&mut self, cx: &mut Cx) {
        if let Ok((target, drill)) = choose_target(cx) {
            *self = FinesseTrainer { target, drill, streak: self.streak, has_seen_keys: false };
            say("", Tone::Plain);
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
        let fumbled = routes[4].clone();
        let rolls = routes.len() as u32 + FUMBLE_WEIGHT;
        let picks =
            (0..rolls).map(|roll| pick(routes.clone(), |route| u32::from(*route == fumbled), roll).unwrap());
        assert_eq!(picks.filter(|route| *route == fumbled).count() as u32, 1 + FUMBLE_WEIGHT);
    }
}
