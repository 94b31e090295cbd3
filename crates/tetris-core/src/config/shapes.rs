//! The player's own shapes, for Pivot.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Error, Fault, Kind, Setup, Shape};

/// A shape as someone asked for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShapeSetup {
    pub kind: char,
    /// Each cell is `(x, y)` with y up. The first must be the pivot, `(0, 0)`.
    pub cells: Vec<(i8, i8)>,
    /// The colour is `0xrrggbb` here, and `"#rrggbb"` when it is serialized.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "hex_color")]
    pub color: Option<u32>,
    #[serde(default = "turns_by_default")]
    pub turns: bool,
}

fn turns_by_default() -> bool {
    true
}

mod hex_color {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    pub fn serialize<S: Serializer>(color: &Option<u32>, serializer: S) -> Result<S::Ok, S::Error> {
        color.map(|color| format!("#{color:06x}")).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u32>, D::Error> {
        let parse = |text: String| super::ShapeSetup::parse_color("color", &text).map_err(de::Error::custom);
        Option::deserialize(deserializer)?.map(parse).transpose()
    }
}

impl ShapeSetup {
    /// How far from the pivot a cell may be.
    pub const REACH: i8 = 2;

    /// Reads `#rrggbb`.
    pub fn parse_color(field: &str, text: &str) -> Result<u32, Error> {
        let digits = text.trim().strip_prefix('#').filter(|digits| digits.len() == 6);
        let add_digit = |color: u32, digit: char| Some(color << 4 | digit.to_digit(16)?);
        digits
            .and_then(|digits| digits.chars().try_fold(0, add_digit))
            .ok_or_else(|| Error::new(Fault::BadColor, &[&field]))
    }

    fn check_cells(&self, field: &str) -> Result<(), Error> {
        let cells = &self.cells;
        let reach = -ShapeSetup::REACH..=ShapeSetup::REACH;
        let fault = if !(1..=Shape::MAX_CELLS).contains(&cells.len()) {
            return Err(Error::new(Fault::WrongCount, &[&field, &1, &Shape::MAX_CELLS]));
        } else if !cells.iter().all(|(x, y)| reach.contains(x) && reach.contains(y)) {
            Fault::BadCell
        } else if cells[0] != (0, 0) {
            Fault::PivotNotFirst
        } else if (1..cells.len()).any(|index| cells[..index].contains(&cells[index])) {
            Fault::RepeatedCell
        } else if !are_joined(cells) {
            Fault::LooseCell
        } else {
            return Ok(());
        };
        Err(Error::new(fault, &[&field]))
    }
}

fn are_joined(cells: &[(i8, i8)]) -> bool {
    let mut reached = vec![cells[0]];
    let touch = |a: &(i8, i8), b: &(i8, i8)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
    while let Some(&next) =
        cells.iter().find(|cell| !reached.contains(cell) && reached.iter().any(|other| touch(cell, other)))
    {
        reached.push(next);
    }
    reached.len() == cells.len()
}

/// A legal set of shapes. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnShapes(Arc<(Vec<ShapeSetup>, Vec<Shape>)>);

impl OwnShapes {
    /// Checks the set, and puts its letters in upper case.
    pub fn new(mut own: Vec<ShapeSetup>) -> Result<OwnShapes, Error> {
        let shapes = validate(&mut own)?;
        Ok(OwnShapes(Arc::new((own, shapes))))
    }

    pub fn setups(&self) -> &[ShapeSetup] {
        &self.0.0
    }

    pub fn shapes(&self) -> &[Shape] {
        &self.0.1
    }
}

fn validate(own: &mut [ShapeSetup]) -> Result<Vec<Shape>, Error> {
    if !(1..=Setup::MAX_SHAPES).contains(&own.len()) {
        return Err(Error::new(Fault::WrongCount, &[&"shapes", &1, &Setup::MAX_SHAPES]));
    }
    let mut shapes: Vec<Shape> = Vec::new();
    for (index, shape) in own.iter_mut().enumerate() {
        let field = |name: &str| format!("shapes[{index}].{name}");
        let kind = Kind::from_letter(shape.kind)
            .filter(|&kind| kind != Kind::GREY && shapes.iter().all(|other| other.kind() != kind))
            .ok_or_else(|| Error::new(Fault::BadKind, &[&field("kind")]))?;
        shape.kind = kind.letter();
        shape.check_cells(&field("cells"))?;
        if shape.color.is_some_and(|color| color > 0xff_ffff) {
            return Err(Error::new(Fault::BadColor, &[&field("color")]));
        }
        let cells = &shape.cells;
        shapes.push(if shape.turns { Shape::pivoting(kind, cells) } else { Shape::listed(kind, &[cells]) });
    }
    Ok(shapes)
}
