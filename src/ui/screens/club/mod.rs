//! A club's tables, events and members.

use tetris_app::context::online::words::{club_title, describe_kind};
use tetris_app::screens::club::{Club, Command, describe_row, describe_table};
use tetris_net::EventCode;
use tetris_net::club::{ClubView as ClubState, EntryId, EventSummary, Period, Table, TableRow};
use tetris_play::game::Category;
use tetris_play::words::{Message, Text, Tone, text};

use super::markup::club::{
    Button, Field, Markup, OpenEventButton, PeriodTab, RaceEntryButton, RemoveMemberButton, TableTab,
    WatchEntryButton,
};
use crate::platform::dom::El;
use crate::ui::components::invitation::Invitation;
use crate::ui::components::list::List;
use crate::ui::components::row::Row;
use crate::ui::components::{confirm, name_field, places};
use crate::ui::output::Ui;
use crate::ui::program::Input;
use crate::ui::shown::Shown;
use crate::ui::view::{Edit, Response, View};

const PERIOD_TITLES: [Text; 3] = [text::CLUB_TODAY, text::CLUB_WEEK, text::CLUB_ALL_TIME];

pub struct ClubView {
    revision: Shown<u32>,
    trouble: Shown<Option<Message>>,
    is_member: Shown<bool>,
    invitation: Invitation,
    rows: List<TableRow>,
    events: List<EventSummary>,
    /// Each member's id and name, and whether they can be removed.
    members: List<(u32, String, bool)>,
}

fn table_title(table: Table, view: &ClubState) -> Message {
    if table == Table::Daily { text::PAGE_DAILY.into() } else { table.mode(view.today).into() }
}

fn describe_game(view: &ClubState) -> Message {
    let challenge = view
        .today
        .setup()
        .validate()
        .ok()
        .filter(|_| (view.table, view.period) == (Table::Daily, Period::Day));
    challenge.map_or_else(|| table_title(view.table, view), |config| Category::of(&config).title())
}

fn fill_row(ui: &Ui, item: &El, row: &TableRow) {
    let buttons = places::fill_row(ui, item, &describe_row(row));
    if let Some(EntryId(id)) = row.entry {
        let label = ui.say(text::CLUB_WATCH.with([row.name.as_str().into()]));
        let watch = WatchEntryButton::add_to(ui, &buttons).root;
        watch.set("value", &id.to_string()).set("aria-label", &label).set("title", &label);
        RaceEntryButton::add_to(ui, &buttons).root.set("value", &id.to_string());
    }
}

fn fill_event(ui: &Ui, item: &El, EventSummary { code, title, kind, date }: &EventSummary) {
    let row = Row {
        title: title.as_str().into(),
        at: date.unsigned_abs(),
        remarks: vec![describe_kind(*kind)],
        figure: None,
    };
    OpenEventButton::add_to(ui, &row.fill(ui, item)).root.set("value", code.as_str());
}

fn fill_member(ui: &Ui, item: &El, (id, name, can_remove): &(u32, String, bool)) {
    item.add("div").add("bdi").text(name);
    if *can_remove {
        let label = ui.say(text::ROOM_REMOVE.with([name.as_str().into()]));
        RemoveMemberButton::add_to(ui, item)
            .root
            .set("value", &id.to_string())
            .set("aria-label", &label)
            .set("title", &label);
    }
}

impl ClubView {
    fn show_table(&mut self, ui: &Ui, club: &Club, view: &ClubState) {
        Markup::choices().show(!club.code.is_daily());
        for (tab, table) in Markup::tables().buttons().iter().zip(Table::ALL) {
            tab.set_flag("aria-pressed", table == club.table).text(&ui.say(table_title(table, view)));
        }
        for (tab, period) in Markup::periods().buttons().iter().zip(Period::ALL) {
            tab.set_flag("aria-pressed", period == club.period);
        }
        Markup::game().text(&ui.say(describe_game(view)));
        Markup::standing().text(&ui.say(describe_table(view)));
        Markup::play().set("class", if view.is_member { "primary" } else { "" });
        Markup::rows().set_flag("aria-busy", (view.table, view.period) != (club.table, club.period));
        self.rows.show(view.rows.iter().cloned(), |item, row| fill_row(ui, item, row));
    }

