//! A study on its way to a screen, and the words for what can go wrong with one.

use tetris_play::words::{Message, text};
use tetris_study::{Cursor, Error, Study, Task};

use super::effect::FetchFailed;
use super::route::Route;

/// Where the study in Practice comes from, and so how it is saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Home {
    /// It is only the moves on a Practice board, which is saved as an unfinished game.
    Board,
    /// It is someone's link. What is played on it is saved as a board is.
    Link,
    /// It is one of the player's studies. It has an id once it has been written.
    Kept(Option<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct OpenStudy {
    pub study: Study,
    pub at: Cursor,
    pub home: Home,
}

/// Where a link to this study leads: to its place in Practice, or to its tasks.
pub(crate) fn route_of_link(study: Study, link: &str) -> Route {
    let at = Cursor::in_link(link);
    if Study::asks_to_solve(link) && study.tasks().next().is_some() {
        Route::Tasks(study, at.chapter)
    } else {
        OpenStudy { study, at, home: Home::Link }.into()
    }
}

impl From<OpenStudy> for Route {
    fn from(open: OpenStudy) -> Route {
        Route::Study(open)
    }
}

pub fn describe_fault(Error { fault, details }: Error) -> Message {
    let details: Vec<_> = details.into_iter().map(Message::from).collect();
    text::STUDY_FAULT_GROUP.find(fault.name()).map_or_else(|| fault.name().into(), |text| text.with(details))
}

pub fn describe_fetch_failure(failure: &FetchFailed) -> Message {
    match failure.status {
        Some(404) => text::SHORT_LINK_GONE,
        Some(413) => text::SHORT_LINK_TOO_LARGE,
        Some(429) => text::SHORT_LINK_TOO_MANY,
        _ => text::SHORT_LINK_FAILED,
    }
    .into()
}

pub fn describe_task(task: Task) -> Message {
    match task {
        Task::Line => text::TASK_LINE.into(),
        Task::PerfectClear => text::TASK_PERFECT.into(),
        Task::TSpin(1) => text::TASK_SINGLE.into(),
        Task::TSpin(2) => text::TASK_DOUBLE.into(),
        Task::TSpin(_) => text::TASK_TRIPLE.into(),
        Task::Lines(lines) => text::TASK_LINES.with([Message::number(lines)]),
    }
}

pub fn chapter_title(study: &Study, index: usize) -> Message {
    match study.chapters[index].title.trim() {
        "" => text::STUDY_CHAPTER_NUMBER.with([Message::number(index + 1)]),
        title => title.into(),
    }
}
