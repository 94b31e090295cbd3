//! Where the app can go. A route names a screen and all that it opens with.

use tetris_bot::puzzles::Theme;
use tetris_core::{MatchRecord, Mode, Replay};

use crate::sparring::Contest;
use crate::store::coach::Puzzle;
use crate::ticket::Ticket;
use crate::upload::Upload;
use crate::variant::Variant;

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    /// Wherever this text leads: a replay, a match, a diagram or a set of shapes, bare or in an address.
    Link(String),
    /// The saved game of this name.
    Continue(String),
    /// That game of Pivot, with the set that the player has chosen in its editor.
    OwnShapes(Ticket),
    /// That new game with these options and, in Versus, against the bot that the player has chosen.
    Varied(Ticket, Variant),
    Play(Ticket),
    Versus(Ticket, Contest),
    Result(Ticket, Verdict),
    Practice(Ticket),
    /// Practice, from text that should hold a fumen diagram.
    Diagram(String),
    Watch(Replay, Whose),
    /// The viewer, at a round of a match.
    Match(MatchRecord, u32),
    /// With something to import.
    Analysis(Option<Upload>),
    Review(Replay, Whose),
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
    Retry(Vec<Puzzle>, Whose),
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

/// Who played a past game. Only the player's own mistakes are kept as puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    /// All but this many pieces at its start.
    Players {
        borrowed: u32,
    },
    Anothers,
}

/// What a result has to say beyond what its game shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Ended,
    NewBest,
    Decided(Contest),
}

impl Verdict {
    pub fn contest(&self) -> Option<&Contest> {
        match self {
            Verdict::Decided(contest) => Some(contest),
            _ => None,
        }
    }
}

impl Route {
    /// To the screen on which a game is played with no opponent.
    pub fn alone(ticket: Ticket) -> Route {
        if ticket.mode() == Mode::Practice && ticket.raced.is_none() {
            Route::Practice(ticket)
        } else {
            Route::Play(ticket)
        }
    }

    /// To a new game.
    pub fn begin(ticket: Ticket, variant: Variant) -> Route {
        if variant == Variant::default() && ticket.mode() != Mode::Versus {
            Route::alone(ticket)
        } else {
            Route::Varied(ticket, variant)
        }
    }

    /// Of a game that is to be played.
    pub fn ticket(&self) -> Option<&Ticket> {
        match self {
            Route::Play(ticket) | Route::Practice(ticket) => Some(ticket),
            Route::Varied(ticket, _) | Route::Versus(ticket, _) => Some(ticket),
            _ => None,
        }
    }

    pub fn game(ticket: Ticket, contest: Option<Contest>) -> Route {
        match contest {
            Some(contest) => Route::Versus(ticket, contest),
            None => Route::alone(ticket),
        }
    }
}

/// A change of screen.
#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    /// The present screen stays beneath, to come back to.
    Open(Route),
    Replace(Route),
    /// With nothing to go back to but the menu.
    Start(Route),
    /// The same, but its game waits for the player.
    StartWaiting(Route),
    Back,
}

impl Move {
    pub fn route(&self) -> Option<&Route> {
        match self {
            Move::Open(route) | Move::Replace(route) | Move::Start(route) | Move::StartWaiting(route) => {
                Some(route)
            }
            Move::Back => None,
        }
    }
}
