//! All of this crate's tests, in one binary so that only one has to be linked.

mod bots;
mod deletion;
mod entries;
mod events;
mod fair_play;
mod lobby;
mod matches;
mod queue;
mod rated;
mod sides;
mod simulation;
