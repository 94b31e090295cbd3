//! The one piece type that every rule set shares.

use std::num::NonZeroU8;

/// The letter of a piece, and of the cells that it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kind(NonZeroU8);

impl Kind {
    pub const GREY: Kind = Kind::named('X');

    /// Accepts a letter from A to Z, in either case.
    pub const fn from_letter(letter: char) -> Option<Kind> {
        match NonZeroU8::new(letter.to_ascii_uppercase() as u8) {
            Some(byte) if letter.is_ascii_alphabetic() => Some(Kind(byte)),
            _ => None,
        }
    }

    /// This is for constant tables, where a wrong letter stops the build.
    pub(crate) const fn named(letter: char) -> Kind {
        Kind::from_letter(letter).unwrap()
    }

    pub const fn letter(self) -> char {
        self.0.get() as char
    }

    /// The letter's place in the alphabet: A is 1, and Z is 26.
    pub const fn number(self) -> u8 {
        self.0.get() - b'A' + 1
    }
}

/// A cell relative to its piece's origin, y up.
pub(crate) type Offset = (i8, i8);

/// One orientation as bits, for testing against the board a row at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PieceMask {
    /// `low` and `high` are opposite corners of the cells' bounding box.
    pub(crate) low: Offset,
    pub(crate) high: Offset,
    /// There is a byte for each row from the bottom, in which bit 0 is the box's left column.
    pub(crate) rows: u64,
}

impl PieceMask {
    const fn of(cells: &[Offset]) -> PieceMask {
        let (mut low, mut high, mut rows) = (cells[0], cells[0], 0);
        let mut rest = cells;
        while let [(x, y), others @ ..] = rest {
            low = (if *x < low.0 { *x } else { low.0 }, if *y < low.1 { *y } else { low.1 });
            high = (if *x > high.0 { *x } else { high.0 }, if *y > high.1 { *y } else { high.1 });
            rest = others;
        }
        rest = cells;
        while let [(x, y), others @ ..] = rest {
            rows |= 1 << ((*y - low.1) * 8 + *x - low.0);
            rest = others;
        }
        PieceMask { low, high, rows }
    }
}

/// A kind of piece: its cells in each of its orientations, in clockwise order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    kind: Kind,
    size: u8,
    orientations: u8,
    cells: [[Offset; Shape::MAX_CELLS]; 4],
    masks: [PieceMask; 4],
}

impl Shape {
    pub const MAX_CELLS: usize = 8;

    /// Makes a shape from a list of its orientations.
    pub(crate) const fn listed(kind: Kind, orientations: &[&[Offset]]) -> Shape {
        let size = orientations[0].len();
        let mut cells = [[(0, 0); Shape::MAX_CELLS]; 4];
        let mut masks = [PieceMask::of(orientations[0]); 4];
        let mut index = 0;
        while index < orientations.len() {
            masks[index] = PieceMask::of(orientations[index]);
            cells[index].split_at_mut(size).0.copy_from_slice(orientations[index]);
            index += 1;
        }
        Shape { kind, size: size as u8, orientations: orientations.len() as u8, cells, masks }
    }

    /// Makes a shape whose four orientations are computed by turning it about its origin.
    pub(crate) const fn pivoting(kind: Kind, cells: &[Offset]) -> Shape {
        let mut turned = [[(0, 0); Shape::MAX_CELLS]; 3];
        let mut size = 0;
        while size < cells.len() {
            let (x, y) = cells[size];
            (turned[0][size], turned[1][size], turned[2][size]) = ((y, -x), (-x, -y), (-y, x));
            size += 1;
        }
        Shape::listed(
            kind,
            &[cells, turned[0].split_at(size).0, turned[1].split_at(size).0, turned[2].split_at(size).0],
        )
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn orientations(&self) -> u8 {
        self.orientations
    }
}

/// A shape with an orientation and a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    shape: Shape,
    orientation: u8,
    pub x: i32,
    pub y: i32,
}

impl Piece {
    pub fn new(shape: Shape, orientation: u8, x: i32, y: i32) -> Piece {
        Piece { shape, orientation: orientation % shape.orientations, x, y }
    }

    pub fn kind(&self) -> Kind {
        self.shape.kind
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    pub fn orientation(&self) -> u8 {
        self.orientation
    }

    /// Returns the piece's cells on the board, as `(x, y)`.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = (i32, i32)> + Clone + '_ {
        let offsets = self.shape.cells[usize::from(self.orientation & 3)].iter().take(self.shape.size.into());
        offsets.map(|&(x, y)| (self.x + i32::from(x), self.y + i32::from(y)))
    }

    /// Returns the piece's cells sorted by x, then y.
    pub fn sorted_cells(&self) -> Vec<(i32, i32)> {
        let mut sorted = Vec::new();
        for cell in self.cells() {
            sorted.insert(sorted.partition_point(|&other| other < cell), cell);
        }
        sorted
    }

    /// Returns the bottom left and top right corners of the piece's bounding box.
    pub fn bounds(&self) -> ((i32, i32), (i32, i32)) {
        let place = |(x, y): Offset| (self.x + i32::from(x), self.y + i32::from(y));
        (place(self.mask().low), place(self.mask().high))
    }

    pub fn lowest_row(&self) -> i32 {
        self.bounds().0.1
    }

    pub(crate) fn mask(&self) -> &PieceMask {
        &self.shape.masks[usize::from(self.orientation & 3)]
    }

    pub fn moved(&self, dx: i32, dy: i32) -> Piece {
        Piece { x: self.x + dx, y: self.y + dy, ..*self }
    }

    /// Returns the piece turned clockwise in place. Three quarter turns give the previous orientation.
    pub fn turned(&self, quarter_turns: u8) -> Piece {
        Piece::new(self.shape, self.orientation + quarter_turns % 4, self.x, self.y)
    }
}
