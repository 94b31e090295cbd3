//! A replay's body, as `docs/contributors/formats.md` lays it out.

use super::bits::{Reader, Writer};
use super::{altered, check_limits, options};
use crate::modern::{Kicks, Modern};
use crate::{Action, Actions, Board, Config, Error, Event, Fault, Handling, Held, Input, Mode, Replay};
use crate::{OwnShapes, Param, Setup, Shape, ShapeSetup};

/// Format 2 is format 1 with the config's options before it.
pub(super) const NEWEST: u32 = 2;

/// Returns the oldest format that can hold this replay, so that older builds can read as many replays as possible.
pub(super) fn version(replay: &Replay) -> u32 {
    1 + u32::from(options::are_in(replay.config.setup()))
}

pub(super) fn write(out: &mut Writer, replay: &Replay) {
    let setup = replay.config.setup();
    if options::are_in(setup) {
        options::write(out, setup);
    }
    write_setup(out, setup);
    out.number(replay.end);
    out.number(replay.inputs.len() as u32);
    let (mut time, mut previous) = (0, Action::Left);
    for input in &replay.inputs {
        out.number(input.time - std::mem::replace(&mut time, input.time));
        match input.event {
            Event::Key { action, .. } if action == previous => out.flag(true),
            Event::Key { action, .. } => {
                out.fixed(action as u32, 4);
                previous = action;
            }
            // A key event never spells out the previous action, so that code marks the other kinds of event.
            Event::Garbage { lines, hole } => {
                out.fixed(previous as u32, 4);
                out.fixed(lines.into(), 6);
                out.fixed(hole.into(), 4);
            }
            Event::Handling(handling) => {
                out.fixed(previous as u32, 4);
                out.fixed(0, 6);
                write_handling(out, handling);
            }
        }
    }
}

pub(super) fn read(from: &mut Reader, version: u32) -> Result<Replay, Error> {
    // The mode and the seed are stand-ins until `read_setup` comes to them.
    let mut setup = Setup::new(Mode::Original, 0);
    match version {
        0 => return Err(altered()),
        1 => {}
        2 => options::read(from, &mut setup)?,
        _ => return Err(from_newer_build()),
    }
    read_setup(from, &mut setup)?;
    let config = setup.validate()?;
    let (end, count) = (from.number()?, from.number()?);
    check_limits(count as usize, end.into())?;
    let inputs = read_inputs(from, &config, count, end)?;
    Ok(Replay { config, inputs, end })
}

fn read_inputs(from: &mut Reader, config: &Config, count: u32, end: u32) -> Result<Vec<Input>, Error> {
    let mut down = Actions::default();
    if let Some(held) = config.setup().held {
        down.set(held.action, true);
    }
    let (mut inputs, mut time, mut previous) = (Vec::new(), 0, Action::Left);
    for _ in 0..count {
        time += from.count((end - time) as usize)?;
        let is_repeat = from.flag()?;
        let action = if is_repeat { previous } else { Action::ALL[from.fixed(3)? as usize] };
        let event = if is_repeat || action != previous {
            previous = action;
            down.set(action, !down.has(action));
            Event::Key { action, pressed: down.has(action) }
        } else {
            read_rare_event(from, config)?
        };
        inputs.push(Input { time, event });
    }
    Ok(inputs)
}

fn read_rare_event(from: &mut Reader, config: &Config) -> Result<Event, Error> {
    let lines = match from.fixed(6)? {
        0 => return Ok(Event::Handling(read_handling(from)?.check()?)),
        lines if lines <= Modern::GARBAGE_LINES.max => lines as u8,
        // These are the only codes that are free for new kinds of event.
        _ => return Err(from_newer_build()),
    };
    let hole = Some(from.fixed(4)? as u8).filter(|&hole| usize::from(hole) < config.board().width());
    Ok(Event::Garbage { lines, hole: hole.ok_or_else(altered)? })
}

fn write_setup(out: &mut Writer, setup: &Setup) {
    out.number(setup.mode as u32);
    out.fixed(setup.seed, 32);
    out.ascii(&setup.queue);
    out.number(setup.board.len() as u32);
    setup.board.iter().for_each(|row| out.ascii(row));
    for value in [setup.level, setup.goal, setup.width, setup.height, setup.combo, setup.hold.map(u32::from)]
    {
        out.optional(value);
    }
    out.flag(setup.streak > 0);
    out.number(setup.kicks as u32);
    write_handling(out, setup.handling);
    out.optional(setup.held.map(|held| held.ms));
    if let Some(held) = setup.held {
        out.flag(held.action == Action::Right);
    }
    let shapes = setup.shapes.as_ref().map_or(&[][..], OwnShapes::setups);
    out.number(shapes.len() as u32);
    shapes.iter().for_each(|shape| write_shape(out, shape));
}

