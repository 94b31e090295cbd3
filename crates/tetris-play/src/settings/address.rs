//! The parameters of the page's address: the game that they choose, and the look for this visit.

use tetris_core::modern::Scoring;
use tetris_core::{Config, Error, Fault, Mode, Param, Setup, Span};

use super::options::Theme;
use crate::words::{Language, Message, text};

pub const SEEDS: Span = Span::new(0, u32::MAX, 0);
/// This stands for anything that is not a whole number. It is outside every range but the seed's, so the core refuses it
/// with an error that names the range.
pub const NOT_A_NUMBER: u32 = u32::MAX;
/// The most characters of a bad value that a message quotes.
const LONGEST_QUOTE: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    Mode,
    Seed,
    Queue,
    Level,
    Goal,
    Width,
    Height,
    Scoring,
    Rate,
    Autostart,
    Lang,
    Theme,
    View,
    Match,
    Event,
    Club,
    Room,
}

impl Parameter {
    const NAMES: [(Parameter, &str); 17] = [
        (Parameter::Mode, "mode"),
        (Parameter::Seed, "seed"),
        (Parameter::Queue, "queue"),
        (Parameter::Level, "level"),
        (Parameter::Goal, "goal"),
        (Parameter::Width, "width"),
        (Parameter::Height, "height"),
        (Parameter::Scoring, "scoring"),
        (Parameter::Rate, "rate"),
        (Parameter::Autostart, "autostart"),
        (Parameter::Lang, "lang"),
        (Parameter::Theme, "theme"),
        (Parameter::View, "view"),
        (Parameter::Match, "match"),
        (Parameter::Event, "event"),
        (Parameter::Club, "club"),
        (Parameter::Room, "room"),
    ];
    /// These name something on the server. Of several, the first counts.
    pub const PLACES: [Parameter; 4] = [Parameter::Match, Parameter::Event, Parameter::Club, Parameter::Room];
    const NUMBERS: [(Parameter, Param); 4] = [
        (Parameter::Level, Param::Level),
        (Parameter::Goal, Param::Goal),
        (Parameter::Width, Param::Width),
        (Parameter::Height, Param::Height),
    ];

    pub fn name(self) -> &'static str {
        Parameter::NAMES[self as usize].1
    }

    fn parse(name: &str) -> Option<Parameter> {
        Parameter::NAMES.iter().find(|(_, known)| *known == name).map(|&(parameter, _)| parameter)
    }
}

/// The parameters that the page knows, trimmed. An empty one counts as absent.
#[derive(Clone, Debug, Default)]
pub struct Address(Vec<(Parameter, String)>);

impl Address {
    /// `find` returns the value of the parameter with a given name.
    pub fn new(find: impl Fn(&str) -> Option<String>) -> Address {
        let read = |(parameter, name)| Some((parameter, find(name)?.trim().to_owned()));
        Address(
            Parameter::NAMES.into_iter().filter_map(read).filter(|(_, value)| !value.is_empty()).collect(),
        )
    }

    pub fn get(&self, parameter: Parameter) -> Option<&str> {
        self.0.iter().find(|(known, _)| *known == parameter).map(|(_, value)| value.as_str())
    }

    /// Drops a parameter, for when the player has since chosen otherwise.
    pub fn forget(&mut self, parameter: Parameter) {
        self.0.retain(|(known, _)| *known != parameter);
    }

    /// Drops every parameter but the language and the theme.
    pub fn forget_game(&mut self) {
        self.0.retain(|(known, _)| matches!(known, Parameter::Lang | Parameter::Theme));
    }

    pub fn place(&self) -> Option<(Parameter, &str)> {
        Parameter::PLACES.into_iter().find_map(|parameter| Some((parameter, self.get(parameter)?)))
    }

    pub fn mode(&self) -> Option<Mode> {
        Mode::parse(self.get(Parameter::Mode)?).ok()
    }

    pub fn language(&self) -> Option<Language> {
        Language::find(self.get(Parameter::Lang)?)
    }

    pub fn theme(&self) -> Option<Theme> {
        Theme::parse(self.get(Parameter::Theme)?)
    }

    /// Whether the parameters apply to this mode. With no `mode` parameter, they apply to whichever mode the player picks.
    pub fn applies_to(&self, mode: Mode) -> bool {
        self.mode().is_none_or(|own| own == mode)
    }

