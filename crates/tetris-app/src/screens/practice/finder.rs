//! The finder: its question, its progress and its findings.

use tetris_bot::perfect::MAX_LINES;
use tetris_core::Board;
use tetris_core::modern::WIDTH;
use tetris_play::words::{Message, Number, Status, Tone, text};
use tetris_study::{Chapter, Cursor, Stack, Study};

use super::pattern::QueuePattern;
use crate::context::Context;
use crate::context::effect::Effect;
use crate::engine::search::{Findings, Search, SearchError, Target};
use crate::engine::{Answer, Query, Reply, Request};

const USUAL_PATTERN: &str = "*p7";
const USUAL_LINES: usize = 4;
const USUAL_PIECES: u8 = 4;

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
    /// The most pieces that a T-spin may take, the T included.
    pub pieces: u8,
    pub uses_hold: bool,
    /// A counter that changes with the findings.
    pub revision: u32,
    stage: Stage,
    query: Query,
    /// The latest search, and the step that it is about.
    pub(super) asked: Option<(Search, Cursor)>,
}

impl Default for Finder {
    fn default() -> Finder {
        Finder {
            question: Question::PerfectClears,
            pattern: USUAL_PATTERN.into(),
            lines: None,
            pieces: USUAL_PIECES,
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

    pub(super) fn chance(&self) -> Option<Message> {
        let (findings, (search, _)) = self.findings().zip(self.asked.as_ref())?;
        let words = match search.target {
            Target::PerfectClear { .. } => text::FINDER_CHANCE_PERFECT,
            Target::Setup(_) => text::FINDER_CHANCE_SETUP,
            Target::TSpin { lines: 2, .. } => text::FINDER_CHANCE_DOUBLE,
            Target::TSpin { .. } => text::FINDER_CHANCE_TRIPLE,
        };
        let pattern: String = search.pattern.chars().take(Study::MAX_TITLE).collect();
        let pieces = if let Target::TSpin { pieces, .. } = search.target { pieces } else { 0 };
        let [solved, total] = [findings.solved, findings.total].map(Message::number);
        Some(words.with([
            self.share(findings.solved),
            solved,
            total,
            pattern.into(),
            Message::number(pieces),
        ]))
    }

    pub(super) fn status(&self) -> Option<Status> {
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

    pub(super) fn choose(&mut self, cx: &mut Context, question: Question) {
        if std::mem::replace(&mut self.question, question) != question {
            self.stop(cx);
            self.enter(Stage::Idle);
        }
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

    fn question(&self, chapter: &Chapter, step: usize) -> Result<Search, Message> {
        let pattern =
            QueuePattern::read(if self.pattern.trim().is_empty() { USUAL_PATTERN } else { &self.pattern })?;
        let board = board_after(chapter, step);
        let lines = self.lines.unwrap_or_else(|| fitting_lines(&board));
        let (stack, target) = match self.question {
            Question::PerfectClears => (Stack::of(&board), Target::PerfectClear { lines }),
            Question::Setup => setup(chapter, step).ok_or(text::FINDER_NO_SETUP)?,
            Question::Doubles => (Stack::of(&board), Target::TSpin { lines: 2, pieces: self.pieces }),
            Question::Triples => (Stack::of(&board), Target::TSpin { lines: 3, pieces: self.pieces }),
        };
        Ok(Search { stack, pattern: pattern.text, has_hold: self.uses_hold, target })
    }

    pub(super) fn search(&mut self, cx: &mut Context, study: &Study, at: Cursor) {
        self.stop(cx);
        match self.question(&study.chapters[at.chapter], at.step) {
            Ok(search) => {
                self.query = cx.ask(Request::Search(search.clone()));
                self.asked = Some((search, at));
                self.enter(Stage::Searching(0));
            }
            Err(why) => self.enter(Stage::Failed(why)),
        }
    }

    /// Whether the latest search is about this step, as it now is.
    pub(super) fn is_about(&self, study: &Study, at: Cursor) -> bool {
        let Some((search, _)) = self.asked.as_ref().filter(|_| at == at.within(study)) else { return false };
        let chapter = &study.chapters[at.chapter];
        match &search.target {
            Target::Setup(_) => {
                setup(chapter, at.step) == Some((search.stack.clone(), search.target.clone()))
            }
            _ => Stack::of(&board_after(chapter, at.step)) == search.stack,
        }
    }
}

fn board_after(chapter: &Chapter, step: usize) -> Board {
    let mut board = chapter.position_after(step).board;
    board.clear_full_rows();
    board
}

/// A setup is the moves that lead to a step, since the board was last painted. At the start it is the main line.
fn setup(chapter: &Chapter, step: usize) -> Option<(Stack, Target)> {
    let line = if step == 0 { chapter.line_through(0) } else { chapter.path(step) };
    let start = line.iter().rposition(|&index| chapter.step(index).stack.is_some()).unwrap_or(0);
    let moves: Vec<_> = line[start..].iter().filter_map(|&index| chapter.step(index).played()).collect();
    let has_piece = chapter.step(line[start]).piece.is_some();
    let board =
        if has_piece { chapter.position_at(line[start]).board } else { board_after(chapter, line[start]) };
    (!moves.is_empty()).then(|| (Stack::of(&board), Target::Setup(moves)))
}
