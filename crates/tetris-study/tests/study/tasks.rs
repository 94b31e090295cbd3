//! Whether a chapter's main line does its task.

use tetris_study::{Chapter, Task};

use crate::support::{chapter, pieces};

const SLOT: &str = "XX......../X...XXXXXX/XX.XXXXXXX";
const TWO_OS: [&str; 2] = ["OO/OO", "..OO/..OO"];

fn answer(task: Task, mut chapter: Chapter) -> Option<Vec<usize>> {
    chapter.task = Some(task);
    chapter.answer()
}

#[test]
fn the_answer_ends_at_the_goal() {
    let line = || chapter(SLOT, "TO", &[".TTT/..T", "....OO/....OO"]);
    assert_eq!(answer(Task::TSpin(2), line()), Some(vec![1]));
    assert_eq!(answer(Task::Lines(2), line()), Some(vec![1]));
    assert_eq!(answer(Task::Line, line()), Some(vec![1, 2]));
    for missed in [Task::TSpin(1), Task::Lines(3), Task::PerfectClear] {
        assert_eq!(answer(missed, line()), None);
    }
}

#[test]
fn a_goal_needs_a_queue_that_can_play_the_line() {
    let two_os = |task, queue| answer(task, chapter("....XXXXXX/....XXXXXX", queue, &TWO_OS)).is_some();
    assert!(two_os(Task::PerfectClear, "TOO") && two_os(Task::Line, ""));
    assert!(
        !two_os(Task::PerfectClear, "TIOO") && !two_os(Task::PerfectClear, "") && !two_os(Task::Line, "O")
    );
}

#[test]
fn a_move_that_no_player_can_make_is_no_answer() {
    assert_eq!(answer(Task::Line, chapter("", "", &["OO/OO/."])), None);
    assert_eq!(answer(Task::Lines(2), chapter("XXX/..XXXXXXXX/..XXXXXXXX", "O", &TWO_OS[..1])), None);
}

#[test]
fn only_a_line_may_be_given_more_pieces_on_its_way() {
    let mut chapter = chapter("....XXXXXX/....XXXXXX", "O", &TWO_OS);
    chapter.step_mut(2).pieces = Some(pieces("O"));
    assert_eq!(
        [Task::PerfectClear, Task::Line].map(|task| answer(task, chapter.clone())),
        [None, Some(vec![1, 2])]
    );
}
