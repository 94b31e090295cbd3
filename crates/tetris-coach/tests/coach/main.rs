//! The coach, through its public interface. The modules make one program, so that it is linked only once.

mod book;
mod corpus;
mod gravity;
mod league;
mod measure;
mod one_preview;
mod puzzles;
mod reach;
mod report;
mod review;
mod storage;
#[path = "../../../tetris-bot/tests/bot/support.rs"]
mod support;
mod transcripts;
mod trials;
