//! All of this crate's tests, in one binary so that only one has to be linked.

mod names;
mod version_1;
mod wire;
