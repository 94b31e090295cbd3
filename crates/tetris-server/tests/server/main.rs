//! All of this crate's tests, in one binary so that only one has to be linked.

mod cluster;
mod folders;
mod options;
mod playing;
mod refusals;
mod storage;
mod support;
