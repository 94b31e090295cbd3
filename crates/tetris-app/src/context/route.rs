//! Where the app can go. A route names a screen and all that it opens with.

use tetris_bot::classic::Hands;
use tetris_coach::puzzles::Theme;
use tetris_core::{Mode, Replay};
use tetris_net::{ClubCode, EventCode, RoomCode};
use tetris_play::game::GameSpec;
use tetris_play::settings::address::Parameter;
use tetris_study::{Chapter, ShortId, Study};

use super::study::OpenStudy;
use crate::engine::own_opener::OwnOpener;
use crate::engine::upload::Upload;
use crate::stats::lineup::Lineup;
use crate::store::coach::Puzzle;
use crate::store::lost_round::LostRound;
use crate::store::ownership::Owner;
use crate::store::records::Record;
use crate::store::series::Series;

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    /// Wherever this text leads: a replay, a match, a study, a diagram or a set of shapes, bare or in an address.
    Link(String),
    /// The saved game of this name.
    Continue(String),
    /// A game of Pivot, to be played with the set of shapes that the player has chosen in the editor.
    OwnShapes(GameSpec),

    Play(GameSpec),
    Versus(GameSpec, Series),
    Result(GameSpec, Verdict),
    Practice(GameSpec),
    /// Practice, with a study in it.
    Study(OpenStudy),
    /// The same, from text that should hold a study or a fumen diagram.
    StudyLink(String),
    /// The same, from a link to a study that the server keeps.
    ShortLink(ShortId, String),
    /// The list of studies, from which to choose one for this chapter.
    AddToStudy(Chapter),
    /// A study's tasks, one after another, from the chapter with this index.
    Tasks(Study, usize),
    OwnOpener(OwnOpener),
    Watch(Replay, Owner),
    /// The viewer, at the match's round with this index.
    Match(Lineup, u32),
    /// The report of a match, at the round with this index.
    Report(Lineup, u32),
    /// The analysis screen, with whatever is to be imported at once.
    Analysis(Vec<Upload>),
    Review(Replay, Owner),
    ReviewSide(ReviewedSide),
    /// The review of a game that the player played here, at the piece with this index.
    ReviewAt(Replay, u32),
    /// Another try at the ends of these rounds, one after another.
    PlayAgain(Vec<LostRound>, Owner),
    /// Lets the player try another move in place of the piece with this index. Classic is graded for these hands.
    Trial(Replay, u32, Option<Hands>),

    Solve(Option<Theme>),
    TimedRun,

    /// Training in the opener of this name, or with `None` in any opener that the bag allows.
    Opener(Option<String>),

    /// Another try at the mistakes that one review found, as puzzles.
    Retry(Vec<Puzzle>, Owner),
    Finesse,
    Perfect,
    /// Classic's drills.
    Tapping,
    Transition,

    Daily,

    /// The lesson of this name.
    Lesson(String),

    /// A new game with the pieces of this one, which plays beside it.
    Race(Replay),
    /// The shape editor, with the set from a link's code, or else with the player's own set.
    Shapes(Option<String>),
    People,
    /// The page for playing people, with the player in the queue.
    QuickMatch,
    /// A room, from text that should hold its code.
    Room(String),
    /// Like `Room`, but the player expects to find someone there.
    FriendsRoom(String),
    /// The room in which the queue has just paired the player.
    PairedRoom(RoomCode),
    /// A match that the server keeps, from text that should hold its link.
    StoredMatch(String),
    /// An event or a club, from text that should hold its link. That may be the organiser's.
    Event(String),
    Club(String),
    /// A room that an event opens over itself.
    Fixture(RoomCode, Role),
    /// The page for making an event or a club, or an event of this club.
    Organise(Option<ClubCode>),
}

/// Why someone has come to a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Player,
    Spectator,
    /// It watches with no hand on it, and is not the player to the server.
    BigScreen,
}

/// One seat's game in one round of a match.
#[derive(Clone, Debug, PartialEq)]
pub struct ReviewedSide {
    pub lineup: Lineup,
    pub round: usize,
    pub seat: usize,
    /// The index of the piece to open at. With none, the review opens at the worst.
    pub piece: Option<usize>,
}

impl ReviewedSide {
    /// Returns the first seat's game in the last round that has games.
    pub fn latest(lineup: Lineup) -> ReviewedSide {
        let round = lineup.record.rounds().iter().rposition(|round| !round.games.is_empty()).unwrap_or(0);
        ReviewedSide { lineup, round, seat: 0, piece: None }
    }
}

/// What a result has to say beyond what its game shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Ended,
    NewBest,
    Decided(Series),
}

impl Verdict {
    /// A game with no line in it is kept as the best so far, but is nothing to celebrate.
    pub fn of(record: &Record, is_best: bool) -> Verdict {
        if is_best && (record.lines > 0 || record.done) { Verdict::NewBest } else { Verdict::Ended }
    }

    pub fn series(&self) -> Option<&Series> {
        match self {
            Verdict::Decided(series) => Some(series),
            _ => None,
        }
    }
}

impl Route {
    /// Takes one of [`Parameter::PLACES`], and a link that has it.
    pub(crate) fn on_server(parameter: Parameter, link: String) -> Route {
        match parameter {
            Parameter::Match => Route::StoredMatch(link),
            Parameter::Event => Route::Event(link),
            Parameter::Club => Route::Club(link),
            _ => Route::Room(link),
        }
    }

    /// Takes the code or the link of an event or a club. Anything else is taken for a room's.
    pub(crate) fn of_code(text: String) -> Route {
        match text {
            _ if EventCode::parse(&text).is_some() => Route::Event(text),
            _ if ClubCode::parse(&text).is_some() => Route::Club(text),
            _ => Route::Room(text),
        }
    }

    pub fn of_match(lineup: Lineup) -> Route {
        if lineup.opens_on_report() { Route::Report(lineup, 0) } else { Route::Match(lineup, 0) }
    }

    /// Returns the route to the screen on which this game is played with no opponent.
    pub fn alone(spec: GameSpec) -> Route {
        if spec.mode() == Mode::Practice && spec.raced.is_none() {
            Route::Practice(spec)
        } else {
            Route::Play(spec)
        }
    }

    /// Returns the game that the route starts, if it leads to a game to be played.
    pub fn spec(&self) -> Option<&GameSpec> {
        match self {
            Route::Play(spec) | Route::Practice(spec) => Some(spec),
            Route::Versus(spec, _) => Some(spec),
            _ => None,
        }
    }

    pub fn game(spec: GameSpec, series: Option<Series>) -> Route {
        match series {
            Some(series) => Route::Versus(spec, series),
            None => Route::alone(spec),
        }
    }
}

/// A change of screen.
#[derive(Clone, Debug, PartialEq)]
pub enum Navigation {
    /// The present screen stays beneath, to come back to.
    Open(Route),
    Replace(Route),
    /// Closes every screen but the menu first.
    Start(Route),
    /// Like `Start`, but the game waits for the player before it begins.
    StartWaiting(Route),
    /// Closes every screen above this depth, without asking, and then opens the route if there is one.
    Unwind(usize, Option<Route>),
    Back,
}

impl Navigation {
    pub fn route(&self) -> Option<&Route> {
        match self {
            Navigation::Open(route)
            | Navigation::Replace(route)
            | Navigation::Start(route)
            | Navigation::StartWaiting(route) => Some(route),
            Navigation::Unwind(_, route) => route.as_ref(),
            Navigation::Back => None,
        }
    }
}
