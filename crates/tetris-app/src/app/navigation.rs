//! Going from screen to screen.

use tetris_play::game::Interruption;
use tetris_play::model::{Model, Notice, Offer};
use tetris_play::words::{Message, text};

use super::program::App;
use crate::context::route::{Navigation, Route};
use crate::screens::{self, AnyScreen, Page};
use crate::store::saved_game::SavedGames;

impl App {
    pub(super) fn open_page(&mut self, page: Page) {
        match screens::open_page(&mut self.cx, page) {
            Ok(screen) => {
                self.cover_with(screen);
                self.arrive(None);
            }
            Err(reason) => self.refuse(reason),
        }
    }

    /// Returns whether the screen has changed. `warning` is shown on the new screen.
    pub(super) fn navigate(&mut self, next: Navigation, warning: Option<Message>) -> bool {
        if next == Navigation::Back && !self.screens.top_mut().allows_back() {
            return false;
        }
        let opened = match next.route().map(|route| screens::open(&mut self.cx, route)).transpose() {
            Ok(opened) => opened,
            Err(reason) => {
                self.refuse(reason);
                return false;
            }
        };
        match (&next, opened) {
            (&Navigation::Unwind(depth, _), opened) => self.replace(self.depth() - depth, opened),
            (Navigation::Open(Route::Fixture(..)), Some(room)) => self.cover_with(room),
            // These replace every open screen, so that no other room, event or queue keeps running beneath them.
            (Navigation::Open(_), room @ Some(AnyScreen::Room(_))) => self.replace(self.depth(), room),
            (Navigation::Open(_) | Navigation::Replace(_), event @ Some(AnyScreen::Event(_)))
                if self.awaits_match() =>
            {
                self.replace(self.depth(), event)
            }
            (Navigation::Open(_), Some(screen)) => self.cover_with(screen),
            (Navigation::Start(_) | Navigation::StartWaiting(_), opened) => {
                self.replace(self.depth(), opened)
            }
            (_, opened) => self.replace(1, opened),
        }
        self.arrive(next.route());
        if let Some(warning) = warning {
            self.cx.warn(warning);
        }
        if let Navigation::Start(route) | Navigation::StartWaiting(route) = &next {
            self.offer_unfinished(route);
        }
        if matches!(next, Navigation::StartWaiting(_)) {
            self.interrupt(Interruption::Asked);
            self.cx.input.awaits_player = true;
        }
        true
    }

    fn cover_with(&mut self, screen: AnyScreen) {
        self.interrupt(Interruption::Covered);
        self.screens.top_mut().cover();
        self.screens.push(&mut self.cx, screen);
    }

    /// Closes the top `count` screens, and puts the opened one, if there is one, in their place.
    fn replace(&mut self, count: usize, opened: Option<AnyScreen>) {
        self.save();
        self.screens.pop(&mut self.cx, count);
        if let Some(screen) = opened {
            self.screens.push(&mut self.cx, screen);
        }
    }

    fn arrive(&mut self, route: Option<&Route>) {
        self.cx.input.leave_screen();
        self.screens.enter(&mut self.cx);
        self.follow_link(route);
        if self.is_ready && !matches!(route, Some(Route::Result(..))) {
            self.cx.notices.current = None;
        }
    }

    fn refuse(&mut self, reason: Message) {
        // A game that is over is only waiting for its result, and shows no pause.
        if self.pausable().is_none_or(|stage| stage.ended().is_none()) {
            self.interrupt(Interruption::Covered);
        }
        self.screens.top_mut().reread(&mut self.cx);
        self.cx.warn(reason);
    }

    /// A reload goes back to the address's link only while the player is still looking at what it opened.
    fn follow_link(&mut self, route: Option<&Route>) {
        let depth = self.depth();
        self.cx.link_depth = match route {
            Some(Route::Link(text)) if text.starts_with('#') => Some(depth),
            Some(Route::StoredMatch(_)) if !self.is_ready => Some(depth),
            Some(route)
                if self.pausable().is_some() && !matches!(route, Route::Study(_) | Route::Tasks(..)) =>
            {
                None
            }
            // A link to a stored match or study is fetched by one screen and shown by another. Any other screen in its place ends it.
            Some(Route::Match(..) | Route::Report(..) | Route::Study(_) | Route::Tasks(..)) | None => {
                self.cx.link_depth.filter(|&link| link <= depth)
            }
            Some(_) => self.cx.link_depth.filter(|&link| link < depth),
        };
    }

    /// Offers the mode's unfinished game, since a game that an address or a host page starts has skipped the menu.
    fn offer_unfinished(&mut self, started: &Route) {
        if let Some(spec) = started.spec()
            && let Some(saved) = SavedGames::load(&mut self.cx.store).of(spec.mode())
        {
            self.cx.notify(Notice::Offer(text::MENU_UNFINISHED, Offer::Continue(saved.name.clone())));
        }
    }
}
