//! The `SlideShow` class: a small program that shows a diagram, a study, a replay or a match on someone else's page.
//! `www/slides.js` calls it. It stores nothing, and does nothing until it is pressed.

mod view;

use tetris_app::context::effect::FetchFailed;
use tetris_app::context::study::{describe_fault, describe_fetch_failure};
use tetris_play::settings::{Look, Settings};
use tetris_play::words::{Message, text};
use tetris_study::slides::Slides;
use tetris_study::{Cursor, ShortId};
use wasm_bindgen::prelude::wasm_bindgen;

use self::view::View;
use crate::platform::host::Host;
use crate::platform::words::FetchedCatalog;
use crate::platform::{address, device, dom, sockets};

/// An embedded board. This class is not part of the module's public interface, and may change in any release.
#[wasm_bindgen(skip_typescript)]
pub struct SlideShow(Option<(Slides, View)>);

/// `fetched` is the code that a short link stands for.
fn read_study(fetched: Option<String>, status: Option<u16>) -> Result<Slides, Message> {
    let fragment = address::fragment();
    let text = match (ShortId::in_link(&fragment), fetched) {
        (None, _) => fragment,
        (_, Some(code)) => code + &Cursor::in_link(&fragment).suffix(),
        _ if SlideShow::source().is_none() => return Err(text::SHORT_LINK_NO_SERVER.into()),
        _ => return Err(describe_fetch_failure(&FetchFailed { status })),
    };
    Slides::read_study(&text).map_err(describe_fault)
}

/// A game takes all the rules to play through, so it has a module of its own.
#[cfg(feature = "game-slides")]
#[wasm_bindgen]
impl SlideShow {
    #[wasm_bindgen(js_name = ofGame)]
    pub fn of_game(painter: Host, catalog: FetchedCatalog) -> SlideShow {
        SlideShow::new(painter, catalog, Slides::read_game(&address::fragment()).map_err(Message::from))
    }
}

#[cfg(feature = "slides")]
#[wasm_bindgen]
impl SlideShow {
    /// `fetched` and `status` are the server's answer, if [`SlideShow::source`] was asked for.
    #[wasm_bindgen(js_name = ofStudy)]
    pub fn of_study(
        painter: Host,
        catalog: FetchedCatalog,
        fetched: Option<String>,
        status: Option<u16>,
    ) -> SlideShow {
        SlideShow::new(painter, catalog, read_study(fetched, status))
    }
}

#[wasm_bindgen]
impl SlideShow {
    /// Returns the code of the language whose catalogue it should be made with.
    pub fn language() -> String {
        device::environment().language(&address::parameters(), "").code().into()
    }

    /// Returns the address to fetch first, if the link is a short one.
    pub fn source() -> Option<String> {
        sockets::address_of(&ShortId::in_link(&address::fragment())?.path())
    }

    /// Goes to the step that a button names.
    pub fn go(&mut self, step: usize) {
        self.change(|slides| slides.go(step));
    }

    /// Goes so many steps along the line.
    pub fn turn(&mut self, offset: i32) {
        self.change(|slides| slides.turn(if view::is_puzzle(slides) { 0 } else { offset as isize }));
    }

    /// Goes to the start of a chapter or a round.
    pub fn open(&mut self, chapter: usize) {
        self.change(|slides| slides.open(Cursor { chapter, step: 0 }));
    }
}

impl SlideShow {
    fn new(painter: Host, catalog: FetchedCatalog, slides: Result<Slides, Message>) -> SlideShow {
        let (catalog, fragment) = (catalog.open(), address::fragment());
        let look = Look::new(&Settings::default(), &device::environment(), &address::parameters());
        dom::add_style_sheet(include_str!("style.css"));
        dom::root()
            .set("lang", &text::LANGUAGE_TAG.say(&*catalog))
            .set("data-theme", look.theme.name())
            .toggle("data-grid", true);
        let root = dom::el("main").clear().set("class", "slides").clone();
        match slides {
            Ok(slides) => {
                let view = View::new(&root, painter, catalog, &slides, &fragment);
                view.draw(&slides);
                SlideShow(Some((slides, view)))
            }
            Err(why) => {
                root.add("p").set("role", "alert").text(&why.say(&*catalog));
                SlideShow(None)
            }
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut Slides)) {
        if let Some((slides, view)) = &mut self.0 {
            change(slides);
            view.draw(slides);
        }
    }
}
