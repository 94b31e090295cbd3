//! The bot's settings, League scoring and Dig's rate, from being chosen to being played.

use tetris_core::Mode;
use tetris_core::modern::Scoring;
use tetris_play::game::Tally;
use tetris_play::game::figures;

use super::device::FakeDevice;
use super::english;
use super::tab::Tab;
use crate::engine::Request;
use crate::screens::Page;
use crate::screens::menu::{self, Menu};
use crate::screens::modes::{self, Modes};
use crate::screens::practice::{self, Practice};
use crate::screens::result::ResultScreen;
use crate::store::choice::Choice;

/// The level, the skill and the pace, as their lists show them.
fn bot_settings(tab: &mut Tab) -> [String; 3] {
    tab.open_page(Page::Modes);
    tab.command::<Modes>(modes::Command::Pick(Mode::Versus));
    let shown = [Choice::Bot, Choice::Skill, Choice::Pace].map(|choice| {
        let list = tab.screen::<Modes>().lists.iter().find(|list| list.choice == choice).unwrap();
        list.options.iter().find(|(value, _)| *value == list.chosen).unwrap().1.say(&*english())
    });
    tab.back();
    shown
}

#[test]
fn skill_and_pace_move_alone_and_a_level_sets_both() {
    let mut tab = Tab::new();
    tab.choose(Mode::Versus, Choice::Skill, 8);
    assert_eq!(bot_settings(&mut tab), ["Custom bot", "Skill 8", "0.77 pieces/s"]);
    tab.choose(Mode::Versus, Choice::Pace, 2000);
    assert_eq!(bot_settings(&mut tab), ["Custom bot", "Skill 8", "0.50 pieces/s"]);

    tab.command::<Menu>(menu::Command::Play(Mode::Versus));
    let Some((_, Request::Plan { bot_settings: asked, .. })) = tab.requests.front() else {
        panic!("no plan was asked for")
    };
    assert_eq!((asked.level().pace, asked.level().nodes), (2000, tetris_bot::Level::ALL[7].nodes));

    tab.go_to_menu();
    tab.choose(Mode::Versus, Choice::Bot, 7);
    assert_eq!(bot_settings(&mut tab), ["Bot 7", "Skill 7", "2.50 pieces/s"]);
}

#[test]
fn practice_keeps_league_scoring_through_edits_and_shows_the_streak() {
    let mut tab = Tab::open(&FakeDevice::with(&[]), "mode=practice&scoring=League&autostart=1");
    for _ in 0..5 {
        // Five O pieces side by side are a perfect clear, which keeps a streak going.
        tab.command::<Practice>(practice::Command::SetQueue("OOOOO".into()));
        for keys in ["ArrowLeft ".repeat(4), "ArrowLeft ".repeat(2), String::new()] {
            tab.press(&format!("{keys}Space"));
        }
        tab.press("ArrowRight ArrowRight Space ArrowRight ArrowRight ArrowRight ArrowRight Space");
    }
    let (state, settings) = (tab.state(), &tab.app.context().settings);
    assert_eq!(state.config().setup().scoring, Scoring::LEAGUE);
    assert!(figures::live(state.config(), settings).contains(&figures::CHARGE));
    let shown = [figures::STREAK, figures::CHARGE]
        .map(|figure| figure.describe(figure.measure(state, &Tally::default())).say(&*english()));
    assert_eq!(shown, ["×4", "4"]);
}

#[test]
fn dig_at_a_rate_is_a_category_of_its_own_and_stays_so_when_played_again() {
    let mut tab = Tab::new();
    tab.choose(Mode::Dig, Choice::Rate, 60);
    tab.play(Mode::Dig);
    tab.elapse(2100);
    assert_eq!(tab.state().modern().unwrap().incoming(), 2);
    tab.top_out();
    tab.elapse(1000);
    assert_eq!(tab.screen::<ResultScreen>().result.title.say(&*english()), "Dig · 18 rows · 60 rows/min");
    tab.press("KeyR");
    assert_eq!(tab.state().config().setup().rate, Some(60));
}

#[test]
fn a_bad_scoring_or_rate_in_the_address_is_named() {
    for (address, words) in
        [("scoring=blitz", "scoring must be one of: standard, league"), ("rate=0", "rate=0")]
    {
        assert!(Tab::open(&FakeDevice::with(&[]), address).notice().contains(words), "{address}");
    }
}
