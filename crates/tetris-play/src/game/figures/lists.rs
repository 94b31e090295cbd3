//! Which figures each game shows.

use tetris_core::modern::Scoring;
use tetris_core::{Config, Mode};

use super::*;
use crate::settings::Settings;

/// Whether a game gets the expert's figures. No beginner starts Classic at level 10, or brings a capture.
pub fn is_for_expert(config: &Config, settings: &Settings) -> bool {
    let setup = config.setup();
    settings.expert_figures
        || setup.mode == Mode::Classic && (setup.level >= Some(10) || setup.transcript.is_some())
}

/// Lists the few figures that a beginner sees in a solo game.
pub fn basic(config: &Config) -> &'static [Figure] {
    match config.mode() {
        Mode::Marathon if config.setup().goal == Some(Settings::FIRST_GOAL) => &[LEFT, SCORE],
        Mode::Original => &[SCORE, FRAME, LINES, LEVEL],
        Mode::Sprint | Mode::Dig => &[LEFT, TIME],
        Mode::Ultra => &[SCORE, TIME_LEFT, LINES],
        Mode::Zen => &[SCORE, LINES],
        Mode::Practice => &[LINES, PIECES],
        _ => &[SCORE, LINES, LEVEL],
    }
}

/// Lists the figures shown during play. The most important come first, since a small screen leaves out the last ones.
pub fn live(config: &Config, settings: &Settings) -> &'static [Figure] {
    let setup = config.setup();
    let has_streak = setup.scoring != Scoring::STANDARD;
    let has_charge = has_streak && setup.scoring.surge.is_some();
    match config.mode() {
        Mode::Versus if has_charge && !settings.expert_figures => &[ATTACK, STREAK, CHARGE, TIME],
        Mode::Versus if has_charge => &[ATTACK, STREAK, CHARGE, ATTACK_RATE, PACE, TIME],
        Mode::Versus if has_streak => &[ATTACK, STREAK, ATTACK_RATE, PACE, TIME],
        Mode::Practice if has_charge => &[ATTACK, STREAK, CHARGE, LINES, PIECES],
        Mode::Classic if setup.transcript.is_some() => {
            &[SCORE, LINES, LEVEL, QUAD_RATE, DROUGHT, BURNS, PROJECTION, TRANSITION]
        }
        Mode::Classic if is_for_expert(config, settings) => {
            &[SCORE, LINES, LEVEL, QUAD_RATE, DROUGHT, BURNS, PROJECTION, TAP_RATE, DAS_CHARGE, TRANSITION]
        }
        // An imported game has no keys, and a score only if its file gave one.
        Mode::Ultra if setup.transcript.is_some() && config.has_score() => {
            &[SCORE, TIME_LEFT, LEVEL, LINES, PIECES, PACE]
        }
        _ if setup.transcript.is_some() && config.has_score() => &[LINES, TIME, PIECES, PACE, SCORE],
        _ if setup.transcript.is_some() => &[LINES, TIME, PIECES, PACE, ATTACK],
        Mode::Ultra if setup.points.is_some() => &[SCORE, TIME_LEFT, LEVEL, LINES, PACE],
        Mode::Original | Mode::Pivot | Mode::Classic => basic(config),
        Mode::Versus if !settings.expert_figures => &[ATTACK, TIME],
        _ if !settings.expert_figures => basic(config),
        Mode::Marathon => &[SCORE, LINES, LEVEL, TIME, PACE, KEYS, FAULTS, ATTACK_RATE, SPLIT],
        Mode::Sprint => &[LEFT, TIME, PACE, KEYS, FAULTS, SPLIT, ATTACK_RATE],
        Mode::Ultra => &[SCORE, TIME_LEFT, LINES, PACE, KEYS, FAULTS, ATTACK_RATE, SPLIT],
        Mode::Dig => &[LEFT, TIME, PIECES, PACE, KEYS, FAULTS, ATTACK_RATE, SPLIT],
        Mode::Zen => &[SCORE, LINES, TIME, PACE, KEYS, FAULTS, ATTACK_RATE],
        Mode::Practice => &[LINES, PIECES, ATTACK, FAULTS],
        Mode::Versus => &[ATTACK, ATTACK_RATE, PACE, TIME],
    }
}

pub fn in_review(config: &Config) -> &'static [Figure] {
    match config.mode() {
        _ if config.setup().scoring.surge.is_some() => &[ATTACK, STREAK, CHARGE, TIME],
        _ if config.setup().scoring != Scoring::STANDARD => &[ATTACK, STREAK, TIME],
        Mode::Versus => &[ATTACK, LINES, TIME],
        Mode::Classic => &[SCORE, LINES, LEVEL, QUAD_RATE, DROUGHT],
        _ if !config.has_score() => &[LINES, TIME],
        _ => &[SCORE, LINES, TIME],
    }
}

pub fn at_the_end(config: &Config, settings: &Settings) -> &'static [Figure] {
    match config.mode() {
        Mode::Classic if is_for_expert(config, settings) => {
            &[LINES, LEVEL, QUAD_RATE, BURNS, LONGEST_DROUGHT, TRANSITION, PROJECTION, TAP_RATE]
        }
        Mode::Original | Mode::Pivot | Mode::Marathon | Mode::Classic if !settings.expert_figures => {
            &[LINES, LEVEL, TIME, PIECES]
        }
        Mode::Dig if !settings.expert_figures => &[DUG, TIME, PIECES],
        _ if !settings.expert_figures => &[LINES, TIME, PIECES],
        Mode::Original => &[LINES, LEVEL, FRAME, TIME, PIECES, PACE],
        Mode::Pivot => &[LINES, LEVEL, TIME, PIECES, PACE, KEYS],

        Mode::Sprint => &[LINES, PIECES, PACE, KEYS, FAULTS, ATTACK_RATE, SCORE, TIME],
        Mode::Dig => &[DUG, PIECES, PACE, KEYS, FAULTS, ATTACK_RATE, SCORE, TIME],
        Mode::Marathon => &[LINES, LEVEL, TIME, PIECES, PACE, KEYS, FAULTS, ATTACK_RATE],
        _ => &[LINES, TIME, PIECES, PACE, KEYS, FAULTS, ATTACK, ATTACK_RATE],
    }
}
