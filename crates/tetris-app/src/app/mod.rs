//! The whole app. For each thing that happens it is advanced to that moment, told of it, and settled.

mod events;

mod input;

mod navigation;
mod stack;
mod touch;

use std::any::Any;
use std::rc::Rc;

pub use self::events::{Command, Event};

use self::stack::Stack;
use crate::address::{Address, Parameter};
use crate::context::{Context, EngineState};
use crate::device::{Device, Surroundings};
use crate::effect::Effect;
use crate::embed::HostMessage;
use crate::input::Control;
use crate::input::gamepad::Gamepads;
use crate::input::gesture::Gesture;
use crate::link;
use crate::notice::{Notice, Offer};
use crate::play::{Interruption, Match, News, Pausing};
use crate::route::{Move, Route};
use crate::screens::room::Room;
use crate::screens::{AnyScreen, Commands, Screen, launch};
use crate::store::held_seat::HeldSeat;
use crate::store::{self, Store};
use crate::words::text;

/// In case the tab dies unannounced. A long game, which takes longer to write, is saved less often.
const AUTOSAVE_MS: f64 = 2000.0;

pub struct App {
    cx: Context,
    screens: Stack,

    /// Until it is ready, its moves are those that its address asks for, not the player.
    is_ready: bool,
    /// The host page has set a game up, and it is to begin at the player's first press.
    awaits_player: bool,
    /// A Shift that is down, and acts only once it is known not to be part of Shift+Tab.
    deferred_key: Option<(String, Control)>,
    /// When a key last let go of the hard drop.
    drop_released: f64,
    gamepads: Gamepads,
    /// The finger on the board, by pointer id.
    gesture: Option<(i32, Gesture)>,
    /// The score, lines and level that the host page last heard of.
    totals: Option<(u64, u32, u32)>,
    next_autosave: f64,
}

impl App {
    /// `fragment` is the end of the address, from its `#` on.
    pub fn new(
        device: Rc<dyn Device>,
        surroundings: Surroundings,
        address: Address,
        fragment: &str,
        now: f64,
    ) -> App {
        let mut store = Store::new(device.clone());
        store::migrate(&mut store);
        let mut app = App::with(Context::new(device, store, surroundings, address, now), Stack::default());
        let cx = &mut app.cx;
        if let Err(message) = cx.address.check() {
            cx.warn(message);
        } else if link::is_ours(fragment) {
            cx.go(Move::Open(Route::Link(fragment.to_owned())));
        } else if let Some(code) = cx.address.get(Parameter::Room) {
            cx.go(Move::Open(Route::Room(code.to_owned())));
        } else if cx.address.autostarts() {
            launch::autostart(cx);
        } else if let Some(code) = HeldSeat::find(cx) {
            cx.notify(Notice::Offer(text::ONLINE_MATCH_GOES_ON, Offer::Rejoin(code)));
        }
        app.screens.enter(&mut app.cx);
        app
    }

    fn with(cx: Context, screens: Stack) -> App {
        App {
            cx,
            screens,

            is_ready: false,
            awaits_player: false,
            deferred_key: None,
            drop_released: f64::MIN,
            gamepads: Gamepads::default(),
            gesture: None,
            totals: None,
            next_autosave: 0.0,
        }
    }

    pub fn context(&self) -> &Context {
        &self.cx
    }

    pub fn top(&self) -> &AnyScreen {
        self.screens.top()
    }

    /// The top screen, if it is of this kind.
    pub fn screen<S: Screen>(&self) -> Option<&S> {
        (&**self.top() as &dyn Any).downcast_ref()
    }

    /// The room that the player is in, though another screen may cover it.
    pub fn room(&self) -> Option<&Room> {
        self.screens.above_menu().iter().find_map(|screen| match screen {
            AnyScreen::Room(room) => Some(room.as_ref()),
            _ => None,
        })
    }

    /// It changes whenever a screen comes to the top, or the top one must be laid out afresh.
    pub fn entries(&self) -> u32 {
        self.screens.entries + self.cx.scenes
    }

    pub fn is_at_menu(&self) -> bool {
        self.screens.depth() == 0
    }

    /// How many screens are open above the menu.
    pub fn depth(&self) -> usize {
        self.screens.depth()
    }

    /// How many times Back can be pressed within the game. A game in play is paused first, since on a
    /// phone Back is easy to brush.
    pub fn steps_back(&self) -> usize {
        self.depth() + usize::from(self.is_in_play())
    }

    /// Whether the address should still have the link that it came with.
    pub fn shows_link(&self) -> bool {
        self.cx.link_depth.is_some()
    }

    pub fn is_leaving(&self) -> bool {
        self.cx.next_move.is_some()
    }

