//! Where the app can go. A route names a screen and all that it opens with.

use tetris_coach::puzzles::Theme;
use tetris_core::{MatchRecord, Mode, Replay};
use tetris_play::game::GameSpec;

use crate::engine::upload::Upload;
use crate::store::coach::Puzzle;
use crate::store::matches::Owner;
use crate::store::series::Series;

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    /// Wherever this text leads: a replay, a match, a diagram or a set of shapes, bare or in an address.
    Link(String),
    /// The saved game of this name.
    Continue(String),
    /// That game of Pivot, with the set that the player has chosen in its editor.
    OwnShapes(GameSpec),

    Play(GameSpec),
    Versus(GameSpec, Series),
    Result(GameSpec, Verdict),
    Practice(GameSpec),
    /// Practice, from text that should hold a fumen diagram.
    Diagram(String),
    Watch(Replay, Owner),
    /// The viewer, at a round of a match.
    Match(MatchRecord, u32),
    /// With something to import.
    Analysis(Option<Upload>),
    Review(Replay, Owner),
    /// The review of a match's round, from a seat.
    ReviewSide(MatchRecord, u32, u32),
    /// The player's own game, at the piece with this index.
    ReviewAt(Replay, u32),
    /// A move of the player's own, in place of the piece with this index.
    Trial(Replay, u32),

    Solve(Option<Theme>),
    TimedRun,

    /// By its name; or any that the bag allows.
    Opener(Option<String>),

    /// Those of one review.
    Retry(Vec<Puzzle>, Owner),
    Finesse,
    Perfect,

    Daily,

    /// By its name.
    Lesson(String),

    /// A new game with the pieces of this one, which plays beside it.
    Race(Replay),
    /// The editor, with the set of a link or else the player's own.
    Shapes(Option<String>),
    /// The page for playing people, with the player in the queue.
    QuickMatch,
    /// From text that should hold its code.
    Room(String),
    /// The same, where the player expects to find someone.
    FriendsRoom(String),
    /// One that the server keeps, from text that should hold its link.
    StoredMatch(String),
}

/// What a result has to say beyond what its game shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Ended,
    NewBest,
    Decided(Series),
}

impl Verdict {
    pub fn series(&self) -> Option<&Series> {
        match self {
            Verdict::Decided(series) => Some(series),
            _ => None,
        }
    }
}

impl Route {
    /// To the screen on which a game is played with no opponent.
    pub fn alone(spec: GameSpec) -> Route {
        if spec.mode() == Mode::Practice && spec.raced.is_none() {
            Route::Practice(spec)
        } else {
            Route::Play(spec)
        }
    }

    /// The game that it leads to, if that is one to be played.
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
    /// With nothing to go back to but the menu.
    Start(Route),
    /// The same, but its game waits for the player.
    StartWaiting(Route),
    Back,
}

impl Navigation {
    pub fn route(&self) -> Option<&Route> {
        match self {
            Navigation::Open(route)
            | Navigation::Replace(route)
            | Navigation::Start(route)
            | Navigation::StartWaiting(route) => Some(route),
            Navigation::Back => None,
        }
    }
}
