//! The starter's model.

use std::rc::Rc;

use tetris_core::{Action, Mode};

use super::handover::{Handover, Progress, StarterGame};
use crate::game::{
    AUTOSAVE_MS, Category, Ending, FIRST_BEATS, GameResult, GameSpec, Interruption, LATE_KEY_MS, Match,
    Pausing, PlayerInput, RESTART_BEATS, Record, Seat,
};
use crate::input::{Control, Focus, InputState};
use crate::model::embed::{HostMessage, HostReporter, HostRequest};
use crate::model::{Model, Notice, Notices, OnView};
use crate::settings::address::{Address, Parameter};
use crate::settings::{Environment, Look, Settings};
use crate::sound::Sound;
use crate::words::{Catalog, Message, text};

/// The app is not fetched until this long after the first move, which so has the page to itself.
const FETCH_DELAY_MS: u32 = 1000;

pub enum StarterScreen {
    Menu,
    Play(Box<Match>),
    Result(Box<GameResult>),
}

pub enum StarterEffect {
    Play(Sound),
    /// These words are for screen readers alone.
    Announce(Message),
    Tell(HostMessage),
    Store(Progress),
    FetchApp {
        delay_ms: u32,
    },
}

pub struct Starter {
    pub screen: StarterScreen,
    pub environment: Environment,
    address: Address,
    settings: Settings,
    catalog: Rc<dyn Catalog>,
    input: InputState,
    notices: Notices,
    /// These give the date, in ms since 1970, and a random number.
    date: fn() -> u64,
    random: fn() -> u32,
    now: f64,
    entries: u32,
    /// The page's time at which the screen appeared.
    entered: f64,
    /// The game on view, as it was last saved.
    current: Option<StarterGame>,
    earlier: Vec<StarterGame>,
    /// The player has asked for something that takes the app.
    is_waiting: bool,
    next_autosave: f64,
    reporter: HostReporter,
    effects: Vec<StarterEffect>,
}

/// The other modes have hints, tools or a bot, which are the app's.
fn can_play(mode: Mode) -> bool {
    !matches!(mode, Mode::Zen | Mode::Practice | Mode::Versus)
}

impl Starter {
    /// Whether it can do all that an address asks. It has no words for a faulty one.
    pub fn can_follow(address: &Address) -> bool {
        address.find_fault().is_ok()
            && address.get(Parameter::Room).is_none()
            && address.mode().is_none_or(can_play)
    }

    pub fn new(
        environment: Environment,
        address: Address,
        catalog: Rc<dyn Catalog>,
        date: fn() -> u64,
        random: fn() -> u32,
        now: f64,
    ) -> Starter {
        let mut starter = Starter {
            screen: StarterScreen::Menu,
            environment,
            address,
            settings: Settings::newcomer(),
            catalog,
            input: InputState::default(),
            notices: Notices::default(),
            date,
            random,
            now,
            entries: 0,
            entered: now,
            current: None,
            earlier: Vec::new(),
            is_waiting: false,
            next_autosave: 0.0,
            reporter: HostReporter::default(),
            effects: vec![StarterEffect::Tell(HostMessage::Ready)],
        };
        if starter.address.autostarts() {
            starter.start_mode(starter.address.mode().unwrap_or(Mode::Original));
            starter.address.forget(Parameter::Autostart);
        }
        starter
    }

    /// The game that the menu's Play starts.
    pub fn offered(&self) -> Option<Category> {
        let mode = self.address.mode().unwrap_or(self.settings.last_mode);
        Some(Category::of(&self.address.apply_to(self.settings.setup(mode, 0)).ok()?))
    }

    pub fn best(&self, category: Category) -> Option<&Record> {
        let records = self.earlier.iter().chain(&self.current).filter_map(|game| game.record.as_ref());
        let rivals = records.filter(|record| record.category() == category);
        rivals.fold(None, |best, record| if record.beats(best) { Some(record) } else { best })
    }

    /// The player has pressed one of the menu's two modes.
    pub fn play(&mut self, mode: Mode) {
        self.settings.last_mode = mode;
        self.start_mode(mode);
    }

    /// The player has pressed End game.
    pub fn finish(&mut self) {
        self.resume();
        if let Some(stage) = self.stage_mut() {
            stage.finish();
        }
    }

