//! What format 2 adds to format 1: the setup's options, each behind a tag so that more can be added.

use super::altered;
use super::bits::{Reader, Writer};
use super::format::{from_newer_build, read_choice};
use crate::modern::{ComboBonus, HEIGHT, Overtime, PointTable, Scoring, Spin, Spins, StreakBonus, Surge};
use crate::{
    Error, MAX_TIME, Phase, RecordedLock, Setup, Transcript, TranscriptEvent, TranscriptStep, UnreadPart,
};

const END: u32 = 0;
const SCORING: u32 = 1;
const STREAK: u32 = 2;
const RATE: u32 = 3;
const TRANSCRIPT: u32 = 4;
const STEP_POINTS: u32 = 5;
const POINT_TABLE: u32 = 6;
const LINES: u32 = 7;

/// Whether the setup has any option that format 1 cannot hold.
pub(super) fn are_in(setup: &Setup) -> bool {
    setup.scoring != Scoring::STANDARD
        || setup.rate.is_some()
        || setup.transcript.is_some()
        || setup.points.is_some()
        || setup.lines.is_some()
}

pub(super) fn write(out: &mut Writer, setup: &Setup) {
    if setup.scoring != Scoring::STANDARD {
        out.number(SCORING);
        write_scoring(out, &setup.scoring);
        // Under the standard scoring, format 1's flag for back to back says all there is to say of a streak.
        if setup.streak > 0 {
            out.number(STREAK);
            out.number(setup.streak);
        }
    }
    if let Some(rate) = setup.rate {
        out.number(RATE);
        out.number(rate);
    }
    if let Some(transcript) = &setup.transcript {
        out.number(TRANSCRIPT);
        write_steps(out, transcript.steps());
        if transcript.has_score() {
            out.number(STEP_POINTS);
            transcript.points().iter().for_each(|&gain| out.number(gain));
        }
    }
    if let Some(table) = &setup.points {
        out.number(POINT_TABLE);
        write_point_table(out, table);
    }
    if let Some(lines) = setup.lines {
        out.number(LINES);
        out.number(lines);
    }
    out.number(END);
}

/// Reads the options into `setup`, and leaves its other fields alone.
pub(super) fn read(from: &mut Reader, setup: &mut Setup) -> Result<(), Error> {
    let mut previous = END;
    loop {
        let tag = from.number()?;
        match tag {
            END => return Ok(()),
            _ if tag <= std::mem::replace(&mut previous, tag) => return Err(altered()),
            SCORING => setup.scoring = read_scoring(from)?,
            STREAK => setup.streak = from.number()?,
            RATE => setup.rate = Some(from.number()?),
            TRANSCRIPT => setup.transcript = Some(Transcript::new(read_steps(from)?)?),
            STEP_POINTS => {
                let transcript = setup.transcript.take().ok_or_else(altered)?;
                let points = transcript.steps().iter().map(|_| from.number()).collect::<Result<_, _>>()?;
                setup.transcript = Some(transcript.with_points(points)?);
            }
            POINT_TABLE => setup.points = Some(read_point_table(from)?),
            LINES => setup.lines = Some(from.number()?),
            // Every option changes the game, so none can be skipped.
            _ => return Err(from_newer_build()),
        }
    }
}

fn write_scoring(out: &mut Writer, scoring: &Scoring) {
    out.number(scoring.spins as u32);
    out.number(scoring.streak_bonus as u32);
    match scoring.combo_bonus {
        ComboBonus::Added(rows) => {
            out.number(0);
            out.octets(&rows);
        }
        ComboBonus::Multiplied => out.number(1),
    }
    out.octets(scoring.lines.as_flattened());
    out.octets(&[scoring.perfect, scoring.grey_bonus, scoring.opening_pieces]);
    out.flag(scoring.perfect_is_hard);
    out.flag(scoring.sends_parts);
    out.flag(scoring.surge.is_some());
    if let Some(Surge { above, base }) = scoring.surge {
        out.octets(&[above, base]);
    }
    out.flag(scoring.overtime.is_some());
    if let Some(overtime) = scoring.overtime {
        out.fixed(overtime.after_seconds.into(), 16);
        out.fixed(overtime.thousandths_a_second.into(), 16);
    }
}

fn read_scoring(from: &mut Reader) -> Result<Scoring, Error> {
    let spins = read_choice(from, &[Spins::T, Spins::Immobile])?;
    let streak_bonus = read_choice(from, &[StreakBonus::One, StreakBonus::Growing])?;
    let combo_bonus = match from.number()? {
        0 => ComboBonus::Added(from.octets()?),
        1 => ComboBonus::Multiplied,
        _ => return Err(from_newer_build()),
    };
    let lines = [from.octets()?, from.octets()?, from.octets()?];
    let [perfect, grey_bonus, opening_pieces] = from.octets()?;
    let (perfect_is_hard, sends_parts) = (from.flag()?, from.flag()?);
    let surge = from.flag()?.then(|| from.octets()).transpose()?.map(|[above, base]| Surge { above, base });
    let overtime = match from.flag()? {
        true => Some(Overtime {
            after_seconds: from.fixed(16)? as u16,
            thousandths_a_second: from.fixed(16)? as u16,
        }),
        false => None,
    };
    Ok(Scoring {
        spins,
        lines,
        streak_bonus,
        combo_bonus,
        perfect,
        perfect_is_hard,
        grey_bonus,
        surge,
        overtime,
        opening_pieces,
        sends_parts,
    })
}

