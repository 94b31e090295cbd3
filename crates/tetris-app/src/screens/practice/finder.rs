//! The finder: its question, its progress and its findings, and putting those into the study.

use std::ops::Range;

use tetris_bot::perfect::MAX_LINES;
use tetris_core::Board;
use tetris_core::modern::WIDTH;
use tetris_play::words::{Message, Number, Status, Tone, text};
use tetris_study::{Chapter, Cursor, Position, Stack, Study};

use super::pattern::QueuePattern;
use super::{Practice, moves};
use crate::context::Context;
use crate::context::effect::Effect;
use crate::engine::search::{Findings, Found, Search, SearchError, Target};
use crate::engine::{Answer, Query, Reply, Request};

const USUAL_PATTERN: &str = "*p7";
const USUAL_LINES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    PerfectClears,
    Setup,
    Doubles,
    Triples,
}

enum Stage {
    Idle,
    /// The percentage that is done.
    Searching(u32),
    Found(Findings),
    Failed(Message),
}

pub struct Finder {
    pub question: Question,
    pub pattern: String,
    /// The height of a perfect clear. With `None`, it is the lowest from four up that whole pieces can fill.
    pub lines: Option<u8>,
    pub uses_hold: bool,
    /// A counter that changes with the findings.
    pub revision: u32,
    stage: Stage,
    query: Query,
    /// The latest search, and the step that it is about.
    asked: Option<(Search, Cursor)>,
}

impl Default for Finder {
    fn default() -> Finder {
        Finder {
            question: Question::PerfectClears,
            pattern: USUAL_PATTERN.into(),
            lines: None,
            uses_hold: true,
            revision: 0,
            stage: Stage::Idle,
            query: Query::default(),
            asked: None,
        }
    }
}

fn fitting_lines(board: &Board) -> u8 {
    let filled: u32 = board.masks().iter().map(|row| row.count_ones()).sum();
    let is_fillable = |lines: &usize| (lines * WIDTH - filled as usize).is_multiple_of(4);
    let lowest = board.stack_height().max(USUAL_LINES);
    (lowest..=MAX_LINES).find(is_fillable).unwrap_or(lowest) as u8
}

fn explain(error: SearchError, search: &Search) -> Message {
    match (error, &search.target) {
        (SearchError::TooLarge, _) => text::FINDER_TOO_LARGE.into(),
        (SearchError::PatternTooShort { length, needed }, _) => {
            text::FINDER_TOO_SHORT.with([length, needed].map(Message::number))
        }
        (SearchError::Unfillable, &Target::PerfectClear { lines }) => {
            text::FINDER_UNFILLABLE.with([Message::number(lines)])
        }
        (SearchError::Unfillable, _) => text::FINDER_UNSUITED.into(),
    }
}

impl Finder {
    pub fn progress(&self) -> Option<u32> {
        if let Stage::Searching(percent) = self.stage { Some(percent) } else { None }
    }

    pub fn findings(&self) -> Option<&Findings> {
        if let Stage::Found(findings) = &self.stage { Some(findings) } else { None }
    }

    /// Whether the findings are moves to add. A setup's moves are in the study already.
    pub fn has_lines(&self) -> bool {
        self.asked.as_ref().is_some_and(|(search, _)| !matches!(search.target, Target::Setup(_)))
    }

    /// The share of all the queues that so many are.
    pub fn share(&self, queues: u32) -> Message {
        let total = self.findings().map_or(1, |findings| i64::from(findings.total).max(1));
        // It never rounds to all or to none unless it is so.
        let digits = match ((i64::from(queues) * 10_000 + total / 2) / total, i64::from(queues)) {
            (digits, queues) if queues > 0 && queues < total => digits.clamp(1, 9999),
            (digits, _) => digits,
        };
        text::FINDER_PERCENT.with([Message::Number(Number { digits, decimals: 2, is_grouped: false })])
    }

    fn chance(&self) -> Option<Message> {
        let (findings, (search, _)) = self.findings().zip(self.asked.as_ref())?;
        let words = match search.target {
            Target::PerfectClear { .. } => text::FINDER_CHANCE_PERFECT,
            Target::Setup(_) => text::FINDER_CHANCE_SETUP,
            Target::TSpin { lines: 2 } => text::FINDER_CHANCE_DOUBLE,
            Target::TSpin { .. } => text::FINDER_CHANCE_TRIPLE,
        };
        let pattern: String = search.pattern.chars().take(Study::MAX_TITLE).collect();
        let [solved, total] = [findings.solved, findings.total].map(Message::number);
        Some(words.with([self.share(findings.solved), solved, total, pattern.into()]))
    }

