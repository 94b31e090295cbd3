//! How a bot can fail.

/// Why a bot loses a game without topping out. Each message is written to follow the bot's name.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Forfeit {
    #[error("could not be run: {0}")]
    NotRun(String),
    #[error("crashed or quit ({0})")]
    Gone(String),
    #[error("hung: it sent no {0} within {1} ms")]
    Silent(&'static str, u128),
    #[error("sent a line longer than {} bytes", crate::tbp::MAX_LINE_BYTES)]
    TooLong,
    #[error("sent a malformed message: {0}")]
    Malformed(String),
    #[error("reported the error {0}")]
    Refused(String),
    #[error("suggested no move")]
    NoMove,
    #[error("suggested an illegal move ({0}): {1}")]
    Illegal(&'static str, String),
}

/// Returns the start of something that a bot sent, made safe to print.
pub(super) fn excerpt(text: &str) -> String {
    crate::output::printable(&text.chars().take(160).collect::<String>())
}
