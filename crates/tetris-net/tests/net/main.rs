//! All of this crate's tests, in one binary so that only one has to be linked.

mod names;
mod pin;
mod version_2;
mod version_2_gatherings;
mod wire;
