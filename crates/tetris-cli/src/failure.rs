//! Why a command failed, and how the failure is reported.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use crate::printable::printable;

/// A longer message has its middle left out: it is quoting something huge that was pasted.
const MAX_MESSAGE_CHARS: usize = 400;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The user can fix the input. The exit status is 2.
    #[error("{0}")]
    BadInput(String),
    /// The system failed. The exit status is 1.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Failure {
    pub fn bad_input(cause: impl Display) -> Self {
        Self::BadInput(cause.to_string())
    }

    /// Writes one line on standard error, and gives the exit status.
    pub fn report(self) -> ExitCode {
        let status = match &self {
            // The reader has seen enough, as with `| head`.
            Self::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Io(_) => 1,
            Self::BadInput(_) => 2,
        };
        // If standard error is closed too, only the exit status can report the failure.
        let _ = writeln!(io::stderr(), "fangkuai: {}", printable(&shortened(self.to_string())));
        ExitCode::from(status)
    }
}

impl From<tetris_core::Error> for Failure {
    fn from(error: tetris_core::Error) -> Self {
        Self::bad_input(error)
    }
}

impl From<tetris_study::Error> for Failure {
    fn from(error: tetris_study::Error) -> Self {
        Self::bad_input(error)
    }
}

impl From<tetris_import::Refusal> for Failure {
    fn from(refusal: tetris_import::Refusal) -> Self {
        Self::bad_input(refusal)
    }
}

impl From<clap::Error> for Failure {
    /// Keeps clap's message and tips, on one line, and drops the usage text below them.
    fn from(error: clap::Error) -> Self {
        let text = error.to_string();
        let paragraphs: Vec<String> = text
            .trim_start_matches("error: ")
            .split("\n\n")
            .take_while(|paragraph| !paragraph.starts_with("Usage:") && !paragraph.starts_with("For more"))
            .map(|paragraph| paragraph.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect();
        Self::BadInput(format!("{} (see --help)", paragraphs.join("; ")))
    }
}

fn shortened(message: String) -> String {
    let length = message.chars().count();
    if length <= MAX_MESSAGE_CHARS {
        return message;
    }
    let kept = MAX_MESSAGE_CHARS / 2;
    message.chars().take(kept).chain(['…']).chain(message.chars().skip(length - kept)).collect()
}
