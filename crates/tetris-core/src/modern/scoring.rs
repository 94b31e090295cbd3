//! Points, attack, combos and back to back.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

impl Spin {
    pub fn name(self) -> &'static str {
        ["none", "mini", "full"][self as usize]
    }
}

/// By spin, then lines. A T cannot make the clears that are left at 0.
const POINTS: [[u32; 5]; 3] = [[0, 100, 300, 500, 800], [100, 200, 400, 0, 0], [400, 800, 1200, 1600, 0]];
const ATTACK: [[u32; 5]; 3] = [[0, 0, 1, 2, 4], [0, 0, 1, 2, 4], [0, 2, 4, 6, 0]];
const PERFECT_POINTS: [u32; 5] = [0, 800, 1200, 1800, 2000];
const PERFECT_BACK_TO_BACK_QUAD_POINTS: u32 = 3200;
const PERFECT_ATTACK: u32 = 10;
const COMBO_ATTACK: [u32; 13] = [0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];

/// What one lock achieved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clear {
    pub lines: u32,
    pub spin: Spin,
    /// It left the board empty.
    pub perfect: bool,
    pub back_to_back: bool,
    pub combo: u32,
    /// At level 1.
    pub points: u32,
    pub attack: u32,
}

/// What earlier locks hand on to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chain {
    /// The pieces in a row that have cleared lines.
    pub combo: u32,
    /// The latest clear was a quad or a spin.
    pub b2b: bool,
}

impl Chain {
    /// Scores a lock that cleared 0 to 4 lines, and moves the chain on.
    #[inline]
    pub fn lock(&mut self, lines: u32, spin: Spin, perfect: bool) -> Clear {
        let column = lines.min(4) as usize;
        let mut points = POINTS[spin as usize][column];
        if lines == 0 {
            self.combo = 0;
            return Clear { spin, points, ..Clear::default() };
        }
        let is_hard = lines == 4 || spin != Spin::None;
        let back_to_back = is_hard && self.b2b;
        *self = Chain { combo: self.combo + 1, b2b: is_hard };
        let mut attack = ATTACK[spin as usize][column] + COMBO_ATTACK[self.combo.min(12) as usize];
        if back_to_back {
            points += points / 2;
            attack += 1;
        }
        points += 50 * (self.combo - 1);
        if perfect {
            points += if back_to_back && lines == 4 {
                PERFECT_BACK_TO_BACK_QUAD_POINTS
            } else {
                PERFECT_POINTS[column]
            };
            attack += PERFECT_ATTACK;
        }
        Clear { lines, spin, perfect, back_to_back, combo: self.combo, points, attack }
    }
}
