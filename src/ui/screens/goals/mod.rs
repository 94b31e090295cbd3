//! The next few goals, the medals, and the looks to choose from.

use tetris_app::screens::goals::{Command, Goals};
use tetris_app::stats::achievements::{Achievement, Cosmetic};
use tetris_app::stats::medals::Medal;
use tetris_play::words::{Message, text};

use super::markup::goals::{Button, CosmeticButton, GoalButton, Markup};
use crate::platform::dom::El;
use crate::ui::components::{cosmetics, medals};
use crate::ui::output::Ui;
use crate::ui::shown::Shown;
use crate::ui::view::{Response, View};

pub struct GoalsView {
    revision: Shown<u32>,
    /// These are made once, so that the one that is pressed keeps the focus.
    cosmetics: Vec<(Cosmetic, CosmeticButton)>,
    goals: Shown<Vec<Achievement>>,
}

fn show_goals(ui: &Ui, goals: &Goals) {
    let counts = [goals.progress.met.len(), Achievement::ALL.len()];
    Markup::progress().text(&ui.say(text::GOALS_PROGRESS.with(counts.map(Message::number))));
    let (pips, list) = (Markup::pips(), Markup::current());
    pips.clear();
    for achievement in Achievement::ALL {
        pips.add("i").toggle("data-passed", goals.progress.met.contains(&achievement));
    }
    list.clear();
    for achievement in goals.current() {
        let button = GoalButton::add_to(ui, &list);
        button.root.set("value", achievement.name());
        button.title().text(&ui.say(achievement.title()));
        button.reward().text(&ui.say(achievement.reward().describe()));
        cosmetics::show_sample(ui, &button.sample(), achievement.reward());
    }
}

fn show_medals(ui: &Ui, goals: &Goals) {
    let list = Markup::medals();
    list.clear();
    for medal in Medal::ALL {
        let count = goals.medals.iter().filter(|&&won| won == medal).count();
        medals::add(ui, &list, medal, Message::number(count), count > 0);
    }
}

fn add_cosmetic(ui: &Ui, (index, cosmetic): (usize, Cosmetic)) -> (Cosmetic, CosmeticButton) {
    let list = if matches!(cosmetic, Cosmetic::Tiles(_)) { Markup::tiles() } else { Markup::backdrops() };
    let button = CosmeticButton::add_to(ui, &list);
    button.root.set("value", &index.to_string());
    button.title().text(&ui.say(cosmetic.title()));
    cosmetics::show_sample(ui, &button.sample(), cosmetic);
    (cosmetic, button)
}

impl View for GoalsView {
    type Screen = Goals;
    type Markup = Markup;

    fn mount(ui: &Ui, _goals: &Goals) -> GoalsView {
        Markup::tiles().clear();
        Markup::backdrops().clear();
        let cosmetics = Cosmetic::all().enumerate().map(|listed| add_cosmetic(ui, listed)).collect();
        GoalsView { revision: Shown::default(), cosmetics, goals: Shown::default() }
    }

    fn draw(&mut self, ui: &Ui, goals: &Goals) -> Option<f64> {
        if !self.revision.changes_to(&goals.revision) {
            return None;
        }
        if self.goals.changes_to(&goals.progress.met) {
            show_goals(ui, goals);
        }
        show_medals(ui, goals);
        for (cosmetic, button) in &self.cosmetics {
            let needed = cosmetic.earned_by().filter(|_| !goals.progress.has_earned(*cosmetic));
            button.root.toggle("disabled", needed.is_some());
            button.root.set_flag("aria-pressed", cosmetic.is_in_use(&ui.cx().settings));
            ui.write(&button.goal(), needed.map(Achievement::title).as_ref());
        }
        None
    }

    fn press(&mut self, _ui: &Ui, _goals: &Goals, button: Button, element: &El) -> Response<Command> {
        let value = element.value();
        match button {
            Button::Try => Achievement::ALL.into_iter().find(|goal| goal.name() == value).map(Command::Try),
            Button::Use => value.parse().ok().and_then(|index| Cosmetic::all().nth(index)).map(Command::Use),
        }
        .into()
    }
}
