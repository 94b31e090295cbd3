//! Tests that the app holds up whatever a player does, in whatever order.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use tetris_core::Mode;
use tetris_play::input::Control;
use tetris_play::model::Model;

use super::tab::Tab;
use crate::context::route::Route;
use crate::engine::Reply;
use crate::screens::Page;
use crate::screens::analysis::{self, Analysis};
use crate::screens::daily::{self, Daily};
use crate::screens::insights::{self, Insights};
use crate::screens::menu::{self, Menu};
use crate::screens::modes::{self, Modes};
use crate::screens::moment::{self, MomentScreen};
use crate::screens::play::{self, Play};
use crate::screens::practice::{self, Practice};
use crate::screens::records::{self, Records};
use crate::screens::report::{self, Report};
use crate::screens::result::{self, ResultScreen};
use crate::screens::review::{self, Review};
use crate::screens::settings::{self, SettingsScreen, Timing, Unit};
use crate::screens::shapes::{self, Edit, ShapeEditor};
use crate::screens::trainer::{self, Trainer};
use crate::screens::viewer::{self, Viewer};
use crate::store::choice::Choice;
use crate::{Command, Event};

const KEYS: [&str; 13] = [
    "Space",
    "ArrowLeft",
    "ArrowRight",
    "ArrowUp",
    "ArrowDown",
    "KeyC",
    "KeyH",
    "KeyU",
    "KeyY",
    "KeyN",
    "KeyR",
    "KeyP",
    "Escape",
];

