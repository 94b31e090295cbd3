//! The coach, which is built on the engine in `tetris-bot`: a [`review`] of each move of a game, a [`report`] of a
//! match, a [`book`] of openers, and [`puzzles`].
//!
//! The book and the puzzles are parsed from text, so that a web page can fetch them when they are wanted. A program
//! that would rather link them calls [`Book::bundled`](book::Book::bundled) or
//! [`Puzzles::bundled`](puzzles::Puzzles::bundled). Nothing else in this crate does.
#![forbid(unsafe_code)]

pub mod book;
pub mod puzzles;
pub mod report;
pub mod review;
