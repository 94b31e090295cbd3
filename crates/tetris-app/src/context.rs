//! What every screen works with.

use std::rc::Rc;

use tetris_core::{Config, Error, Mode, Setup};

use crate::address::Address;
use crate::device::{Device, Surroundings};
use crate::effect::{Clip, Effect, Sound};
use crate::engine::{Query, Request, RequestId};
use crate::input::{HeldControls, KeyNames, Means};
use crate::notice::Notice;
use crate::online::LineId;
use crate::route::{Move, Route};
use crate::sparring::{Contest, Dials, Standing};
use crate::store::records::{self, Record};
use crate::store::saved_game::Saver;
use crate::store::settings::{Choice, Settings};
use crate::store::{Store, bin};
use crate::ticket::{Terms, Ticket};
use crate::upload::Upload;
use crate::variant::Variant;
use crate::words::{Message, Text};

pub struct Context {
    pub(crate) device: Rc<dyn Device>,
    pub store: Store,
    pub settings: Settings,
    pub surroundings: Surroundings,
    pub key_names: KeyNames,
    /// The page's time of the event that is being handled, in ms.
    pub now: f64,
    /// The player has worked a menu with a gamepad.
    pub uses_gamepad: bool,
    pub notice: Option<Notice>,
    /// Counts notices, so that one that is given twice is shown twice.
    pub notice_count: u32,
    pub(crate) address: Address,
    pub(crate) held: HeldControls,
    /// The move that has been asked for, and what to say once it is made.
    pub(crate) next_move: Option<(Move, Option<Message>)>,
    pub(crate) effects: Vec<Effect>,
    pub(crate) last_request: RequestId,
    pub(crate) engine: EngineState,
    /// The importer's requests are counted from 1: how many have been made, and how many answered.
    pub(crate) imports: (u32, u32),
    /// The depth of the screen that the address's link opened, until the player has made something of it.
    pub(crate) link_depth: Option<usize>,
    /// Whether the browser has promised not to delete what is stored.
    pub is_persistent: bool,

    pub(crate) last_means: Option<Means>,
    pub(crate) last_line: LineId,
    /// Counts the times that a screen has changed so much that it must be laid out afresh.
    pub(crate) scenes: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EngineState {
    Unused,
    Loading,
    Running,
}

impl Context {
    pub(crate) fn new(
        device: Rc<dyn Device>,
        mut store: Store,
        surroundings: Surroundings,
        address: Address,
        now: f64,
    ) -> Context {
        Context {
            device,
            settings: store.load(),
            store,
            surroundings,
            key_names: KeyNames::default(),
            now,
            uses_gamepad: false,
            notice: None,
            notice_count: 0,
            address,
            held: HeldControls::default(),
            next_move: None,
            effects: Vec::new(),
            last_request: RequestId::default(),
            engine: EngineState::Unused,
            imports: (0, 0),
            link_depth: None,
            is_persistent: false,

            last_means: None,
            last_line: LineId::default(),
            scenes: 0,
        }
    }

    /// What the player last played with, or else what they probably will.
    pub fn means(&self) -> Means {
        self.last_means.unwrap_or(if self.surroundings.is_handheld { Means::Touch } else { Means::Keys })
    }

    /// Changes the stored settings, which another tab may have changed since they were read.
    pub(crate) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        self.settings = self.store.update(change);
    }

    pub(crate) fn go(&mut self, next: Move) {
        self.go_with(next, None);
    }

    /// With a warning for the screen that it leads to.
    pub(crate) fn go_with(&mut self, next: Move, warning: Option<Message>) {
        self.next_move = Some((next, warning));
    }

    /// Goes back, and says why.
    pub(crate) fn back_with(&mut self, reason: impl Into<Message>) {
        self.go_with(Move::Back, Some(reason.into()));
    }

    /// Opens a route, or says why there is none.
    pub(crate) fn follow(&mut self, route: Result<Route, Error>) {
        match route {
            Ok(route) => self.go(Move::Open(route)),
            Err(error) => self.warn(error),
        }
    }

    pub(crate) fn notify(&mut self, notice: Notice) {
        self.notice = Some(notice);
        self.notice_count += 1;
    }

    pub(crate) fn warn(&mut self, message: impl Into<Message>) {
        self.notify(Notice::Warning(message.into()));
    }

