//! The first screen: the modes, their choices and their bests.

use tetris_core::{Config, Error, Mode, Param, Setup};

use super::Screen;
use crate::app::context::Cx;
use crate::app::dom::{self, El, el};
use crate::app::route::{Route, Terms, Ticket};
use crate::app::storage::records::{Bests, Category, describe_goal};
use crate::app::storage::saved_game::SavedGame;
use crate::app::{format, text};
use crate::cells::Cells;

pub struct Menu;

/// What the player last chose for a mode, if it is still a legal choice.
pub fn chosen_setup(cx: &Cx, mode: Mode) -> Setup {
    let choice = |name: &str, param| {
        let value = cx.settings.choice(&[mode.name(), name].join("."))?;
        mode.span(param)?.check(name, value).ok()
    };
    Setup {
        level: choice("level", Param::Level),
        goal: choice("goal", Param::Goal),
        width: choice("width", Param::Width),
        height: choice("height", Param::Height),
        ..cx.setup(mode)
    }
}

/// The game that a mode's card starts.
fn chosen_config(cx: &Cx, mode: Mode) -> Result<Config, Error> {
    // A link that starts at once gives everyone the same game, whatever they chose before.
    let setup = if cx.address.autostarts() { cx.setup(mode) } else { chosen_setup(cx, mode) };
    // An address with no mode may suit some modes and not others.
    let linked = cx.address.speaks_of(mode).then(|| cx.address.config(setup.clone()).ok()).flatten();
    linked.map_or_else(|| setup.validate(), Ok)
}

fn play(cx: &mut Cx, mode: Mode, variant: &str) {
    let keeps_seed = cx.address.speaks_of(mode) && cx.address.get("seed").is_some();
    let terms = Terms { keeps_seed, skips_countdown: cx.address.autostarts(), ..Terms::default() };
    let route = chosen_config(cx, mode).map(|config| Route::play(Ticket::new(config, terms)));
    cx.follow(route.map(|route| Route { text: variant.to_owned(), ..route }));
}

pub fn autostart(cx: &mut Cx) {
    play(cx, cx.address.mode().unwrap_or(Mode::Original), "");
    cx.address.forget("autostart");
}

/// A reload in mid-game starts a linked game afresh, and its first key would cost the one that was saved.
pub fn offer_game_lost_to_reload(cx: &mut Cx) {
    if dom::was_reloaded()
        && let SavedGame(Some(route)) = cx.store.load()
    {
        cx.suggest(text::t("menu.unfinished"), text::t("menu.continue"), |cx| cx.start(route));
    }
}

/// The values that a list offers: `20 40 100`, or `1-20` for all from 1 to 20.
fn offered(list: &str) -> Vec<u32> {
    let number = |text: &str| text.parse().unwrap_or(0);
    match list.split_once('-') {
        Some((first, last)) => (number(first)..=number(last)).collect(),
        None => list.split(' ').map(number).collect(),
    }
}

fn fill_choice(cx: &Cx, list: &El, setup: &Setup) {
    let (name, mut values) = (list.attr("name"), offered(&list.attr("data-offers")));
    let own = match name.as_str() {
        "level" => setup.level,
        "goal" => setup.goal,
        "width" => setup.width,
        "height" => setup.height,
        _ => cx.settings.choice(&[setup.mode.name(), &name].join(".")).filter(|value| values.contains(value)),
    };
    let chosen = own.unwrap_or_else(|| list.attr("data-default").parse().unwrap_or(0));
    if !values.contains(&chosen) {
        values.push(chosen);
    }
    list.text("");
    for value in values {
        let label = match name.as_str() {
            "goal" => describe_goal(setup.mode, value),
            _ => text::fill(&["choice", &name].join("."), &[&value]),
        };
        list.add("option").set("value", &value.to_string()).text(&label);
    }
    list.set_value(&chosen.to_string());
}

fn card_mode(element: &El) -> Option<Mode> {
    Mode::parse(&element.closest("[data-mode]").attr("data-mode")).ok()
}

fn fill_card(cx: &Cx, card: &El, bests: &Bests) -> Option<()> {
    let mode = card_mode(card)?;
    let config = chosen_config(cx, mode).ok()?;
    for list in card.all("select") {
        fill_choice(cx, &list, config.setup());
    }
    let category = Category::of(config.setup());
    let best = bests.of(category).map(|best| text::fill("menu.best", &[&best.describe_result()]));
    card.find(".best").text(&best.unwrap_or_default());
    if cx.address.mode() == Some(mode) {
        let linked = el("#linked");
        linked.show(true).set("data-mode", mode.name()).find("span").text(&category.title());
    }
    Some(())
}

fn fill_cards(cx: &Cx) {
    let bests = cx.store.load();
    for card in el("#menu").all(".card[data-mode]") {
        fill_card(cx, &card, &bests);
    }
}

impl Screen for Menu {
    fn section(&self) -> &'static str {
        "menu"
    }

    fn show(&mut self, cx: &mut Cx) {
        fill_cards(cx);
        let saved: SavedGame = cx.store.load();
        let summary = saved.ticket().map(|Ticket { replay, .. }| {
            format!("{} · {}", Category::of(replay.config().setup()).title(), format::seconds(replay.end()))
        });
        el("#continue").show(summary.is_some()).find("span").text(&summary.unwrap_or_default());
        el("#menu .unsaved").show(!cx.store.is_working());
        for canvas in el("#menu").all("canvas") {
            cx.host.paint(&canvas, &Cells::from_picture(&canvas.attr("data-picture")));
        }
    }

    fn command(&mut self, cx: &mut Cx, name: &str, button: &El) {
        match (name, card_mode(button)) {
            ("play", Some(mode)) => play(cx, mode, &button.attr("value")),
            ("continue", _) => match cx.store.load() {
                SavedGame(Some(route)) => cx.open(route),
                SavedGame(None) => self.show(cx),
            },
            _ => {}
        }
    }

    fn edit(&mut self, cx: &mut Cx, list: &El, is_final: bool) {
        let Some(mode) = card_mode(list).filter(|_| is_final) else { return };
        let (name, value) = (list.attr("name"), list.value().parse::<u32>().ok());
        if cx.address.speaks_of(mode) {
            cx.address.forget(&name);
        }
        cx.change_settings(&|settings| {
            _ = settings.choices.clone().with(&[mode.name(), &name].join("."), value)
        });
        fill_cards(cx);
    }
}
