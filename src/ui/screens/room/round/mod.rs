//! A round in a room: the player's stage or, for a spectator, the first player's; and everyone else's board.

mod rival;

use tetris_app::screens::Screen;
use tetris_app::screens::room::{Command, Connection, Room, RoundBoards};
use tetris_play::game::{Tally, figures};
use tetris_play::words::{Message, text};

use self::rival::Rival;
use super::connection;
use crate::platform::dom::El;
use crate::ui::components::rivals;
use crate::ui::components::stage::{self, GameMarkup, Part, Stage};
use crate::ui::output::Ui;
use crate::ui::screens::markup::room_round::{Button, Markup};
use crate::ui::shown::Shown;
use crate::ui::view::{Response, View};

pub struct RoundView {
    /// This is absent only if the server has sent a round with no boards.
    stage: Option<Stage>,
    rivals: Vec<Rival>,
    /// Each board's wins from the middle one on, and that one's connection.
    standing: Shown<(Vec<u8>, Connection)>,
    banner: Option<Message>,
    overlaid: Shown<(Option<Message>, bool)>,
}

fn mount_boards(ui: &Ui, table: &RoundBoards) -> Option<(Stage, Vec<Rival>)> {
    let (config, is_playing) = (table.game(table.middle())?.state().config(), table.round.own().is_some());
    let parts: Vec<_> =
        [Part::Rival, Part::Room].into_iter().chain(is_playing.then_some(Part::Controls)).collect();
    // The expert's figures count keys, which a spectator has no tally of.
    let mut settings = ui.cx().settings.clone();
    settings.expert_figures &= is_playing;
    let stage = Stage::mount(ui, config, &parts, figures::live(config, &settings));
    stage::show_name(ui, table.name(table.middle()));
    let place = rivals::place_for(table.others().count());
    Some((stage, table.others().map(|index| Rival::mount(ui, &place, table, index, config)).collect()))
}

impl RoundView {
    fn show_standing(&mut self, ui: &Ui, table: &RoundBoards) {
        let wins: Vec<_> =
            [table.middle()].into_iter().chain(table.others()).map(|board| table.wins(board)).collect();
        let quality = table.connection(table.middle());
        if !self.standing.changes_to(&(wins.clone(), quality)) {
            return;
        }
        let terms = [Message::number(table.round.number), Message::number(table.lobby.rules.wins)];
        let rounds =
            if let [own, other] = wins[..] { format!("{own}–{other}") } else { format!("★{}", wins[0]) };
        rivals::show_score(ui, text::ROOM_STANDING.with(terms), &rounds);
        let score = GameMarkup::score();
        connection::show(ui, &connection::add(&score), quality);
        if table.round.own().is_none() {
            score.add("em").text(&ui.say(text::ROOM_IS_WATCHING));
        }
    }
}

impl View for RoundView {
    type Screen = Room;
    type Markup = Markup;

    fn mount(ui: &Ui, room: &Room) -> RoundView {
        let (stage, rivals) = room.boards().and_then(|table| mount_boards(ui, &table)).unzip();
        let (standing, banner, overlaid) = Default::default();
        RoundView { stage, rivals: rivals.unwrap_or_default(), standing, banner, overlaid }
    }

    fn draw(&mut self, ui: &Ui, room: &Room) -> Option<f64> {
        let (table, stage) = room.boards().zip(self.stage.as_mut())?;
        let redraw = match room.stage() {
            Some(game) => stage.draw_match(ui, game, &[]),
            None => {
                let state = table.game(table.middle())?.state();
                stage.compose(ui, state, &[]);
                stage.draw(ui, state, &Tally::default(), true);
                None
            }
        };
        let target = table.target();
        self.rivals.iter_mut().for_each(|rival| rival.draw(ui, &table, target));
        self.show_standing(ui, &table);
        let banner = table.banner();
        if self.banner != banner {
            stage::show_banner(ui, banner.clone());
            self.banner = banner;
        }
        let trouble = room.trouble();
        if self.overlaid.changes_to(&(trouble.clone(), room.asks_to_leave)) {
            ui.write(Markup::trouble().show(trouble.is_some()), trouble.as_ref());
            Markup::leaving().show(room.asks_to_leave);
        }
        redraw.into_iter().chain(table.round.next_change()).reduce(f64::min)
    }

    fn press(&mut self, _ui: &Ui, _room: &Room, button: Button, _element: &El) -> Response<Command> {
        Response::Command(match button {
            Button::Stay => {
                stage::focus();
                Command::Stay
            }
            Button::Resign => Command::Resign,
        })
    }
}