    /// What it warned of is no longer so.
    pub(crate) fn withdraw(&mut self, warning: Text) {
        self.notice.take_if(|notice| *notice == Notice::Warning(warning.into()));
    }

    pub(crate) fn request(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(crate) fn play(&mut self, sound: Sound) {
        self.request(Effect::Play(sound));
    }

    pub(crate) fn ask(&mut self, request: Request) -> Query {
        if self.engine == EngineState::Unused {
            self.engine = EngineState::Loading;
        }
        self.last_request = RequestId(self.last_request.0.wrapping_add(1));
        self.request(Effect::Ask(self.last_request, request));
        Query(Some(self.last_request))
    }

    /// Returns the request's number.
    pub(crate) fn import(&mut self, upload: Upload) -> u32 {
        self.request(Effect::Import(upload));
        self.imports.0 += 1;
        self.imports.0
    }

    pub(crate) fn copy(&mut self, clip: Result<Clip, Error>) {
        match clip {
            Ok(clip) => self.request(Effect::Copy(clip)),
            Err(error) => self.warn(error),
        }
    }

    /// For the game that a ticket opens.
    pub(crate) fn saver(&self, ticket: &Ticket) -> Saver {
        Saver::new(ticket.origin.clone(), self.device.random())
    }

    /// Keeps a finished game. True if it is a new best.
    pub(crate) fn keep_record(&mut self, record: &Record) -> bool {
        self.request(Effect::AskToPersist);
        records::keep(&mut self.store, record)
    }

    /// Undoes what put a thing in the bin.
    pub(crate) fn bring_back(&mut self, id: u32) {
        bin::bring_back(&mut self.store, id);
        self.settings = self.store.load();
    }

    /// A mode with a fresh seed, and the player's handling and kicks.
    pub(crate) fn setup(&self, mode: Mode) -> Setup {
        let Settings { handling, kicks, .. } = self.settings;
        Setup { handling, kicks, ..Setup::new(mode, self.device.random()) }
    }

    /// The same, with what the player last chose for the mode.
    pub(crate) fn chosen_setup(&self, mode: Mode) -> Setup {
        let chosen = |choice| self.settings.chosen(mode, choice);
        Setup {
            level: chosen(Choice::Level),
            goal: chosen(Choice::Goal),
            width: chosen(Choice::Width),
            height: chosen(Choice::Height),
            ..self.setup(mode)
        }
    }

    pub(crate) fn chosen_variant(&self, mode: Mode) -> Variant {
        let chosen = |choice| self.settings.chosen(mode, choice).filter(|&value| value > 0);
        Variant { is_league: chosen(Choice::Scoring).is_some(), streak: 0, rate: chosen(Choice::Rate) }
    }

    pub(crate) fn chosen_dials(&self) -> Dials {
        let chosen = |choice| self.settings.chosen(Mode::Versus, choice).unwrap_or_default();
        Dials::new(chosen(Choice::Bot).into(), Some(chosen(Choice::Pace)).filter(|&pace| pace > 0))
    }

    /// The contest that a new game of the mode is part of, if it has an opponent.
    pub(crate) fn chosen_contest(&self, mode: Mode) -> Option<Contest> {
        let wins_needed = self.settings.chosen(mode, Choice::Wins)?;
        Some(Contest::new(Standing::new(self.chosen_dials(), wins_needed)))
    }

    /// The same kind of game again, with this seed or else a fresh one.
    pub(crate) fn again(&self, config: &Config, terms: Terms, seed: Option<u32>) -> Ticket {
        let (old, fresh) = (config.setup(), self.setup(config.mode()));
        let feel = if terms.keeps_handling { old } else { &fresh };
        let seed = seed.unwrap_or(fresh.seed);
        let setup = Setup { seed, handling: feel.handling, kicks: feel.kicks, held: None, ..old.clone() };
        let is_imported = config.options().transcript.is_some();
        let again = if is_imported { played_here(config, setup) } else { config.with_setup(&setup) };
        Ticket::new(again.unwrap_or_else(|_| config.clone()), terms)
    }
}

/// An imported game, to be played from its start. Its pieces and its board go with its seed.
fn played_here(imported: &Config, mut setup: Setup) -> Result<Config, Error> {
    if setup.seed != imported.setup().seed {
        (setup.queue, setup.board) = (String::new(), Vec::new());
    }
    let mut options = imported.options().clone();
    options.transcript = None;
    setup.validate_with(options)
}
