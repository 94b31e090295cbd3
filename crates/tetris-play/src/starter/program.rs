//! The starter's model.

use std::rc::Rc;

use tetris_core::{Action, Mode, Setup};

use super::handover::{GameStatus, Handover, OnStage, Progress, StarterGame};
use crate::game::{
    AUTOSAVE_MS, Category, FIRST_BEATS, GameSpec, Interruption, Match, Pausing, PlayerInput, RESTART_BEATS,
    Seat,
};
use crate::input::{Control, Focus, InputState};
use crate::model::embed::{AskedGame, HostMessage, HostReporter, HostRequest};
use crate::model::{Model, Notice, Notices, OnView};
use crate::settings::address::{Address, Parameter};
use crate::settings::{Environment, Look, Settings};
use crate::words::{Catalog, text};

/// The app is not fetched until this long after the first move, so that loading it does not slow that move.
const FETCH_DELAY_MS: u32 = 1000;

pub enum StarterEffect {
    Tell(HostMessage),
    /// [`Starter::progress`] is to be stored.
    Store,
    FetchApp {
        delay_ms: u32,
    },
}

/// What the player is waiting for, which only the app can give them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    Screen,
    /// The screen that the link in the page's address leads to.
    Link,
    HostsGame,
    Gamepad,
    Result,
}

impl Wait {
    /// Whether a game stands still meanwhile. A player who goes back to it then no longer wants what they asked for.
    fn pauses(self) -> bool {
        matches!(self, Wait::Screen | Wait::Link)
    }
}

pub struct Starter {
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
    /// The game on view, which is the last in `progress`, or `None` if the menu is on view.
    stage: Option<Match>,
    progress: Progress,
    entries: u32,
    waiting: Option<Wait>,
    next_autosave: f64,
    reporter: HostReporter,
    effects: Vec<StarterEffect>,
}

/// Whether the starter can play a mode. The others need their look, hints, tools or a bot, which only the app has.
fn can_play(mode: Mode) -> bool {
    !matches!(mode, Mode::Classic | Mode::Zen | Mode::Practice | Mode::Versus)
}

impl Starter {
    /// Whether the starter can do all that an address asks. It lacks the strings to explain a faulty address.
    pub fn can_follow(address: &Address) -> bool {
        address.find_fault().is_ok() && address.place().is_none() && address.mode().is_none_or(can_play)
    }

    pub fn new(
        environment: Environment,
        address: Address,
        catalog: Rc<dyn Catalog>,
        date: fn() -> u64,
        random: fn() -> u32,
        now: f64,
    ) -> Starter {
        let settings = Settings::newcomer();
        let progress = Progress {
            version: Progress::VERSION,
            prompts: Vec::new(),
            last_mode: settings.last_mode,
            games: Vec::new(),
        };
        let mut starter = Starter {
            environment,
            address,
            settings,
            catalog,
            input: InputState::default(),
            notices: Notices::default(),
            date,
            random,
            now,
            stage: None,
            progress,
            entries: 0,
            waiting: None,
            next_autosave: 0.0,
            reporter: HostReporter::default(),
            effects: Vec::new(),
        };
        starter.tell(HostMessage::Ready);
        if starter.address.autostarts() {
            starter.start_mode(starter.address.mode().or(Some(Mode::Original)));
            starter.address.forget(Parameter::Autostart);
        }
        starter
    }

    /// Returns the category of the game that the menu's Play button starts.
    pub fn offered(&self) -> Option<Category> {
        Some(Category::of(self.new_game(self.offered_mode())?.config()))
    }

    /// Starts the mode that the player has picked in the menu or, with `None`, the game that it offers.
    pub fn play(&mut self, mode: Option<Mode>) {
        self.progress.last_mode = mode.or(self.offered_mode());
        self.start_mode(self.progress.last_mode);
    }

    /// Ends the game, for when the player presses End game.
    pub fn finish(&mut self) {
        if let Some(stage) = &mut self.stage {
            stage.resume(self.now);
            stage.finish();
        }
    }

