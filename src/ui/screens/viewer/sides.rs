//! What the viewer has for a match: the other boards, the names, and the choice of a round and a side.

use tetris_app::screens::viewer::{ShownMatch, Viewer};
use tetris_play::game::Seat;
use tetris_play::words::{Message, text};

use crate::ui::components::board::BoardView;
use crate::ui::components::{rivals, stage};
use crate::ui::output::Ui;
use crate::ui::screens::markup::viewer::{ClaimButton, Markup, OtherBoard};
use crate::ui::shown::Shown;

pub struct Sides {
    boards: Vec<BoardView>,
    standing: Shown<(String, Option<Message>)>,
}

fn show_choices(ui: &Ui, ShownMatch { lineup, round, seat, asks_name }: &ShownMatch) {
    let (rounds, seats, claims) = (Markup::round(), Markup::seat(), Markup::claims());
    rounds.show(lineup.record.rounds().len() > 1).clear();
    for (index, own) in lineup.record.rounds().iter().enumerate() {
        let option = rounds.add("option");
        option.set("value", &index.to_string()).toggle("disabled", own.games.is_empty());
        option.text(&ui.say(lineup.describe_round(index)));
    }
    seats.show(lineup.seats().len() > 1).clear();
    claims.clear();
    for index in lineup.seats() {
        let (value, name) = (index.to_string(), ui.say(lineup.name(index)));
        seats.add("option").set("value", &value).text(&name);
        ClaimButton::add_to(ui, &claims).root.set("value", &value).text(&name);
    }
    rounds.set_value(&round.to_string());
    seats.set_value(&seat.to_string());
    Markup::claim().show(*asks_name);
    Markup::place().show(lineup.seats().len() > 1 || lineup.record.rounds().len() > 1);
}

impl Sides {
    /// Call it after the stage is mounted, since it replaces the stage's title.
    pub fn mount(ui: &Ui, viewer: &Viewer, showing: &ShownMatch) -> Sides {
        show_choices(ui, showing);
        let (lineup, others) = (&showing.lineup, &viewer.game.seats()[1..]);
        if !others.is_empty() {
            stage::show_name(ui, lineup.name(showing.seat));
        }

        let place = rivals::place_for(others.len());
        let add_board = |(seat, index): (&Seat, usize)| {
            let side = OtherBoard::add_to(ui, &place);
            side.name().text(&ui.say(lineup.name(index)));
            BoardView::mount(ui, &side.board(), seat.state().config(), text::RACE_BOARD)
        };
        let boards = others.iter().zip(lineup.seats_from(showing.seat).skip(1)).map(add_board).collect();
        Sides { boards, standing: Shown::default() }
    }

    pub fn draw(&mut self, ui: &Ui, viewer: &Viewer) {
        if let Some((standing, showing)) = viewer.standing().zip(viewer.showing.as_ref())
            && self.standing.changes_to(&standing)
        {
            rivals::show_score(ui, text::MATCH_ROUND.with([Message::number(showing.round + 1)]), &standing.0);
            stage::show_banner(ui, standing.1);
        }
        let others = &viewer.game.seats()[1..];
        for (board, seat) in self.boards.iter_mut().zip(others) {
            board.draw_game(ui, seat.state(), ui.cx().settings.ghost);
        }
    }
}
