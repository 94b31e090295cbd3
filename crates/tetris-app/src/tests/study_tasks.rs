//! The finder in Practice, a study's tasks, and a chapter as an opener.

use tetris_bot::Placement;
use tetris_core::modern::Spin;
use tetris_play::words::Status;
use tetris_study::{Chapter, Cursor, Study, Task};

use super::device::FakeDevice;
use super::english;
use super::tab::Tab;
use crate::Event;
use crate::engine::{Answer, Reply};
use crate::screens::practice::Command::*;
use crate::screens::practice::{Question, Words};
use crate::screens::studies::EXAMPLE;
use crate::screens::trainer::{self, Trainer};

/// Six pieces of the Perfect Clear Opener.
const OPENER: &str = "#f=v115@vhF2OJzkBifB0sB9tBXjB";

fn said(status: Option<Status>) -> String {
    status.map(|status| status.message.say(&*english())).unwrap_or_default()
}

fn open(link: &str) -> Tab {
    Tab::open(&FakeDevice::with(&[]), link)
}

fn find(tab: &mut Tab, question: Question, pattern: &str) -> String {
    tab.edit([Ask(question), SetPattern(pattern.into()), Search]);
    tab.answer_all();
    said(tab.practice().finder_status())
}

/// Plays the moves of a chapter's answer with the keys.
fn play_answer(tab: &mut Tab, chapter: &Chapter) {
    for index in chapter.answer().unwrap() {
        let spin = chapter.position_at(index).leave(chapter.step(index)).spin;
        tab.look();
        tab.place(Placement::from_piece(&chapter.step(index).piece.unwrap().to_piece(), spin).unwrap());
    }
}

fn verdict(tab: &Tab) -> String {
    said(tab.screen::<Trainer>().drill.status())
}

fn next_task(tab: &mut Tab) {
    tab.look();
    tab.command::<Trainer>(trainer::Command::Next);
}

/// A board that two Os clear, with this queue.
fn two_os(queue: &str) -> Tab {
    let mut tab = Tab::practising(queue);
    for y in 0..2 {
        tab.edit([PutBrushDown(0, y), DragBrush(5, y), LiftBrush]);
    }
    tab
}

#[test]
fn perfect_clears_are_listed_and_the_fewest_join_the_study_once() {
    let mut tab = open(OPENER);
    assert!(find(&mut tab, Question::Setup, "*p7").contains("1624 of 5040"));
    tab.edit([TurnPage(isize::MAX)]);
    assert!(find(&mut tab, Question::PerfectClears, " i, *P4 ").contains("84.64% with i, *P4 (711 of 840"));
    let fewest = tab.practice().finder.findings().unwrap().fewest;
    tab.edit([AddFewest, AddFewest, AddSolution(0), AddChance]);
    let chapter = tab.practice().chapter();
    let ends: Vec<_> = (0..chapter.steps().len()).filter(|&index| chapter.next(index).is_none()).collect();
    assert_eq!(ends.len(), fewest);
    assert!(ends.iter().all(|&end| chapter.position_after(end).board.stack_height() == 0));
    assert!(ends.iter().all(|&end| chapter.step(end).comment.lines().count() == 1));
    assert!(tab.practice().words(Words::Comment).starts_with("Perfect clear: 84.64%"));
}

#[test]
fn a_finding_whose_board_has_gone_gets_a_chapter() {
    let mut tab = two_os("");
    tab.edit([SetLines(Some(2))]);
    find(&mut tab, Question::PerfectClears, "O,O");
    tab.edit([Wipe]);
    assert!(said(tab.practice().finder_status()).starts_with("For the page that was searched"));
    tab.edit([AddSolution(0)]);
    assert_eq!(
        (tab.practice().at(), tab.state().board().stack_height()),
        (Cursor { chapter: 1, step: 2 }, 0)
    );
}

#[test]
fn a_search_that_cannot_be_made_says_why() {
    let mut tab = two_os("");
    assert!(find(&mut tab, Question::PerfectClears, "*p2").contains("needs 7 pieces, and the pattern has 2"));
    assert!(find(&mut tab, Question::PerfectClears, "*p9").contains("9 pieces from a set of 7"));
    assert!(find(&mut tab, Question::Setup, "*p7").contains("pieces of a setup first"));
    tab.tap_cells(&[(9, 0)]);
    assert!(find(&mut tab, Question::PerfectClears, "*p7").contains("cannot fill"));
    tab.edit([Wipe]);
    assert!(find(&mut tab, Question::PerfectClears, "*,*,*,*,*,*,*,*,*,*,*").contains("too large"));
}

