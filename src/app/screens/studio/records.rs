//! Bests, recent games, and a chart of progress.

use js_sys::Date;

use crate::app::context::Cx;
use crate::app::dom::{El, el};
use crate::app::screens::Screen;
use crate::app::storage::records::{Bests, Category, History, Record};
use crate::app::{address, chart, text};
use crate::js::Js;

const RECENT_GAMES: usize = 50;

#[derive(Default)]
pub struct Records {
    history: History,
    /// Those that have a result to chart, the latest played first.
    categories: Vec<Category>,
    replays: Vec<String>,
}

impl Records {
    fn add_row(&mut self, list: &El, record: &Record) {
        let row = list.add("li");
        let style = Js::object().with("dateStyle", "medium").with("timeStyle", "short");
        let date = Date::new(&record.at.into()).to_locale_string(text::t("language.tag"), &style.0);
        row.add("span").text(&record.category.title()).add("small").text(&String::from(date));
        row.add("b").text(&record.describe_result());
        if let Some(replay) = &record.replay {
            let button = row.add("button");
            button
                .set("data-do", "watch")
                .set("value", &self.replays.len().to_string())
                .text(text::t("page.watch"));
            self.replays.push(replay.clone());
        }
    }

    fn charted(&self) -> impl DoubleEndedIterator<Item = (&Record, u64)> {
        self.history.0.iter().filter(|game| game.ranked).filter_map(|game| Some((game, game.result()?)))
    }

    fn show_progress(&self, category: Category) {
        let games: Vec<_> = self.charted().filter(|(game, _)| game.category == category).collect();
        let Some(&(mut best)) = games.first() else { return };
        let (mut results, mut bests) = (Vec::new(), Vec::new());
        for (index, &(game, result)) in (0..).zip(&games) {
            if result != best.1 && (result < best.1) == category.is_race() {
                best = (game, result);
            }
            results.push((index, result));
            bests.push((index, best.1));
        }
        if let [(_, only)] = results[..] {
            bests.push((1, only));
        }
        let (figure, right, top) = (el("#records figure"), games.len() as u64 - 1, chart::highest(&results));
        chart::plot(&figure.find(".pace-line"), &bests, right, top);
        chart::plot(&figure.find(".height-line"), &results, right, top);
        figure.find(".pace-key").text(&text::fill("records.bestSoFar", &[&best.0.describe_result()]));
        figure.find(".height-key").text(&text::fill("records.each", &[&games.len()]));
    }
}

impl Screen for Records {
    fn section(&self) -> &'static str {
        "records"
    }

    fn show(&mut self, cx: &mut Cx) {
        let (section, Bests(bests), history) = (el("#records"), cx.store.load(), cx.store.load::<History>());
        self.replays.clear();
        let (best_list, recent_list) = (el("#bests"), el("#history"));
        best_list.text("");
        recent_list.text("");
        bests.iter().rev().for_each(|best| self.add_row(&best_list, best));
        history.0.iter().rev().take(RECENT_GAMES).for_each(|game| self.add_row(&recent_list, game));
        let is_empty = bests.is_empty() && history.0.is_empty();
        section.find(".empty").show(is_empty);
        section.find(".columns").show(!is_empty);
        section.find("[name=link]").set_value("");

        self.history = history;
        let (mut categories, list) = (Vec::new(), section.find("select"));
        list.text("");
        for (game, _) in self.charted().rev() {
            if !categories.contains(&game.category) {
                list.add("option").set("value", &categories.len().to_string()).text(&game.category.title());
                categories.push(game.category);
            }
        }
        section.find("figure").show(!categories.is_empty());
        categories.iter().take(1).for_each(|&category| self.show_progress(category));
        self.categories = categories;
    }

    fn command(&mut self, cx: &mut Cx, name: &str, button: &El) {
        let replay = button.value().parse().ok().and_then(|index: usize| self.replays.get(index));
        if let Some(replay) = replay.filter(|_| name == "watch") {
            cx.follow(address::follow_pasted(replay));
        }
    }

    fn edit(&mut self, cx: &mut Cx, field: &El, is_final: bool) {
        let value = field.value();
        if field.attr("name") == "link" && !value.trim().is_empty() {
            // Whatever is pasted opens at once, but is called wrong only once the player has finished.
            let route = address::follow_pasted(&value);
            if is_final || route.is_ok() && value.len() > 10 {
                field.set_value("");
                cx.follow(route);
            }
        } else if let Some(&category) = value.parse().ok().and_then(|index: usize| self.categories.get(index))
        {
            self.show_progress(category);
        }
    }
}
