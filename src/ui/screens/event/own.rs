//! The first thing on an event's page: its clock, and what the player can do now.

use tetris_app::context::online::words::{describe_kind, describe_rules};
use tetris_app::screens::event::{EventScreen, OwnStatus, Timer};
use tetris_app::stats::chart::progress::DateStyle;
use tetris_net::event::Event;
use tetris_net::room::RoomPhase;
use tetris_play::words::{Message, Text, format, text};

use crate::platform::device;
use crate::ui::components::{confirm, name_field};
use crate::ui::output::Ui;
use crate::ui::screens::markup::event::Markup;

const SECOND_MS: i64 = 1000;
/// A start that is further off than this is given as a date.
const MAX_COUNTDOWN_MS: i64 = 3_600_000;

/// Returns the timer's words, and the whole seconds that it shows.
pub fn read_timer(timer: Timer) -> (Text, Option<i64>) {
    let seconds = |ms: i64| Some((ms + SECOND_MS - 1) / SECOND_MS);
    match timer {
        Timer::AwaitingOrganiser => (text::EVENT_AWAITING_ORGANISER, None),
        Timer::AwaitingPlayers => (text::EVENT_AWAITING_PLAYERS, None),
        Timer::StartsIn(ms) if ms > MAX_COUNTDOWN_MS => (text::EVENT_STARTS_AT, None),
        Timer::StartsIn(ms) => (text::EVENT_STARTS_IN, seconds(ms)),
        Timer::EndsIn(ms) => (text::FIGURE_TIME_LEFT, seconds(ms)),
        Timer::Overtime => (text::EVENT_OVERTIME, None),
        Timer::UnderWay => (text::EVENT_UNDER_WAY, None),
        Timer::Ended => (text::EVENT_ENDED, None),
    }
}

/// The ms until the timer's next second, if it is counting.
pub fn until_next_second(timer: Timer) -> Option<f64> {
    let (Timer::StartsIn(ms) | Timer::EndsIn(ms)) = timer else { return None };
    Some(((ms - 1).rem_euclid(SECOND_MS) + 1) as f64)
}

pub fn show_timer(ui: &Ui, (words, seconds): (Text, Option<i64>)) {
    Markup::timer_words().text(&ui.say(words));
    Markup::timer()
        .show(seconds.is_some())
        .text(&seconds.map(|seconds| format::seconds((seconds * SECOND_MS) as u32)).unwrap_or_default());
}

pub fn show_about(ui: &Ui, event: &Event) {
    let (info, language) = (&event.info, ui.say(text::LANGUAGE_TAG));
    let date = info
        .starts_at
        .and_then(|at| device::describe_date(at.unsigned_abs(), DateStyle::DateAndTime, &language));
    let parts = [
        date.map(Message::from),
        info.club.as_deref().map(Message::from),
        Some(describe_kind(info.settings.kind)),
        Some(describe_rules(info.settings.rules)),
    ];
    Markup::about().text(&ui.say(Message::Joined(" · ", parts.into_iter().flatten().collect())));
}

pub fn show_status(ui: &Ui, status: OwnStatus) {
    ui.write(&Markup::own_status(), status.words().as_ref());
    Markup::naming().show(matches!(status, OwnStatus::CanEnter | OwnStatus::AwaitingStart));
    Markup::enter().show(status == OwnStatus::CanEnter);
    let fixture = if let OwnStatus::Paired(fixture) = status { Some(fixture) } else { None };
    Markup::to_match().show(fixture.is_some()).set("value", &fixture.unwrap_or(0).to_string());
    Markup::resume().show(status == OwnStatus::OnBreak);
    Markup::take_break().show(status == OwnStatus::Seeking);
    Markup::meanwhile().show(status.is_in() && fixture.is_none());
    let can_withdraw = status.is_in() && status != OwnStatus::Seeking;
    confirm::reset(ui, Markup::withdraw().show(can_withdraw), text::EVENT_WITHDRAW);
}

pub fn show_rest(ui: &Ui, screen: &EventScreen, event: &Event) {
    name_field::show(&Markup::name(), &screen.name);
    let (words, fixture) = screen.last_result().unzip();
    Markup::last().show(words.is_some());
    ui.write(&Markup::last_result(), words.as_ref());
    Markup::last_report()
        .show(fixture.flatten().is_some())
        .set("value", &fixture.flatten().unwrap_or(0).to_string());
    Markup::start().show(screen.is_organiser() && event.phase() == RoomPhase::Waiting);
    Markup::organiser().show(screen.is_organiser());
    Markup::end().show(event.phase() == RoomPhase::Playing);
}
