use tetris_coach::puzzles::Theme;
use tetris_coach::report::{CauseKind, ClearKind};
use tetris_coach::review::{Gap, Grade, Praise, Reason};
use tetris_core::{Action, Error, Fault, Handling, Mode};
use tetris_play::words::{Language, Message, Text, text};

use super::{catalog, english};
use crate::engine::habit::Habit;

#[test]
fn every_list_of_another_crate_has_its_strings() {
    let timings = Handling::TIMINGS.map(|(name, _)| name);
    let lists = [
        (text::MODE_GROUP, Mode::ALL.map(Mode::name).to_vec()),
        (text::CONTROL_GROUP, Action::ALL.map(Action::name).to_vec()),
        (text::GRADE_GROUP, Grade::ALL.map(Grade::name).to_vec()),
        (
            text::REASON_GROUP,
            Reason::ALL.iter().filter(|&&it| it != Reason::WorseFit).map(|it| it.key()).collect(),
        ),
        (text::GAP_GROUP, Gap::ALL.iter().map(|gap| gap.key()).collect()),
        (text::COMPLIMENT_GROUP, Praise::ALL.iter().map(|praise| praise.key()).collect()),
        (text::AIM_GROUP, Theme::ALL.iter().map(|theme| theme.key()).collect()),
        (text::HABIT_GROUP, Habit::ALL.map(Habit::name).to_vec()),
        (text::ADVICE_GROUP, Habit::ALL.map(Habit::name).to_vec()),
        (text::EXPERT_ADVICE_GROUP, Habit::ALL.map(Habit::name).to_vec()),
        (text::CAUSE_GROUP, CauseKind::NAMES.to_vec()),
        (text::REMEDY_GROUP, CauseKind::NAMES.to_vec()),
        (text::ATTACK_BY_GROUP, ClearKind::ALL.map(ClearKind::name).to_vec()),
        (text::REFUSAL_GROUP, tetris_import::Fault::ALL.iter().map(|fault| fault.name()).collect()),
        (text::STUDY_FAULT_GROUP, tetris_study::Fault::ALL.iter().map(|fault| fault.name()).collect()),
        (text::SETTINGS_GROUP, timings.to_vec()),
        (text::ABOUT_GROUP, timings.to_vec()),
    ];
    for (group, names) in lists {
        for name in names {
            assert!(group.find(name).is_some(), "{name}");
        }
    }
}

#[test]
fn an_error_is_said_in_the_players_language() {
    let message = Message::from(Error::new(Fault::OutOfRange, &[&"level", &1, &20]));
    assert_eq!(message.say(&*english()), "level must be a whole number from 1 to 20");
    assert_eq!(message.say(&*catalog(Language::find("ZH-cn").unwrap())), "level 必须是 1 到 20 之间的整数");
}

#[test]
fn a_count_chooses_its_form() {
    let say = |text: Text, numbers: &[u32]| {
        text.with(numbers.iter().map(|&number| Message::number(number)).collect::<Vec<_>>()).say(&*english())
    };
    assert_eq!([1, 2].map(|lines| say(text::GOAL_LINES, &[lines])), ["1 line", "2 lines"]);
    assert_eq!(
        [[0, 1], [1, 2]].map(|lines| say(text::RESULT_SHORTFALL, &lines)),
        ["0 of 1 line", "1 of 2 lines"]
    );
    assert_eq!([1, 12, 23].map(|place| say(text::ORDINAL, &[place])), ["1st", "12th", "23rd"]);
}
