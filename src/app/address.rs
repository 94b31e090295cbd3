//! The page's address: the game that it chooses, and the links that it can carry.

use tetris_core::{Config, Error, Fault, Mode, Param, Replay, Setup};
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

use super::dom::window;
use super::route::{Page, Route, Ticket};
use super::storage::settings::THEMES;
use super::text::{self, LANGUAGES};
use crate::facade::config::{NOT_A_NUMBER, SEED};
use crate::js::Js;

const GAME_PARAMS: [&str; 7] = ["mode", "seed", "queue", "level", "goal", "width", "height"];
const NUMBERS: [(&str, Param); 4] =
    [("level", Param::Level), ("goal", Param::Goal), ("width", Param::Width), ("height", Param::Height)];

/// The parameters that the page knows, trimmed. An empty one counts as absent.
#[derive(Default)]
pub struct Address(Vec<(&'static str, String)>);

impl Address {
    pub fn read() -> Address {
        let query =
            window().location().search().ok().and_then(|query| UrlSearchParams::new_with_str(&query).ok());
        Address::collect(&|name| query.as_ref()?.get(name))
    }

    /// As the starter module left it, less what has been forgotten.
    pub fn take_over(written: &Js) -> Address {
        Address::collect(&|name| written.get(name).string())
    }

    pub fn write(&self) -> Js {
        self.0.iter().fold(Js::object(), |all, (name, value)| all.with(name, value))
    }

    fn collect(find: &dyn Fn(&str) -> Option<String>) -> Address {
        let value = |name| Some((name, find(name)?.trim().to_owned()));
        let names = GAME_PARAMS.into_iter().chain(["autostart", "lang", "theme"]);
        Address(names.filter_map(value).filter(|(_, value)| !value.is_empty()).collect())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| *known == name).map(|(_, value)| value.as_str())
    }

    /// The player has since chosen otherwise.
    pub fn forget(&mut self, name: &str) {
        self.0.retain(|(known, _)| *known != name);
    }

    pub fn mode(&self) -> Option<Mode> {
        Mode::parse(self.get("mode")?).ok()
    }

    /// With no `mode`, the parameters go with whichever mode the player picks.
    pub fn speaks_of(&self, mode: Mode) -> bool {
        self.mode().is_none_or(|own| own == mode)
    }

    pub fn autostarts(&self) -> bool {
        self.get("autostart").is_some_and(|value| value == "1" || value.eq_ignore_ascii_case("true"))
    }

    fn number(&self, name: &str) -> Option<u32> {
        self.get(name).map(|value| value.parse().unwrap_or(NOT_A_NUMBER))
    }

    /// The setup, with the fields that the address gives in place of its own.
    pub fn config(&self, mut setup: Setup) -> Result<Config, Error> {
        if let Some(seed) = self.get("seed") {
            setup.seed = seed.parse().map_err(|_| SEED.error("seed"))?;
        }
        if let Some(queue) = self.get("queue") {
            setup.queue = queue.to_owned();
        }
        let Setup { level, goal, width, height, .. } = &mut setup;
        for ((name, _), field) in NUMBERS.into_iter().zip([level, goal, width, height]) {
            *field = self.number(name).or(*field);
        }
        setup.validate()
    }

    /// On a bad value, says which it is, and forgets the game that was asked for.
    pub fn check(&mut self) -> Result<(), String> {
        let Err(error) = self.find_fault() else { return Ok(()) };
        let field = if error.fault == Fault::BadOrientation { "queue" } else { &error.details[0] };
        let value: String = self.get(field).unwrap_or_default().chars().take(60).collect();
        GAME_PARAMS.into_iter().chain(["autostart", field]).for_each(|name| self.forget(name));
        Err(text::fill("address.bad", &[&field, &value, &text::explain(&error)]))
    }

    fn find_fault(&self) -> Result<(), Error> {
        let not_one_of =
            |field: &str, names: &[&str]| Err(Error::new(Fault::NotOneOf, &[&field, &names.join(", ")]));
        if self.get("lang").is_some_and(|tag| text::find_language(tag).is_none()) {
            return not_one_of("lang", &LANGUAGES.iter().map(|&(code, _)| code).collect::<Vec<_>>());
        }
        for (field, names) in [("theme", &THEMES[..]), ("autostart", &["1", "0", "true", "false"])] {
            if self.get(field).is_some_and(|value| !names.iter().any(|name| name.eq_ignore_ascii_case(value)))
            {
                return not_one_of(field, names);
            }
        }
        if let Some(mode) = self.get("mode") {
            return self.config(Setup::new(Mode::parse(mode)?, 0)).map(drop);
        }
        // With no mode, a value is bad if no mode that reads it will take it.
        for (name, param) in NUMBERS.into_iter().filter(|(name, _)| self.get(name).is_some()) {
            let value = self.number(name).unwrap_or(NOT_A_NUMBER);
            let checks = Mode::ALL.into_iter().filter_map(|mode| Some(mode.span(param)?.check(name, value)));
            checks.reduce(|first, other| other.or(first)).transpose()?;
        }
        self.config(Setup::new(Mode::Original, 0)).map(drop)
    }
}

/// Where the address's fragment leads, if it is one of ours.
pub fn follow_fragment() -> Option<Result<Route, Error>> {
    let fragment = window().location().hash().ok()?;
    match fragment.split_at_checked(3)? {
        ("#r=", _) => Some(watch(&fragment)),
        ("#f=", diagram) => {
            Some(Ok(Route::with_text(Page::Practice, if diagram.is_empty() { " " } else { diagram })))
        }
        ("#s=", shapes) => Some(Ok(Route::with_text(Page::Shapes, shapes))),
        _ => None,
    }
}

/// Where pasted text leads: a diagram, a set of shapes or a replay, bare or in an address.
pub fn follow_pasted(text: &str) -> Result<Route, Error> {
    let fragment = |key| text.split('#').skip(1).find_map(|fragment| fragment.strip_prefix(key));
    match fragment("s=") {
        _ if fragment("r=").is_some() => watch(text),
        Some(shapes) => Ok(Route::with_text(Page::Shapes, shapes)),
        None if text.contains('@') || text.split('%').skip(1).any(|rest| rest.starts_with("40")) => {
            Ok(Route::with_text(Page::Practice, text))
        }
        None => watch(text),
    }
}

fn watch(text: &str) -> Result<Route, Error> {
    Ok(Route::with_ticket(Page::Watch, Ticket::past(Replay::decode(text)?)))
}

fn without(separators: &[char]) -> String {
    window().location().href().unwrap_or_default().split(separators).next().unwrap_or_default().to_owned()
}

/// A link to this page that carries `code` under `key`.
pub fn link(key: &str, code: &str) -> String {
    format!("{}#{key}={code}", without(&['?', '#']))
}

/// So that a reload does not go back to a link that the player has left.
pub fn drop_fragment() {
    if has_fragment() {
        let replace = |history: web_sys::History| {
            history.replace_state_with_url(&JsValue::NULL, "", Some(&without(&['#'])))
        };
        _ = window().history().and_then(replace);
    }
}

/// Gives the browser's Back button one step to take within the game. A frame leaves its host's history alone.
pub fn catch_back_button() {
    let history =
        window().history().ok().filter(|history| history.state().is_ok_and(|state| state.is_null()));
    if let Some(history) = history.filter(|_| !super::embed::is_framed() && !has_fragment()) {
        _ = history.push_state(&JsValue::TRUE, "");
    }
}

pub fn has_fragment() -> bool {
    window().location().hash().is_ok_and(|fragment| !fragment.is_empty())
}
