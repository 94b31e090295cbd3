//! The list of screens, and how each of them is opened.

pub mod analysis;
mod browsing;
pub mod club;
pub mod daily;
pub mod event;
pub mod goals;
mod grading;
mod hint;
pub mod insights;
pub mod launch;
pub mod learn;
pub mod lesson;
pub mod listing;
pub mod menu;
pub mod modes;
pub mod moment;
pub mod openers;
pub mod organise;
pub mod people;
pub mod play;
pub mod practice;
pub mod records;
pub mod report;
mod reporter;
pub mod result;
pub mod review;
pub mod room;
mod screen;
pub mod settings;
pub mod shapes;
pub mod studies;
pub mod themes;
pub mod trainer;
pub mod versus;
pub mod viewer;

use std::ops::{Deref, DerefMut};

use tetris_net::ClubCode;
use tetris_play::words::Message;
use tetris_study::{Cursor, Study};

pub use self::screen::{Commands, Screen};
use self::trainer::Trainer;
use crate::context::route::Route;
use crate::context::study::{describe_fault, route_of_link};
use crate::context::{Context, link};
use crate::store::coach::Coach;
use crate::store::ownership::Owner;
use crate::store::saved_game::{self, Resumed};

macro_rules! screens {
    ($($name:ident($screen:ty),)*) => {
        /// One variant for each screen. The page matches on it, so a screen with no view does not compile.
        pub enum AnyScreen { $($name(Box<$screen>),)* }

        $(impl From<$screen> for AnyScreen {
            fn from(screen: $screen) -> AnyScreen {
                AnyScreen::$name(Box::new(screen))
            }
        })*

        impl Deref for AnyScreen {
            type Target = dyn Screen;

            fn deref(&self) -> &dyn Screen {
                match self { $(AnyScreen::$name(screen) => screen.as_ref(),)* }
            }
        }

        impl DerefMut for AnyScreen {
            fn deref_mut(&mut self) -> &mut dyn Screen {
                match self { $(AnyScreen::$name(screen) => screen.as_mut(),)* }
            }
        }
    };
}

screens! {
    Analysis(analysis::Analysis),
    Club(club::Club),
    Daily(daily::Daily),
    Event(event::EventScreen),
    Goals(goals::Goals),
    Insights(insights::Insights),
    Learn(learn::Learn),
    Lesson(lesson::Lesson),
    Menu(menu::Menu),
    Modes(modes::Modes),
    Moment(moment::MomentScreen),
    Openers(openers::Openers),
    Organise(organise::Organise),
    People(people::People),
    Play(play::Play),
    Practice(practice::Practice),
    Records(records::Records),
    Report(report::Report),
    Result(result::ResultScreen),
    Review(review::Review),
    Room(room::Room),
    Settings(settings::SettingsScreen),
    Shapes(shapes::ShapeEditor),
    Studies(studies::Studies),
    Themes(themes::Themes),
    Trainer(trainer::Trainer),
    Versus(versus::Versus),
    Viewer(viewer::Viewer),
}

/// A screen that needs nothing to open, so that any button can lead to it: `data-do="open" value="own-setup"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Analysis,
    Daily,
    /// The server's own table of the Daily.
    DailyTable,
    Finesse,
    Goals,
    Insights,
    Learn,
    Modes,
    Openers,
    Organise,
    /// The settings that a player from another game wants first.
    OwnSetup,
    People,
    Perfect,
    /// The player's own mistakes: the ends of lost rounds, and then puzzles.
    Puzzles,
    Records,
    Settings,
    Shapes,
    Studies,
    Tapping,
    /// The page on which a theme of mined puzzles is chosen.
    Themes,
    Transition,
}

/// The error is the reason why the screen cannot be opened, for the player to read.
pub(crate) fn open_page(cx: &mut Context, page: Page) -> Result<AnyScreen, Message> {
    Ok(match page {
        Page::Analysis => open(cx, &Route::Analysis(Vec::new()))?,
        Page::Daily => open(cx, &Route::Daily)?,
        Page::DailyTable => open(cx, &Route::Club(ClubCode::daily().as_str().into()))?,
        Page::Finesse => open(cx, &Route::Finesse)?,
        Page::Goals => goals::Goals::default().into(),
        Page::Insights => insights::Insights::default().into(),
        Page::Learn => learn::Learn::new(cx)?.into(),
        Page::Modes => modes::Modes::new(cx).into(),
        Page::Openers => openers::Openers::default().into(),
        Page::Organise => open(cx, &Route::Organise(None))?,
        Page::OwnSetup => settings::SettingsScreen::own_setup(cx)?.into(),
        Page::People => open(cx, &Route::People)?,
        Page::Perfect => open(cx, &Route::Perfect)?,
        Page::Puzzles => match cx.store.load::<Coach>().waiting_rounds(&cx.store.load()) {
            rounds if rounds.is_empty() => Trainer::waiting_puzzles(cx)?.into(),
            rounds => {
                moment::MomentScreen::new(cx, rounds, Owner::Player { borrowed: 0 })?.before_puzzles().into()
            }
        },
        Page::Records => records::Records::default().into(),
        Page::Settings => settings::SettingsScreen::new(cx)?.into(),
        Page::Shapes => open(cx, &Route::Shapes(None))?,
        Page::Studies => studies::Studies::new(None).into(),
        Page::Tapping => open(cx, &Route::Tapping)?,
        Page::Transition => open(cx, &Route::Transition)?,
        Page::Themes => themes::Themes::default().into(),
    })
}

