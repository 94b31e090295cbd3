//! Where the app can go. A route is plain data, so that one module can hand it to another.

use tetris_core::{Mode, Replay};

use crate::data::plain_enum;
use crate::store::saved_game::Unfinished;
use crate::ticket::{Contest, Ticket};

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    Menu,
    /// Wherever this text leads: a replay, a diagram or a set of shapes, bare or in an address.
    Link(String),
    Continue(Unfinished),
    Play(Ticket),
    Versus(Ticket, Contest),
    Result(Ticket, Verdict),
    Practice(Ticket),
    /// Practice, from text that should hold a fumen diagram.
    Diagram(String),
    Watch(Replay),
    Review(Replay),
    /// Those from the game with this seed, or else all.
    Puzzles(Option<u32>),
    Finesse,
    Perfect,
    Records,
    Settings,
    /// The editor, with the set of a link or else the player's own.
    Shapes(Option<String>),
}

plain_enum!(Route {
    Menu,
    Link(text),
    Continue(game),
    Play(ticket),
    Versus(ticket, contest),
    Result(ticket, verdict),
    Practice(ticket),
    Diagram(code),
    Watch(replay),
    Review(replay),
    Puzzles(seed),
    Finesse,
    Perfect,
    Records,
    Settings,
    Shapes(code),
});

/// What a result has to say beyond what its game shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Ended,
    NewBest,
    Decided(Contest),
}

plain_enum!(Verdict { Ended, NewBest, Decided(contest) });

impl Route {
    /// To the screen on which a game is played with no opponent.
    pub fn alone(ticket: Ticket) -> Route {
        if ticket.mode() == Mode::Practice { Route::Practice(ticket) } else { Route::Play(ticket) }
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
    Back,
}

plain_enum!(Move { Open(route), Replace(route), Start(route), Back });

impl Move {
    pub fn route(&self) -> Option<&Route> {
        match self {
            Move::Open(route) | Move::Replace(route) | Move::Start(route) => Some(route),
            Move::Back => None,
        }
    }
}
