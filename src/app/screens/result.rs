//! How a game went.

use tetris_core::{Game, Ms, Playback};

use super::Screen;
use crate::app::context::Cx;
use crate::app::dom::{El, el};
use crate::app::input::Control;
use crate::app::route::{Page, Route, Terms, Ticket};
use crate::app::stage::figures::{self, FigureList};
use crate::app::storage::records::{Bests, Record};
use crate::app::tally::Tally;
use crate::app::{address, chart, format, notice, stage, text};
use crate::cells::Cells;

/// The verdict of a game that set a record.
pub const NEW_BEST: &str = "best";
/// For this long, keys that were meant for the game do nothing.
const LATE_KEY_MS: f64 = 700.0;
/// Pace is averaged over this many pieces.
const PACE_WINDOW: usize = 7;
const MOST_SPLITS: usize = 200;

pub struct Outcome {
    game: Game,
    terms: Terms,
    tally: Tally,
    /// Empty, or `VERDICT`, or for a match `VERDICT SCORE LEVEL RIVAL'S-REPLAY`.
    /// The verdict names the seal and the heading; with none, the game's phase does.
    summary: String,
    opened: f64,
}

/// Hundredths of a piece a second, at each lock. The first few share a window, or one quick drop would set the scale.
fn pace(locks: &[(Ms, u8)]) -> Vec<(u64, u64)> {
    let window = PACE_WINDOW.min(locks.len());
    let point = |(index, &(time, _)): (usize, &(Ms, u8))| {
        let last = index.max(window - 1);
        let since = last.checked_sub(window).map_or(0, |from| locks[from].0);
        (time.into(), format::ratio(window as u64 * 100_000, locks[last].0 - since))
    };
    locks.iter().enumerate().map(point).collect()
}

impl Outcome {
    pub fn new(cx: &Cx, Ticket { replay, terms }: Ticket, summary: String) -> Outcome {
        let mut playback = Playback::new(replay);
        let tally = Tally::of(&mut playback);
        Outcome { game: playback.take_over(), terms, tally, summary, opened: cx.now }
    }

    fn summary_part(&self, index: usize) -> Option<&str> {
        self.summary.split(' ').nth(index).filter(|part| !part.is_empty())
    }

    fn show_headline(&self, cx: &Cx, section: &El) {
        let mut record = Record::of(&self.game, self.terms.ranked);
        record.category.bot = self.summary_part(2).and_then(|level| level.parse().ok());
        let verdict = self.summary_part(0).unwrap_or(self.game.state().phase().name());
        let title = text::named("result", verdict);
        let result = self.summary_part(1).map_or_else(|| record.describe_result(), str::to_owned);
        let bests: Bests = cx.store.load();
        let note = match bests.of(record.category) {
            _ if self.summary_part(1).is_some() => text::t("result.lastRound").to_owned(),
            _ if !self.terms.ranked => text::t("result.unranked").to_owned(),
            Some(best) if verdict != NEW_BEST => text::fill("menu.best", &[&best.describe_result()]),
            _ => String::new(),
        };
        section.set("data-verdict", verdict).find("h1").text(title);
        section.find(".category").text(&record.category.title());
        section.find(".headline").text(&result);
        section.find(".note").text(&note);
        section.find(".unsaved").show(!cx.store.is_working());
        notice::announce(&format!("{title}: {result}"));
    }

    fn show_chart(&self, section: &El) {
        let state = self.game.state();
        let heights: Vec<_> = [(0, 0)]
            .iter()
            .chain(&self.tally.locks)
            .map(|&(time, height)| (time.into(), height.into()))
            .collect();
        let pace = pace(&self.tally.locks);
        let (end, fastest) = (state.time().into(), chart::highest(&pace));
        section.find("figure").show(pace.len() > 1);
        chart::plot(&section.find(".pace-line"), &pace, end, fastest);
        chart::plot(&section.find(".height-line"), &heights, end, state.config().height() as u64);
        section.find(".pace-key").text(&text::fill("result.pace", &[&format::hundredths(fastest)]));
        section.find(".height-key").text(&text::fill("result.height", &[&chart::highest(&heights)]));
    }

    fn show_splits(&self, section: &El) {
        let list = section.find(".splits dl");
        section.find(".splits").show(!self.tally.splits.is_empty());
        list.text("");
        for (lines, time) in self.tally.numbered_splits().take(MOST_SPLITS) {
            let row = list.add("div");
            row.add("dt").text(&lines.to_string());
            row.add("dd").text(&format::time(time));
        }
    }
}

impl Screen for Outcome {
    fn section(&self) -> &'static str {
        "result"
    }

    fn show(&mut self, cx: &mut Cx) {
        let (section, state) = (el("#result"), self.game.state());
        self.show_headline(cx, &section);
        FigureList::new(&section.find(".figures"), figures::at_the_end(state.config().mode()))
            .update(state, &self.tally);
        self.show_chart(&section);
        self.show_splits(&section);
        section.find("[data-do=review]").show(state.modern().is_some());
        section.find("[data-do=watch-rival]").show(self.summary_part(3).is_some());
        stage::dress(&section, state.config());
        let mut cells = Cells::default();
        cells.draw_stack(state.config(), state.board());
        cx.host.restyle();
        cx.host.paint(&section.find("canvas"), &cells);
    }

    fn state(&self) -> Option<&tetris_core::State> {
        Some(self.game.state())
    }

    fn takes(&self, cx: &Cx, control: Control) -> bool {
        control == Control::Restart || cx.now - self.opened < LATE_KEY_MS
    }

    fn command(&mut self, cx: &mut Cx, name: &str, _button: &El) {
        let replay = self.game.replay();
        match name {
            "restart" => {
                let again = Route::play(cx.again(replay.config(), self.terms));
                cx.replace(Route { text: self.summary_part(0).unwrap_or_default().to_owned(), ..again });
            }
            "watch-rival" => cx.follow(address::follow_pasted(self.summary_part(3).unwrap_or_default())),
            "watch" => cx.look_back(Page::Watch, replay),
            "review" => cx.look_back(Page::Review, replay),
            "copy" => cx.copy_link(replay),
            _ => {}
        }
    }

    fn route(&self) -> Option<Route> {
        let ticket = Ticket { replay: self.game.replay().clone(), terms: self.terms };
        Some(Route { page: Page::Result, ticket: Some(ticket), text: self.summary.clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quick_first_piece_is_no_peak_of_pace() {
        let locks = [50, 1000, 1500, 2000, 2500, 3000, 3500, 7050].map(|time| (time, 0));
        let paces: Vec<_> = pace(&locks).into_iter().map(|(_, pace)| pace).collect();
        assert_eq!(paces, [200, 200, 200, 200, 200, 200, 200, 100]);
    }
}
