//! All of this crate's tests, in one binary so that only one has to be linked.

mod backups;
mod clubs;
mod cluster;
mod deleting;
mod events;
mod failures;
mod folders;
mod options;
mod playing;
mod postgres;
mod previews;
mod queue;
mod refusals;
mod restarts;
mod samples;
mod simulation;
mod site;
mod storage;
mod studies;
mod support;
