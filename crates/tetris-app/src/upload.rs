//! A file or text that the player brings, and what the importer makes of it. That runs in a worker of its own.

use tetris_core::MatchRecord;

use crate::data::{plain_enum, plain_struct};
use crate::words::{Message, text};

#[derive(Clone, Debug, PartialEq)]
pub enum Upload {
    /// The one that the page was last given. Its content never comes to the model.
    File {
        name: String,
        bytes: u64,
    },
    Text(String),
}

plain_enum!(Upload { File { name, bytes }, Text(text) });

#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    /// With the rounds that were left out of it, counted from 0.
    Match(MatchRecord, Vec<(u32, Objection)>),
    /// A file that holds one of our own codes or links.
    Link(String),
    Refused(Objection),
}

plain_enum!(Reading { Match(record, left_out), Link(text), Refused(why) });

/// One of the importer's refusals.
#[derive(Clone, Debug, PartialEq)]
pub struct Objection {
    pub fault: String,
    pub details: Vec<String>,
}

plain_struct!(Objection { fault: "fault", details: "details" });

impl From<&Objection> for Message {
    fn from(Objection { fault, details }: &Objection) -> Message {
        let details: Vec<_> = details.iter().map(|detail| Message::from(detail.as_str())).collect();
        text::REFUSAL_GROUP.find(fault).map_or_else(|| fault.as_str().into(), |text| text.with(&details))
    }
}

pub(crate) use tetris_import::{MAX_BYTES, is_likely_replay};

impl Reading {
    /// The importer's whole work.
    pub fn of(bytes: &[u8]) -> Reading {
        let objection = |refusal: tetris_import::Refusal| Objection {
            fault: refusal.fault.name().to_owned(),
            details: refusal.details,
        };
        match tetris_import::import(bytes) {
            Ok(imported) => {
                let left_out =
                    imported.left_out.into_iter().map(|left| (left.round as u32, objection(left.why)));
                Reading::Match(imported.record, left_out.collect())
            }
            Err(refusal) => match str::from_utf8(bytes) {
                Ok(text) if crate::link::holds_code(text) => Reading::Link(text.to_owned()),
                _ => Reading::Refused(objection(refusal)),
            },
        }
    }
}
