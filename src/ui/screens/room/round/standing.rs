//! How the match stands, beside the middle board, with the buttons for whom to attack and what to watch.

use tetris_app::screens::room::{Connection, Lead, RoundBoards};
use tetris_app::stats::places::{describe_handicap, team_name};
use tetris_net::Target;
use tetris_play::words::{Message, Text, text};

use crate::ui::components::places;
use crate::ui::components::stage::GameMarkup;
use crate::ui::output::Ui;
use crate::ui::screens::markup::room_round::RoundStanding;
use crate::ui::screens::room::connection;
use crate::ui::shown::Shown;

/// The button goes through these in turn, and the keys 1 to 3 choose one.
pub const TARGETS: [Target; 3] = [Target::Next, Target::Strongest, Target::Weakest];

pub struct Standing {
    markup: RoundStanding,
    /// The middle board, its side's wins, those of the other side if there are two, and its connection.
    score: Shown<(usize, u8, Option<u8>, Connection)>,
    lead: Shown<Option<Lead>>,
    /// The choice of a target if there is one, and whether the view can be told to follow the action.
    choices: Shown<(Option<Target>, bool)>,
}

fn describe_target(target: Target) -> Text {
    match target {
        Target::Next => text::ROOM_TARGET_NEXT,
        Target::Strongest => text::ROOM_TARGET_STRONGEST,
        Target::Weakest => text::ROOM_TARGET_WEAKEST,
        Target::Board(_) => text::ROOM_TARGET_CHOSEN,
    }
}

pub fn target_after(target: Target) -> Target {
    TARGETS.into_iter().skip_while(|&own| own != target).nth(1).unwrap_or_default()
}

impl Standing {
    pub fn mount(ui: &Ui, table: &RoundBoards) -> Standing {
        let markup = RoundStanding::add_to(ui, GameMarkup::score().clear());
        let terms = [Message::number(table.round.number), Message::number(table.lobby.rules.wins)];
        markup.caption().text(&ui.say(text::ROOM_STANDING.with(terms)));
        Standing { markup, score: Shown::default(), lead: Shown::default(), choices: Shown::default() }
    }

    pub fn draw(&mut self, ui: &Ui, table: &RoundBoards, aim: Target) {
        self.show_score(ui, table);
        let (markup, lead) = (&self.markup, table.lead());
        if self.lead.changes_to(&lead) {
            let (words, gap) = lead.map(|lead| table.describe_lead(lead)).unzip();
            ui.write(&markup.leader(), words.as_ref());
            ui.write(&markup.gap(), gap.flatten().as_ref());
            markup.lead().show(lead.is_some());
        }
        let choices @ (target, can_follow) =
            (table.can_aim().then_some(aim), table.is_middle_chosen() && table.all().len() > 2);
        if self.choices.changes_to(&choices) {
            markup.aim().show(target.is_some());
            markup.target().text(&ui.say(describe_target(aim)));
            markup.follow().show(can_follow);
        }
    }

    fn show_score(&mut self, ui: &Ui, table: &RoundBoards) {
        let (markup, middle, sides) = (&self.markup, table.middle(), &table.round.sides);
        let other = sides.iter().find(|side| sides.len() == 2 && !side.has(middle));
        let score @ (_, own, other, quality) = (
            middle,
            table.wins(middle),
            other.map(|side| table.wins(side.first())),
            table.connection(middle),
        );
        if !self.score.changes_to(&score) {
            return;
        }
        markup.score().text(&other.map_or(format!("★{own}"), |other| format!("{own}–{other}")));
        let terms = table.round.terms[middle];
        let words = terms.team.map(team_name).into_iter().chain(describe_handicap(terms)).collect();
        places::mark_team(&markup.terms(), terms.team).text(&ui.say(Message::Joined(" · ", words)));
        connection::show(ui, &markup.connection(), quality);
        markup.watching().show(table.round.own() != Some(middle));
    }
}
