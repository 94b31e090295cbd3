//! Putting what the finder has found into the study.

use std::ops::Range;

use tetris_play::words::{Message, Status, text};
use tetris_study::{Chapter, Cursor, Position, Study};

use super::{Practice, moves};
use crate::context::Context;
use crate::engine::search::{Found, Target};

impl Practice {
    /// The findings stay while the player looks at other pages, so that several can be added.
    pub fn finder_status(&self) -> Option<Status> {
        let status = self.finder.status()?;
        if self.finder.findings().is_none() || self.finder.is_about(self.study(), self.at()) {
            return Some(status);
        }
        Some(Status { message: text::FINDER_ELSEWHERE.with([status.message]), ..status })
    }

    /// Changes the study at the step that was searched from. If that has since changed, it is made again in a new chapter.
    fn add_findings(
        &mut self,
        cx: &mut Context,
        add: impl FnOnce(&mut Study, &mut Cursor),
    ) -> Result<(), Message> {
        let Some((search, mut from)) = self.finder.asked.clone() else { return Ok(()) };
        let is_there = self.finder.is_about(self.study(), from);
        self.rearrange(cx, |study, at| {
            if !is_there {
                let start = Position { board: search.stack.to_board(), ..Position::default() };
                from = Cursor { chapter: study.chapters.len(), step: 0 };
                study.chapters.push(Chapter::new(&start).into());
                if let Target::Setup(line) = &search.target {
                    line.iter().for_each(|&pose| moves::add_move(study, &mut from, pose));
                }
            }
            *at = from;
            add(study, at);
        })?;
        self.finder.asked = Some((search, from));
        Ok(())
    }

    pub(super) fn add_solutions(&mut self, cx: &mut Context, range: Range<usize>) -> Result<(), Message> {
        let solutions =
            self.finder.findings().and_then(|findings| findings.solutions.get(range)).unwrap_or_default();
        let describe = |found: &Found| {
            let words =
                text::FINDER_SOLUTION.with([self.finder.share(found.queues), found.queue.as_str().into()]);
            (found.moves.clone(), words.say(&*cx.catalog))
        };
        let lines: Vec<_> = solutions.iter().map(describe).collect();
        self.add_findings(cx, |study, at| {
            let from = *at;
            for (line, words) in lines {
                *at = from;
                line.into_iter().for_each(|pose| moves::add_move(study, at, pose));
                add_sentence(study, *at, &words);
            }
        })
    }

    pub(super) fn add_chance(&mut self, cx: &mut Context) -> Result<(), Message> {
        let Some(words) = self.finder.chance().map(|words| words.say(&*cx.catalog)) else { return Ok(()) };
        self.add_findings(cx, |study, at| {
            add_sentence(
                study,
                Cursor { step: at.step.max(study.chapters[at.chapter].first_page()), ..*at },
                &words,
            )
        })
    }
}

/// A second press adds nothing.
fn add_sentence(study: &mut Study, at: Cursor, words: &str) {
    let comment = &mut study.chapter_mut(at.chapter).step_mut(at.step).comment;
    if !comment.contains(words) {
        *comment = format!("{comment}\n{words}").trim_start().to_owned();
    }
}
