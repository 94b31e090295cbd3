//! Where games from elsewhere are brought in, and where whole matches are kept.

use tetris_core::MatchRecord;
use tetris_play::words::{Message, Status, Tone, text};

use super::screen::{Commands, Screen};
use crate::context::effect::Effect;
use crate::context::route::{Navigation, Route};
use crate::context::{Context, link};
use crate::engine::upload::{ImportError, ImportResult, MAX_BYTES, Upload};
use crate::stats::lineup::Lineup;
use crate::store::archive;
use crate::store::matches::{KeptMatch, Matches};

/// Of the rounds that were left out, at most this many are given a reason each.
const REASONS_SHOWN: usize = 3;
/// Files whose names end like this belong on the settings screen.
const SETTINGS_FILES: [&str; 2] = [".ttc", archive::FILE_NAME];

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Bring(Upload),
    /// Watches the match with this index in [`Analysis::listed`].
    Watch(usize),
    /// Sets the names that the player has elsewhere, from the text as it was typed.
    SetNames(String),
}

pub struct ListedMatch {
    /// When the match ended or was imported, in ms since 1970.
    pub at: u64,
    pub lineup: Lineup,
}

#[derive(Default)]
pub struct Analysis {
    /// The kept matches, latest first.
    pub listed: Vec<ListedMatch>,
    pub names: Vec<String>,
    pub status: Option<Status>,
    /// A counter that changes whenever the list may have changed.
    pub revision: u32,
    /// The number of the importer's request whose answer is awaited.
    awaited: Option<u32>,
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

impl Analysis {
    pub(super) fn new(cx: &mut Context, upload: Option<Upload>) -> Analysis {
        let mut analysis = Analysis::default();
        if let Some(upload) = upload {
            analysis.bring(cx, upload);
        }
        analysis
    }

    fn bring(&mut self, cx: &mut Context, upload: Upload) {
        self.awaited = None;
        self.status = match &upload {
            Upload::Text(text) if text.trim().is_empty() => None,
            Upload::Text(text) if link::holds_code(text) => return self.follow(cx, text),
            Upload::File { name, .. }
                if SETTINGS_FILES.iter().any(|end| name.to_ascii_lowercase().ends_with(end)) =>
            {
                Tone::Bad.of(text::ANALYSIS_SETTINGS_FILE)
            }
            Upload::File { bytes, .. } if *bytes > MAX_BYTES as u64 => {
                Tone::Bad.of(text::REFUSAL_TOO_LARGE.with([Message::number(MAX_BYTES / 1_000_000)]))
            }
            _ => {
                self.awaited = Some(cx.import(upload));
                Tone::Plain.of(text::ANALYSIS_READING)
            }
        };
    }

    fn follow(&mut self, cx: &mut Context, text: &str) {
        self.status = match link::follow(text) {
            Ok(route) => {
                cx.go(Navigation::Open(route));
                None
            }
            Err(error) => Tone::Bad.of(error),
        };
    }

    /// Takes the importer's answer to a request. `result` is `None` if the importer has failed.
    pub(crate) fn receive_import(&mut self, cx: &mut Context, request: u32, result: Option<ImportResult>) {
        if self.awaited.take_if(|awaited| *awaited == request).is_none() {
            return;
        }
        match result {
            Some(ImportResult::Match(record, left_out)) => {
                if let Ok(code) = record.encode() {
                    let kept = KeptMatch { at: cx.device.date(), code, borrowed: None };
                    cx.store.update(|matches: &mut Matches| matches.keep(kept, None));
                    cx.request(Effect::AskToPersist);
                }
                let warning = explain(&left_out);
                self.status = warning.clone().and_then(|warning| Tone::Bad.of(warning));
                cx.go_with(Navigation::Open(Route::Match(record, 0)), warning);
            }
            Some(ImportResult::Link(text)) => self.follow(cx, &text),
            Some(ImportResult::Refused(why)) => self.status = Tone::Bad.of(&why),
            None => self.status = Tone::Bad.of(text::ANALYSIS_FAILED),
        }
    }
}

impl Screen for Analysis {
    fn enter(&mut self, cx: &mut Context) {
        let matches: Matches = cx.store.load();
        let list = |kept: &KeptMatch| {
            let record = MatchRecord::decode(&kept.code).ok()?;
            Some(ListedMatch {
                at: kept.at,
                lineup: Lineup { own: matches.own_seat(&record, &kept.code), record },
            })
        };
        self.listed = matches.kept.iter().rev().filter_map(list).collect();
        self.names = matches.names;
        self.revision += 1;
    }

    fn reread(&mut self, cx: &mut Context) {
        self.enter(cx);
    }
}

impl Commands for Analysis {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        match command {
            Command::Bring(upload) => self.bring(cx, upload),
            Command::Watch(index) => {
                if let Some(ListedMatch { lineup, .. }) = self.listed.get(index) {
                    (self.status, self.awaited) = (None, None);
                    cx.go(Navigation::Open(Route::Match(lineup.record.clone(), 0)));
                }
            }
            Command::SetNames(typed) => {
                cx.store.update(|matches: &mut Matches| matches.set_names(&typed));
                self.enter(cx);
            }
        }
    }
}
