//! A match's card, in an event's list and in its bracket.

use tetris_app::screens::event::{BracketRound, MatchRow, MatchState};
use tetris_play::words::{Message, text};

use crate::platform::dom::El;
use crate::ui::components::list::List;
use crate::ui::output::Ui;
use crate::ui::screens::markup::event::{BracketColumn, BracketSection, FixtureCard, Markup, Ruling};

pub fn fill_match(ui: &Ui, item: &El, row: &MatchRow) {
    let card = FixtureCard::add_to(ui, item).root;
    let (fixture, words) = match row.state {
        MatchState::Awaited => (None, None),
        MatchState::Live(fixture) => (Some(fixture), Some(text::PAGE_WATCH)),
        MatchState::Played(fixture) => (Some(fixture), Some(text::PAGE_REPORT)),
        MatchState::Walkover => (None, Some(text::EVENT_WALKOVER)),
        MatchState::Ruled => (None, Some(text::EVENT_RULED)),
    };
    card.toggle("disabled", fixture.is_none()).set("value", &fixture.unwrap_or(0).to_string());
    card.toggle("data-live", matches!(row.state, MatchState::Live(_)));
    let is_decided = row.sides.iter().any(|side| side.has_won);
    for side in &row.sides {
        let (name, rounds) = (card.add("bdi"), card.add("span"));
        let unknown = (row.state == MatchState::Awaited).then(|| text::EVENT_UNKNOWN.into());
        ui.write(name.toggle("data-own", side.is_own), side.name.clone().or(unknown).as_ref());
        rounds.text(&side.rounds.map(|rounds| rounds.to_string()).unwrap_or_default());
        for part in [name, rounds] {
            part.toggle("data-won", side.has_won)
                .toggle("data-lost", is_decided && !side.has_won || side.name.is_none());
        }
    }
    ui.write(&card.add("small").set("class", "by-hand").clone(), words.map(Message::from).as_ref());
    if let Some(fixture) = row.open_to_ruling {
        for (button, side) in Ruling::add_to(ui, item).choices().iter().zip(&row.sides) {
            let words = side.name.clone().map(|name| text::EVENT_WINS.with([name]));
            ui.write(button.set("value", &fixture.to_string()), words.as_ref());
        }
    }
}

#[derive(Default)]
pub struct Bracket {
    columns: Vec<(El, List<Option<MatchRow>>)>,
}

impl Bracket {
    /// The grand final follows the winners' rounds, and the losers' have a row of their own.
    fn build(&mut self, ui: &Ui, rounds: &[BracketRound]) {
        let place = Markup::bracket().clear().clone();
        let mut rows = [None, None];
        let mut add_column = |(index, round): (usize, &BracketRound)| {
            let row = rows[usize::from(round.is_for_losers)]
                .get_or_insert_with(|| BracketSection::add_to(ui, &place).root);
            let column = BracketColumn::add_to(ui, row);
            column.title().text(&ui.say(round.title.clone()));
            let next = rounds.get(index + 1).filter(|next| next.is_for_losers == round.is_for_losers);
            column
                .root
                .toggle("data-halves", next.is_some_and(|next| next.matches.len() < round.matches.len()));
            (column.root.clone(), List::new(column.matches()))
        };
        self.columns = rounds.iter().enumerate().map(&mut add_column).collect();
    }

    pub fn show(&mut self, ui: &Ui, rounds: Vec<BracketRound>) {
        if self.columns.len() != rounds.len() || rounds.is_empty() {
            self.build(ui, &rounds);
        }
        for ((column, list), round) in self.columns.iter_mut().zip(rounds) {
            column.show(round.matches.iter().any(Option::is_some));
            list.show(round.matches, |item, row| row.iter().for_each(|row| fill_match(ui, item, row)));
        }
    }
}
