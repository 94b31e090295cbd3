//! The ready-made sets of shapes, and the reading of any set from its code.

use tetris_core::ShapeSetup;
use tetris_play::words::{Message, Text, text};

use super::code::{self, ReadError};

/// Each ready-made set's name, and its shapes encoded as in a link.
pub const READY_SETS: [(Text, &str); 4] = [
    (text::SET_FOUR, "1~T.mlnh..t~J.mlng..t~L.mlni..t~S.mlhi..t~Z.mnhg..t~I.mlno..t~O.mnhi..f"),
    (
        text::SET_FIVE,
        "1~F.mlhir..t~I.mklno..t~L.mlnoj..t~N.mlkhi..t~P.mnhir..t~T.mhgir..t~U.mlngi..t~V.mhcno..t~W.mlgrs..t\
         ~C.mlnhr..f~Y.mlnoh..t~Z.mhgrs..t~A.mnhgr..t~B.mnlkf..t~D.mnohg..t~E.mlhgr..t~G.mnlkh..t~S.mhirq..t",
    ),
    (text::SET_SMALL, "1~A.m..f~B.mn..t~C.mln..t~D.mnh..t"),
    (text::SET_ODD, "1~C.mlnhr..f~H.mlngiqs..t~U.mlngi..t~W.mlgrs..t~A.m..f~B.mn..t"),
];

const PIGMENTS: [u32; 9] =
    [0xd9829f, 0x4fa391, 0x8b86d6, 0xdfae4c, 0x5c9bd6, 0xe2604a, 0xa9c270, 0xc98d5e, 0x7fd0d8];

/// Returns the colour for the shape at this index in a set, if it comes with none.
pub fn default_color(index: usize) -> u32 {
    PIGMENTS[index % PIGMENTS.len()]
}

pub fn read(code: &str) -> Result<Vec<ShapeSetup>, Message> {
    let mut shapes = code::read(code).map_err(|read_error| match read_error {
        ReadError::Version => text::SHAPES_BAD_VERSION.into(),
        ReadError::Shape(number) => text::SHAPES_BAD_PART.with([Message::number(number)]),
    })?;
    for (index, shape) in shapes.iter_mut().enumerate() {
        shape.color.get_or_insert(default_color(index));
    }
    Ok(shapes)
}

/// Returns the set's index in [`READY_SETS`], if it is one of them. An empty code stands for the first.
pub fn find_ready(code: &str) -> Option<usize> {
    let set = read(code);
    READY_SETS.iter().position(|(_, ready)| code.is_empty() || read(ready) == set)
}

#[cfg(test)]
mod tests {
    use tetris_core::OwnShapes;

    use super::*;

    /// Returns cells that are equal for any two shapes that are rotations of each other.
    fn outline(shape: &ShapeSetup) -> Vec<(i32, i32)> {
        let own = OwnShapes::new(vec![ShapeSetup { turns: true, ..shape.clone() }]).unwrap();
        let piece = tetris_core::Piece::new(own.shapes()[0], 0, 0, 0);
        let at_origin =
            |piece: tetris_core::Piece| piece.moved(-piece.bounds().0.0, -piece.bounds().0.1).sorted_cells();
        (0..4).map(|turns| at_origin(piece.turned(turns))).min().unwrap()
    }

    #[test]
    fn ready_sets_are_legal_and_have_no_shape_twice() {
        for ((_, code), count) in READY_SETS.into_iter().zip([7, 18, 4, 6]) {
            let shapes = code::read(code).unwrap();
            let outlines: std::collections::HashSet<_> = shapes.iter().map(outline).collect();
            assert_eq!(outlines.len(), count, "{code}");
            assert!(OwnShapes::new(shapes).is_ok());
        }
    }
}
