//! Why a study or a diagram cannot be read, written or changed, in a form that can be translated.

use std::fmt;

use tetris_core::fill_template;

tetris_core::faults! {
    NotAStudy = "this is not a study or a fumen diagram",
    StudyTooNew = "the study is from a newer version; update to open it",
    StudyCutShort = "the study is cut short; copy all of it",
    StudyDamaged = "the study has been altered or damaged",
    StudyTooLarge = "the study is too large; the limit is {0} MB",
    TooManyChapters = "a study can have up to {0} chapters",
    TooManySteps = "a study can have up to {0} moves and pages",
    TitleTooLong = "a title can have up to {0} characters",
    CommentTooLong = "a comment can have up to {0} characters",
    NotADiagram = "diagram is not recognised; a fumen diagram begins with \"v115@\"",
    DiagramVersion = "diagram is fumen version {0}; only 115 and 110 can be read",
    DiagramCutShort = "diagram is cut short; copy all of it",
    DiagramCharacter = "diagram has \"{0}\", which is not a fumen character",
    DiagramDamaged = "diagram has been altered or damaged; it has a cell, piece or comment that cannot be",
    DiagramTooLong = "diagram is too long; the limit is {0} characters",
    DiagramTooManyPages = "diagram has too many pages; the limit is {0}",
    DiagramTooHigh = "page {1} is too high for a diagram; the limit is {0} rows",
    DiagramCommentTooLong = "page {1} has too long a comment and queue for a diagram; the limit is {0} letters, and a Chinese character counts as six",
    TooManyFrames = "an animation can have up to {0} frames; start it at a later move",
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub fault: Fault,
    pub details: Vec<String>,
}

impl Error {
    pub fn new(fault: Fault, details: &[&dyn fmt::Display]) -> Error {
        Error { fault, details: details.iter().map(|detail| detail.to_string()).collect() }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Error {
        Error::new(fault, &[])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&fill_template(self.fault.english(), &self.details))
    }
}

impl std::error::Error for Error {}