    pub fn autostarts(&self) -> bool {
        self.get(Parameter::Autostart).is_some_and(|value| value == "1" || value.eq_ignore_ascii_case("true"))
    }

    fn number(&self, parameter: Parameter) -> Option<u32> {
        self.get(parameter).map(|value| value.parse().unwrap_or(NOT_A_NUMBER))
    }

    /// Validates `own` with the address's values in place of its own. An address with no mode may suit some modes and not
    /// others, and a mode that it does not suit keeps its own values.
    pub fn apply_to(&self, own: Setup) -> Result<Config, Error> {
        if !self.applies_to(own.mode) {
            return own.validate();
        }
        let scoring = self.get(Parameter::Scoring).map(Scoring::parse).transpose()?.unwrap_or(own.scoring);
        let own = Setup { scoring, rate: self.number(Parameter::Rate).or(own.rate), ..own };
        self.config(own.clone()).or_else(|_| own.validate())
    }

    /// Whether a mode's game has the seed that the address gives.
    pub fn sets_seed(&self, mode: Mode) -> bool {
        self.applies_to(mode) && self.get(Parameter::Seed).is_some()
    }

    fn config(&self, setup: Setup) -> Result<Config, Error> {
        let seed = self.get(Parameter::Seed).map(|seed| seed.parse().map_err(|_| SEEDS.error("seed")));
        let setup = Setup {
            seed: seed.transpose()?.unwrap_or(setup.seed),
            queue: self.get(Parameter::Queue).map_or(setup.queue, str::to_owned),
            level: self.number(Parameter::Level).or(setup.level),
            goal: self.number(Parameter::Goal).or(setup.goal),
            width: self.number(Parameter::Width).or(setup.width),
            height: self.number(Parameter::Height).or(setup.height),
            ..setup
        };
        setup.validate()
    }

    /// Checks every parameter. If one is bad, returns a message that names it, and forgets the game that was asked for.
    pub fn check(&mut self) -> Result<(), Message> {
        let Err(error) = self.find_fault() else { return Ok(()) };
        // Every error begins with the name of its field, except that of a bad orientation in the queue.
        let culprit =
            error.details.first().and_then(|field| Parameter::parse(field)).unwrap_or(Parameter::Queue);
        let value: String = self.get(culprit).unwrap_or_default().chars().take(LONGEST_QUOTE).collect();
        self.forget(culprit);
        self.forget_game();
        Err(text::ADDRESS_BAD.with([culprit.name().into(), value.into(), error.into()]))
    }

    fn check_one_of(&self, parameter: Parameter, names: &[&str]) -> Result<(), Error> {
        match self.get(parameter) {
            Some(value) if !names.iter().any(|name| name.eq_ignore_ascii_case(value)) => {
                Err(Error::new(Fault::NotOneOf, &[&parameter.name(), &names.join(", ")]))
            }
            _ => Ok(()),
        }
    }

    pub fn find_fault(&self) -> Result<(), Error> {
        if self.language().is_none() {
            self.check_one_of(Parameter::Lang, &Language::all().map(Language::code).collect::<Vec<_>>())?;
        }
        self.check_one_of(Parameter::Theme, &Theme::NAMES.map(|(_, name)| name))?;
        self.check_one_of(Parameter::Autostart, &["1", "0", "true", "false"])?;
        self.get(Parameter::Scoring).map(Scoring::parse).transpose()?;
        self.number(Parameter::Rate).map(|rate| Setup::RATE.check("rate", rate)).transpose()?;
        if let Some(mode) = self.get(Parameter::Mode) {
            return self.config(Setup::new(Mode::parse(mode)?, 0)).map(drop);
        }
        // With no mode, a value is bad if no mode that reads it will take it.
        for (parameter, param) in Parameter::NUMBERS {
            let Some(value) = self.number(parameter) else { continue };
            let spans = Mode::ALL.into_iter().filter_map(|mode| mode.span(param));
            let checks = spans.map(|span| span.check(parameter.name(), value));
            checks.reduce(|first, other| other.or(first)).transpose()?;
        }
        self.config(Setup::new(Mode::Original, 0)).map(drop)
    }
}
