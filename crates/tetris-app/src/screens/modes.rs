//! All the modes, and the options of the one that is chosen.

use tetris_core::modern::Scoring;
use tetris_core::{Config, Mode, Replay, RuleSet};
use tetris_play::game::{describe_goal, describe_pace};
use tetris_play::settings::Settings;
use tetris_play::settings::address::Parameter;
use tetris_play::words::{Message, text};

use super::launch::{self, ModeButton};
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::context::route::{Navigation, Route};
use crate::engine::{Answer, Query, Reply, Request};
use crate::stats::medals::Ladder;
use crate::store::choice::Choice;
use crate::store::ownership::Owner;
use crate::store::records::{Bests, Record};
use crate::store::saved_game::SavedGames;

/// `Pick` chooses a mode, and the other commands act on the chosen one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Pick(Mode),
    Choose(Choice, u32),
    Play,
    /// Starts Versus with a bot in each seat, or shows the engine playing another mode.
    WatchBots,
    Continue,
    RaceBest,
}

pub struct Modes {
    pub buttons: Vec<ModeButton>,
    pub chosen: Mode,
    /// The chosen mode's options.
    pub lists: Vec<List>,
    /// The encoded replay of the chosen mode's best game.
    pub best: Option<String>,
    /// The chosen game's medals, with that of the best game.
    pub ladder: Option<Ladder>,
    pub saved: SavedGames,
    /// A counter that changes whenever the other fields may have changed.
    pub revision: u32,
    /// The game that the engine is playing, to be watched.
    demonstration: Query,
}

pub struct List {
    pub choice: Choice,
    /// Each value, and what it is called.
    pub options: Vec<(u32, Message)>,
    pub chosen: u32,
}

/// The bot level that is shown when the chosen skill and pace match no real level.
const OWN_MIX: u32 = 0;

/// Where a choice has too many values to list them all, these are offered.
fn shortlist(mode: Mode, choice: Choice) -> Option<&'static [u32]> {
    match (choice, mode) {
        (Choice::Goal, Mode::Marathon) => Some(&[Settings::FIRST_GOAL, 150, 300, 0]),
        (Choice::Goal, Mode::Sprint) => Some(&[20, 40, 100]),
        (Choice::Goal, Mode::Ultra) => Some(&[60_000, 120_000, 180_000, 300_000]),
        (Choice::Goal, Mode::Dig) => Some(&[5, 10, 18, 100]),
        (Choice::Goal, Mode::Classic) => Some(&[0, 25, 100, 130, 230, 330]),
        (Choice::Goal, _) => Some(&[]),
        (Choice::Rate, _) => Some(&[0, 10, 20, 30, 45, 60, 90, 120]),
        (Choice::Pace, _) => Some(&[4000, 2000, 1333, 1000, 800, 667, 500, 400, 333, 286, 250, 200]),
        (Choice::Wins, _) => Some(&[1, 2, 3, 5, 7]),
        _ => None,
    }
}

fn describe(mode: Mode, choice: Choice, value: u32) -> Message {
    let text = match choice {
        Choice::Goal => return describe_goal(mode, value),
        Choice::Level => text::CHOICE_LEVEL,
        Choice::Width => text::CHOICE_WIDTH,
        Choice::Height => text::CHOICE_HEIGHT,
        Choice::Rate if value == 0 => text::CHOICE_TOPPED_UP,
        Choice::Rate => text::CHOICE_RATE,
        Choice::Bot if value == OWN_MIX => text::CHOICE_OWN_MIX,
        Choice::Bot => text::CHOICE_BOT,
        Choice::Skill => text::CHOICE_SKILL,
        Choice::Pace => return describe_pace(value),
        Choice::Scoring if value == 0 => text::CHOICE_STANDARD,
        Choice::Scoring => text::CHOICE_LEAGUE,
        Choice::Wins => text::CHOICE_WINS,
    };
    text.with([Message::number(value)])
}

fn parameter_for(choice: Choice) -> Option<Parameter> {
    match choice {
        Choice::Level => Some(Parameter::Level),
        Choice::Goal => Some(Parameter::Goal),
        Choice::Width => Some(Parameter::Width),
        Choice::Height => Some(Parameter::Height),
        Choice::Rate => Some(Parameter::Rate),
        Choice::Scoring => Some(Parameter::Scoring),
        Choice::Bot | Choice::Skill | Choice::Pace | Choice::Wins => None,
    }
}

