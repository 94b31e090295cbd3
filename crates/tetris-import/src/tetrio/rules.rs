//! A game's options. An option that is absent has TETR.IO's default.

use tetris_core::modern::{Kicks, PointTable};
use tetris_core::{Mode, Param, Setup};

use super::attack::Attacker;
use super::falling::Movement;
use super::garbage::GarbageRules;
use super::growth::GrowingAmount;
use super::handling::Handling;
use super::levels::{self, Levels};
use super::spins::SpinRule;
use crate::json::Object;
use crate::{Fault, Refusal};

/// The oldest version of the engine of which real files have been checked.
const OLDEST_VERSION: u32 = 15;
/// Before this version, a piece fell only as time passed: never between one step sideways and the next, however fast
/// its gravity or its soft drop.
const INSTANT_FALL_VERSION: u32 = 17;
/// From this version on, a piece's height is rounded to a millionth of a row.
const ROUNDED_HEIGHT_VERSION: u32 = 19;
/// Before 16 February 2025, the opening phase was one piece shorter.
const OPENING_LENGTHENED_AT: u64 = 1_739_664_000_000;

/// Options that change the game in ways that are not modelled, each with the value at which it does nothing.
const UNMODELLED: &[(&str, &str)] = &[
    ("boardwidth", "10"),
    ("boardheight", "20"),
    ("boardbuffer", "20"),
    ("map", "\"\""),
    ("are", "0"),
    ("lineclear_are", "0"),
    ("stock", "0"),
    ("infinite_stock", "false"),
    ("display_hold", "true"),
    ("inverted", "false"),
    ("can_undo", "false"),
    ("masterlevels", "false"),
    ("survivalmode", "\"none\""),
    ("void_holes", "0"),
    ("usebombs", "false"),
    ("shielded", "0"),
    ("garbageholesize", "1"),
    ("garbageblocking", "\"combo blocking\""),
    ("garbagephase", "0"),
    ("garbagequeue", "false"),
    ("garbagefavor", "0"),
    ("garbageattackcap", "0"),
    ("receivemultiplier", "1"),
    ("cancelmultiplier", "1"),
    ("messiness_timeout", "0"),
    ("b2bextras", "false"),
    ("allclear_charges", "false"),
];
/// Options that make a game another mode.
const OTHER_MODES: [(&str, &str); 3] =
    [("zenith", "Quick Play"), ("usezenconfig", "Zen"), ("tutorial", "Tutorial")];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GameKind {
    Solo,
    Match,
}

pub struct Rules {
    pub seed: i64,
    /// The frames by which the player's clock is ahead of the events. A solo game's counts the frame that is under way.
    pub clock_lead: u32,
    /// The first piece is never an S, a Z or an O.
    pub avoids_szo_start: bool,
    pub handling: Handling,
    pub movement: Movement,
    /// Gravity is in rows a frame.
    pub gravity: GrowingAmount,
    pub levels: Option<Levels>,
    pub points: PointTable,
    /// Gravity beyond the board's height acts between one step sideways and the next.
    pub has_instant_gravity: bool,
    pub has_half_turns: bool,
    pub has_hard_drop: bool,
    pub has_endless_hold: bool,
    /// After a clear, a piece that has no room appears higher.
    pub has_clutch: bool,
    pub opening_pieces: u32,
    pub attacker: Attacker,
    pub garbage: GarbageRules,
}

impl Rules {
    /// `date` is when the game was played, if that is known.
    pub fn read(options: &Object, kind: GameKind, date: Option<u64>) -> Result<Rules, Refusal> {
        check_modelled(options)?;
        let version = options.count_or("version", u32::MAX)?;
        let spins = SpinRule::read(options)?;
        let is_endless =
            options.flag_or("infinite_movement", false)? || options.flag_or("infinitemovement", false)?;
        let movement = Movement {
            kicks: options.choice("kickset", &[("SRS+", Kicks::SrsPlus), ("SRS", Kicks::Srs)])?,
            spins,
            lock_delay: options.amount_or("locktime", 30.0, f64::MAX)?,
            move_limit: Some(options.amount_or("lockresets", 15.0, 30.0)? as u32).filter(|_| !is_endless),
            rounds_heights: version >= ROUNDED_HEIGHT_VERSION,
        };
        let attacker = Attacker::read(options, spins.nearest())?;
        let is_opening_short = date.is_some_and(|date| date < OPENING_LENGTHENED_AT);
        let can_fall_instantly = version >= INSTANT_FALL_VERSION;
        let levels = Levels::read(options)?;
        Ok(Rules {
            seed: options.need("seed")?.number()? as i64,
            clock_lead: (kind == GameKind::Solo).into(),
            avoids_szo_start: options.flag_or("no_szo", false)?,
            handling: Handling::read(options, can_fall_instantly)?,
            movement,
            gravity: GrowingAmount::read(options, ["g", "gincrease", "gmargin"], 0.02)?,
            levels,
            points: levels::point_table(options, levels)?,
            has_instant_gravity: options.flag_or("gravitymay20g", can_fall_instantly)?,
            has_half_turns: options.flag_or("allow180", false)?,
            has_hard_drop: options.flag_or("allow_harddrop", true)?,
            has_endless_hold: options.flag_or("infinite_hold", false)?,
            has_clutch: options.flag_or("clutch", true)?,
            opening_pieces: attacker.scoring.opening_pieces.saturating_sub(is_opening_short.into()).into(),
            attacker,
            garbage: GarbageRules::read(options, date)?,
        })
    }

    pub fn setup(&self, mode: Mode) -> Setup {
        Setup { kicks: self.movement.kicks, ..Setup::new(mode, self.seed as u32) }
    }

    /// Chooses the mode of ours that is nearest to a solo game's, so that the review aims at the same goal.
    pub fn solo_setup(&self, options: &Object) -> Result<Setup, Refusal> {
        let older = Object::or_empty(options.get("objective"))?;
        let either = |name, older_name| options.get(name).or(older.get(older_name));
        let amount = |name, older_name| either(name, older_name).map_or(Ok(0), |amount| amount.count());
        let (mode, goal) =
            match either("objective_type", "type").map(|kind| kind.text()).transpose()?.as_deref() {
                Some("lines") if self.levels.is_some() => {
                    (Mode::Marathon, amount("objective_count", "count")?)
                }
                Some("lines") => (Mode::Sprint, amount("objective_count", "count")?),
                Some("timed") => (Mode::Ultra, amount("objective_time", "time")?),
                _ => (Mode::Marathon, 0),
            };
        let goal = mode.span(Param::Goal).map(|span| goal.clamp(span.min, span.max));
        Ok(Setup { goal, ..self.setup(mode) })
    }
}

fn check_modelled(options: &Object) -> Result<(), Refusal> {
    if let Some(version) = options.get("version")
        && version.count()? < OLDEST_VERSION
    {
        return Err(Refusal::new(Fault::OlderLayout, &[&format_args!("TETR.IO v{}", version.source())]));
    }
    for (option, mode) in OTHER_MODES {
        if options.flag_or(option, false)? {
            return Err(Refusal::new(Fault::Mode, &[&mode]));
        }
    }
    options.choice("bagtype", &[("7-bag", ()), ("7bag", ())])?;
    options.expect_plain(UNMODELLED)
}