fn write_point_table(out: &mut Writer, table: &PointTable) {
    table.clears.as_flattened().iter().for_each(|&points| out.number(points.into()));
    out.number(table.perfect.into());
    out.number(table.levels.len() as u32);
    table.levels.iter().for_each(|&lines| out.number(lines.into()));
}

fn read_point_table(from: &mut Reader) -> Result<PointTable, Error> {
    let short = |from: &mut Reader| from.count(u16::MAX.into()).map(|number| number as u16);
    let mut clears = [[0; 5]; 3];
    for points in clears.as_flattened_mut() {
        *points = short(from)?;
    }
    let perfect = short(from)?;
    let levels = (0..from.count(PointTable::MAX_LEVELS)?).map(|_| short(from)).collect::<Result<_, _>>()?;
    Ok(PointTable { clears, perfect, levels })
}

/// A step's kind takes three bits. The kinds that are not named here are free.
mod kind {
    pub const LOCK: u32 = 0;
    pub const HOLD: u32 = 1;
    pub const RECEIVE: u32 = 2;
    pub const LOST: u32 = 3;
    pub const DONE: u32 = 4;
    pub const HAND_OVER: u32 = 5;
    pub const UNREAD: u32 = 6;
}

fn write_steps(out: &mut Writer, steps: &[TranscriptStep]) {
    out.number(steps.len() as u32);
    let mut time = 0;
    for step in steps {
        out.number(step.time - std::mem::replace(&mut time, step.time));
        match &step.event {
            TranscriptEvent::Lock(placed) => {
                out.fixed(kind::LOCK, 3);
                write_lock(out, placed);
            }
            TranscriptEvent::Hold => out.fixed(kind::HOLD, 3),
            TranscriptEvent::Receive { lines, hole } => {
                out.fixed(kind::RECEIVE, 3);
                out.fixed((*lines).into(), 6);
                out.fixed((*hole).into(), 4);
            }
            TranscriptEvent::End(Phase::Done) => out.fixed(kind::DONE, 3),
            TranscriptEvent::End(_) => out.fixed(kind::LOST, 3),
            TranscriptEvent::HandOver => out.fixed(kind::HAND_OVER, 3),
            TranscriptEvent::Unread(part) => {
                out.fixed(kind::UNREAD, 3);
                out.fixed(part.lines.into(), 16);
                out.number(part.rows.len() as u32);
                part.rows.iter().for_each(|&row| out.fixed(row.into(), 10));
            }
        }
    }
}

fn read_steps(from: &mut Reader) -> Result<Vec<TranscriptStep>, Error> {
    let (mut steps, mut time) = (Vec::new(), 0);
    for _ in 0..from.count(Transcript::MAX_STEPS + 1)? {
        time += from.count((MAX_TIME - time) as usize)?;
        let event = match from.fixed(3)? {
            kind::LOCK => TranscriptEvent::Lock(read_lock(from)?),
            kind::HOLD => TranscriptEvent::Hold,
            kind::RECEIVE => {
                TranscriptEvent::Receive { lines: from.fixed(6)? as u8, hole: from.fixed(4)? as u8 }
            }
            kind::LOST => TranscriptEvent::End(Phase::Over),
            kind::DONE => TranscriptEvent::End(Phase::Done),
            kind::HAND_OVER => TranscriptEvent::HandOver,
            kind::UNREAD => {
                let (lines, count) = (from.fixed(16)? as u16, from.count(UnreadPart::MOST_ROWS)?);
                let rows = (0..count).map(|_| Ok(from.fixed(10)? as u16)).collect::<Result<_, Error>>()?;
                TranscriptEvent::Unread(UnreadPart { rows, lines })
            }
            _ => return Err(from_newer_build()),
        };
        steps.push(TranscriptStep { time, event });
    }
    Ok(steps)
}

fn write_lock(out: &mut Writer, placed: &RecordedLock) {
    let (orientation, x, y) = placed.pose();
    out.fixed(orientation.into(), 2);
    out.fixed((x - RecordedLock::LEAST) as u32, 4);
    out.fixed((y - RecordedLock::LEAST) as u32, 6);
    let rows = [placed.attack, placed.sent, placed.cancelled];
    let has_scored = placed.spin != Spin::None || rows != [0; 3];
    out.flag(has_scored);
    if has_scored {
        out.fixed(placed.spin as u32, 2);
        rows.into_iter().for_each(|rows| out.number(rows));
    }
    for &hole in &placed.risen {
        out.flag(true);
        out.fixed(hole.into(), 4);
    }
    out.flag(false);
}

fn read_lock(from: &mut Reader) -> Result<RecordedLock, Error> {
    let orientation = from.fixed(2)? as u8;
    let (x, y) = (from.fixed(4)? as i32 + RecordedLock::LEAST, from.fixed(6)? as i32 + RecordedLock::LEAST);
    let mut placed = RecordedLock::at(orientation, x, y);
    if from.flag()? {
        placed.spin =
            *[Spin::None, Spin::Mini, Spin::Full].get(from.fixed(2)? as usize).ok_or_else(altered)?;
        (placed.attack, placed.sent, placed.cancelled) = (from.number()?, from.number()?, from.number()?);
    }
    while from.flag()? {
        if placed.risen.len() == HEIGHT {
            return Err(altered());
        }
        placed.risen.push(from.fixed(4)? as u8);
    }
    Ok(placed)
}
