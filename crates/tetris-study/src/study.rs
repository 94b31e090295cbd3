//! A whole study, and its limits.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Chapter, Error, Fault};

/// Cloning one is cheap, so an editor can keep a copy for each step of undo.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Study {
    pub title: String,
    /// There is at least one.
    pub chapters: Vec<Arc<Chapter>>,
}

impl Default for Study {
    fn default() -> Study {
        Chapter::default().into()
    }
}

impl From<Chapter> for Study {
    fn from(chapter: Chapter) -> Study {
        Study { title: String::new(), chapters: vec![chapter.into()] }
    }
}

impl Study {
    pub const MAX_CHAPTERS: usize = 500;
    /// This does not count each chapter's start.
    pub const MAX_STEPS: usize = 10_000;
    pub const MAX_TITLE: usize = 100;
    pub const MAX_COMMENT: usize = 5000;
    pub const MAX_MEGABYTES: usize = 4;

    pub fn chapter_mut(&mut self, index: usize) -> &mut Chapter {
        Arc::make_mut(&mut self.chapters[index])
    }

    /// The study's title, or else the first of its chapters' titles and comments. It may be empty.
    pub fn name(&self) -> String {
        let titles = self.chapters.iter().map(|chapter| &chapter.title);
        let comments = self.chapters.iter().flat_map(|chapter| chapter.steps()).map(|step| &step.comment);
        let words =
            [&self.title].into_iter().chain(titles).chain(comments).find(|words| !words.trim().is_empty());
        words.map(|words| Study::tidy_title(words.trim())).unwrap_or_default()
    }

    /// Whether there is more to it than moves on one board.
    pub fn has_words(&self) -> bool {
        self.chapters.len() > 1 || !self.name().is_empty()
    }

    /// Cuts words to what a title may be.
    pub fn tidy_title(words: &str) -> String {
        words.lines().next().unwrap_or_default().chars().take(Study::MAX_TITLE).collect()
    }

    /// The chapters that are tasks, and whose main line does the task.
    pub fn tasks(&self) -> impl Iterator<Item = &Arc<Chapter>> {
        self.chapters.iter().filter(|chapter| chapter.answer().is_some())
    }

    /// Checks the limits, and that every part can be. A study that passes can be written and read back.
    pub fn check(&self) -> Result<(), Error> {
        let within =
            |count, most, fault| if count <= most { Ok(()) } else { Err(Error::new(fault, &[&most])) };
        let steps = || self.chapters.iter().flat_map(|chapter| chapter.steps());
        let titles = || self.chapters.iter().map(|chapter| &chapter.title).chain([&self.title]);
        within(self.chapters.len(), Study::MAX_CHAPTERS, Fault::TooManyChapters)?;
        within(steps().count().saturating_sub(self.chapters.len()), Study::MAX_STEPS, Fault::TooManySteps)?;
        titles()
            .try_for_each(|title| within(title.chars().count(), Study::MAX_TITLE, Fault::TitleTooLong))?;
        steps().try_for_each(|step| {
            within(step.comment.chars().count(), Study::MAX_COMMENT, Fault::CommentTooLong)
        })?;
        Study::check_size(
            steps().map(|step| step.size()).chain(titles().map(|title| title.len() + 20)).sum(),
        )?;
        let is_sound = !self.chapters.is_empty() && self.chapters.iter().all(|chapter| chapter.is_sound());
        if is_sound { Ok(()) } else { Err(Fault::StudyDamaged.into()) }
    }

    pub(crate) fn check_size(bytes: usize) -> Result<(), Error> {
        if bytes <= Study::MAX_MEGABYTES * 1_000_000 { Ok(()) } else { Err(Study::too_large()) }
    }

    pub(crate) fn too_large() -> Error {
        Error::new(Fault::StudyTooLarge, &[&Study::MAX_MEGABYTES])
    }
}