    pub fn status(&self) -> Option<Status> {
        match &self.stage {
            Stage::Idle => None,
            Stage::Searching(_) => Tone::Plain.of(text::FINDER_SEARCHING),
            Stage::Failed(why) => Tone::Bad.of(why.clone()),
            Stage::Found(findings) => {
                let words =
                    if findings.is_fewest_proven { text::FINDER_COUNT } else { text::FINDER_COUNT_UNPROVEN };
                let count = words.with([Message::number(findings.count), Message::number(findings.fewest)]);
                let parts = self
                    .chance()
                    .into_iter()
                    .chain((self.has_lines() && findings.count > 0).then_some(count));
                if findings.solved > 0 { Tone::Good } else { Tone::Bad }
                    .of(Message::Joined(" ", parts.collect()))
            }
        }
    }

    fn enter(&mut self, stage: Stage) {
        (self.stage, self.revision) = (stage, self.revision + 1);
    }

    pub(super) fn stop(&mut self, cx: &mut Context) {
        if self.query.is_waiting() {
            self.query.cancel();
            cx.request(Effect::StopSearch);
            self.enter(Stage::Idle);
        }
    }

    pub(super) fn receive(&mut self, reply: &Reply) {
        if let &Reply::Answer(id, Answer::Progress(percent)) = reply {
            if self.query.0 == Some(id) {
                self.stage = Stage::Searching(percent);
            }
            return;
        }
        let stage = match self.query.receive(reply).zip(self.asked.as_ref()) {
            Some((Ok(Answer::Findings(Ok(findings))), _)) => Stage::Found(findings.clone()),
            Some((Ok(&Answer::Findings(Err(error))), (search, _))) => Stage::Failed(explain(error, search)),
            Some(_) => Stage::Failed(text::ENGINE_FAILED.into()),
            None => return,
        };
        self.enter(stage);
    }
}

impl Practice {
    /// A setup is the moves that lead to the step in view, since the board was last painted. At the start it is the main line.
    fn setup_in_view(&self) -> Result<(Board, Target), Message> {
        let (chapter, step) = (self.chapter(), self.at().step);
        let line = if step == 0 { chapter.line_through(0) } else { chapter.path(step) };
        let start = line.iter().rposition(|&index| chapter.step(index).stack.is_some()).unwrap_or(0);
        let moves: Vec<_> = line[start..].iter().filter_map(|&index| chapter.step(index).played()).collect();
        let mut board = chapter.position_at(line[start]).board;
        if chapter.step(line[start]).piece.is_none() {
            board.clear_full_rows();
        }
        if moves.is_empty() { Err(text::FINDER_NO_SETUP.into()) } else { Ok((board, Target::Setup(moves))) }
    }

    fn question(&self) -> Result<Search, Message> {
        let (finder, board) = (&self.finder, self.state().board().clone());
        let pattern = QueuePattern::read(if finder.pattern.trim().is_empty() {
            USUAL_PATTERN
        } else {
            &finder.pattern
        })?;
        let lines = finder.lines.unwrap_or_else(|| fitting_lines(&board));
        let (board, target) = match finder.question {
            Question::PerfectClears => (board, Target::PerfectClear { lines }),
            Question::Setup => self.setup_in_view()?,
            Question::Doubles => (board, Target::TSpin { lines: 2 }),
            Question::Triples => (board, Target::TSpin { lines: 3 }),
        };
        Ok(Search { stack: Stack::of(&board), pattern: pattern.text, has_hold: finder.uses_hold, target })
    }

    pub(super) fn search(&mut self, cx: &mut Context) {
        self.finder.stop(cx);
        match self.question() {
            Ok(search) => {
                self.finder.query = cx.ask(Request::Search(search.clone()));
                self.finder.asked = Some((search, self.at()));
                self.finder.enter(Stage::Searching(0));
            }
            Err(why) => self.finder.enter(Stage::Failed(why)),
        }
    }

    /// Changes the study at the step that was searched from. If that has since changed, its board gets a new chapter.
    fn add_findings(
        &mut self,
        cx: &mut Context,
        add: impl FnOnce(&mut Study, &mut Cursor),
    ) -> Result<(), Message> {
        let Some((search, mut from)) = self.finder.asked.clone() else { return Ok(()) };
        let is_setup = !self.finder.has_lines();
        self.rearrange(cx, |study, at| {
            let is_there = from == from.within(study) && {
                let mut board = study.chapters[from.chapter].position_after(from.step).board;
                board.clear_full_rows();
                is_setup || Stack::of(&board) == search.stack
            };
            if !is_there {
                from = Cursor { chapter: study.chapters.len(), step: 0 };
                study.chapters.push(
                    Chapter::new(&Position { board: search.stack.to_board(), ..Position::default() }).into(),
                );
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