#[derive(Clone, Debug)]
pub enum UserAction {
    Key(&'static str, bool),
    Drops(u8),
    Wait(u32),
    Stall,
    /// One of the top screen's own buttons, picked by this number.
    Button(usize),
    Event(Event),
    Answer,
    Reload,
}

pub fn steps() -> impl Strategy<Value = UserAction> {
    let pages = [
        Page::Settings,
        Page::Records,
        Page::Modes,
        Page::Daily,
        Page::Learn,
        Page::OwnSetup,
        Page::Shapes,
        Page::Puzzles,
        Page::Finesse,
        Page::Perfect,
        Page::Analysis,
        Page::Insights,
        Page::Openers,
    ];
    let routes = [Route::Solve(None), Route::TimedRun, Route::Opener(Some("TKI".into()))];
    let commands = routes
        .map(Command::Open)
        .into_iter()
        .chain(pages.map(Command::OpenPage))
        .chain([Command::Back, Command::AcceptOffer]);
    let others = [
        Event::BrowserBack,
        Event::Unattended,
        Event::Engine(Reply::Failed),
        Event::Pasted("#s=1~A.mn..t".into()),
        Event::Pasted(MATCH.clone()),
    ];
    prop_oneof![
        6 => (select(&KEYS[..]), any::<bool>()).prop_map(|(code, pressed)| UserAction::Key(code, pressed)),
        4 => (1..16u8).prop_map(UserAction::Drops),
        4 => (0..2000u32).prop_map(UserAction::Wait),
        6 => (0..10_000usize).prop_map(UserAction::Button),
        2 => select(commands.map(Event::Command).chain(others).collect::<Vec<_>>()).prop_map(UserAction::Event),
        2 => Just(UserAction::Event(Event::Command(Command::Back))),
        3 => Just(UserAction::Answer),
        1 => select(vec![UserAction::Stall, UserAction::Reload]),
    ]
}

static MATCH: std::sync::LazyLock<String> =
    std::sync::LazyLock::new(|| super::reports::bo_and_ann(1).encode().unwrap());

fn pick<T: Clone>(number: usize, items: &[T]) -> T {
    items[number % items.len()].clone()
}

/// Each screen is offered one of its commands, and the top one takes it.
fn press_button(tab: &mut Tab, number: usize) {
    let (mode, small) = (pick(number / 7, &Mode::ALL), number / 13 % 12);
    let control = pick(small, &Control::all().collect::<Vec<_>>());
    let timing = pick(small, &Timing::all().collect::<Vec<_>>());
    tab.happen(|app| {
        use modes::Command::{Choose, RaceBest, WatchBots};
        use practice::Command::*;
        use settings::Command::{Bind, Listen, Reset, SetTiming};
        let saved = app.screen::<Menu>().map(|menu| menu.saved.offered.iter().chain(&menu.saved.put_aside));
        let names: Vec<_> = saved.into_iter().flatten().map(|saved| saved.name.clone()).collect();
        let start = menu::Command::Play(mode);
        let go_on =
            if names.is_empty() { start.clone() } else { menu::Command::Continue(pick(small, &names)) };
        app.command::<Menu>(pick(number, &[start.clone(), start.clone(), start, go_on.clone(), go_on]));
        app.command::<Modes>(modes::Command::Pick(mode));
        app.command::<Modes>(pick(
            number,
            &[
                modes::Command::Play,
                modes::Command::Continue,
                RaceBest,
                WatchBots,
                Choose(pick(number / 5, &Choice::ALL), small as u32),
            ],
        ));
        app.command::<Daily>(pick(number, &[daily::Command::Play, daily::Command::Share]));
        app.command::<Play>(play::Command::Finish);
        app.command::<ResultScreen>(pick(
            number,
            &[
                result::Command::Watch,
                result::Command::Review,
                result::Command::Report,
                result::Command::CopyLink,
            ],
        ));
        app.command::<Viewer>(pick(
            number,
            &[
                viewer::Command::Toggle,
                viewer::Command::Previous,
                viewer::Command::Seek(number as u32),
                viewer::Command::TakeOver,
                viewer::Command::Practise,
                viewer::Command::ShowRound(small % 3),
                viewer::Command::ShowSeat(small % 3),
            ],
        ));
        app.command::<Review>(pick(
            number,
            &[
                review::Command::Pick(small),
                review::Command::Retry,
                review::Command::Try,
                review::Command::Stop,
                review::Command::GoOn,
            ],
        ));
        app.command::<Practice>(pick(
            number,
            &[
                TogglePainting,
                PutBrushDown(small as i32 % 10, 0),
                DragBrush(9, small as i32),
                Wipe,
                SetQueue("tq"[..small % 3].into()),
                ImportDiagram("v115@9gI8AeI8AeI8AeI8KeAgHvhAAgH".into()),
                TurnPage(1),
                SetGarbage(small.to_string()),
                SeekPerfectClear,
            ],
        ));
        app.command::<Analysis>(analysis::Command::Open(small % 2));
        app.command::<Report>(pick(
            number,
            &[
                report::Command::ShowRound(small % 4),
                report::Command::Seek(number as u32 * 3),
                report::Command::Claim(Some(small % 3)),
                report::Command::PlayAgain,
                report::Command::Review(small % 3),
                report::Command::Watch,
                report::Command::GoOn,
            ],
        ));
        app.command::<MomentScreen>(pick(
            number,
            &[moment::Command::Next, moment::Command::PlayOn, moment::Command::Discard],
        ));
        app.command::<Insights>(pick(
            number,
            &[
                insights::Command::Stop,
                insights::Command::GoOn,
                insights::Command::DrillCause(0),
                insights::Command::ShowRound(0, small % 2),
                insights::Command::Drill(0),
                insights::Command::ShowExample(0, small % 2),
            ],
        ));
        app.command::<Trainer>(pick(number, &[trainer::Command::Next, trainer::Command::Discard]));
        app.command::<Records>(pick(
            number,
            &[records::Command::Watch(small), records::Command::Chart(small)],
        ));
        app.command::<SettingsScreen>(pick(
            number,
            &[SetTiming(timing, small as f64 * 50.0, Unit::Ms), Listen(control), Bind("KeyQ".into()), Reset],
        ));
        let edit = pick(number / 3, &[Edit::Flip(small as u8), Edit::Add, Edit::Remove]);
        app.command::<ShapeEditor>(pick(
            number,
            &[
                shapes::Command::Edit(edit),
                shapes::Command::Edit(Edit::Add),
                shapes::Command::UseReadySet(small % 4),
                shapes::Command::DeleteSet,
                shapes::Command::Undo,
                shapes::Command::Choose(small),
                shapes::Command::Play,
            ],
        ));
    });
}

pub fn take(tab: &mut Tab, step: UserAction) {
    match step {
        UserAction::Key(code, pressed) => tab.key(code, pressed),
        UserAction::Drops(count) => (0..count).for_each(|_| tab.press("Space")),
        UserAction::Wait(ms) => tab.elapse(ms),
        UserAction::Stall => {
            tab.now += 60_000.0;
            tab.happen(|_| {});
        }
        UserAction::Button(number) => press_button(tab, number),
        UserAction::Event(event) => tab.event(event),
        UserAction::Answer => tab.answer(),
        UserAction::Reload => tab.reload(),
    }
}

pub fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_game_in_play_is_its_replay_and_stands_still_in_a_pause(steps in prop::collection::vec(steps(), 0..120)) {
        let mut tab = Tab::new();
        for step in steps {
            let paused_at = (tab.app.is_paused() && matches!(step, UserAction::Wait(_) | UserAction::Stall)).then(|| tab.state().time());
            take(&mut tab, step);
            prop_assert!(paused_at.is_none_or(|time| time == tab.state().time()));
            for seat in tab.app.top().stage().iter().flat_map(|stage| stage.seats()).filter(|seat| seat.playback().is_none()) {
                let (replay, state) = (seat.replay(), seat.state());
                prop_assert_eq!(replay.game_at(replay.end()).state().snapshot(), state.snapshot());
                prop_assert_eq!(seat.tally().locks.len(), state.pieces() as usize);
            }
        }
    }

    #[test]
    fn back_leads_to_the_menu_and_all_that_was_stored_can_be_read(steps in prop::collection::vec(steps(), 0..120)) {
        let mut tab = Tab::new();
        for step in steps {
            take(&mut tab, step);
        }
        for _ in 0..8 {
            tab.back();
        }
        prop_assert!(tab.is_at_menu());
        tab.reload();
        for saved in tab.screen::<Menu>().saved.offered.clone() {
            tab.command::<Menu>(menu::Command::Continue(saved.name));
            prop_assert!(!tab.is_at_menu());
            tab.back();
        }
        tab.open_page(Page::Settings);
        tab.command::<SettingsScreen>(settings::Command::Export);
        prop_assert_eq!(tab.notice(), "");
        prop_assert!(!tab.download.contains("aside"));
    }
}
