//! The first screen: the modes, their choices and their bests.

use tetris_core::{Config, Error, Mode};

use super::screen::{Commands, Screen};
use crate::address::Parameter;
use crate::context::Context;
use crate::route::{Move, Route};
use crate::store::records::{Bests, Category, describe_goal};
use crate::store::saved_game::SavedGames;
use crate::store::settings::Choice;
use crate::ticket::{Terms, Ticket};
use crate::words::{Message, text};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Play(Mode),
    /// Versus, with a bot in each seat.
    WatchBots,
    /// The saved game of this name.
    Continue(String),
    Choose(Mode, Choice, u32),
}

#[derive(Default)]
pub struct Menu {
    pub cards: Vec<Card>,
    /// The game that the address asks for.
    pub linked: Option<Category>,
    pub saved: SavedGames,
    /// It changes whenever the rest may have.
    pub revision: u32,
}

pub struct Card {
    pub mode: Mode,
    pub lists: Vec<List>,
    /// Its best, or why it has none.
    pub note: Option<Message>,
}

pub struct List {
    pub choice: Choice,
    /// Each value, and what it is called.
    pub options: Vec<(u32, Message)>,
    pub chosen: u32,
}

/// Where a choice has too many values to list them all, these are offered.
fn shortlist(mode: Mode, choice: Choice) -> Option<&'static [u32]> {
    match (choice, mode) {
        (Choice::Goal, Mode::Marathon) => Some(&[150, 300, 0]),
        (Choice::Goal, Mode::Sprint) => Some(&[20, 40, 100]),
        (Choice::Goal, Mode::Ultra) => Some(&[60_000, 120_000, 180_000, 300_000]),
        (Choice::Goal, Mode::Dig) => Some(&[10, 18, 100]),
        (Choice::Goal, _) => Some(&[]),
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
        Choice::Bot => text::CHOICE_BOT,
        Choice::Wins => text::CHOICE_WINS,
    };
    text.with(&[Message::number(value)])
}

fn parameter_for(choice: Choice) -> Option<Parameter> {
    match choice {
        Choice::Level => Some(Parameter::Level),
        Choice::Goal => Some(Parameter::Goal),
        Choice::Width => Some(Parameter::Width),
        Choice::Height => Some(Parameter::Height),
        Choice::Bot | Choice::Wins => None,
    }
}

fn list(cx: &Context, config: &Config, choice: Choice) -> Option<List> {
    let (mode, setup) = (config.mode(), config.setup());
    let span = choice.span(mode)?;
    let chosen = match choice {
        Choice::Level => setup.level,
        Choice::Goal => setup.goal,
        Choice::Width => setup.width,
        Choice::Height => setup.height,
        Choice::Bot | Choice::Wins => cx.settings.chosen(mode, choice),
    }?;
    let mut values = shortlist(mode, choice).map_or_else(|| (span.min..=span.max).collect(), <[u32]>::to_vec);
    if !values.contains(&chosen) {
        values.push(chosen);
    }
    let options = values.into_iter().map(|value| (value, describe(mode, choice, value))).collect();
    Some(List { choice, options, chosen })
}

/// The game that a mode's card starts.
pub(super) fn chosen_config(cx: &Context, mode: Mode) -> Result<Config, Error> {
    // A link that starts at once gives everyone the same game, whatever they chose before.
    let setup = if cx.address.autostarts() { cx.setup(mode) } else { cx.chosen_setup(mode) };
    // An address with no mode may suit some modes and not others.
    let linked = cx.address.speaks_of(mode).then(|| cx.address.config(setup.clone()).ok()).flatten();
    linked.map_or_else(|| setup.validate(), Ok)
}

/// Whether the mode's card plays the set that was chosen in the shape editor.
fn has_own_shapes(cx: &Context, mode: Mode) -> bool {
    // A link to a game of Pivot gives everyone the same pieces.
    mode == Mode::Pivot && !cx.settings.shapes.is_empty() && cx.address.mode() != Some(mode)
}

fn route(cx: &Context, mode: Mode, is_watched: bool) -> Result<Route, Error> {
    let keeps_seed = cx.address.speaks_of(mode) && cx.address.get(Parameter::Seed).is_some();
    let terms = Terms { keeps_seed, skips_countdown: cx.address.autostarts(), ..Terms::default() };
    let ticket = Ticket::new(chosen_config(cx, mode)?, terms);
    let mut contest = cx.chosen_contest(mode);
    if let Some(contest) = &mut contest {
        contest.standing.is_watched = is_watched;
    }
    Ok(if has_own_shapes(cx, mode) { Route::OwnShapes(ticket) } else { Route::game(ticket, contest) })
}

pub(crate) fn autostart(cx: &mut Context) {
    if let Ok(route) = route(cx, cx.address.mode().unwrap_or(Mode::Original), false) {
        cx.go(Move::Start(route));
    }
    cx.address.forget(Parameter::Autostart);
}

impl Screen for Menu {
    fn enter(&mut self, cx: &mut Context) {
        let bests: Bests = cx.store.load();
        *self =
            Menu { saved: SavedGames::load(&mut cx.store), revision: self.revision + 1, ..Menu::default() };
        for mode in Mode::ALL {
            let Ok(config) = chosen_config(cx, mode) else { continue };
            let category = Category::of(&config);
            let best = bests.of(category).map(|best| text::MENU_BEST.with(&[best.describe_result()]));
            self.cards.push(Card {
                mode,
                lists: Choice::ALL.into_iter().filter_map(|choice| list(cx, &config, choice)).collect(),
                note: if has_own_shapes(cx, mode) { Some(text::MENU_OWN_SHAPES.into()) } else { best },
            });
            if cx.address.mode() == Some(mode) {
                self.linked = Some(category);
            }
        }
    }

    fn reread(&mut self, cx: &mut Context) {
        self.enter(cx);
    }
}

impl Commands for Menu {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        match command {
            Command::Play(mode) => cx.follow(route(cx, mode, false)),
            Command::WatchBots => cx.follow(route(cx, Mode::Versus, true)),
            Command::Continue(name) => cx.go(Move::Open(Route::Continue(name))),
            Command::Choose(mode, choice, value) => {
                if let Some(parameter) = parameter_for(choice).filter(|_| cx.address.speaks_of(mode)) {
                    cx.address.forget(parameter);
                }
                cx.change_settings(|settings| settings.choose(mode, choice, value));
                self.enter(cx);
            }
        }
    }
}