    /// Returns false if the request is for a game that only the app can start.
    pub fn serve_host(&mut self, request: HostRequest) -> bool {
        match request {
            HostRequest::Start(asked) => {
                match asked.and_then(|asked| Ok((asked.spec(&self.settings)?, asked.waits))) {
                    Ok((spec, _)) if !can_play(spec.mode()) => return false,
                    Ok((spec, waits)) => {
                        self.start(spec, FIRST_BEATS);
                        if waits {
                            self.interrupt(Interruption::Asked);
                            self.input.awaits_player = true;
                        }
                    }
                    Err(error) => self.effects.push(StarterEffect::Tell(error.into())),
                }
            }
            HostRequest::Pause => self.interrupt(Interruption::Asked),
            HostRequest::Resume => self.resume(),
            HostRequest::GetState => {
                self.effects.push(StarterEffect::Tell(HostMessage::state(self.on_view(), None)))
            }
        }
        true
    }

    /// The player has asked for something that only the app can do. They wait until it comes, or they go on to something else.
    pub fn wait_for_app(&mut self) {
        self.interrupt(Interruption::Covered);
        self.is_waiting = true;
        self.fetch_app();
    }

    pub fn fetch_app(&mut self) {
        self.effects.push(StarterEffect::FetchApp { delay_ms: 0 });
    }

    pub fn app_failed(&mut self) {
        if std::mem::take(&mut self.is_waiting) {
            self.notices.show(Notice::Warning(text::LOAD_FAILED.into()));
        }
    }

    /// Returns `None` in play, where the app must not take over.
    pub fn handover(&self) -> Option<Handover> {
        (!self.is_in_play()).then(|| Handover {
            progress: self.progress(),
            game: self.current.clone(),
            is_best: match &self.screen {
                StarterScreen::Result(result) => Some(result.ending == Ending::NewBest),
                _ => None,
            },
            beats: self.stage().and_then(|stage| stage.clock().countdown()).unwrap_or(0),
            awaits_player: self.input.awaits_player,
            uses_gamepad: self.input.uses_gamepad,
            was_seen: self.now > self.entered,
        })
    }

    /// Saves a running game now and then. Call it after drawing, so that it holds up no key's picture.
    pub fn autosave(&mut self) {
        if self.is_in_play() && self.now >= self.next_autosave {
            self.next_autosave = self.now + AUTOSAVE_MS;
            self.store();
        }
    }

    pub fn take_effects(&mut self) -> Vec<StarterEffect> {
        std::mem::take(&mut self.effects)
    }

    fn is_touched(&self) -> bool {
        self.current.as_ref().is_some_and(|game| game.effort > 0)
    }

    fn progress(&self) -> Progress {
        Progress {
            version: Progress::VERSION,
            prompts: self.settings.prompts.clone(),
            last_mode: self.settings.last_mode,
            games: self.earlier.iter().chain(&self.current).filter(|game| game.effort > 0).cloned().collect(),
        }
    }

    fn store(&mut self) {
        if let (StarterScreen::Play(stage), Some(game)) = (&self.screen, &mut self.current) {
            (game.replay, game.at) = (stage.own().replay().encode().ok(), (self.date)());
        }
        if self.is_touched() {
            self.effects.push(StarterEffect::Store(self.progress()));
        }
    }

    fn show(&mut self, screen: StarterScreen) {
        (self.screen, self.entered, self.is_waiting) = (screen, self.now, false);
        self.entries += 1;
        self.input.leave_screen();
        self.notices.current = None;
    }

    fn leave_game(&mut self) {
        self.store();
        self.earlier.extend(self.current.take().filter(|game| game.effort > 0));
    }

    fn start_mode(&mut self, mode: Mode) {
        if let Ok(spec) = GameSpec::from_address(&self.address, self.settings.setup(mode, (self.random)())) {
            self.start(spec, FIRST_BEATS);
        }
    }

    fn start(&mut self, spec: GameSpec, beats: u32) {
        self.leave_game();
        let (id, conditions, beats) = ((self.random)(), spec.conditions, spec.countdown(beats));
        self.current = Some(StarterGame {
            id,
            replay: None,
            conditions,
            at: 0,
            effort: 0,
            is_given_up: false,
            record: None,
        });
        self.show(StarterScreen::Play(Box::new(Match::solo(
            Seat::keys(spec),
            Pausing::Always,
            beats,
            self.now,
        ))));
    }

    fn restart(&mut self) {
        let (spec, beats) = match &self.screen {
            StarterScreen::Menu => return,
            StarterScreen::Play(stage) => (stage.own().spec(), RESTART_BEATS),
            StarterScreen::Result(result) => (result.spec(), FIRST_BEATS),
        };
        if let Some(game) = &mut self.current {
            game.is_given_up = true;
        }
        let seed = spec.kept_seed().unwrap_or_else(self.random);
        self.start(GameSpec::again(spec.config(), spec.conditions, &self.settings, seed), beats);
    }

