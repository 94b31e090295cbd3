//! Watching a replay: play, scrub, step, and take over.

use tetris_core::{Action, Actions, Event, Mode, Ms, Playback, Replay, State};

use super::practice;
use crate::app::context::Cx;
use crate::app::dom::{self, El, el};
use crate::app::input::Control;
use crate::app::route::{Page, Route, Ticket};
use crate::app::screens::Screen;
use crate::app::stage::{Stage, figures};
use crate::app::tally::Tally;
use crate::app::{format, text};

/// The replay waits through any longer gap between frames, as when the page is hidden.
const LONGEST_FRAME_MS: f64 = 250.0;
/// A key stays lit this long after its press, so that the briefest tap shows.
const AFTERGLOW_MS: Ms = 60;

pub struct Viewer {
    playback: Playback,
    tally: Tally,
    stage: Stage,
    time: f64,
    /// In percent.
    speed: u32,
    /// The page's time at the last frame, while playing.
    last_frame: Option<f64>,
    has_been_shown: bool,
    lit_keys: Actions,
}

impl Viewer {
    pub fn new(replay: Replay) -> Viewer {
        let mut playback = Playback::new(replay);
        let tally = Tally::of(&mut playback);
        playback.seek_piece(0);
        let (stage, lit_keys) = (Stage::default(), Actions::default());
        Viewer {
            playback,
            tally,
            stage,
            time: 0.0,
            speed: 100,
            last_frame: None,
            has_been_shown: false,
            lit_keys,
        }
    }

    fn end(&self) -> Ms {
        self.playback.replay().end()
    }

    fn set_playing(&mut self, cx: &Cx, is_playing: bool) {
        self.last_frame = is_playing.then_some(cx.now);
        let label = text::t(if is_playing { "control.pause" } else { "viewer.play" });
        el("#toggle").toggle("data-playing", is_playing).set("aria-label", label).set("title", label);
    }

    /// Stops, and moves without the sounds and flashes of what lies between.
    fn jump(&mut self, cx: &Cx, seek: impl FnOnce(&mut Playback)) {
        seek(&mut self.playback);
        self.playback.take_cues();
        self.stage.forget_locks();
        self.time = self.playback.state().time().into();
        self.set_playing(cx, false);
    }

    fn step(&mut self, cx: &Cx, is_forward: bool) {
        let state = self.playback.state();
        let is_mid_piece = state.time() > state.last_lock().map_or(0, |lock| lock.time);
        let pieces = if is_forward {
            state.pieces() + 1
        } else {
            state.pieces().saturating_sub(u32::from(!is_mid_piece))
        };
        self.jump(cx, |playback| playback.seek_piece(pieces));
    }

    fn toggle(&mut self, cx: &Cx) {
        let was_playing = self.last_frame.is_some();
        if !was_playing && self.time >= self.end().into() {
            self.jump(cx, |playback| playback.seek_piece(0));
        }
        self.set_playing(cx, !was_playing);
    }

    fn show_keys(&mut self) {
        let (state, inputs) =
            (self.playback.state(), &self.playback.replay().inputs()[..self.playback.inputs_used()]);
        let mut lit = state.down();
        for input in inputs.iter().rev().take(32).take_while(|input| input.time + AFTERGLOW_MS > state.time())
        {
            if let Event::Key { action, pressed: true } = input.event {
                lit.set(action, true);
            }
        }
        if std::mem::replace(&mut self.lit_keys, lit) != lit {
            for (key, action) in el("#viewer").all(".keys i").iter().zip(Action::ALL) {
                key.toggle("data-down", lit.has(action));
            }
        }
    }

    /// At the end of a lost or won game there is no piece to play, so it goes back to the last one.
    fn rewind_if_ended(&mut self, cx: &Cx) {
        if !self.playback.state().is_playing() {
            let pieces = self.playback.state().pieces().saturating_sub(1);
            self.jump(cx, |playback| playback.seek_piece(pieces));
        }
    }
}

