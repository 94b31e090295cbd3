//! Today's challenge, and the streak.

use tetris_app::screens::daily::{self, Command, Daily, PastDay};
use tetris_play::words::{Message, text};

use super::markup::daily::{Button, Markup};
use crate::platform::dom::El;
use crate::ui::components::medals;
use crate::ui::output::Ui;
use crate::ui::shown::Shown;
use crate::ui::view::{Response, View};

const HOUR_MS: f64 = 3_600_000.0;

#[derive(Default)]
pub struct DailyView {
    revision: Shown<u32>,
    hours_left: Shown<u32>,
}

fn show_challenge(ui: &Ui, daily: &Daily) {
    let is_done = daily.best.is_some();
    Markup::date().text(&daily.day.date());
    Markup::title().text(&ui.say(daily.category.title()));
    Markup::blurb().text(&ui.say(text::BLURB_GROUP.get(daily.category.mode.name())));
    Markup::today().show(is_done);
    ui.write(&Markup::best(), daily.best.as_ref());
    let label = match daily.unfinished {
        Some(_) => text::MENU_CONTINUE,
        None if is_done => text::RESULT_AGAIN,
        None => text::MENU_PLAY,
    };
    Markup::play().set("class", if is_done { "large" } else { "primary large" }).text(&ui.say(label));
    Markup::share().show(is_done);
    medals::show(ui, &Markup::medals(), daily.ladder);
}

fn show_streak(ui: &Ui, daily: &Daily) {
    let title =
        if daily.streak > 0 { daily::describe_streak(daily.streak) } else { text::DAILY_NO_STREAK.into() };
    Markup::streak().text(&ui.say(title));
    let (week, weekdays) = (Markup::week(), ui.say(text::DAILY_WEEKDAYS));
    week.clear();
    for &PastDay { day, is_done, medal } in &daily.week {
        let name = weekdays.split(' ').nth(day.weekday()).unwrap_or_default();
        let label = if is_done { text::DAILY_DONE } else { text::DAILY_MISSED }.with([day.date().into()]);
        let label = Message::Joined(
            " · ",
            [label].into_iter().chain(medal.map(|medal| medal.title().into())).collect(),
        );
        medals::mark(
            week.add("li").toggle("data-done", is_done).set("aria-label", &ui.say(label)).text(name),
            medal,
        );
    }
}

impl View for DailyView {
    type Screen = Daily;
    type Markup = Markup;

    fn mount(ui: &Ui, _daily: &Daily) -> DailyView {
        Markup::table().show(ui.cx().has_server());
        DailyView::default()
    }

    fn draw(&mut self, ui: &Ui, daily: &Daily) -> Option<f64> {
        if self.revision.changes_to(&daily.revision) {
            show_challenge(ui, daily);
            show_streak(ui, daily);
        }
        let hours = ((daily.tomorrow - ui.cx().now) / HOUR_MS).ceil();
        if self.hours_left.changes_to(&(hours as u32)) {
            Markup::next().text(&ui.say(text::DAILY_NEXT.with([Message::number(hours as u32)])));
        }
        Some(daily.tomorrow - (hours - 1.0) * HOUR_MS)
    }

    fn press(&mut self, _ui: &Ui, _daily: &Daily, button: Button, _element: &El) -> Response<Command> {
        Response::Command(match button {
            Button::Play => Command::Play,
            Button::Share => Command::Share,
        })
    }
}
