//! The built command, as a user runs it. The modules make one program, so that it is linked only once.

mod arena;
mod event;
mod finder;
mod fumen;
mod general;
mod import;
mod movegen;
mod pc;
mod play;
mod report;
mod review;
mod study;
mod support;
mod tbp;
mod verify;
mod warnings;