fn read_setup(from: &mut Reader, setup: &mut Setup) -> Result<(), Error> {
    setup.mode = read_choice(from, &Mode::ALL)?;
    setup.seed = from.fixed(32)?;
    setup.queue = from.ascii(2 * Setup::MAX_QUEUE)?;
    for _ in 0..from.count(Board::MAX_HEIGHT)? {
        setup.board.push(from.ascii(Board::MAX_WIDTH)?);
    }
    for value in [&mut setup.level, &mut setup.goal, &mut setup.width, &mut setup.height, &mut setup.combo] {
        *value = from.optional()?;
    }
    setup.hold = from.optional()?.map(|letter| char::from(letter as u8));
    setup.streak = setup.streak.max(from.flag()?.into());
    setup.kicks = read_choice(from, &Kicks::ALL)?;
    setup.handling = read_handling(from)?;
    if let Some(ms) = from.optional()? {
        setup.held = Some(Held { action: if from.flag()? { Action::Right } else { Action::Left }, ms });
    }
    let shapes =
        (0..from.count(Setup::MAX_SHAPES)?).map(|_| read_shape(from)).collect::<Result<Vec<_>, _>>()?;
    setup.shapes =
        (!shapes.is_empty() && setup.mode.uses(Param::Shapes)).then(|| OwnShapes::new(shapes)).transpose()?;
    Ok(())
}

pub(super) fn read_choice<T: Copy>(from: &mut Reader, known: &[T]) -> Result<T, Error> {
    known.get(from.number()? as usize).copied().ok_or_else(from_newer_build)
}

/// Makes the error for an unknown code. The checksum has already matched, so the code was written on purpose.
pub(super) fn from_newer_build() -> Error {
    Error::new(Fault::ReplayFromNewerBuild, &[])
}

fn write_handling(out: &mut Writer, handling: Handling) {
    handling.timings().into_iter().for_each(|timing| out.number(timing));
    out.flag(handling.das_cancel);
}

fn read_handling(from: &mut Reader) -> Result<Handling, Error> {
    let mut timings = [0; Handling::TIMINGS.len()];
    for timing in &mut timings {
        *timing = from.number()?;
    }
    Ok(Handling::from_timings(timings, from.flag()?))
}

fn write_shape(out: &mut Writer, shape: &ShapeSetup) {
    out.fixed(shape.kind.into(), 7);
    out.flag(shape.turns);
    out.optional(shape.color);
    out.number(shape.cells.len() as u32);
    for coordinate in shape.cells.iter().flat_map(|&(x, y)| [x, y]) {
        out.fixed((coordinate + ShapeSetup::REACH) as u32, 3);
    }
}

fn read_shape(from: &mut Reader) -> Result<ShapeSetup, Error> {
    let (kind, turns, color) = (char::from(from.fixed(7)? as u8), from.flag()?, from.optional()?);
    let mut cells = Vec::new();
    for _ in 0..from.count(Shape::MAX_CELLS)? {
        cells.push((from.fixed(3)? as i8 - ShapeSetup::REACH, from.fixed(3)? as i8 - ShapeSetup::REACH));
    }
    Ok(ShapeSetup { kind, cells, color, turns })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::envelope::seal;
    use crate::replay::LABEL;

    const VERSUS: u32 = Mode::Versus as u32;

    /// Encodes a replay that has one garbage event, with any codes at all, valid or not.
    fn sealed(mode: u32, kicks: u32, lines: u32, hole: u32) -> String {
        let mut out = Writer::default();
        out.number(mode);
        out.fixed(7, 32);
        out.ascii("");
        out.number(0);
        (0..6).for_each(|_| out.optional(None));
        out.flag(false);
        out.number(kicks);
        write_handling(&mut out, Handling::default());
        out.optional(None);
        // These are the number of shapes, the end time, the number of events, and the one event's time.
        [0, 100, 1, 50].into_iter().for_each(|number| out.number(number));
        out.fixed(Action::Left as u32, 4);
        out.fixed(lines, 6);
        out.fixed(hole, 4);
        seal(&LABEL, 1, &out.bytes)
    }

    fn fault(text: &str) -> Fault {
        Replay::decode(text).unwrap_err().fault
    }

    #[test]
    fn an_unknown_mode_kick_table_or_event_is_from_a_newer_build() {
        let (modes, kicks) = (Mode::ALL.len() as u32, Kicks::ALL.len() as u32);
        assert!(Replay::decode(&sealed(modes - 1, kicks - 1, 40, 9)).is_ok());
        assert_eq!(fault(&sealed(modes, 0, 1, 0)), Fault::ReplayFromNewerBuild);
        assert_eq!(fault(&sealed(VERSUS, kicks, 1, 0)), Fault::ReplayFromNewerBuild);
        for code in 41..64 {
            assert_eq!(fault(&sealed(VERSUS, 0, code, 0)), Fault::ReplayFromNewerBuild, "{code}");
        }
    }

    #[test]
    fn an_unknown_option_is_from_a_newer_build() {
        let mut out = Writer::default();
        out.number(8);
        assert_eq!(fault(&seal(&LABEL, 2, &out.bytes)), Fault::ReplayFromNewerBuild);
    }

    #[test]
    fn a_bad_checksum_or_an_impossible_value_is_still_damage() {
        let mut text = sealed(Mode::ALL.len() as u32, 0, 1, 0);
        text.replace_range(20..21, if &text[20..21] == "A" { "B" } else { "A" });
        assert_eq!(fault(&text), Fault::ReplayAltered);
        assert_eq!(fault(&sealed(VERSUS, 0, 1, 10)), Fault::ReplayAltered);
    }

    #[test]
    fn only_the_faults_of_newer_replays_are_newer() {
        let newer: Vec<_> = Fault::ALL.iter().copied().filter(|fault| fault.is_newer()).collect();
        assert_eq!(newer, [Fault::ReplayTooNew, Fault::ReplayFromNewerBuild]);
    }
}