    pub fn awaits_player(&self) -> bool {
        self.awaits_player
    }

    /// Whether the player is waiting for the engine.
    pub fn is_loading(&self) -> bool {
        let needs_engine = self.cx.engine == EngineState::Loading && !self.is_at_menu();
        needs_engine || self.top().stage().is_some_and(|stage| self.is_in_play() && !stage.is_ready())
    }

    /// The top screen's match, if it has one that pauses behind the pause screen.
    fn pausable(&self) -> Option<&Match> {
        self.top().stage().filter(|stage| stage.pausing() == Pausing::Always)
    }

    /// Whether the top screen is a game that is paused.
    pub fn is_paused(&self) -> bool {
        self.pausable().is_some_and(|stage| stage.clock().is_paused())
    }

    fn is_in_play(&self) -> bool {
        self.pausable().is_some_and(|stage| !stage.clock().is_paused())
    }

    /// The page's time at which it must be advanced, whatever the top screen has to draw.
    pub fn next_wake(&self) -> Option<f64> {
        let stages = self.screens.covered().iter().filter_map(|screen| screen.stage());
        let changes = stages.filter_map(|stage| stage.clock().page_time(stage.next_change()?));
        let own = self.screens.above_menu().iter().filter_map(|screen| screen.next_wake()).reduce(f64::min);
        if self.gamepads.any() { Some(self.cx.now) } else { changes.chain(own).reduce(f64::min) }
    }

    /// Runs every open screen up to a time on the page's clock.
    pub fn advance(&mut self, now: f64) {
        self.cx.now = now;
        let was_paused = self.is_paused();
        self.screens.each(&mut self.cx, &|screen, cx| screen.advance(cx));
        if self.is_paused() && !was_paused {
            self.interrupt(Interruption::Unattended);
        }
        self.report();
    }

    /// Hands a command to the top screen, if it is of this kind.
    pub fn command<S: Commands>(&mut self, command: S::Command) {
        if let Some(screen) = (&mut **self.screens.top_mut() as &mut dyn Any).downcast_mut::<S>() {
            screen.command(&mut self.cx, command);
        }
    }

    /// Makes whatever moves have been asked for. The top screen is then ready to be drawn.
    pub fn settle(&mut self) {
        self.advance(self.cx.now);
        while let Some((next, words)) = self.cx.next_move.take() {
            if self.navigate(next, words) {
                self.advance(self.cx.now);
            }
        }
        if let Some(trouble) = self.cx.store.take_trouble() {
            self.cx.warn(trouble);
        }
        if !self.is_ready {
            self.is_ready = true;
            self.cx.request(Effect::Tell(HostMessage::Ready));
        }
    }

    /// What has happened on the top screen's own board since the last call.
    pub fn take_news(&mut self) -> News {
        self.screens.top_mut().stage_mut().map(Match::take_news).unwrap_or_default()
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.cx.effects)
    }

    /// Saves a running game now and then. Call it after drawing, so that it holds up no key's picture.
    pub fn autosave(&mut self) {
        let Some(stage) = self.pausable().filter(|_| self.cx.now >= self.next_autosave) else { return };
        let inputs: usize = stage.seats().iter().map(|seat| seat.replay().inputs().len()).sum();
        self.next_autosave = self.cx.now + AUTOSAVE_MS + inputs as f64;
        self.screens.top_mut().keep(&mut self.cx);
        self.cx.store.retry();
    }

    /// Lets go of every key, stops the clock if it may be stopped, and saves.
    fn interrupt(&mut self, interruption: Interruption) {
        self.release_all();
        let screen = self.screens.top_mut();
        if let Some(stage) = screen.stage_mut() {
            stage.interrupt(interruption);
        }
        screen.keep(&mut self.cx);
        self.cx.store.retry();
    }

    pub fn resume(&mut self) {
        self.awaits_player = false;
        if let Some(stage) = self.screens.top_mut().stage_mut() {
            stage.resume(self.cx.now);
        }
    }

    /// Tells the host page of changes in the player's game.
    fn report(&mut self) {
        let stage = self.screens.top_mut().stage_mut();
        let Some(stage) = stage.filter(|stage| self.cx.surroundings.is_framed && stage.own().is_players())
        else {
            return;
        };
        let state = stage.own().state();
        let totals @ (score, lines, level) = (state.score(), state.lines(), state.level());
        if self.totals.replace(totals).is_some_and(|before| before != totals) {
            self.cx.request(Effect::Tell(HostMessage::Score { score, lines, level }));
        }
        if stage.report_end() {
            let (state, replay) = (Box::new(stage.own().state().clone()), stage.own().replay().encode().ok());
            self.cx.request(Effect::Tell(HostMessage::End { state, replay }));
        }
    }
}
