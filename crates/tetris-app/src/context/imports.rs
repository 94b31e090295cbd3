//! Importing files, one at a time. It goes on whichever screen the player goes to, and accounts for every file.

use std::collections::VecDeque;

use tetris_core::Config;
use tetris_play::words::{Message, Status, Text, Tone, text};

use super::link;
use super::route::Route;
use crate::engine::upload::{ImportError, ImportResult, MAX_BYTES, Upload};
use crate::stats::lineup::Lineup;
use crate::store::library::{Reply, RequestId};
use crate::store::matches::KeptMatch;
use crate::store::{Store, archive, filing};

const MOST_FILES: usize = 10_000;
/// Of one file's rounds that were left out, at most this many are given a reason each.
const REASONS_SHOWN: usize = 3;
/// Files whose names end like this belong on the settings screen.
const SETTINGS_FILES: [&str; 2] = [".ttc", archive::FILE_NAME];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Idle,
    Reading,
    Storing(RequestId),
}

/// What an import has come to.
pub(crate) enum Outcome {
    /// A file that came alone is opened, perhaps with a warning.
    Open(Box<Route>, Option<Message>),
    Report(Status),
}

/// One batch of uploads. Files that are brought while it is under way join it.
#[derive(Default)]
pub struct Imports {
    waiting: VecDeque<Upload>,
    phase: Phase,
    /// The name of the file that is being imported.
    name: String,
    total: usize,
    added: usize,
    /// How many of the matches were here already.
    known: usize,
    /// Each file that was refused, in whole or in part, and why.
    faults: Vec<(String, Message)>,
    is_reported: bool,
    outcome: Option<Outcome>,
}

fn explain(left_out: &[(u32, ImportError)]) -> Option<Message> {
    let reason = |(round, why): &(u32, ImportError)| {
        text::ANALYSIS_LEFT_OUT.with([Message::number(round.saturating_add(1)), why.into()])
    };
    let more = left_out.len().saturating_sub(REASONS_SHOWN);
    let rest = (more > 0).then(|| text::ANALYSIS_MORE_LEFT_OUT.with([Message::number(more)]));
    let parts: Vec<_> = left_out.iter().take(REASONS_SHOWN).map(reason).chain(rest).collect();
    (!parts.is_empty()).then_some(Message::Joined(" ", parts))
}

pub(crate) fn describe_unread(game: &Config) -> Option<Message> {
    Some(game.unread_parts())
        .filter(|&parts| parts > 0)
        .map(|parts| text::CAPTURE_UNREAD.with([Message::number(parts)]))
}

/// Says why a file is not worth reading.
fn refusal(upload: &Upload) -> Option<Message> {
    let Upload::File { name, bytes, .. } = upload else { return None };
    if SETTINGS_FILES.iter().any(|end| name.to_ascii_lowercase().ends_with(end)) {
        return Some(text::ANALYSIS_SETTINGS_FILE.into());
    }
    (*bytes > MAX_BYTES as u64)
        .then(|| text::REFUSAL_TOO_LARGE.with([Message::number(MAX_BYTES / 1_000_000)]))
}

impl Imports {
    pub(crate) fn add(&mut self, mut uploads: Vec<Upload>) {
        self.forget_if_done();
        if self.waiting.len() + uploads.len() > MOST_FILES {
            uploads.clear();
            self.total += 1;
            self.faults.push((String::new(), text::ANALYSIS_TOO_MANY.with([Message::number(MOST_FILES)])));
        }
        self.total += uploads.len();
        self.waiting.extend(uploads);
    }

    /// Drops the report of a batch that has ended, once the player has had it.
    pub(crate) fn forget_if_done(&mut self) {
        if self.is_done() && self.outcome.is_none() {
            *self = Imports::default();
        }
    }

    fn is_done(&self) -> bool {
        self.phase == Phase::Idle && self.waiting.is_empty()
    }

    pub(crate) fn is_in_mid_batch(&self) -> bool {
        !self.is_done() && !self.is_single()
    }

    fn is_single(&self) -> bool {
        self.total == 1
    }

    fn fault(&mut self, why: impl Into<Message>) {
        self.faults.push((self.name.clone(), why.into()));
    }

