//! The rules, through their public interface. The modules make one program, so that it is linked only once.

mod cases;
mod dig_rate;
mod exchange;
mod league;
mod points;
mod properties;
mod replays;
mod rules;
mod serialization;
mod sides;
mod support;
mod transcripts;
