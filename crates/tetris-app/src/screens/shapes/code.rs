//! A set of shapes as the text of a link: `1~A.mnr.e2604a.t~B.m.5c9bd6.f`.
//!
//! After the version, each shape is its letter, its cells, its colour and whether it turns. A cell is
//! one of the letters `a` to `y`, which name the 5 × 5 grid row by row from the top; `m` is the pivot.
//! The size of the board may follow, as in `&size=12x20`.

use tetris_core::{Setup, ShapeSetup};

const VERSION: &str = "1";
const SIZE: &str = "&size=";
pub const GRID: u8 = 5;

#[derive(Debug, PartialEq, Eq)]
pub enum ReadError {
    Version,
    /// The shape with this number, counted from 1, cannot be read.
    Shape(usize),
}

pub fn cell_at(index: u8) -> (i8, i8) {
    ((index % GRID) as i8 - ShapeSetup::REACH, ShapeSetup::REACH - (index / GRID) as i8)
}

fn index_of((x, y): (i8, i8)) -> u8 {
    (ShapeSetup::REACH - y) as u8 * GRID + (x + ShapeSetup::REACH) as u8
}

pub fn write(shapes: &[ShapeSetup]) -> String {
    let mut code = VERSION.to_owned();
    for shape in shapes {
        let cells: String = shape.cells.iter().map(|&cell| char::from(b'a' + index_of(cell))).collect();
        let color = shape.color.map(|color| format!("{color:06x}")).unwrap_or_default();
        code += &format!("~{}.{cells}.{color}.{}", shape.kind, if shape.turns { 't' } else { 'f' });
    }
    code
}

/// Parses a set, and leaves it to the rules to say whether it is legal. Reading stops one shape past their limit.
pub fn read(code: &str) -> Result<Vec<ShapeSetup>, ReadError> {
    let code: String = code.chars().take(4000).filter(|symbol| !symbol.is_whitespace()).collect();
    let code = code.to_ascii_lowercase().replace("%7e", "~").replace("%20", "").replace("%0a", "");
    let mut parts = code.split('&').next().unwrap_or_default().split('~');
    if parts.next() != Some(VERSION) {
        return Err(ReadError::Version);
    }
    parts
        .take(Setup::MAX_SHAPES + 1)
        .zip(1..)
        .map(|(part, number)| read_shape(part).ok_or(ReadError::Shape(number)))
        .collect()
}

pub fn write_size((width, height): (u32, u32)) -> String {
    format!("{SIZE}{width}x{height}")
}

pub fn read_size(link: &str) -> Option<(u32, u32)> {
    let link = link.to_ascii_lowercase().replace("&amp;", "&");
    let (width, rest) = link.split_once(SIZE)?.1.split_once('x')?;
    let height = rest.split(|symbol: char| !symbol.is_ascii_digit()).next()?;
    width.parse().ok().zip(height.parse().ok())
}

fn read_shape(part: &str) -> Option<ShapeSetup> {
    let [kind, cells, color, turns] = part.split('.').collect::<Vec<_>>()[..] else { return None };
    let cell = |letter: u8| letter.checked_sub(b'a').filter(|&index| index < GRID * GRID).map(cell_at);
    Some(ShapeSetup {
        kind: kind.parse::<char>().ok()?.to_ascii_uppercase(),
        cells: cells.bytes().map(cell).collect::<Option<_>>()?,
        color: if color.is_empty() {
            None
        } else {
            Some(ShapeSetup::parse_color("", &format!("#{color}")).ok()?)
        },
        turns: ["f", "t"].iter().position(|&flag| flag == turns)? == 1,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_1_link_reads_the_same_for_good() {
        let shapes = read("1~A.mnr.e2604a.t~B.m..f").unwrap();
        let first = ShapeSetup {
            kind: 'A',
            cells: vec![(0, 0), (1, 0), (0, -1)],
            color: Some(0xe2604a),
            turns: true,
        };
        assert_eq!(shapes, [first, ShapeSetup { kind: 'B', cells: vec![(0, 0)], color: None, turns: false }]);
        assert_eq!(write(&shapes), "1~A.mnr.e2604a.t~B.m..f");
        assert_eq!(read(" 1%7Ea.MNR.E2604A.T\r\n~b.m..f&from=chat").unwrap(), shapes);
    }

    #[test]
    fn a_faulty_link_names_its_fault() {
        assert_eq!(read("2~A.m..t"), Err(ReadError::Version));
        assert_eq!(read("1~A.m..t~B.mn.e26"), Err(ReadError::Shape(2)));
        assert_eq!(read("1~A.mz..t"), Err(ReadError::Shape(1)));
    }
}