    /// Returns what to send to the importer, if it is free and anything is waiting.
    pub(super) fn next_upload(&mut self) -> Option<Upload> {
        while let Some(upload) = self.waiting.pop_front_if(|_| self.phase == Phase::Idle) {
            self.name = if let Upload::File { name, .. } = &upload { name.clone() } else { String::new() };
            match refusal(&upload) {
                Some(why) => self.fault(why),
                None => {
                    self.phase = Phase::Reading;
                    return Some(upload);
                }
            }
        }
        if self.is_done() && !std::mem::replace(&mut self.is_reported, true) {
            self.outcome = self.status().map(Outcome::Report);
        }
        None
    }

    fn open(&mut self, route: Route, warning: Option<Message>) {
        (self.outcome, self.is_reported) = (Some(Outcome::Open(Box::new(route), warning)), true);
    }

    /// Takes the importer's answer, or `None` if the importer has failed.
    pub(crate) fn receive(&mut self, store: &mut Store, result: Option<ImportResult>) {
        if self.phase != Phase::Reading {
            return;
        }
        self.phase = Phase::Idle;
        match result {
            Some(ImportResult::Match { record, date, left_out }) => {
                let (now, warning) = (
                    store.device().date(),
                    explain(&left_out).or_else(|| {
                        record
                            .rounds()
                            .iter()
                            .find_map(|round| describe_unread(round.games.first()?.config()))
                    }),
                );
                let at = date.map_or(now, |date| date.min(now));
                match record.encode() {
                    Ok(code) => {
                        self.phase =
                            Phase::Storing(filing::keep(store, &KeptMatch { at, code, borrowed: None }))
                    }
                    Err(error) => self.fault(error),
                }
                warning.iter().for_each(|warning| self.fault(warning.clone()));
                if self.is_single() {
                    self.open(Route::of_match(Lineup { at: Some(at), ..Lineup::new(record, None) }), warning);
                }
            }
            Some(ImportResult::Link(text)) => match link::follow(&text) {
                Ok(route) if self.is_single() => self.open(route, None),
                Ok(_) => self.fault(text::ANALYSIS_LINK_FILE),
                Err(error) => self.fault(error),
            },
            Some(ImportResult::Refused(why)) => self.fault(&why),
            None => self.fault(text::ANALYSIS_FAILED),
        }
    }

    pub(crate) fn receive_from_database(&mut self, reply: &Reply) {
        if self.phase != Phase::Storing(reply.id) {
            return;
        }
        self.phase = Phase::Idle;
        if reply.has_failed {
            self.fault(text::ANALYSIS_NOT_STORED);
        } else {
            *if reply.has_replaced() { &mut self.known } else { &mut self.added } += 1;
        }
    }

    pub(crate) fn take_outcome(&mut self) -> Option<Outcome> {
        self.outcome.take()
    }

    /// Says how far the batch has got, or what it came to.
    pub fn status(&self) -> Option<Status> {
        let count = |words: Text, count: usize| (count > 0).then(|| words.with([Message::number(count)]));
        match (self.is_done(), self.is_single()) {
            (false, true) => Tone::Plain.of(text::ANALYSIS_READING),
            (false, false) => {
                let progress = [self.total - self.waiting.len(), self.total].map(Message::number);
                Tone::Plain.of(text::ANALYSIS_PROGRESS.with(progress))
            }
            (true, true) => Tone::Bad.of(self.faults.last()?.1.clone()),
            (true, false) if self.total == 0 => None,
            (true, false) => {
                let parts = [
                    count(text::ANALYSIS_ADDED, self.added),
                    count(text::ANALYSIS_KNOWN, self.known),
                    count(text::ANALYSIS_FAULTS, self.faults.len()),
                ];
                let tone = if self.faults.is_empty() { Tone::Good } else { Tone::Bad };
                tone.of(Message::Joined(" ", parts.into_iter().flatten().collect()))
            }
        }
    }

    /// Returns each of several files that was not imported whole, and why. A single file's reason is its status.
    pub fn faults(&self) -> &[(String, Message)] {
        if self.is_single() { &[] } else { &self.faults }
    }
}