    fn show_club(&mut self, ui: &Ui, club: &Club, view: &ClubState) {
        let is_daily = club.code.is_daily();
        Markup::joining().show(!view.is_member);
        name_field::show(&Markup::name(), &club.name);
        if self.is_member.changes_to(&view.is_member) {
            confirm::reset(
                ui,
                Markup::leave().show(view.is_member),
                if is_daily { text::CLUB_LEAVE_DAILY } else { text::CLUB_LEAVE },
            );
        }
        Markup::events_part().show(view.is_organiser || !view.events.is_empty());
        Markup::new_event().show(view.is_organiser);
        self.events.show(view.events.iter().cloned(), |item, event| fill_event(ui, item, event));
        Markup::invitation().show(!is_daily);
        self.invitation.set_needed(view.members.len() < 2 && view.is_organiser);
        Markup::members_part().show(!view.members.is_empty());
        Markup::member_count().text(&ui.say(text::CLUB_MEMBERS.with([Message::number(view.members.len())])));
        let members = view.members.iter().map(|(id, name)| (*id, name.clone(), view.is_organiser));
        self.members.show(members, |item, member| fill_member(ui, item, member));
        Markup::organiser().show(view.is_organiser);
        self.show_table(ui, club, view);
    }
}

impl View for ClubView {
    type Screen = Club;
    type Markup = Markup;

    fn mount(ui: &Ui, club: &Club) -> ClubView {
        let (tables, periods) = (Markup::tables().clear().clone(), Markup::periods().clear().clone());
        for index in 0..Table::ALL.len() {
            TableTab::add_to(ui, &tables).root.set("value", &index.to_string());
        }
        for (index, title) in PERIOD_TITLES.into_iter().enumerate() {
            PeriodTab::add_to(ui, &periods).root.set("value", &index.to_string()).text(&ui.say(title));
        }
        let (note, join) = if club.code.is_daily() {
            (text::CLUB_JOIN_DAILY_ABOUT, text::CLUB_JOIN_DAILY)
        } else {
            (text::CLUB_JOIN_ABOUT, text::CLUB_JOIN)
        };
        Markup::joining_note().text(&ui.say(note));
        Markup::join().text(&ui.say(join));
        confirm::reset(ui, &Markup::delete(), text::CLUB_DELETE);
        ClubView {
            revision: Shown::default(),
            trouble: Shown::default(),
            is_member: Shown::default(),
            invitation: Invitation::mount(ui, &Markup::invitation(), club.place(), text::CLUB_INVITE),
            rows: List::new(Markup::rows()),
            events: List::new(Markup::events()),
            members: List::new(Markup::members()),
        }
    }

    fn draw(&mut self, ui: &Ui, club: &Club) -> Option<f64> {
        self.invitation.draw(ui);
        let trouble = club.trouble();
        if self.trouble.changes_to(&trouble) {
            ui.write_status(&Markup::status(), trouble.and_then(|words| Tone::Bad.of(words)).as_ref());
        }
        if self.revision.changes_to(&club.revision) {
            let title = club
                .view
                .as_ref()
                .map_or(text::ORGANISE_CLUB.into(), |view| club_title(&club.code, &view.title));
            Markup::title().clear().add("bdi").text(&ui.say(title));
            Markup::content().show(club.view.is_some());
            self.show_club(ui, club, club.view.as_ref()?);
        }
        None
    }

    fn press(&mut self, ui: &Ui, _club: &Club, button: Button, element: &El) -> Response<Command> {
        let question = match button {
            Button::Leave => Some(text::CLUB_REALLY_LEAVE),
            Button::Remove => Some(text::ROOM_REALLY_REMOVE),
            Button::Delete => Some(text::CLUB_REALLY_DELETE),
            _ => None,
        };
        let (index, entry) =
            (element.value().parse::<usize>().ok(), element.value().parse().ok().map(EntryId));
        match button {
            _ if question.is_some_and(|question| !confirm::is_confirmed(ui, element, question)) => {
                return Response::Handled;
            }
            Button::Table => index.and_then(|index| Table::ALL.get(index).copied()).map(Command::ShowTable),
            Button::Period => {
                index.and_then(|index| Period::ALL.get(index).copied()).map(Command::ShowPeriod)
            }
            Button::Play => Some(Command::Play),
            Button::Watch => entry.map(Command::Watch),
            Button::Race => entry.map(Command::Race),
            Button::Join => {
                ui.host.shield();
                Some(Command::Join(Markup::name().value()))
            }
            Button::Leave => Some(Command::Leave),
            Button::OpenEvent => EventCode::parse(&element.value()).map(Command::OpenEvent),
            Button::NewEvent => Some(Command::NewEvent),
            Button::CopySecret => Some(Command::CopyOrganisersLink),
            Button::Remove => element.value().parse().ok().map(Command::Remove),
            Button::Delete => Some(Command::Delete),
        }
        .into()
    }

    fn edit(&mut self, _ui: &Ui, _club: &Club, field: Field, edit: &Edit) -> Response<Command> {
        match field {
            Field::Name => edit.is_final.then(|| Command::Rename(edit.element.value())).into(),
        }
    }

    fn respond(&mut self, _ui: &Ui, _club: &Club, input: &Input) -> Response<Command> {
        match name_field::entered(input, &Markup::name()) {
            Some(name) => Response::Command(Command::Join(name)),
            None => name_field::leave_on_escape(input, &Markup::title()),
        }
    }
}
