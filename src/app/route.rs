//! Where the app can go. A route is plain data, so that it can be saved, or handed to the full module.

use tetris_core::{Config, Mode, Replay, Setup};

use crate::js::Js;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Menu,
    Play,
    Result,
    Settings,
    Records,
    Shapes,
    Watch,
    Practice,
    Versus,
    Review,
    Puzzles,
    Finesse,
    Perfect,
    /// `Play`, with a hint asked for.
    Hint,
}

impl Page {
    const NAMES: [(Page, &str); 14] = [
        (Page::Menu, "menu"),
        (Page::Play, "play"),
        (Page::Result, "result"),
        (Page::Settings, "settings"),
        (Page::Records, "records"),
        (Page::Shapes, "shapes"),
        (Page::Watch, "watch"),
        (Page::Practice, "practice"),
        (Page::Versus, "versus"),
        (Page::Review, "review"),
        (Page::Puzzles, "puzzles"),
        (Page::Finesse, "finesse"),
        (Page::Perfect, "perfect"),
        (Page::Hint, "hint"),
    ];

    pub fn parse(name: &str) -> Option<Page> {
        Page::NAMES.iter().find(|(_, known)| *known == name).map(|&(page, _)| page)
    }

    /// Whether this build of the module has the page.
    pub fn is_loaded(self) -> bool {
        cfg!(feature = "full") || matches!(self, Page::Menu | Page::Play | Page::Result)
    }
}

/// A game to begin, go on with or look at, and the terms on which it is played.
#[derive(Clone)]
pub struct Ticket {
    pub replay: Replay,
    pub terms: Terms,
}

#[derive(Clone, Copy, Default)]
pub struct Terms {
    /// It can set a record.
    pub ranked: bool,
    /// Its seed was asked for, so a restart keeps it.
    pub keeps_seed: bool,
    /// Its handling and kicks were asked for, so neither a restart nor the player's settings change them.
    pub keeps_handling: bool,
    pub skips_countdown: bool,
}

/// Whether the game starts as everyone's does.
pub fn is_standard(setup: &Setup) -> bool {
    let has_head_start = setup.hold.is_some() || setup.b2b || setup.combo.unwrap_or(0) > 0;
    setup.queue.is_empty() && setup.board.is_empty() && setup.shapes.is_none() && !has_head_start
}

impl Ticket {
    /// For a game that has not begun. It is ranked if it is a standard one.
    pub fn new(config: Config, terms: Terms) -> Ticket {
        let terms = Terms { ranked: is_standard(config.setup()), ..terms };
        Ticket { replay: Replay::new(config), terms }
    }

    /// For someone's past game, which sets no record whatever is done with it.
    pub fn past(replay: Replay) -> Ticket {
        Ticket { replay, terms: Terms { keeps_seed: true, ..Terms::default() } }
    }

    pub fn mode(&self) -> Mode {
        self.replay.config().mode()
    }

    pub fn write(&self) -> Option<Js> {
        Some(
            Js::object()
                .with("replay", self.replay.encode().ok()?)
                .with("ranked", self.terms.ranked)
                .with("keepsSeed", self.terms.keeps_seed)
                .with("keepsHandling", self.terms.keeps_handling)
                .with("skipsCountdown", self.terms.skips_countdown),
        )
    }

    pub fn read(ticket: &Js) -> Option<Ticket> {
        let terms = Terms {
            ranked: ticket.get("ranked").flag()?,
            keeps_seed: ticket.get("keepsSeed").flag()?,
            keeps_handling: ticket.get("keepsHandling").flag()?,
            skips_countdown: ticket.get("skipsCountdown").flag()?,
        };
        Some(Ticket { replay: Replay::decode(&ticket.get("replay").string()?).ok()?, terms })
    }
}

#[derive(Clone)]
pub struct Route {
    pub page: Page,
    pub ticket: Option<Ticket>,
    /// What else the page needs, such as a diagram or a set of shapes.
    pub text: String,
}

impl Route {
    pub fn to(page: Page) -> Route {
        Route::with_text(page, "")
    }

    pub fn with_text(page: Page, text: &str) -> Route {
        Route { page, ticket: None, text: text.to_owned() }
    }

    pub fn with_ticket(page: Page, ticket: Ticket) -> Route {
        Route { page, ticket: Some(ticket), text: String::new() }
    }

    /// To the page on which the ticket's mode is played. Half a match has no opponent, and is played alone.
    pub fn play(ticket: Ticket) -> Route {
        let page = match ticket.mode() {
            Mode::Practice => Page::Practice,
            Mode::Versus if ticket.replay.end() == 0 => Page::Versus,
            _ => Page::Play,
        };
        Route::with_ticket(page, ticket)
    }

    pub fn write(&self) -> Js {
        Js::object()
            .with("page", Page::NAMES[self.page as usize].1)
            .with("ticket", Js::nullable(self.ticket.as_ref().and_then(Ticket::write)))
            .with("text", &self.text)
    }

    pub fn read(route: &Js) -> Option<Route> {
        let page = Page::parse(&route.get("page").string()?)?;
        Some(Route { page, ticket: Ticket::read(&route.get("ticket")), text: route.get("text").string()? })
    }
}

/// A change of screen: the screens that are kept beneath, and the one to open on top.
#[derive(Clone)]
pub struct Move {
    pub leaving: Leaving,
    pub route: Option<Route>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaving {
    /// The present screen stays beneath, to come back to.
    Nothing,
    ThisScreen,
    Everything,
}
