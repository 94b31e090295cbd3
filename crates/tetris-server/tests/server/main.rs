//! All of this crate's tests, in one binary so that only one has to be linked.

mod backups;
mod cluster;
mod deleting;
mod failures;
mod folders;
mod options;
mod playing;
mod postgres;
mod queue;
mod refusals;
mod restarts;
mod samples;
mod simulation;
mod site;
mod storage;
mod support;