    /// Starts the game that a host page asks for. Returns false if only the app can start it, or say what is wrong with it.
    pub fn start_for_host(&mut self, asked: &AskedGame) -> bool {
        let Some(spec) = asked.spec(&self.settings).ok().filter(|spec| can_play(spec.mode())) else {
            return false;
        };
        self.start(&spec, FIRST_BEATS);
        if asked.waits {
            self.interrupt(Interruption::Asked);
            self.input.awaits_player = true;
        }
        true
    }

    pub fn serve_host(&mut self, request: HostRequest) {
        match request {
            HostRequest::Pause => self.interrupt(Interruption::Asked),
            HostRequest::Resume => self.resume(),
            HostRequest::GetState => self.tell(HostMessage::state(self.on_view(), None)),
        }
    }

    /// Pauses and fetches the app, for something that only the app can do. The player waits until it comes, or goes on
    /// to something else.
    pub fn wait_for_app(&mut self, wait: Wait) {
        if wait.pauses() {
            self.interrupt(Interruption::Covered);
        }
        self.waiting = Some(wait);
        self.fetch_app();
    }

    pub fn waiting(&self) -> Option<Wait> {
        self.waiting
    }

    pub fn fetch_app(&mut self) {
        self.effects.push(StarterEffect::FetchApp { delay_ms: 0 });
    }

    pub fn app_failed(&mut self) {
        if self.waiting.take().is_some() {
            self.notices.show(Notice::Warning(text::LOAD_FAILED.into()));
        }
    }

    /// Brings the record of the game on view up to date, and returns all that the player has done.
    pub fn progress(&mut self) -> &Progress {
        if let (Some(stage), Some(game)) = (&self.stage, self.progress.games.last_mut())
            && game.status == GameStatus::Unfinished
            && let Ok(replay) = stage.own().replay().encode()
        {
            (game.replay, game.at) = (replay, (self.date)());
            if stage.ended().is_some() {
                game.status = GameStatus::Ended;
            }
        }
        self.progress.prompts.clone_from(&self.settings.prompts);
        &self.progress
    }

    /// Returns what the app needs to take over, or `None` while the player would notice the switch: with a key or a finger
    /// down, or in a running countdown.
    pub fn handover(&mut self) -> Option<Handover<&Progress>> {
        let stage = self.stage.as_ref().map(|stage| OnStage {
            now: self.now,
            beats: stage.clock().countdown().unwrap_or(0),
            is_paused: stage.clock().is_paused(),
            awaits_player: self.input.awaits_player,
        });
        let is_counting = stage.as_ref().is_some_and(|stage| stage.beats > 0 && !stage.is_paused);
        (self.input.is_at_rest() && !is_counting).then(|| Handover { progress: self.progress(), stage })
    }

    /// Saves a running game now and then. Call it after drawing, so that saving never delays the response to a key.
    pub fn autosave(&mut self) {
        if self.is_in_play() && self.is_touched() && self.now >= self.next_autosave {
            self.next_autosave = self.now + AUTOSAVE_MS;
            self.effects.push(StarterEffect::Store);
        }
    }

    pub fn take_effects(&mut self) -> Vec<StarterEffect> {
        std::mem::take(&mut self.effects)
    }

    fn tell(&mut self, message: HostMessage) {
        self.effects.push(StarterEffect::Tell(message));
    }

    fn is_touched(&self) -> bool {
        self.progress.games.last().is_some_and(|game| game.effort > 0)
    }

    /// Puts a game, or else the menu, in the place of what was on view.
    fn show(&mut self, stage: Option<Match>) {
        self.progress();
        self.save();
        self.progress.games.pop_if(|game| game.effort == 0);
        (self.stage, self.waiting, self.notices.current) = (stage, None, None);
        self.entries += 1;
        self.input.leave_screen();
    }

    fn offered_mode(&self) -> Option<Mode> {
        self.address.mode().or(self.progress.last_mode)
    }

    /// With no mode, it is a newcomer's first game.
    fn new_game(&self, mode: Option<Mode>) -> Option<GameSpec> {
        let usual = self.settings.setup(mode.unwrap_or(Mode::Marathon), (self.random)());
        let goal = mode.is_none().then_some(Settings::FIRST_GOAL);
        GameSpec::from_address(&self.address, Setup { goal, ..usual }).ok()
    }