    fn act(&mut self, action: Action, pressed: bool) {
        let (StarterScreen::Play(stage), Some(game)) = (&mut self.screen, &mut self.current) else { return };
        if pressed && stage.takes_presses() {
            if game.effort == 0 {
                self.effects.push(StarterEffect::FetchApp { delay_ms: FETCH_DELAY_MS });
            }
            game.effort += 1;
            self.settings.prompts.retain(|prompt| !prompt.is_obeyed(stage.own().state(), Some(action)));
        }
        stage.act(action, pressed);
    }

    fn show_result(&mut self, mut spec: GameSpec) {
        // A game that nobody touched is not kept, and so sets no record.
        spec.conditions.ranked &= self.is_touched();
        let Some(OnView { state, .. }) = self.on_view() else { return };
        let record = Record::new(state, spec.conditions, (self.date)());
        let best = self.best(record.category());
        let is_best = record.pieces > 0 && record.beats(best);
        let result = GameResult::new(spec.replay, spec.conditions, record.at, is_best, best, &self.settings);
        self.effects.push(StarterEffect::Play(record.sound(is_best)));
        self.effects.push(StarterEffect::Announce(result.announcement()));
        if let Some(game) = &mut self.current {
            (game.conditions, game.record) = (spec.conditions, Some(record));
        }
        self.save();
        self.show(StarterScreen::Result(Box::new(result)));
    }
}

impl Model for Starter {
    fn now(&self) -> f64 {
        self.now
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn look(&self) -> Look {
        Look::new(&self.settings, &self.environment, &self.address)
    }

    fn catalog(&self) -> &dyn Catalog {
        &*self.catalog
    }

    fn input(&self) -> &InputState {
        &self.input
    }

    fn input_mut(&mut self) -> &mut InputState {
        &mut self.input
    }

    fn notices(&self) -> &Notices {
        &self.notices
    }

    fn notices_mut(&mut self) -> &mut Notices {
        &mut self.notices
    }

    fn stage(&self) -> Option<&Match> {
        if let StarterScreen::Play(stage) = &self.screen { Some(stage) } else { None }
    }

    fn stage_mut(&mut self) -> Option<&mut Match> {
        if let StarterScreen::Play(stage) = &mut self.screen { Some(stage) } else { None }
    }

    fn on_view(&self) -> Option<OnView<'_>> {
        match &self.screen {
            StarterScreen::Menu => None,
            StarterScreen::Play(stage) => Some(OnView::of(stage)),
            StarterScreen::Result(result) => Some(OnView { state: result.game.state(), is_paused: false }),
        }
    }

    fn depth(&self) -> usize {
        usize::from(!matches!(self.screen, StarterScreen::Menu))
    }

    fn entries(&self) -> u32 {
        self.entries
    }

    fn is_loading(&self) -> bool {
        self.is_waiting
    }

    fn takes(&self, control: Control, _focus: Focus) -> bool {
        match self.screen {
            StarterScreen::Menu => false,
            StarterScreen::Play(_) => {
                matches!(control, Control::Action(_) | Control::Pause | Control::Restart)
            }
            StarterScreen::Result(_) => control == Control::Restart || self.now - self.entered < LATE_KEY_MS,
        }
    }

    fn apply(&mut self, control: Control, pressed: bool) {
        match control {
            _ if self.stage().is_some_and(|stage| stage.ended().is_some()) => {}
            Control::Action(action) => self.act(action, pressed),
            Control::Restart => self.restart(),
            _ => {}
        }
    }

    fn go_back(&mut self) {
        self.leave_game();
        self.show(StarterScreen::Menu);
    }

    fn save(&mut self) {
        self.store();
        // Only the app can file the game with the player's others, so it is wanted now.
        if self.is_touched() {
            self.fetch_app();
        }
    }

    fn advance(&mut self, now: f64) {
        self.now = now;
        let StarterScreen::Play(stage) = &mut self.screen else { return };
        let was_paused = stage.clock().is_paused();
        stage.advance(PlayerInput { now, held: &self.input.held, handling: self.settings.handling });
        self.settings.prompts.retain(|prompt| !prompt.is_obeyed(stage.own().state(), None));
        if self.environment.is_framed {
            self.effects.extend(self.reporter.report(stage).into_iter().map(StarterEffect::Tell));
        }
        if self.is_paused() && !was_paused {
            self.interrupt(Interruption::Unattended);
        }
    }

    fn settle(&mut self) {
        self.advance(self.now);
        // A player who has gone back to their game no longer wants what they asked for.
        self.is_waiting &= !self.is_in_play();
        if let Some(stage) = self.stage().filter(|stage| stage.ended().is_some()) {
            self.show_result(stage.own().spec());
        }
    }
}
