//! Reads a config object, from a caller of the module or a host page. Ranges are the core's to check; only types are checked here.

use tetris_core::modern::{Kicks, Scoring};
use tetris_core::{
    Action, Board, Error, Fault, Handling, Held, Mode, OwnShapes, Param, Setup, Shape, ShapeSetup,
};
use tetris_play::settings::address::{NOT_A_NUMBER, SEEDS};

use super::device::random;
use super::js::Js;

const BASIC_FIELDS: &[&str] = &["mode", "seed", "queue", "level", "goal", "width", "height"];
const FIELDS: &[&str] = &[
    "mode", "seed", "queue", "board", "level", "goal", "kicks", "handling", "held", "hold", "b2b", "combo",
    "width", "height", "shapes", "scoring", "streak", "rate", "lines",
];
const HANDLING_FIELDS: &[&str] = &["das", "arr", "softDrop", "dcd", "dasCancel", "dropGuard"];

pub fn wrong_type(field: &str, expected: &str) -> Error {
    Error::new(Fault::WrongType, &[&field, &expected])
}

/// Reads a name. A value that is not a string reads as the empty name, which matches no choice.
pub fn name(value: &Js) -> String {
    value.string().unwrap_or_default()
}

pub fn number(value: Js) -> u32 {
    value.whole().unwrap_or(NOT_A_NUMBER)
}

pub fn flag(field: &str, value: Js) -> Result<bool, Error> {
    value.flag().ok_or_else(|| wrong_type(field, "true or false"))
}

fn optional_flag(field: &str, value: Option<Js>, default: bool) -> Result<bool, Error> {
    value.map_or(Ok(default), |value| flag(field, value))
}

fn letter(value: &Js) -> Option<char> {
    value.string()?.trim().parse().ok()
}

fn check_fields(field: &str, value: &Js, fields: &[&str]) -> Result<(), Error> {
    let known = fields.join(", ");
    let keys = value.keys().ok_or_else(|| wrong_type(field, &format!("an object with: {known}")))?;
    match keys.iter().find(|key| !fields.contains(&key.as_str())) {
        Some(key) => {
            let shown: String = key.chars().take(40).collect();
            Err(Error::new(Fault::UnknownField, &[&format!("{field}.{shown}"), &known]))
        }
        None => Ok(()),
    }
}

/// Reads a config that has only the commonest fields and no fault. It links far less than [`read`].
pub fn read_basic(config: &Js) -> Option<Setup> {
    let is_basic = config.keys()?.iter().all(|key| BASIC_FIELDS.contains(&key.as_str()));
    read_basic_fields(config).ok().filter(|_| is_basic)
}

fn read_basic_fields(config: &Js) -> Result<Setup, Error> {
    let mode = Mode::parse(&name(&config.get("mode")))?;
    let given = |key| config.get(key).present();
    Ok(Setup {
        seed: given("seed")
            .map_or_else(|| Some(random()), |seed| seed.whole())
            .ok_or_else(|| SEEDS.error("seed"))?,
        queue: given("queue")
            .map_or(Some(String::new()), |queue| queue.string())
            .ok_or_else(|| wrong_type("queue", "a string of letters"))?,
        level: given("level").map(number),
        goal: given("goal").map(number),
        width: given("width").map(number),
        height: given("height").map(number),
        ..Setup::new(mode, 0)
    })
}

pub fn read(config: &Js) -> Result<Setup, Error> {
    check_fields("config", config, FIELDS)?;
    let basic = read_basic_fields(config)?;
    let given = |key| config.get(key).present();
    let used = |key, param| given(key).filter(|_| basic.mode.uses(param));
    let hold = |value| letter(&value).ok_or_else(|| wrong_type("hold", "one letter, or null"));
    Ok(Setup {
        board: given("board")
            .map_or(Some(Vec::new()), |rows| rows.items(Board::MAX_HEIGHT)?.iter().map(Js::string).collect())
            .ok_or_else(|| wrong_type("board", "an array of strings, one a row"))?,
        combo: given("combo").map(number),
        lines: given("lines").map(number),
        shapes: used("shapes", Param::Shapes)
            .map(|shapes| OwnShapes::new(read_shapes(shapes)?))
            .transpose()?,
        handling: used("handling", Param::Handling).map(read_handling).transpose()?.unwrap_or_default(),
        held: used("held", Param::Held).map(read_held).transpose()?,
        kicks: used("kicks", Param::Kicks)
            .map(|kicks| Kicks::parse(&name(&kicks)))
            .transpose()?
            .unwrap_or_default(),
        hold: used("hold", Param::Hold).map(hold).transpose()?,
        scoring: used("scoring", Param::Scoring)
            .map(|scoring| Scoring::parse(&name(&scoring)))
            .transpose()?
            .unwrap_or_default(),
        streak: used("streak", Param::Streak)
            .map_or(0, number)
            .max(optional_flag("b2b", used("b2b", Param::Streak), false)?.into()),
        rate: given("rate").map(number),
        ..basic
    })
}

fn read_handling(handling: Js) -> Result<Handling, Error> {
    check_fields("handling", &handling, HANDLING_FIELDS)?;
    let timings =
        Handling::TIMINGS.map(|(name, span)| handling.get(name).present().map_or(span.default, number));
    let das_cancel = optional_flag("handling.dasCancel", handling.get("dasCancel").present(), false)?;
    Handling::from_timings(timings, das_cancel).check()
}

fn read_held(held: Js) -> Result<Held, Error> {
    check_fields("held", &held, &["action", "ms"])?;
    let action = Action::parse(&name(&held.get("action"))).map_err(|_| Held::action_error())?;
    Ok(Held { action, ms: number(held.get("ms")) })
}

fn read_shapes(shapes: Js) -> Result<Vec<ShapeSetup>, Error> {
    let items =
        shapes.items(Setup::MAX_SHAPES).ok_or_else(|| wrong_type("shapes", "an array of 1 to 25 shapes"))?;
    items.iter().enumerate().map(|(index, shape)| read_shape(&format!("shapes[{index}]"), shape)).collect()
}

fn read_shape(place: &str, shape: &Js) -> Result<ShapeSetup, Error> {
    check_fields(place, shape, &["kind", "cells", "color", "turns"])?;
    let field = |name: &str| format!("{place}.{name}");
    let cells =
        shape.get("cells").items(Shape::MAX_CELLS).and_then(|cells| cells.iter().map(read_cell).collect());
    let color = |color| ShapeSetup::parse_color(&field("color"), &name(&color));
    Ok(ShapeSetup {
        kind: letter(&shape.get("kind")).ok_or_else(|| Error::new(Fault::BadKind, &[&field("kind")]))?,
        cells: cells.ok_or_else(|| Error::new(Fault::BadCell, &[&field("cells")]))?,
        color: shape.get("color").present().map(color).transpose()?,
        turns: optional_flag(&field("turns"), shape.get("turns").present(), true)?,
    })
}

fn read_cell(cell: &Js) -> Option<(i8, i8)> {
    let coordinate = |value: &Js| value.number().filter(|&number| f64::from(number as i8) == number);
    match &cell.items(2)?[..] {
        [x, y] => Some((coordinate(x)? as i8, coordinate(y)? as i8)),
        _ => None,
    }
}