impl Screen for Viewer {
    fn show(&mut self, cx: &mut Cx) {
        let (config, panel) = (self.playback.replay().config(), el("#viewer"));
        self.stage = Stage::open(cx, config, "watch", figures::live(config.mode()));
        panel.find("[name=time]").set("max", &self.end().to_string());
        panel.find("[name=speed]").set_value(&self.speed.to_string());
        panel.find("[data-do=practise]").show(self.playback.state().modern().is_some());
        panel.all(".keys i").iter().for_each(|key| _ = key.toggle("data-down", false));
        self.lit_keys = Actions::default();
        let is_first_showing = !std::mem::replace(&mut self.has_been_shown, true);
        self.set_playing(cx, is_first_showing);
    }

    fn advance(&mut self, cx: &mut Cx) {
        let Some(last) = self.last_frame.filter(|&last| cx.now > last) else { return };
        self.last_frame = Some(cx.now);
        self.time += (cx.now - last).min(LONGEST_FRAME_MS) * f64::from(self.speed) / 100.0;
        self.playback.seek(self.time as Ms);
        if self.time >= self.end().into() {
            self.set_playing(cx, false);
        }
    }

    fn draw(&mut self, cx: &mut Cx) -> Option<f64> {
        let cues = self.playback.take_cues();
        let (state, panel) = (self.playback.state(), el("#viewer"));
        self.tally.count_keys(self.playback.replay().inputs(), self.playback.inputs_used());
        self.stage.draw(cx, state, &self.tally, &[]);
        if self.speed <= 200 {
            self.stage.react(cx, state, cues);
        }
        let place = format!("{} / {}", format::seconds(state.time()), format::seconds(self.end()));
        panel.find("[name=time]").set_value(&state.time().to_string()).set("aria-valuetext", &place);
        panel.find("output").text(&place);
        self.show_keys();
        self.last_frame
    }

    fn is_still(&self) -> bool {
        self.last_frame.is_none()
    }

    fn set_still(&mut self, cx: &Cx, is_still: bool) {
        self.set_playing(cx, !is_still);
    }

    fn state(&self) -> Option<&State> {
        Some(self.playback.state())
    }

    fn takes(&self, _cx: &Cx, control: Control) -> bool {
        super::coach::is_steering(control, &[Action::Left, Action::Right, Action::HardDrop])
    }

    fn act(&mut self, cx: &mut Cx, action: Action, pressed: bool) {
        match action {
            _ if !pressed => {}
            Action::Left | Action::Right => self.step(cx, action == Action::Right),
            Action::HardDrop => self.toggle(cx),
            _ => {}
        }
    }

    fn command(&mut self, cx: &mut Cx, name: &str, _button: &El) {
        match name {
            "toggle" => self.toggle(cx),
            "previous" | "next" => self.step(cx, name == "next"),
            "take-over" => {
                self.rewind_if_ended(cx);
                let ticket = Ticket::past(self.playback.take_over().replay().clone());
                cx.open(Route::with_ticket(
                    if ticket.mode() == Mode::Practice { Page::Practice } else { Page::Play },
                    ticket,
                ));
            }
            "practise" => {
                self.rewind_if_ended(cx);
                practice::open_position(cx, self.playback.state());
            }
            "review" => cx.look_back(Page::Review, self.playback.replay()),
            "copy" => cx.copy_link(self.playback.replay()),
            _ => {}
        }
    }

    fn edit(&mut self, cx: &mut Cx, field: &El, _is_final: bool) {
        match (field.attr("name").as_str(), field.value().parse()) {
            ("speed", Ok(speed)) => self.speed = speed,
            ("time", Ok(time)) => self.jump(cx, |playback| playback.seek(time)),
            _ => {}
        }
    }

    /// On the scrub bar, the browser's own step of a millisecond would be no use.
    fn capture(&mut self, cx: &mut Cx, code: &str) -> bool {
        let is_scrubbing = dom::focused().attr("name") == "time";
        let is_step = is_scrubbing && matches!(code, "ArrowLeft" | "ArrowRight" | "Pad14" | "Pad15");
        if is_step {
            self.step(cx, matches!(code, "ArrowRight" | "Pad15"));
        }
        is_step
    }
}
