//! What every screen works with.

use tetris_core::{Config, Error, Mode, Replay, Setup};

use super::address::{self, Address};
use super::dom::{self, el};
use super::host::Host;
use super::input::held::HeldControls;
use super::route::{Leaving, Move, Page, Route, Terms, Ticket};
use super::sound::Sound;
use super::storage::Store;
use super::storage::settings::Settings;
use super::{notice, text};
use crate::facade::config::random_seed;
use crate::js::Js;

pub struct Cx {
    pub host: Host,
    pub store: Store,
    pub settings: Settings,
    pub address: Address,
    pub sound: Sound,
    pub held: HeldControls,
    /// What each key is called in the player's layout, where the browser tells.
    pub key_names: Js,
    /// The page's time of the event that is being handled.
    pub now: f64,
    pub next_move: Option<Move>,
    /// Shown once the next move has been made.
    pub parting_words: Option<&'static str>,
    /// What the button of the latest suggestion does.
    pub suggestion: Option<Deed>,
}

type Deed = Box<dyn FnOnce(&mut Cx)>;

impl Cx {
    pub fn new(host: Host, store: Store, address: Address) -> Cx {
        // Reading the settings may already have something to tell the player.
        text::set_language(address.get("lang").unwrap_or_default());
        let mut cx = Cx {
            host,
            settings: store.load(),
            store,
            address,
            sound: Sound::default(),
            held: HeldControls::default(),
            key_names: Js::default(),
            now: dom::now(),
            next_move: None,
            parting_words: None,
            suggestion: None,
        };
        cx.apply_settings();
        cx
    }

    /// Opens a screen that Back returns from.
    pub fn open(&mut self, route: Route) {
        self.next_move = Some(Move { leaving: Leaving::Nothing, route: Some(route) });
    }

    pub fn replace(&mut self, route: Route) {
        self.next_move = Some(Move { leaving: Leaving::ThisScreen, route: Some(route) });
    }

    /// Opens a screen with nothing to go back to but the menu.
    pub fn start(&mut self, route: Route) {
        self.next_move = Some(Move { leaving: Leaving::Everything, route: Some(route) });
    }

    pub fn back(&mut self) {
        self.next_move = Some(Move { leaving: Leaving::ThisScreen, route: None });
    }

    /// Goes back, and says why.
    #[cfg(feature = "full")]
    pub fn back_with(&mut self, reason: &'static str) {
        self.back();
        self.parting_words = Some(reason);
    }

    /// Opens a route, or says why there is none.
    pub fn follow(&mut self, route: Result<Route, Error>) {
        match route {
            Ok(route) => self.open(route),
            Err(error) => notice::warn(&text::explain(&error)),
        }
    }

    /// Shows a notice with a button.
    pub fn suggest(&mut self, message: &str, label: &str, deed: impl FnOnce(&mut Cx) + 'static) {
        notice::suggest(message, label);
        self.suggestion = Some(Box::new(deed));
    }

    /// Opens a page that looks back on a game.
    pub fn look_back(&mut self, page: Page, replay: &Replay) {
        self.open(Route::with_ticket(page, Ticket::past(replay.clone())));
    }

    pub fn copy_link(&self, replay: &Replay) {
        match replay.encode() {
            Ok(code) => self.host.copy(&address::link("r", &code)),
            Err(error) => notice::warn(&text::explain(&error)),
        }
    }

    /// A mode with a fresh seed, and the player's handling and kicks.
    pub fn setup(&self, mode: Mode) -> Setup {
        Setup {
            handling: self.settings.handling,
            kicks: self.settings.kicks,
            ..Setup::new(mode, random_seed())
        }
    }

    /// The same kind of game again.
    pub fn again(&self, config: &Config, terms: Terms) -> Ticket {
        let (old, fresh) = (config.setup(), self.setup(config.mode()));
        let feel = if terms.keeps_handling { old } else { &fresh };
        let seed = if terms.keeps_seed { old.seed } else { fresh.seed };
        let setup = Setup { seed, handling: feel.handling, kicks: feel.kicks, held: None, ..old.clone() };
        Ticket::new(setup.validate().unwrap_or_else(|_| config.clone()), terms)
    }

    /// Changes the stored settings, which another tab may have changed since they were read.
    pub fn change_settings(&mut self, change: &dyn Fn(&mut Settings)) {
        self.settings = self.store.update(change);
    }

    pub fn apply_settings(&mut self) {
        let settings = &self.settings;
        text::set_language(self.address.get("lang").unwrap_or(&settings.language));
        let theme = self.address.get("theme").unwrap_or(&settings.theme).to_ascii_lowercase();
        let theme = match theme.as_str() {
            "system" if dom::media_matches("(prefers-contrast: more)") => "contrast",
            "system" if dom::media_matches("(prefers-color-scheme: light)") => "light",
            "dark" | "light" | "contrast" => &theme,
            "high-contrast" => "contrast",
            _ => "dark",
        };
        let has_buttons = settings.buttons == "on"
            || settings.buttons == "auto" && dom::media_matches("(any-pointer: coarse)");
        dom::root()
            .set("data-theme", theme)
            .toggle("data-grid", settings.grid)
            .toggle("data-patterns", settings.patterns || theme == "contrast")
            .toggle("data-buttons", has_buttons);
        el("meta[name=theme-color]").set("content", if theme == "light" { "#f3ecdd" } else { "#16171b" });
        self.sound.volume = settings.volume;
        self.host.restyle();
    }
}
