//! A file or text that the player brings, and what the importer makes of it. The importer has a worker of its own.

use serde::{Deserialize, Serialize};
use tetris_core::MatchRecord;
use tetris_import::{Imported, Refusal};
use tetris_play::words::{Message, text};

#[derive(Clone, Debug, PartialEq)]
pub enum Upload {
    /// A file that the page holds under this id. Its content never comes to the model.
    File {
        id: usize,
        name: String,
        bytes: u64,
    },
    Text(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ImportResult {
    Match {
        record: MatchRecord,
        /// When it was played, in ms since 1970, if the file says.
        date: Option<u64>,
        /// The rounds that were left out, each as its index from 0 and the reason.
        left_out: Vec<(u32, ImportError)>,
    },
    /// A file that holds one of our own codes or links.
    Link(String),
    Refused(ImportError),
}

impl From<Result<Imported, Refusal>> for ImportResult {
    fn from(outcome: Result<Imported, Refusal>) -> ImportResult {
        match outcome {
            Ok(Imported { record, date, left_out, .. }) => {
                let left_out =
                    left_out.into_iter().map(|left| (left.round as u32, left.why.into())).collect();
                ImportResult::Match { record, date, left_out }
            }
            Err(refusal) => ImportResult::Refused(refusal.into()),
        }
    }
}

/// Why the importer has refused a file or left out a round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ImportError {
    pub fault: String,
    pub details: Vec<String>,
}

impl From<Refusal> for ImportError {
    fn from(refusal: Refusal) -> ImportError {
        ImportError { fault: refusal.fault.name().to_owned(), details: refusal.details }
    }
}

impl From<&ImportError> for Message {
    fn from(ImportError { fault, details }: &ImportError) -> Message {
        let details: Vec<_> = details.iter().map(|detail| Message::from(detail.as_str())).collect();
        text::REFUSAL_GROUP.find(fault).map_or_else(|| fault.as_str().into(), |text| text.with(details))
    }
}

pub(crate) use tetris_import::{MAX_BYTES, is_likely_replay};