#[test]
fn a_search_shows_its_progress_and_can_be_stopped() {
    let mut tab = two_os("");
    tab.edit([Search]);
    tab.event(Event::Engine(Reply::Answer(tab.requests[0].0, Answer::Progress(40))));
    assert_eq!(tab.practice().finder.progress(), Some(40));
    tab.edit([StopSearch]);
    tab.answer_all();
    assert_eq!((tab.practice().finder.progress(), tab.practice().finder.findings()), (None, None));
}

#[test]
fn the_solver_checks_a_goal_and_gives_it_an_answer() {
    let mut tab = two_os("TOO");
    tab.edit([SetTask(Some(Task::PerfectClear))]);
    tab.answer_all();
    assert!(said(tab.practice().task_status()).contains("in 2 moves"));
    tab.edit([SetQueue("TSO".into())]);
    tab.answer_all();
    assert!(said(tab.practice().task_status()).contains("cannot be done"));
    tab.edit([SetQueue("II".into())]);
    tab.answer_all();
    assert_eq!(tab.practice().study().tasks().count(), 0, "only a press changes the main line now");
    tab.edit([AddSolversLine]);
    assert_eq!(tab.practice().study().tasks().count(), 1);
}

#[test]
fn a_goal_is_met_by_any_way_and_only_with_the_tasks_pieces() {
    let mut tab = two_os("OO");
    tab.edit([SetGarbage("2".into()), SetTask(Some(Task::PerfectClear))]);
    tab.answer_all();
    tab.edit([Solve]);
    tab.press("Space Space");
    assert!(verdict(&tab).contains("run out"));
    for keys in ["ArrowRight ArrowRight", "ArrowRight ArrowRight ArrowRight ArrowRight"]
        .map(|keys| format!("KeyU {keys} Space"))
    {
        tab.press(&keys);
        let filled = tab.state().board().cell(6, 0).is_some() || tab.state().board().cell(9, 0).is_none();
        tab.press(if filled {
            "ArrowRight ArrowRight ArrowRight ArrowRight Space"
        } else {
            "ArrowRight ArrowRight Space"
        });
        assert!(
            tab.screen::<Trainer>().drill.is_settled && tab.state().board().stack_height() == 0,
            "{keys}"
        );
    }
    tab.press("KeyU ArrowRight ArrowRight Space KeyC Space");
    assert!(verdict(&tab).contains("not one of the task's"));
}

#[test]
fn a_line_is_followed_and_a_variation_answers_a_wrong_move() {
    let mut tab = Tab::practising("OI");
    tab.press("Space Space");
    tab.edit([TurnPage(-2)]);
    tab.press("ArrowLeft Space");
    tab.comment("Too far left.");
    tab.edit([SetTask(Some(Task::Line)), Solve]);
    tab.press("ArrowLeft Space");
    assert_eq!(verdict(&tab), "That is not the move. Too far left.");
    tab.press("KeyH");
    assert_eq!(tab.screen::<Trainer>().drill.marks.len(), 1);
    tab.press("Space Space");
    next_task(&mut tab);
    assert_eq!(tab.screen::<Trainer>().exercise.task().say(&*english()), "0 of 1 solved at the first try.");
}

#[test]
fn the_examples_puzzles_are_played_and_a_link_shows_how() {
    let (study, mut tab) =
        (Study::decode(EXAMPLE).unwrap(), open(&format!("#study={}&solve=1", EXAMPLE.trim())));
    for (index, chapter) in study.tasks().enumerate() {
        if index == 1 {
            tab.look();
            while !tab.screen::<Trainer>().drill.is_settled {
                tab.press("Space");
            }
            tab.press("KeyU");
        }
        play_answer(&mut tab, chapter);
        next_task(&mut tab);
    }
    next_task(&mut tab);
    let results = Study::decode(&tab.take_copied()).unwrap();
    assert!(results.title.starts_with("2 of 3 solved at the first try."), "{}", results.title);
    let second = &results.chapters[1];
    assert!(second.title.starts_with('✓') && second.step(0).comment.ends_with("Solved at try 2."));
    assert_eq!(second.children(0).count(), 2);
}

#[test]
fn a_chapter_is_drilled_on_bags_that_build_it() {
    let mut tab = open(OPENER);
    tab.edit([Write(Words::ChapterTitle, "Mine".into()), Drill]);
    tab.answer_all();
    let rate = |tab: &Tab| tab.screen::<Trainer>().exercise.figures()[1].1.say(&*english());
    assert!((33..=65).contains(&rate(&tab).trim_end_matches('%').parse::<u32>().unwrap()), "{}", rate(&tab));
    for _ in 0..6 {
        let piece = tab.screen::<Trainer>().drill.marks[0].0;
        tab.place(Placement::from_piece(&piece, Spin::None).unwrap());
    }
    assert!(tab.screen::<Trainer>().exercise.task().say(&*english()).contains("Mine"));
    assert_eq!(tab.screen::<Trainer>().drill.status().unwrap().tone, tetris_play::words::Tone::Good);
}
