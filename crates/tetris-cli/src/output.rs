//! Results, for people or for programs.

use std::io::{self, Write};

use serde_json::Value;

use crate::failure::Failure;
pub use crate::printable::printable;

#[derive(Clone, Copy)]
pub struct Output {
    json: bool,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json }
    }

    /// Prints a result in the form that was asked for; the other is never built.
    pub fn show(self, json: impl FnOnce() -> Value, text: impl FnOnce() -> String) -> Result<(), Failure> {
        self.print(&if self.json { json().to_string() } else { text() })
    }

    /// A command whose result is too large to build as a [`Value`] asks this, and then calls [`Output::print`].
    pub fn wants_json(self) -> bool {
        self.json
    }

    pub fn print(self, result: &str) -> Result<(), Failure> {
        Ok(writeln!(io::stdout(), "{}", result.trim_end())?)
    }
}
