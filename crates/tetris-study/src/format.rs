//! A study as text, and the links that carry one. `docs/contributors/formats.md` describes both.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use tetris_core::Fault as CodeFault;
use tetris_core::envelope::{self, Label};

use crate::fumen::{self, Diagram};
use crate::{Error, Fault, Study};

const KEY: &str = "study=";
const LABEL: Label = Label { name: "fs", parameter: KEY, newest: 1 };
const COMPRESSION: u8 = 6;

impl Study {
    /// At the end of a link, this starts its tasks.
    pub const SOLVE: &str = "&solve=1";

    /// Writes the study as one string of `A–Z a–z 0–9 - _`.
    pub fn encode(&self) -> String {
        let body = postcard::to_allocvec(self).expect("a study has nothing that postcard cannot write");
        envelope::seal(&LABEL, LABEL.newest, &compress_to_vec(&body, COMPRESSION))
    }

    /// Reads a study, with any white space in it and any address or message around it.
    pub fn decode(text: &str) -> Result<Study, Error> {
        let (_, packed) = envelope::open(&LABEL, text).map_err(|error| match error.fault {
            CodeFault::NotAReplay => Fault::NotAStudy.into(),
            CodeFault::ReplayTooNew => Fault::StudyTooNew.into(),
            CodeFault::ReplayCutShort => Fault::StudyCutShort.into(),
            CodeFault::ReplayTooLong => Study::too_large(),
            _ => Fault::StudyDamaged.into(),
        })?;
        let body =
            decompress_to_vec_with_limit(&packed, Study::MAX_MEGABYTES * 1_000_000).map_err(|error| {
                if error.status == TINFLStatus::HasMoreOutput {
                    Study::too_large()
                } else {
                    Fault::StudyDamaged.into()
                }
            })?;
        match postcard::take_from_bytes::<Study>(&body) {
            Ok((study, [])) => study.check().map(|()| study),
            _ => Err(Fault::StudyDamaged.into()),
        }
    }

    /// Reads a study or a fumen diagram.
    pub fn read(text: &str) -> Result<Study, Error> {
        match Study::decode(text) {
            Err(_) if Diagram::is_in(text) => fumen::import(&Diagram::read(text)?),
            decoded => decoded,
        }
    }

    /// Whether the text is meant as a study, even if that is damaged.
    pub fn is_in(text: &str) -> bool {
        let is_other = |error: tetris_core::Error| {
            matches!(error.fault, CodeFault::NotAReplay | CodeFault::ReplayTooLong)
        };
        !envelope::open(&LABEL, text).is_err_and(is_other)
    }

    pub fn asks_to_solve(link: &str) -> bool {
        parameter(link, "solve=") == Some("1")
    }

    /// The part of a link after its `#`.
    pub fn fragment(&self, at: Cursor) -> String {
        format!("{KEY}{}{}", self.encode(), at.suffix())
    }
}

/// Returns what follows `key` in an address's query or fragment, in any letter case.
fn parameter<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let value = |part: &'a str| {
        let (name, value) = part.strip_prefix("amp;").unwrap_or(part).split_at_checked(key.len())?;
        let end = value.find(|symbol: char| !symbol.is_ascii_alphanumeric() && symbol != '-');
        name.eq_ignore_ascii_case(key).then(|| &value[..end.unwrap_or(value.len())])
    };
    text.rsplit(['#', '&', '?']).find_map(value)
}

/// A step of a chapter, or a move of a round. Both are counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    pub chapter: usize,
    pub step: usize,
}

impl Cursor {
    /// Reads `chapter=` or `round=`, which count from 1, and `move=`. They may lie beyond the end.
    pub fn in_link(text: &str) -> Cursor {
        let number = |key| parameter(text, key)?.parse::<usize>().ok();
        let chapter = number("chapter=").or_else(|| number("round=")).unwrap_or(1);
        Cursor { chapter: chapter.saturating_sub(1), step: number("move=").unwrap_or(0) }
    }

    /// What a link needs at its end to open here.
    pub fn suffix(self) -> String {
        let part =
            |key, index, first| if index == 0 { String::new() } else { format!("&{key}={}", index + first) };
        part("chapter", self.chapter, 1) + &part("move", self.step, 0)
    }

    /// The nearest place that the study has.
    pub fn within(self, study: &Study) -> Cursor {
        let chapter = self.chapter.min(study.chapters.len() - 1);
        let steps = &study.chapters[chapter];
        let step = if self.step < steps.steps().len() { self.step } else { steps.line_through(0).len() - 1 };
        Cursor { chapter, step }
    }
}

/// The name under which a server keeps a study.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShortId(String);

impl ShortId {
    pub const LENGTH: usize = 12;

    /// Takes twelve letters and digits, in either case.
    pub fn parse(id: &str) -> Option<ShortId> {
        let is_id = id.len() == ShortId::LENGTH && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
        is_id.then(|| ShortId(id.to_ascii_lowercase()))
    }

    pub fn in_link(text: &str) -> Option<ShortId> {
        ShortId::parse(parameter(text, KEY)?)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The server's path for the study's code.
    pub fn path(&self) -> String {
        format!("api/studies/{}", self.0)
    }

    /// The part of a link after its `#`.
    pub fn fragment(&self, at: Cursor) -> String {
        format!("{KEY}{}{}", self.0, at.suffix())
    }
}
