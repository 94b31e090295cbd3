//! The ways to play people: a room, a quick match, and the matches that can be watched.

use tetris_app::context::online::words::club_title;
use tetris_app::screens::people::{Command, People};
use tetris_app::store::bookmarks::Bookmark;
use tetris_core::Mode;
use tetris_net::ClubCode;
use tetris_net::matchmaking::{LadderEntry, LiveMatch, Overview};
use tetris_play::words::{Message, Tone, format, text};

use super::markup::people::{BookmarkButton, Button, Field, Markup, SpectateButton};
use crate::platform::dom::El;
use crate::ui::components::list::List;
use crate::ui::components::name_field;
use crate::ui::components::row::Row;
use crate::ui::output::Ui;
use crate::ui::program::Input;
use crate::ui::shown::Shown;
use crate::ui::view::{Edit, Response, View};

const SECOND_MS: f64 = 1000.0;

pub struct PeopleView {
    bookmarks: List<Bookmark>,
    revision: Shown<u32>,
    trouble: Shown<Option<Message>>,
    /// The seconds that the player has waited, and how many are in the queue.
    queue: Shown<Option<(u32, Option<u32>)>>,
}

fn describe_rating(standing: &LadderEntry) -> Message {
    format!("{}{}", standing.rating, if standing.is_provisional { "?" } else { "" }).into()
}

fn describe_matches(standing: &LadderEntry) -> Message {
    text::ONLINE_MATCHES.with([Message::number(standing.matches)])
}

fn add_live_match(ui: &Ui, list: &El, LiveMatch { code, players }: &LiveMatch) {
    let row = Row {
        title: Message::Joined(" – ", players.iter().map(|(name, _)| name.as_str().into()).collect()),
        at: 0,
        remarks: vec![format!("{} – {}", players[0].1, players[1].1).into()],
        figure: None,
    };
    SpectateButton::add_to(ui, &row.add_to(ui, list).buttons).root.set("value", code.as_str());
}

fn fill_bookmark(ui: &Ui, item: &El, Bookmark { code, title, organiser, .. }: &Bookmark) {
    let club = ClubCode::parse(code);
    let kind = if club.is_some() { text::ORGANISE_CLUB } else { text::ORGANISE_EVENT };
    let remarks = [kind]
        .into_iter()
        .chain(organiser.as_ref().map(|_| text::ONLINE_YOU_ORGANISE))
        .map(Message::from)
        .collect();
    let title = club.map_or(title.as_str().into(), |club| club_title(&club, title));
    BookmarkButton::add_to(ui, &Row { title, at: 0, remarks, figure: None }.fill(ui, item))
        .root
        .set("value", code);
}

fn show_overview(ui: &Ui, overview: Option<&Overview>) {
    let (live, ladder) = (Markup::live(), Markup::ladder());
    live.clear();
    ladder.clear();
    let own = overview.map(|overview| match &overview.own {
        Some(own) => Message::Joined(
            " · ",
            vec![text::ONLINE_RATING.with([describe_rating(own)]), describe_matches(own)],
        ),
        None => text::ONLINE_UNRATED.into(),
    });
    ui.write(&Markup::own_rating(), own.as_ref());
    Markup::holdings().show(overview.is_some());
    let Some(overview) = overview else { return };
    Markup::holdings_note()
        .text(&ui.say(text::ONLINE_HOLDS_ABOUT.with([Message::number(overview.days_kept)])));
    overview.live.iter().for_each(|game| add_live_match(ui, &live, game));
    for (place, standing) in (1..).zip(&overview.ladder) {
        let (title, figure) = (format!("{place}. {}", standing.name).into(), Some(describe_rating(standing)));
        let row = Row { title, at: 0, remarks: vec![describe_matches(standing)], figure };
        row.add_to(ui, &ladder).root.toggle("data-own", overview.own.as_ref() == Some(standing));
    }
}

fn ask_to_forget(ui: &Ui, is_asking: bool) {
    Markup::forgetting().show(is_asking);
    Markup::ask_to_forget().show(!is_asking);
    let next = if is_asking { Markup::keep() } else { Markup::ask_to_forget() };
    next.focus();
    ui.host.shield();
}

