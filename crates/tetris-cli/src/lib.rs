//! The parts of the `fangkuai` command. They are a library so that its parsers can be fuzzed, and may change
//! in any release.

pub mod board;
pub mod commands;
mod draw;
pub mod failure;
mod findings;
mod input;
mod json;
mod online;
pub mod output;
mod printable;
mod progress;
mod referee;
pub mod tbp;