    fn start_mode(&mut self, mode: Option<Mode>) {
        if let Some(spec) = self.new_game(mode) {
            self.start(&spec, FIRST_BEATS);
        }
    }

    fn start(&mut self, spec: &GameSpec, beats: u32) {
        let (id, conditions) = ((self.random)(), spec.conditions);
        let seat = Seat::new_game(spec.config().clone(), conditions);
        self.show(Some(Match::solo(seat, Pausing::Always, spec.countdown(beats), self.now)));
        self.progress.games.push(StarterGame {
            id,
            replay: String::new(),
            conditions,
            at: 0,
            effort: 0,
            status: GameStatus::Unfinished,
        });
    }

    fn restart(&mut self) {
        self.progress();
        let (Some(stage), Some(game)) = (&self.stage, self.progress.games.last_mut()) else { return };
        if game.status == GameStatus::Unfinished {
            game.status = GameStatus::GivenUp;
        }
        let config = stage.own().state().config();
        let seed = if game.conditions.keeps_seed { config.setup().seed } else { (self.random)() };
        let again = GameSpec::again(config, game.conditions, &self.settings, seed);
        self.start(&again, RESTART_BEATS);
    }

    fn act(&mut self, action: Action, pressed: bool) {
        let (Some(stage), Some(game)) = (&mut self.stage, self.progress.games.last_mut()) else { return };
        if pressed && stage.takes_presses() {
            if game.effort == 0 {
                self.effects.push(StarterEffect::FetchApp { delay_ms: FETCH_DELAY_MS });
            }
            game.effort += 1;
            self.settings.prompts.retain(|prompt| !prompt.is_followed(stage.own().state(), Some(action)));
        }
        stage.act(action, pressed);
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
        self.stage.as_ref()
    }

    fn stage_mut(&mut self) -> Option<&mut Match> {
        self.stage.as_mut()
    }

    fn on_view(&self) -> Option<OnView<'_>> {
        self.stage().map(OnView::of)
    }

    fn depth(&self) -> usize {
        self.stage.is_some().into()
    }

    fn entries(&self) -> u32 {
        self.entries
    }

    fn is_loading(&self) -> bool {
        self.waiting.is_some()
    }

    fn takes(&self, control: Control, _focus: Focus) -> bool {
        self.stage.is_some() && matches!(control, Control::Action(_) | Control::Pause | Control::Restart)
    }

    fn apply(&mut self, control: Control, pressed: bool) {
        match control {
            Control::Action(action) => self.act(action, pressed),
            Control::Restart => self.restart(),
            _ => {}
        }
    }

    fn go_back(&mut self) {
        self.show(None);
    }

    /// Only the app can offer to continue a saved game, so saving also fetches the app.
    fn save(&mut self) {
        if self.is_touched() {
            self.effects.push(StarterEffect::Store);
            self.fetch_app();
        }
    }

    fn advance(&mut self, now: f64) {
        self.now = self.now.max(now);
        let Some(stage) = &mut self.stage else { return };
        let was_paused = stage.clock().is_paused();
        stage.advance(PlayerInput { now, held: &self.input.held, handling: self.settings.handling });
        self.settings.prompts.retain(|prompt| !prompt.is_followed(stage.own().state(), None));
        if self.environment.is_framed {
            self.reporter.report(stage).into_iter().for_each(|message| self.tell(message));
        }
        if self.is_paused() && !was_paused {
            self.interrupt(Interruption::Unattended);
        }
    }

    fn settle(&mut self) {
        self.advance(self.now);
        let Some(stage) = &self.stage else { return };
        if stage.ended().is_none() {
            self.waiting.take_if(|wait| wait.pauses() && !stage.clock().is_paused());
        } else if self.progress.games.last().is_some_and(|game| game.status == GameStatus::Unfinished) {
            self.progress();
            self.save();
            self.wait_for_app(Wait::Result);
        }
    }
}