impl PeopleView {
    fn show_queue(&mut self, ui: &Ui, people: &People) -> Option<f64> {
        let waited = people.seeking.map(|since| ((ui.cx().now - since) / SECOND_MS) as u32);
        if self.queue.changes_to(&waited.map(|seconds| (seconds, people.seekers()))) {
            Markup::seek().show(waited.is_none());
            Markup::seeking().show(waited.is_some());
            for offer in Markup::bot_offer() {
                offer.show(people.offers_bot(ui.cx()));
            }
            let queue = people
                .seekers()
                .filter(|&count| count > 0)
                .map(|count| text::ONLINE_QUEUE.with([Message::number(count)]));
            let time = waited.map(|seconds| format::seconds(seconds * 1000).into());
            Markup::queue().text(&ui.say(Message::Joined(" · ", time.into_iter().chain(queue).collect())));
        }
        Some(people.seeking? + f64::from(waited? + 1) * SECOND_MS)
    }
}

impl View for PeopleView {
    type Screen = People;
    type Markup = Markup;

    fn mount(ui: &Ui, _people: &People) -> PeopleView {
        Markup::serverless().show(!ui.cx().has_server());
        Markup::columns().show(ui.cx().has_server());
        Markup::forgetting().show(false);
        Markup::ask_to_forget().show(true);
        Markup::code().set_value("");
        let (revision, trouble, queue) = Default::default();
        PeopleView { bookmarks: List::new(Markup::bookmarks()), revision, trouble, queue }
    }

    fn draw(&mut self, ui: &Ui, people: &People) -> Option<f64> {
        if self.revision.changes_to(&people.revision) {
            name_field::show(&Markup::name(), &people.name);
            let held_seat = people.held_seat.as_deref();
            Markup::rejoin().show(held_seat.is_some()).set("value", held_seat.unwrap_or_default());
            show_overview(ui, people.overview.as_ref());
            self.bookmarks
                .show(people.bookmarks.iter().cloned(), |item, bookmark| fill_bookmark(ui, item, bookmark));
            let describe = |(before, after): (u16, u16)| {
                text::ONLINE_RATING_CHANGED
                    .with([Message::number(after), format::change(before.into(), after.into())])
            };
            ui.write(&Markup::rating_change(), people.rating_change.map(describe).as_ref());
            let former = people.former.as_deref().map(|name| text::ONLINE_FORMER.with([name.into()]));
            ui.write(Markup::switch_player().show(former.is_some()), former.as_ref());
        }
        let trouble = people.trouble();
        if self.trouble.changes_to(&trouble) {
            ui.write_status(&Markup::status(), trouble.and_then(|trouble| Tone::Bad.of(trouble)).as_ref());
        }
        self.show_queue(ui, people)
    }

    fn press(&mut self, ui: &Ui, _people: &People, button: Button, element: &El) -> Response<Command> {
        match button {
            Button::MakeRoom => Response::Command(Command::MakeRoom),
            Button::Seek | Button::StopSeeking => {
                ui.host.shield();
                Response::Command(Command::Seek(button == Button::Seek))
            }
            Button::Meanwhile => Mode::parse(&element.value()).ok().map(Command::PlayMeanwhile).into(),
            Button::Join => Response::Command(Command::Join(Markup::code().value())),
            Button::Spectate | Button::Return => Response::Command(Command::Join(element.value())),
            Button::SwitchPlayer => Response::Command(Command::SwitchPlayer),
            Button::AskToForget | Button::Keep => {
                ask_to_forget(ui, button == Button::AskToForget);
                Response::Handled
            }
            Button::Forget => {
                ask_to_forget(ui, false);
                Response::Command(Command::Forget)
            }
        }
    }

    fn edit(&mut self, _ui: &Ui, _people: &People, field: Field, edit: &Edit) -> Response<Command> {
        match field {
            Field::Name => edit.is_final.then(|| Command::Rename(edit.element.value())).into(),
            // The code is read when the player asks to join.
            Field::Code => Response::Ignored,
        }
    }

    fn respond(&mut self, _ui: &Ui, _people: &People, input: &Input) -> Response<Command> {
        name_field::entered(input, &Markup::code()).map(Command::Join).into()
    }
}
