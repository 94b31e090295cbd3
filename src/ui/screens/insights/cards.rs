//! The cards of causes and of habits: each has advice, examples and a drill.

use tetris_app::screens::insights::Insights;
use tetris_app::stats::causes;
use tetris_app::stats::chart::progress::DateStyle;
use tetris_coach::report::Cause;
use tetris_play::words::{Message, Text, text};

use crate::platform::device;
use crate::platform::dom::El;
use crate::ui::output::Ui;
use crate::ui::screens::markup::insights::{AdviceCard, ExampleButton};

const CAUSES_SHOWN: usize = 3;
const EXAMPLES_SHOWN: usize = 3;

#[derive(Clone, PartialEq)]
pub struct Card {
    title: Message,
    cost: Message,
    advice: Message,
    /// Each has its name, and its date in ms since 1970.
    examples: Vec<(Message, u64)>,
    drill: Text,
}

pub fn of_causes(insights: &Insights) -> Vec<Card> {
    let card = |lost: &Vec<(_, Cause)>| {
        let kind = lost[0].1.kind;
        Card {
            title: causes::title(kind),
            cost: text::INSIGHTS_CAUSE_COUNT.with([lost.len(), insights.rounds.lost].map(Message::number)),
            advice: causes::advice(kind),
            examples: lost
                .iter()
                .take(EXAMPLES_SHOWN)
                .map(|&(round, _)| insights.name_round(round))
                .collect(),
            drill: text::INSIGHTS_PLAY_AGAIN,
        }
    };
    insights.rounds.by_cause.iter().take(CAUSES_SHOWN).map(card).collect()
}

pub fn of_habits(insights: &Insights) -> Vec<Card> {
    let cards = insights.findings.iter().map(|finding| Card {
        title: finding.habit.title(),
        cost: text::INSIGHTS_COST.with([Message::number(finding.share), Message::number(finding.moves)]),
        advice: if insights.is_strong { finding.habit.expert_advice() } else { finding.habit.advice() },
        examples: finding.examples.iter().map(|&example| insights.name_example(example)).collect(),
        drill: text::INSIGHTS_DRILL,
    });
    cards.collect()
}

pub fn show(ui: &Ui, list: &El, cards: Vec<Card>) {
    list.clear();
    for (index, Card { title, cost, advice, examples, drill }) in cards.into_iter().enumerate() {
        let card = AdviceCard::add_to(ui, list);
        card.root.set("data-card", &index.to_string());
        for (element, words) in
            [(card.title(), title), (card.cost(), cost), (card.tip(), advice), (card.drill(), drill.into())]
        {
            element.text(&ui.say(words));
        }
        for (place, (name, at)) in examples.into_iter().enumerate() {
            let button = ExampleButton::add_to(ui, &card.examples());
            button.root.set("value", &place.to_string());
            button.name().text(&ui.say(name));
            button.date().text(
                &device::describe_date(at, DateStyle::DateAndTime, &ui.say(text::LANGUAGE_TAG))
                    .unwrap_or_default(),
            );
        }
    }
}