pub(crate) fn open(cx: &mut Context, route: &Route) -> Result<AnyScreen, Message> {
    Ok(match route.clone() {
        Route::Link(text) => match (link::follow(&text)?, Cursor::in_link(&text)) {
            (route, at) if at == Cursor::default() => open(cx, &route)?,
            (Route::Watch(replay, owner), at) => {
                viewer::Viewer::new(cx, replay, owner).at_piece(at.step).into()
            }
            (Route::Match(lineup, _) | Route::Report(lineup, _), at) => {
                viewer::Viewer::of_match(cx, lineup, at.chapter).at_piece(at.step).into()
            }
            (route, _) => open(cx, &route)?,
        },
        Route::Continue(name) => {
            let Resumed { spec, series, pattern } = saved_game::open(&mut cx.store, &name)?;
            match Route::game(spec, series) {
                Route::Practice(spec) => practice::Practice::new(cx, spec, pattern.as_deref()).into(),
                route => open(cx, &route)?,
            }
        }
        Route::OwnShapes(spec) => open(cx, &shapes::route_with_own_set(cx, &spec))?,

        Route::Play(spec) => play::Play::new(cx, spec).into(),
        Route::Race(rival) => play::Play::new(cx, launch::race(cx, &rival)?).into(),
        Route::Result(spec, verdict) => result::ResultScreen::new(cx, spec, verdict).into(),
        Route::Versus(spec, series) => versus::Versus::new(cx, spec, series).into(),
        Route::Practice(spec) => practice::Practice::new(cx, spec, None).into(),
        Route::Study(study) => practice::Practice::of_study(cx, study)?.into(),
        Route::StudyLink(text) => {
            open(cx, &route_of_link(Study::read(&text).map_err(describe_fault)?, &text))?
        }
        Route::ShortLink(id, link) => studies::Studies::fetching(cx, id, link)?.into(),
        Route::AddToStudy(chapter) => studies::Studies::new(Some(chapter)).into(),
        Route::Tasks(study, first) => Trainer::tasks(cx, &study, first)?.into(),
        Route::OwnOpener(opener) => Trainer::own_opener(cx, &opener)?.into(),
        Route::Watch(replay, owner) => viewer::Viewer::new(cx, replay, owner).into(),
        Route::Match(lineup, round) => viewer::Viewer::of_match(cx, lineup, round as usize).into(),
        Route::Analysis(uploads) => analysis::Analysis::new(cx, uploads).into(),
        Route::Review(replay, owner) => review::Review::new(cx, replay, owner)?.into(),
        Route::ReviewSide(side) => review::Review::of_side(cx, &side)?.into(),
        Route::ReviewAt(game, index) => {
            review::Review::new(cx, game, Owner::Player { borrowed: 0 })?.at(Some(index as usize)).into()
        }
        Route::Report(lineup, round) => report::Report::new(cx, lineup, round as usize).into(),
        Route::PlayAgain(rounds, owner) => moment::MomentScreen::new(cx, rounds, owner)?.into(),
        Route::Trial(game, index, hands) => Trainer::trial(cx, game, index, hands)?.into(),
        Route::Solve(theme) => Trainer::solving(cx, theme)?.into(),
        Route::TimedRun => Trainer::timed_run(cx)?.into(),
        Route::Opener(name) => Trainer::opener(cx, name.as_deref())?.into(),
        Route::Retry(puzzles, owner) => Trainer::puzzles(cx, puzzles, owner)?.into(),
        Route::Tapping => Trainer::tapping(cx)?.into(),
        Route::Transition => play::Play::new(cx, launch::transition_drill(cx)?).into(),
        Route::Finesse => Trainer::finesse(cx)?.into(),
        Route::Perfect => Trainer::perfect_clears(cx)?.into(),
        Route::Lesson(name) => lesson::Lesson::new(cx, &name)?.into(),
        Route::Daily => daily::Daily::new(cx)?.into(),
        Route::Shapes(code) => shapes::ShapeEditor::new(cx, code.as_deref())?.into(),
        Route::Room(_) | Route::QuickMatch | Route::Event(_) | Route::Club(_) | Route::Organise(_)
            if !cx.device.has_server() =>
        {
            people::People::new().into()
        }
        Route::People => people::People::new().into(),
        Route::QuickMatch => people::People::seeking(cx).into(),
        Route::StoredMatch(link) => people::People::fetching(&link)?.into(),
        Route::Room(code) => room::Room::new(cx, &code)?.into(),
        Route::PairedRoom(code) => room::Room::new(cx, code.as_str())?.coming_from_queue().into(),
        Route::FriendsRoom(code) => room::Room::new(cx, &code)?.expecting_company().into(),
        Route::Fixture(code, role) => room::Room::in_event(cx, code, role).into(),
        Route::Event(link) => event::EventScreen::new(cx, &link)?.into(),
        Route::Club(link) => club::Club::new(cx, &link)?.into(),
        Route::Organise(club) => organise::Organise::new(cx, club.as_ref()).into(),
    })
}