fn list(cx: &Context, config: &Config, choice: Choice) -> Option<List> {
    let (mode, setup) = (config.mode(), config.setup());
    let span = choice.span(mode)?;
    let bot_settings = cx.chosen_bot();
    let chosen = match choice {
        Choice::Level => setup.level,
        Choice::Goal => setup.goal.or(Some(0)),
        Choice::Width => setup.width,
        Choice::Height => setup.height,
        Choice::Rate => setup.rate.or(Some(0)),
        Choice::Bot if bot_settings.pace.is_some() => Some(OWN_MIX),
        Choice::Bot | Choice::Skill => Some(bot_settings.skill.number()),
        Choice::Pace => Some(bot_settings.level().pace),
        Choice::Scoring => Some((setup.scoring != Scoring::STANDARD).into()),
        Choice::Wins => choice.get(&cx.settings, mode),
    }?;
    let mut values = shortlist(mode, choice).map_or_else(|| (span.min..=span.max).collect(), <[u32]>::to_vec);
    if !values.contains(&chosen) {
        let slower = values.iter().take_while(|&&pace| choice != Choice::Pace || pace > chosen).count();
        values.insert(slower, chosen);
    }
    let options = values.into_iter().map(|value| (value, describe(mode, choice, value))).collect();
    Some(List { choice, options, chosen })
}

impl Modes {
    pub(super) fn new(cx: &Context) -> Modes {
        Modes {
            buttons: Vec::new(),
            chosen: launch::offered_mode(cx),
            lists: Vec::new(),
            best: None,
            ladder: None,
            saved: SavedGames::default(),
            revision: 0,
            demonstration: Query::default(),
        }
    }

    fn choose(&mut self, cx: &mut Context, choice: Choice, value: u32) {
        if let Some(parameter) = parameter_for(choice).filter(|_| cx.address.applies_to(self.chosen)) {
            cx.address.forget(parameter);
        }
        let (mode, pace) = (self.chosen, cx.chosen_bot().level().pace);
        let set_dials = |settings: &mut Settings, pace| {
            Choice::Bot.set(settings, mode, value);
            Choice::Pace.set(settings, mode, pace);
        };
        cx.change_settings(|settings| match choice {
            Choice::Bot if value == OWN_MIX => {}
            Choice::Bot => set_dials(settings, 0),
            Choice::Skill => set_dials(settings, pace),
            _ => choice.set(settings, mode, value),
        });
        self.enter(cx);
    }

    pub fn can_be_watched(&self) -> bool {
        self.chosen == Mode::Versus || self.chosen.rule_set() != RuleSet::Modern
    }

    pub fn is_awaiting_engine(&self) -> bool {
        self.demonstration.is_waiting()
    }

    fn watch(&mut self, cx: &mut Context) {
        match launch::chosen_config(cx, self.chosen) {
            Ok(config) if !self.is_awaiting_engine() => {
                self.demonstration = cx.ask(Request::Demonstrate(Replay::new(config)))
            }
            Ok(_) => {}
            Err(error) => cx.warn(error),
        }
        self.revision += 1;
    }

    fn race_best(&self, cx: &mut Context) {
        match self.best.as_deref().map(Replay::decode) {
            Some(Ok(best)) => cx.go(Navigation::Replace(Route::Race(best))),
            Some(Err(error)) => cx.warn(error),
            None => {}
        }
    }
}

impl Screen for Modes {
    fn enter(&mut self, cx: &mut Context) {
        self.demonstration.cancel();
        let bests: Bests = cx.store.load();
        self.buttons = Mode::ALL.into_iter().filter_map(|mode| ModeButton::of(cx, &bests, mode)).collect();
        let config = launch::chosen_game(cx, self.chosen).map(|spec| spec.config().clone()).ok();
        self.lists =
            Choice::ALL.into_iter().filter_map(|choice| list(cx, config.as_ref()?, choice)).collect();
        let button = self.buttons.iter().find(|button| button.category.mode == self.chosen);
        let best = button.and_then(|button| bests.of(button.category));
        self.best = best.and_then(|best| best.replay.clone());
        self.ladder = button.and_then(|button| Ladder::of(button.category, best.and_then(Record::result)));
        self.saved = SavedGames::load(&mut cx.store);
        self.revision += 1;
    }

    fn receive(&mut self, cx: &mut Context, reply: &Reply) {
        match self.demonstration.receive(reply) {
            Some(Ok(Answer::Game(game))) => cx.go(Navigation::Open(Route::Watch(game.clone(), Owner::Other))),
            Some(_) => cx.warn(text::ENGINE_FAILED),
            None => return,
        }
        self.revision += 1;
    }

    fn reread(&mut self, cx: &mut Context) {
        self.enter(cx);
    }
}

impl Commands for Modes {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        match command {
            Command::Pick(mode) => {
                self.chosen = mode;
                self.enter(cx);
            }
            Command::Choose(choice, value) => self.choose(cx, choice, value),
            Command::Play => {
                // The menu's Play button will then start this mode, and no longer the one in the address.
                if !cx.address.applies_to(self.chosen) {
                    cx.address.forget_game();
                }
                launch::start(cx, self.chosen, false);
            }
            Command::WatchBots if self.chosen == Mode::Versus => launch::start(cx, Mode::Versus, true),
            Command::WatchBots => self.watch(cx),
            Command::Continue => {
                if let Some(saved) = self.saved.of(self.chosen) {
                    cx.go(Navigation::Replace(Route::Continue(saved.name.clone())));
                }
            }
            Command::RaceBest => self.race_best(cx),
        }
    }
}
