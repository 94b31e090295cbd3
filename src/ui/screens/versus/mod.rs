//! A round against the bot: the player's stage, the bot's board and the score.

use std::convert::Infallible;

use tetris_app::screens::versus::Versus;
use tetris_app::store::series::Standing;
use tetris_core::Ms;
use tetris_play::game::figures;
use tetris_play::settings::Effects;
use tetris_play::words::{Message, Text, text};

use crate::platform::dom::El;
use crate::ui::components::board::BoardView;
use crate::ui::components::markup::game::{Button, Markup};
use crate::ui::components::rivals;
use crate::ui::components::stage::{self, Part, Stage};
use crate::ui::output::Ui;
use crate::ui::shown::Shown;
use crate::ui::view::{Response, View};

pub struct VersusView {
    stage: Stage,
    rival: BoardView,
    rival_step: Shown<Option<Ms>>,
    standing: Shown<Standing>,
    outcome: Shown<Option<Text>>,
}

impl View for VersusView {
    type Screen = Versus;
    type Markup = Markup;

    fn mount(ui: &Ui, versus: &Versus) -> VersusView {
        let config = versus.round.own().state().config();
        let mut parts = vec![Part::Rival, Part::Pausing];
        if versus.round.own().is_players() {
            parts.extend([Part::Controls, Part::Hint]);
        }
        VersusView {
            stage: Stage::mount(ui, config, &parts, figures::live(config, &ui.cx().settings)),
            rival: rivals::mount_board(ui, config, text::VERSUS_BOARD),
            rival_step: Shown::default(),
            standing: Shown::default(),
            outcome: Shown::default(),
        }
    }

    fn draw(&mut self, ui: &Ui, versus: &Versus) -> Option<f64> {
        let redraw = self.stage.draw_match(ui, &versus.round, &versus.marks());
        // With effects off, the bot's board moves in steps, on the beat of the running time.
        if self.rival_step.changes_to(&self.stage.time_shown()) || ui.effects != Effects::Off {
            self.rival.draw_game(ui, versus.rival().state(), false);
        }
        let standing = versus.standing;
        if self.standing.changes_to(&standing) {
            let terms = [Message::number(standing.bot.number()), Message::number(standing.wins_needed)];
            rivals::show_score(ui, text::VERSUS_MATCH.with(terms), &standing.score());
        }
        // The next round's countdown takes its place.
        if self.outcome.changes_to(&versus.outcome)
            && let Some(outcome) = versus.outcome
        {
            stage::show_banner(ui, Some(outcome.into()));
        }
        redraw
    }

    fn press(&mut self, _ui: &Ui, _versus: &Versus, button: Button, _element: &El) -> Response<Infallible> {
        match button {
            // Only a solo game shows this one.
            Button::Finish => Response::Ignored,
        }
    }
}
