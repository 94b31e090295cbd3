//! The page's part, for the targets that fuzz the app.

pub mod device;

use std::rc::Rc;

use tetris_app::{App, Device, Event};
use tetris_play::model::Model;
use tetris_play::settings::Environment;
use tetris_play::settings::address::Address;
use tetris_play::words::{JsonCatalog, Language};

pub struct Tab {
    app: App,
    now: f64,
}

impl Tab {
    /// `address` is such as `mode=zen&seed=1#r=…`.
    pub fn open(device: Rc<dyn Device>, address: &str) -> Tab {
        let (query, fragment) = address.split_at(address.find('#').unwrap_or(address.len()));
        let find = |name: &str| {
            query.split('&').find_map(|pair| Some(pair.strip_prefix(name)?.strip_prefix('=')?.into()))
        };
        let words = Rc::new(JsonCatalog::parse(Language::default(), "{}").unwrap());
        let app = App::new(device, Environment::default(), Address::new(find), words, fragment, 0.0);
        let mut tab = Tab { app, now: 0.0 };
        tab.run_on();
        tab
    }

    pub fn tell(&mut self, event: Event) {
        self.app.handle(event);
        self.run_on();
    }

    /// Long enough for a countdown to end, and a game to be saved.
    fn run_on(&mut self) {
        for _ in 0..6 {
            self.app.settle();
            self.app.autosave();
            self.app.take_effects();
            self.now += 900.0;
            self.app.advance(self.now);
        }
    }
}
