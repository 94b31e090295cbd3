//! The arithmetic that both networks share: one hidden layer over sparse features, in integers.

pub(crate) const HIDDEN: usize = 128;
/// A hidden unit's sum is clamped to `0..ONE`, and then squared.
pub(crate) const ONE: i32 = 256;
/// An output weight of this much makes a unit that is fully on worth one of the output's unit.
pub(crate) const OUTPUT_ONE: i32 = 16;

/// The hidden layer's sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Sums([i16; HIDDEN]);

impl Sums {
    pub const ZERO: Self = Self([0; HIDDEN]);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Row(pub [i8; HIDDEN]);

impl Row {
    /// Each weight is a signed byte.
    pub fn all_of<const COUNT: usize>(bytes: &[u8]) -> Option<Box<[Row; COUNT]>> {
        let (rows, []) = bytes.as_chunks() else { return None };
        rows.iter().map(|row| Row(row.map(u8::cast_signed))).collect::<Vec<_>>().try_into().ok()
    }
}

impl Sums {
    /// Adds the row of each feature.
    #[inline(always)]
    pub fn add(self, rows: &[Row], features: &[u16]) -> Self {
        let Self(mut sums) = self;
        for &feature in features {
            let Row(row) = &rows[usize::from(feature)];
            sums.iter_mut().zip(row).for_each(|(sum, &weight)| *sum = sum.wrapping_add(weight.into()));
        }
        Self(sums)
    }

    /// The output that has these weights, in thousandths of its unit.
    #[inline(always)]
    pub fn output(&self, Row(weights): &Row) -> i32 {
        let total = self.0.iter().zip(weights).fold(0i32, |total, (&sum, &weight)| {
            let on = sum.clamp(0, ONE as i16 - 1) as u16;
            let square = ((on * on) >> 6) as i16;
            total.wrapping_add(i32::from(square) * i32::from(weight))
        });
        (i64::from(total) * 1000 / i64::from(((ONE * ONE) >> 6) * OUTPUT_ONE)) as i32
    }
}
