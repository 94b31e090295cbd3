//! A round in a room: the stage, with the player's board or one that they watch, and everyone else's board.

mod rival;
mod standing;

use tetris_app::screens::Screen;
use tetris_app::screens::room::{Command, Room, RoundBoards};
use tetris_net::Target;
use tetris_play::game::{Tally, figures};
use tetris_play::words::Message;

use self::rival::{Detail, Marks, Rival};
use self::standing::{Standing, TARGETS};
use crate::platform::dom::El;
use crate::ui::components::rivals;
use crate::ui::components::stage::{self, Part, Stage};
use crate::ui::output::Ui;
use crate::ui::program::Input;
use crate::ui::screens::markup::room_round::{Button, Markup};
use crate::ui::shown::Shown;
use crate::ui::view::{Response, View};

/// Each frame costs the browser more than all that is drawn in it, so small boards change together, this often.
const BEAT_MS: f64 = 200.0;
/// Someone who only watches has nothing else to spend the time on.
const WATCHING_BEAT_MS: f64 = 50.0;
/// Up to this many boards are large enough for effects, and are drawn as they change.
const MAX_WITH_EFFECTS: usize = 3;
/// More boards than this are too small for a player to follow a falling piece on.
const MAX_WITH_PIECES: usize = 7;
const TARGET_KEYS: [&str; 3] = ["Digit1", "Digit2", "Digit3"];

#[derive(Default)]
pub struct RoundView {
    /// The board that is on the stage, and that stage.
    stage: Option<(usize, Stage)>,
    rivals: Vec<Rival>,
    standing: Option<Standing>,
    /// The page time from which the small boards may be drawn again.
    next_beat: f64,
    /// What the player's own presses change, which does not wait for the beat.
    choices: Shown<(Target, usize, bool, bool)>,
    banner: Option<Message>,
    overlaid: Shown<(Option<Message>, bool)>,
}

impl RoundView {
    /// Puts the middle board on the stage, and the others beside it if they have changed.
    fn arrange(&mut self, ui: &Ui, table: &RoundBoards) -> Option<()> {
        let (middle, others) = (table.middle(), table.others());
        let (config, is_own) = (table.game(middle)?.state().config(), table.round.own() == Some(middle));
        let parts: Vec<_> =
            [Part::Rival, Part::Room].into_iter().chain(is_own.then_some(Part::Controls)).collect();
        // The expert's figures count keys, which a spectator has no tally of.
        let mut settings = ui.cx().settings.clone();
        settings.expert_figures &= is_own;
        self.stage = Some((middle, Stage::mount(ui, config, &parts, figures::live(config, &settings))));
        self.banner = None;
        stage::show_name(ui, table.name(middle));
        if !self.rivals.iter().map(|rival| &rival.index).eq(&others) {
            let place = rivals::place_for(others.len());
            self.rivals =
                others.into_iter().map(|index| Rival::mount(ui, &place, table, index, config)).collect();
        }
        Some(())
    }

    fn draw_stage(&mut self, ui: &Ui, room: &Room, table: &RoundBoards) -> Option<f64> {
        let (middle, stage) = self.stage.as_mut()?;
        if let Some(game) = room.stage().filter(|_| table.round.own() == Some(*middle)) {
            return stage.draw_match(ui, game, &[]);
        }
        let state = table.game(*middle)?.state();
        stage.board.draw_game(ui, state, ui.cx().settings.ghost);
        stage.draw(ui, state, &Tally::default(), true);
        table.round.next_change(*middle)
    }

    fn draw_rivals(&mut self, ui: &Ui, room: &Room, table: &RoundBoards) -> Option<f64> {
        let (now, is_in_play) = (ui.cx().now, table.is_in_play());
        let choices = (room.aim, table.middle(), table.is_middle_chosen(), table.round.result.is_some());
        let is_beat = self.choices.changes_to(&choices) || now >= self.next_beat;
        let detail = match self.rivals.len() {
            count if count <= MAX_WITH_EFFECTS => Detail::Effects,
            count if count <= MAX_WITH_PIECES || !is_in_play => Detail::Piece,
            _ => Detail::Stack,
        };
        for rival in self.rivals.iter_mut().filter(|_| is_beat || detail == Detail::Effects) {
            rival.draw_board(ui, table, detail);
        }
        if is_beat {
            self.next_beat = now + if is_in_play { BEAT_MS } else { WATCHING_BEAT_MS };
            self.draw_labels(ui, room, table);
        }
        // The player's own stage is drawn often enough to keep the beat.
        let beat = (!is_in_play && (!is_beat || table.round.result.is_none())).then_some(self.next_beat);
        let large = self.rivals.iter().filter(|_| detail == Detail::Effects);
        beat.into_iter()
            .chain(large.filter_map(|rival| table.round.next_change(rival.index)))
            .reduce(f64::min)
    }

    fn draw_labels(&mut self, ui: &Ui, room: &Room, table: &RoundBoards) {
        let (target, leader) = (table.target(), table.lead().and_then(|lead| lead.side));
        for rival in &mut self.rivals {
            let marks = Marks {
                is_target: target == Some(rival.index),
                is_watched: table.middle() == rival.index,
                is_leading: leader.is_some_and(|side| side.has(rival.index)),
            };
            rival.draw_label(ui, table, marks);
        }
        self.standing.get_or_insert_with(|| Standing::mount(ui, table)).draw(ui, table, room.aim);
    }
}

impl View for RoundView {
    type Screen = Room;
    type Markup = Markup;

    fn mount(_ui: &Ui, _room: &Room) -> RoundView {
        RoundView::default()
    }

    fn draw(&mut self, ui: &Ui, room: &Room) -> Option<f64> {
        let table = room.boards()?;
        if self.stage.as_ref().is_none_or(|(shown, _)| *shown != table.middle()) {
            self.arrange(ui, &table)?;
        }
        let redraws = [self.draw_stage(ui, room, &table), self.draw_rivals(ui, room, &table)];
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
        redraws.into_iter().flatten().reduce(f64::min)
    }

    fn press(&mut self, _ui: &Ui, room: &Room, button: Button, element: &El) -> Response<Command> {
        if room.stage().is_some() {
            stage::focus();
        }
        match button {
            Button::Stay => Some(Command::Stay),
            Button::Resign => Some(Command::Resign),
            Button::Aim => Some(Command::Aim(standing::target_after(room.aim))),
            Button::Choose => element.value().parse().ok().map(Command::Choose),
            Button::Follow => Some(Command::FollowAction),
        }
        .into()
    }

    fn respond(&mut self, ui: &Ui, room: &Room, input: &Input) -> Response<Command> {
        let Input::Key(code) = input else { return Response::Ignored };
        let is_free = || ui.cx().settings.bindings.owners(code).next().is_none();
        let can_aim = || room.boards().is_some_and(|table| table.can_aim());
        let key = TARGET_KEYS.iter().position(|key| key == code).filter(|_| is_free() && can_aim());
        key.map(|key| Command::Aim(TARGETS[key])).into()
    }
}
