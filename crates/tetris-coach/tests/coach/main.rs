//! The coach, through its public interface. The modules make one program, so that it is linked only once.

mod book;
mod gravity;
mod league;
mod plans;
mod puzzles;
mod reach;
mod review;
mod storage;
#[path = "../../../tetris-bot/tests/bot/support.rs"]
mod support;
mod transcripts;
